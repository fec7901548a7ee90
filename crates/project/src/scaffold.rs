//! New projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use miette::{Result, bail};

use crate::disk;

static HELLO: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates/hello");

/// The files of a project that is not on the disk yet.
#[derive(Default)]
pub struct Scaffold {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Scaffold {
    /// A sprite, keys, a test and budgets.
    pub fn hello() -> Self {
        let mut scaffold = Self::default();
        scaffold.add("", &HELLO);
        scaffold
    }

    /// Writes every file into `folder`, or none if one of them is there already.
    pub fn create(&self, folder: &Path) -> Result<()> {
        let files = self.files.iter().map(|(path, bytes)| (folder.join(path), bytes));
        if let Some((path, _)) = files.clone().find(|(path, _)| path.symlink_metadata().is_ok()) {
            bail!(
                help = "choose a new or an empty folder",
                "{} exists, and would be written over",
                path.display()
            );
        }
        Ok(disk::write_all(files, disk::NO_INPUTS)?)
    }

    /// Copies the files of `folder` to the folder `under`.
    pub fn add(&mut self, under: &str, folder: &Dir) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => self.add(under, inner),
                DirEntry::File(file) => drop(
                    self.files.insert(Path::new(under).join(file.path()), file.contents().into()),
                ),
            }
        }
    }
}
