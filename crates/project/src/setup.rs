//! What every stage starts from: the manifest, the folder and the cache.

use std::collections::HashSet;

use miette::Result;
use ron_file::Document;

use crate::cache::Cache;
use crate::folder::slashed;
use crate::manifest::Manifest;
use crate::{Folder, disk};

/// Where a project keeps its manifest.
pub const MANIFEST: &str = "build/project.ron";
/// Where a project's outputs go.
pub const OUTPUT_FOLDER: &str = "build/out";
pub(crate) const CACHE_FOLDER: &str = ".cache";

/// A program numbers its levels, its tile sets and its blocks with a byte.
const MOST_NUMBERED: usize = u8::MAX as usize;
/// A build holds the outputs of all programs in memory.
const MOST_PROGRAMS: usize = 64;
const MOST_ENTRIES: usize = 1000;

/// A project of which only the manifest has been read.
pub struct Setup {
    pub(crate) folder: Folder,
    pub(crate) manifest: Manifest,
    pub(crate) cache: Cache,
    document: Document,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Write nothing, not even to the cache.
    pub read_only: bool,
    /// Is told when a stage starts that may take long, in words such as "packing the levels".
    pub progress: fn(&str),
}

impl Default for Settings {
    fn default() -> Self {
        Self { read_only: false, progress: |_| {} }
    }
}

impl Setup {
    pub fn open(folder: &Folder, settings: Settings) -> Result<Self> {
        Self::new(folder, &folder.read(MANIFEST)?, settings)
    }

    pub(crate) fn new(folder: &Folder, manifest: &[u8], settings: Settings) -> Result<Self> {
        let document = Document::new(MANIFEST, manifest)?;
        let cache = Cache::new(folder.root().join(OUTPUT_FOLDER).join(CACHE_FOLDER), settings);
        let setup = Self { folder: folder.clone(), manifest: document.parse()?, cache, document };
        setup.check_counts()?;
        setup.check_names()?;
        Ok(setup)
    }

    /// By their paths from the project's folder. The first is level 1.
    pub fn level_files(&self) -> impl Iterator<Item = &str> {
        self.manifest.levels.iter().map(|path| &**path)
    }

    fn check_counts(&self) -> Result<(), ron_file::Error> {
        let check = |place: &[&str], count: usize, limit: usize| {
            let key = place[place.len() - 1];
            let message = || format!("`{key}` has {count} entries, but the limit is {limit}");
            if count <= limit { Ok(()) } else { Err(self.error(place, message())) }
        };
        let manifest = &self.manifest;
        check(&["programs"], manifest.programs.len(), MOST_PROGRAMS)?;
        check(&["levels"], manifest.levels.len(), MOST_NUMBERED)?;
        check(&["tile_sets"], manifest.tile_sets.len(), MOST_NUMBERED)?;
        check(&["graphics"], manifest.graphics.len(), MOST_ENTRIES)?;
        check(&["budgets"], manifest.budgets.len(), MOST_ENTRIES)?;
        manifest.programs.iter().try_for_each(|(name, program)| {
            check(&["programs", name, "blocks"], program.blocks.len(), MOST_NUMBERED)
        })
    }

    /// No two files may share a name, even where letter case makes no difference.
    fn check_names(&self) -> Result<(), ron_file::Error> {
        let mut taken = HashSet::new();
        for (program, recipe) in self.manifest.programs.iter() {
            let outputs =
                recipe.output_names(program).into_iter().map(|name| name.file.to_string());
            for file in outputs.chain([format!("{program}.map")]) {
                if !taken.insert(file.to_lowercase()) {
                    let message = format!("two outputs would be called `{file}`");
                    return Err(self.error(&["programs", program, &file], message));
                }
            }
        }
        Ok(())
    }

    /// An error at a place in the manifest, given as the keys and names that lead there.
    pub(crate) fn error(&self, place: &[&str], message: impl Into<String>) -> ron_file::Error {
        self.document.error_at(place, message)
    }

    /// The error for a name that is none of `known`. It is the last word of `place`.
    pub(crate) fn unknown<'a>(
        &self,
        place: &[&str],
        what: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> ron_file::Error {
        let name = place.last().copied().unwrap_or_default();
        self.error(place, format!("there is no {what} `{name}`"))
            .with_help(ron_file::suggestion(name, known))
    }

    /// Reads a file that the manifest names under `key`.
    pub(crate) fn read(&self, key: &str, path: &str) -> Result<Vec<u8>> {
        let failed = |error: disk::Error| self.error(&[key, path], error.about(path)).into();
        self.folder.read(&slashed(path)).map_err(failed)
    }
}
