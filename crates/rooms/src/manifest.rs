//! The keys of a manifest that are about rooms.

use miette::Result;
use project::{Named, Setup, SourcePath, Word};
use rooms_level::{CustomKind, Kinds, Seam};
use serde::Deserialize;

/// A program numbers its levels and its tile sets with a byte.
const MOST_NUMBERED: usize = u8::MAX as usize;

#[derive(Deserialize)]
#[serde(rename = "Project")]
pub(crate) struct Keys {
    pub(crate) programs: Named<String, ProgramKeys>,
    #[serde(default)]
    pub(crate) tile_sets: Named<Word, TileSetEntry>,
    #[serde(default)]
    tile_kinds: Named<String, CustomKind>,
    /// The first is level 1.
    #[serde(default)]
    pub(crate) levels: Vec<SourcePath>,
    #[serde(default)]
    pub(crate) merges: Vec<Merge>,
}

#[derive(Deserialize)]
#[serde(rename = "Program")]
pub(crate) struct ProgramKeys {
    /// The levels and tile sets follow it on its tapes.
    #[serde(default)]
    pub(crate) levels_on_tape: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "TileSet")]
pub(crate) struct TileSetEntry {
    pub(crate) source: SourcePath,
    /// The bytes that the compiled set may take. Without it, it takes the fewest.
    pub(crate) allowance: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Merge {
    pub(crate) level: usize,
    pub(crate) into: usize,
    pub(crate) seam: Vec<Seam>,
}

/// What a project says of its rooms, before any level or tile set is read.
pub struct Manifest<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) keys: Keys,
    /// The built-in kinds of tile, and those of the project.
    pub kinds: Kinds,
    pub(crate) opponents: Option<Vec<String>>,
}

impl<'a> Manifest<'a> {
    pub fn new(setup: &'a Setup) -> Result<Self> {
        let keys: Keys = setup.keys()?;
        setup.check_count(&["levels"], keys.levels.len(), MOST_NUMBERED)?;
        setup.check_count(&["tile_sets"], keys.tile_sets.len(), MOST_NUMBERED)?;
        let mut kinds = Kinds::default();
        for (name, custom) in keys.tile_kinds.iter() {
            kinds.add(name, custom).map_err(|cause| {
                let path = Vec::from_iter(["tile_kinds", name].into_iter().chain(cause.key));
                setup.error(&path, cause.to_string())
            })?;
        }
        Ok(Self { setup, keys, kinds, opponents: moves::opponent_names(setup) })
    }

    /// By their paths from the project's folder. The first is level 1.
    pub fn level_files(&self) -> impl Iterator<Item = &str> {
        self.keys.levels.iter().map(|path| &**path)
    }
}
