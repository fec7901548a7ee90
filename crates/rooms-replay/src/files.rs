//! Finds recordings on the disk.

use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use project::disk;

/// `path` itself or, if it is a folder, the `.txt` files in it and below it, by name.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    let files = disk::files_in(path, "txt")?.unwrap_or_else(|| vec![path.to_owned()]);
    ensure!(!files.is_empty(), "{} holds no recording that ends in .txt", path.display());
    Ok(files)
}
