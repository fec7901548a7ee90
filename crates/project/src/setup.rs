//! What every stage starts from: the manifest, the folder and the cache.

use std::collections::HashSet;
use std::hash::Hash;

use itertools::Itertools;
use miette::Result;
use ron_file::Document;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::cache::Cache;
use crate::folder::slashed;
use crate::manifest::{Manifest, Measure, Program};
use crate::{AssetKind, AssetKinds, Folder, disk, names_of};

/// Where a project keeps its manifest.
pub const MANIFEST: &str = "build/project.ron";
/// Where a project's outputs go.
pub const OUTPUT_FOLDER: &str = "build/out";
pub(crate) const CACHE_FOLDER: &str = ".cache";

/// A program numbers its blocks with a byte.
const MOST_BLOCKS: usize = u8::MAX as usize;
/// A build holds the outputs of all programs in memory.
const MOST_PROGRAMS: usize = 64;
const MOST_BUDGETS: usize = 1000;

/// A project of which only the manifest has been read.
pub struct Setup {
    pub(crate) folder: Folder,
    pub(crate) manifest: Manifest,
    pub(crate) kinds: AssetKinds,
    pub(crate) cache: Cache,
    document: Document,
    read_only: bool,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub kinds: AssetKinds,
    /// Write nothing, not even to the cache.
    pub read_only: bool,
    /// Is told when a stage starts that may take long, in words such as "packing the levels".
    pub progress: fn(&str),
}

impl Settings {
    /// Settings that write nothing and say nothing.
    pub const fn quiet(kinds: AssetKinds) -> Self {
        Self { kinds, read_only: true, progress: |_| {} }
    }
}

impl Setup {
    pub fn open(folder: &Folder, settings: Settings) -> Result<Self> {
        Self::new(folder, &folder.read(MANIFEST)?, settings)
    }

    pub(crate) fn new(folder: &Folder, manifest: &[u8], settings: Settings) -> Result<Self> {
        let (document, kinds) = (Document::new(MANIFEST, manifest)?, settings.kinds);
        let cache = Cache::new(folder.root().join(OUTPUT_FOLDER).join(CACHE_FOLDER), settings);
        document.parse::<IgnoredAny>()?;
        check_keys(&document, kinds)?;
        let (folder, manifest, read_only) = (folder.clone(), document.parse()?, settings.read_only);
        let setup = Self { folder, manifest, kinds, cache, document, read_only };
        setup.check_counts()?;
        setup.check_names()?;
        setup.manifest.budgets.names().try_for_each(|name| setup.measurer(name).map(drop))?;
        Ok(setup)
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// The manifest as a struct of an asset kind, which passes over the keys of others.
    pub fn keys<T: DeserializeOwned>(&self) -> Result<T, ron_file::Error> {
        self.document.parse()
    }

    /// What the budget called `name` is `of`.
    pub(crate) fn measure<T: DeserializeOwned>(&self, name: &str) -> Result<T, ron_file::Error> {
        self.document.parse_at(&["budgets", name, "of"])
    }

    /// The index of the asset kind that reads the budget called `name`, if one does.
    pub(crate) fn measurer(&self, name: &str) -> Result<Option<usize>, ron_file::Error> {
        let part = self.document.root().find(&["budgets", name, "of"]);
        let (word, general) = (part.word(), names_of::<Measure>());
        let mut of_kinds = self.kinds.0.iter().map(|kind| (kind.measures)());
        match of_kinds.clone().position(|names| names.contains(&word)) {
            None if general.contains(&word) => self.measure::<Measure>(name).map(|_| None),
            None => {
                let help = ron_file::suggestion(
                    word,
                    general.iter().chain(of_kinds.by_ref().flatten()).copied(),
                );
                let start = part.value_span().start;
                let span = start..self.document.text().floor_char_boundary(start + word.len());
                Err(self.document.error(span, format!("unknown name `{word}`")).with_help(help))
            }
            index => Ok(index),
        }
    }

    /// The result of a slow stage, from the cache if `inputs`, on which alone it may depend, are the same.
    ///
    /// `doing` names the stage, as in "packing the levels".
    pub fn cached<T: Serialize + DeserializeOwned>(
        &self,
        doing: &str,
        inputs: impl Hash,
        run: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.cache.stage(doing, inputs, run)
    }

    /// Puts a file that explains a fault into the output folder. Gives its path if it was written,
    /// which a command that writes nothing does not do.
    pub fn exhibit(&self, name: &str, bytes: &[u8]) -> Option<String> {
        let name = format!("{OUTPUT_FOLDER}/{name}");
        let path = (!self.read_only).then(|| self.folder.root().join(&name))?;
        disk::write_scratch(path, bytes).ok().map(|()| name)
    }

    /// Removes the exhibits of earlier builds whose names have this ending.
    pub fn withdraw_exhibits(&self, ending: &str) {
        let names = asm::Files::list(&self.folder, OUTPUT_FOLDER);
        for name in names.iter().filter(|name| !self.read_only && name.ends_with(ending)) {
            let _ = std::fs::remove_file(self.folder.root().join(OUTPUT_FOLDER).join(name));
        }
    }

    /// Refuses a list or map at `place` in the manifest that has more than `limit` entries.
    pub fn check_count(
        &self,
        place: &[&str],
        count: usize,
        limit: usize,
    ) -> Result<(), ron_file::Error> {
        let key = place[place.len() - 1];
        let message = || format!("`{key}` has {count} entries, but the limit is {limit}");
        if count <= limit { Ok(()) } else { Err(self.error(place, message())) }
    }

    fn check_counts(&self) -> Result<(), ron_file::Error> {
        let manifest = &self.manifest;
        self.check_count(&["programs"], manifest.programs.len(), MOST_PROGRAMS)?;
        self.check_count(&["budgets"], manifest.budgets.len(), MOST_BUDGETS)?;
        manifest.programs.iter().try_for_each(|(name, program)| {
            self.check_count(&["programs", name, "blocks"], program.blocks.len(), MOST_BLOCKS)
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
    pub fn error(&self, place: &[&str], message: impl Into<String>) -> ron_file::Error {
        self.document.error_at(place, message)
    }

    /// The error for a name that is none of `known`. It is the last word of `place`.
    pub fn unknown<'a>(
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
    pub fn read(&self, key: &str, path: &str) -> Result<Vec<u8>> {
        let failed = |error: disk::Error| self.error(&[key, path], error.about(path)).into();
        self.folder.read(&slashed(path)).map_err(failed)
    }
}

/// Refuses a key of the manifest or of a program that neither this crate nor an asset kind reads.
fn check_keys(document: &Document, kinds: AssetKinds) -> Result<(), ron_file::Error> {
    let known = |general: &[&'static str], of_kind: fn(&AssetKind) -> &'static [&'static str]| {
        general.iter().chain(kinds.0.iter().flat_map(of_kind)).copied().unique().collect_vec()
    };
    let root = document.root();
    document.check_keys(root, &known(names_of::<Manifest>(), |kind| (kind.manifest_keys)()))?;
    let of_programs = known(names_of::<Program>(), |kind| (kind.program_keys)());
    let mut programs = root.get("programs").into_iter().flat_map(|programs| programs.items());
    programs.try_for_each(|program| document.check_keys(program, &of_programs))
}
