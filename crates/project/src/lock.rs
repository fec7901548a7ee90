//! Lets one build at a time write to an output folder.

use std::fs::{self, File};
use std::path::Path;

use crate::disk;
use crate::setup::CACHE_FOLDER;

/// Waits for other builds, then removes the half-written files that a killed one has left.
///
/// The lock lasts until the file is dropped or the process ends. A file system that has no locks
/// gets none, and is not tidied.
pub(crate) fn take(outputs: &Path) -> Option<File> {
    let cache = outputs.join(CACHE_FOLDER);
    fs::create_dir_all(&cache).ok()?;
    let lock =
        File::options().append(true).read(true).create(true).open(cache.join("lock")).ok()?;
    lock.lock().ok()?;
    for entry in [outputs, &cache].into_iter().flat_map(fs::read_dir).flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(disk::STAGED_PREFIX.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
    Some(lock)
}
