//! Finds recordings on the disk.

use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, ensure};
use walkdir::{DirEntry, WalkDir};

/// `path` itself or, if it is a folder, the `.txt` files in it and below it, by name.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let paths = entries.map(|entry| entry.map(DirEntry::into_path));
    let mut files = paths.collect::<Result<Vec<_>, _>>().into_diagnostic()?;
    files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")));
    ensure!(!files.is_empty(), "{} holds no recording that ends in .txt", path.display());
    Ok(files)
}
