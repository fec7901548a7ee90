//! The Apple II importer.
