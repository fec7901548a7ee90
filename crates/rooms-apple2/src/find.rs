//! Finds the game's files among those under a folder. Letter case makes no difference.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gfx::Picture;
use itertools::Itertools;
use miette::Result;

use crate::levels::dos;
use crate::{Error, LEVELS, Read, SETS, TableError, background_path, images};

const ARCHIVE: &str = "levels.dat";

/// A folder that the user has named, with the paths of the files in it and some way below it.
pub struct Listing {
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
}

/// The folder that holds the game's `Images` and `Levels`. Paths start there.
pub(crate) struct Game<'a> {
    listing: &'a Listing,
    folder: &'a Path,
    pub(crate) reader: Read<'a>,
}

impl<'a> Game<'a> {
    pub(crate) fn find(listing: &'a Listing, reader: Read<'a>) -> Result<Self, Error> {
        let folder = listing.folder_with(&background_path(1, SETS[0].1))?;
        let folder = folder.ok_or_else(|| Error::NoGame(listing.root.clone()))?;
        Ok(Self { listing, folder, reader })
    }

    pub(crate) fn file(&self, path: &str) -> Result<&'a Path, Error> {
        let wanted = self.folder.join(path);
        let found = self.listing.files.iter().find(|file| lower(file) == lower(&wanted));
        found.map(PathBuf::as_path).ok_or(Error::Missing(wanted))
    }

    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>> {
        (self.reader)(self.file(path)?)
    }

    /// The images of a table that must have at least `expected`.
    pub(crate) fn images(&self, path: &str, expected: usize) -> Result<Vec<Picture>> {
        let file = self.file(path)?;
        let images = images::read(&self.read(path)?).and_then(|images| match images.len() {
            found if found < expected => Err(TableError::TooFew { found, expected }),
            _ => Ok(images),
        });
        Ok(images.map_err(|cause| Error::Table(file.to_owned(), cause))?)
    }
}

/// Where levels are stored.
pub(crate) enum LevelFiles<'a> {
    Archive(&'a Path),
    /// By their numbers.
    Single(BTreeMap<u8, &'a Path>),
}

impl Listing {
    /// The one folder nearest to the root that holds `path`, such as `Images/IMG.CHTAB1`.
    fn folder_with(&self, path: &str) -> Result<Option<&Path>, Error> {
        let depth = Path::new(path).components().count();
        let files = self.files.iter().filter(|file| lower(file).ends_with(lower(path)));
        nearest(files.filter_map(|file| file.ancestors().nth(depth)))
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
