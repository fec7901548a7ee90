//! Manifest to build to report.
