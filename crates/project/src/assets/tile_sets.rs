//! Loads the tile sets, and compiles each for the levels that use it.

use miette::Result;
use rayon::prelude::*;
use tileset::TileSet;

use super::Levels;
use crate::Setup;
use crate::faults;
use crate::folder::beside;

/// In the order of the manifest, which gives each set its number.
pub(crate) struct TileSets {
    pub(crate) sources: Vec<TileSet>,
}

impl Setup {
    /// The tile set that the manifest has under `name`.
    pub fn tile_set(&self, name: &str) -> Result<Option<TileSet>> {
        let sets = &self.manifest.tile_sets;
        sets.position(name).map(|index| self.load_tile_set(&sets[index].source)).transpose()
    }

    pub(super) fn tile_sets(&self) -> Result<Vec<TileSet>> {
        let entries: Vec<_> = self.manifest.tile_sets.values().collect();
        faults::all(
            entries.par_iter().map(|entry| self.load_tile_set(&entry.source)).collect::<Vec<_>>(),
        )
    }

    pub(super) fn load_tile_set(&self, path: &str) -> Result<TileSet> {
        let read = |picture: &str| self.folder.read(&beside(path, picture));
        Ok(TileSet::load(path, &self.read("tile_sets", path)?, read)?)
    }
}

impl TileSets {
    pub(super) fn compile(_: &Setup, sources: Vec<TileSet>, _: &Levels) -> Result<Self> {
        Ok(Self { sources })
    }
}
