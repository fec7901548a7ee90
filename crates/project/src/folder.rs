//! A folder on the disk that remembers what was read from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use xxhash_rust::xxh3::xxh3_64;

use crate::disk::{self, Stamp, stamp};

/// Gives files to the assembler and the build. Clones share one memory.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    root: PathBuf,
    asked: Arc<Mutex<BTreeMap<PathBuf, Seen>>>,
}

/// A file as it was when it was first asked for.
#[derive(Debug)]
struct Seen {
    stamp: Stamp,
    /// Of its contents, if they could be read.
    hash: Option<u64>,
}

impl Folder {
    /// Relative paths start at `root`. The default is the current folder.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), asked: Arc::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, disk::Error> {
        let path = self.root.join(path);
        // Stamped first, so that a change during the read counts as a later one.
        let (stamp, contents) = (stamp(&path), disk::read(&path));
        self.asked().entry(path).or_insert_with(|| Seen { stamp, hash: hash(&contents) });
        contents
    }

    /// The names in a folder. One that appears or goes later counts as a change.
    pub(crate) fn watched_list(&self, folder: &str) -> Vec<String> {
        let path = Path::new(".").join(&self.root).join(folder);
        let stamp = stamp(&path);
        self.asked().entry(path).or_insert(Seen { stamp, hash: None });
        asm::Files::list(self, folder)
    }

    /// The files that were read, which must not be written over.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.asked()
            .iter()
            .filter(|(_, seen)| seen.stamp.is_some())
            .map(|(path, _)| path.clone())
            .collect()
    }

    /// Whether a file has changed since it was read, or has appeared since it was missed.
    pub fn has_changed(&self) -> bool {
        self.has_new_stamps()
            || self.asked().iter().any(|(path, seen)| hash(&disk::read(path)) != seen.hash)
    }

    /// Like [`Self::has_changed`] without reading, so it misses an edit that keeps size and time.
    pub fn has_new_stamps(&self) -> bool {
        self.asked().iter().any(|(path, seen)| stamp(path) != seen.stamp)
    }

    fn asked(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Seen>> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn hash(contents: &Result<Vec<u8>, disk::Error>) -> Option<u64> {
    contents.as_deref().ok().map(xxh3_64)
}

impl asm::Files for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        self.read(path).map_err(|error| match error {
            // A file called `lib` does not hide the library.
            disk::Error::Read { source, .. } if source.kind() == NotADirectory => NotFound.into(),
            disk::Error::Read { source, .. } => source,
            other => io::Error::other(other),
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(&self.root).join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// The path of the file that `file` calls `path`.
pub fn beside(file: &str, path: &str) -> String {
    let (path, folder) = (slashed(path), file.rfind('/').map_or("", |slash| &file[..=slash]));
    if Path::new(&path).has_root() { path } else { format!("{folder}{path}") }
}

/// A path as written on Windows, in the form that every system takes.
pub fn slashed(path: &str) -> String {
    path.replace('\\', "/")
}
