//! Finds the game's files among those under a folder. Letter case makes no difference.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::levels::dos;
use crate::{Error, LEVELS};

const ARCHIVE: &str = "levels.dat";

/// A folder that the user has named, with the paths of the files in it and some way below it.
pub struct Listing {
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
}

/// Where levels are stored.
pub(crate) enum LevelFiles<'a> {
    Archive(&'a Path),
    /// By their numbers.
    Single(BTreeMap<u8, &'a Path>),
}

impl Listing {
    /// The one folder nearest to the root that holds `path`, such as `Images/IMG.CHTAB1`.
    pub(crate) fn folder_with(&self, path: &str) -> Result<Option<&Path>, Error> {
        let depth = Path::new(path).components().count();
        let files = self.files.iter().filter(|file| lower(file).ends_with(lower(path)));
        nearest(files.filter_map(|file| file.ancestors().nth(depth)))
    }

    pub(crate) fn file(&self, folder: &Path, path: &str) -> Result<&Path, Error> {
        let wanted = folder.join(path);
        let found = self.files.iter().find(|file| lower(file) == lower(&wanted));
        found.map(PathBuf::as_path).ok_or(Error::Missing(wanted))
    }

    /// The levels nearest to the root. Within one folder the DOS game prefers its archive.
    pub(crate) fn levels(&self) -> Result<LevelFiles<'_>, Error> {
        let is_archive = |file: &Path| name(file) == ARCHIVE;
        let numbered = |file: &Path| level_number(&name(file));
        if self.files == [self.root.clone()] && numbered(&self.root).is_none() {
            return Ok(LevelFiles::Archive(&self.root));
        }
        let files = self.files.iter().map(PathBuf::as_path);
        let files = files.filter(|file| is_archive(file) || numbered(file).is_some());
        let folder = nearest(files.clone().filter_map(Path::parent))?;
        let folder = folder.ok_or_else(|| Error::NoLevels(self.root.clone()))?;
        let files = files.filter(|file| file.parent() == Some(folder));
        Ok(match files.clone().find(|file| is_archive(file)) {
            Some(archive) => LevelFiles::Archive(archive),
            None => LevelFiles::Single(files.filter_map(|it| Some((numbered(it)?, it))).collect()),
        })
    }
}

/// The least deep of `folders`, which must have no equal.
fn nearest<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Option<&'a Path>, Error> {
    let nearest = folders.sorted().dedup().min_set_by_key(|folder| folder.components().count());
    match nearest[..] {
        [first, second, ..] => Err(Error::TwoFolders(first.to_owned(), second.to_owned())),
        _ => Ok(nearest.first().copied()),
    }
}

/// From a name like `level3` or `res2003.bin`.
fn level_number(name: &str) -> Option<u8> {
    LEVELS.into_iter().find(|&number| {
        let id = dos::FIRST_LEVEL_ID + u16::from(number);
        name == format!("level{number}") || name == format!("res{id}.bin")
    })
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn lower(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().to_string_lossy().to_lowercase().into()
}
