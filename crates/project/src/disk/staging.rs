//! A file is written under another name first, and takes its own only when it is complete.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tempfile::TempPath;

/// How the name of a file starts until it is complete.
pub(crate) const STAGED_PREFIX: &str = ".pmd85-";

/// Holds a shared lock on each folder that it writes to. The lock ends with the process, so staged
/// files in a folder that nobody has locked were left by a command that was killed.
#[derive(Default)]
pub(super) struct Staging {
    locks: HashMap<PathBuf, Option<File>>,
}

impl Staging {
    pub(super) fn stage(&mut self, target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        self.locks.entry(folder.to_owned()).or_insert_with(|| tidy_and_lock(folder));
        // Made like any other file, since a temporary one would be readable by its owner alone.
        let mut file = tempfile::Builder::new()
            .prefix(STAGED_PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        Ok(file.into_temp_path())
    }
}

/// Where folders cannot be locked, nothing is removed.
fn tidy_and_lock(folder: &Path) -> Option<File> {
    let lock = File::open(folder).ok()?;
    let is_staged = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let rest = name.to_str().and_then(|name| name.strip_prefix(STAGED_PREFIX));
        rest.is_some_and(|rest| {
            rest.len() == 6 && rest.chars().all(|it| it.is_ascii_alphanumeric())
        })
    };
    let staged = fs::read_dir(folder).ok()?.flatten().filter(is_staged).collect_vec();
    if !staged.is_empty() && lock.try_lock().is_ok() {
        staged.iter().for_each(|entry| drop(fs::remove_file(entry.path())));
        lock.unlock().ok()?;
    }
    lock.try_lock_shared().ok().map(|()| lock)
}
