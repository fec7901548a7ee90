//! The Apple II importer.

pub mod levels;
