//! From a manifest to tapes and a report.

pub mod disk;
