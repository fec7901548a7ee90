//! Loads the tile sets, and compiles each for the levels that use it.

use miette::{Context, Result};
use project::{ReportPicture, beside, faults};
use rayon::prelude::*;
use rooms_renderer::CompiledSet;
use rooms_tileset::TileSet;

use crate::Manifest;
use crate::levels::{Levels, Playable};
use crate::manifest::Keys;

/// In the order of the manifest, which gives each set its number.
pub(crate) struct TileSets {
    pub(crate) sources: Vec<TileSet>,
    pub(crate) compiled: Vec<CompiledSet>,
}

impl Manifest<'_> {
    /// The tile set that the manifest has under `name`.
    pub fn tile_set(&self, name: &str) -> Result<Option<TileSet>> {
        let sets = &self.keys.tile_sets;
        sets.position(name).map(|index| self.load_tile_set(&sets[index].source)).transpose()
    }

    pub(crate) fn tile_sets(&self) -> Result<Vec<TileSet>> {
        let entries: Vec<_> = self.keys.tile_sets.values().collect();
        faults::all(
            entries.par_iter().map(|entry| self.load_tile_set(&entry.source)).collect::<Vec<_>>(),
        )
    }

    pub(crate) fn load_tile_set(&self, path: &str) -> Result<TileSet> {
        let read = |picture: &str| self.setup.folder().read(&beside(path, picture));
        Ok(TileSet::load(path, &self.setup.read("tile_sets", path)?, &self.kinds, read)?)
    }
}

impl TileSets {
    pub(crate) fn compile(
        manifest: &Manifest,
        sources: Vec<TileSet>,
        levels: &Levels,
    ) -> Result<Self> {
        let entries: Vec<_> = manifest.keys.tile_sets.iter().zip(&sources).collect();
        let compiled = entries.into_par_iter().enumerate().map(|(index, ((name, entry), set))| {
            let users = || levels.built.iter().filter(|built| usize::from(built.set) == index);
            let inputs = (set, entry.allowance, users().map(Playable::image).collect::<Vec<_>>());
            manifest.setup.cached(&format!("compiling the tile set {name}"), inputs, || {
                let levels: Vec<_> = users().map(|built| &built.level).collect();
                rooms_renderer::compile(set, &levels, entry.allowance)
                    .with_context(|| format!("cannot compile the tile set `{name}`"))
            })
        });
        Ok(Self { compiled: faults::all(compiled.collect::<Vec<_>>())?, sources })
    }

    /// The files behind `background/sets.inc` and `background/format.inc`.
    pub(crate) fn generated(&self, keys: &Keys) -> Vec<(String, Vec<u8>)> {
        rooms_renderer::generated(&keys.tile_sets.names().zip(&self.compiled).collect::<Vec<_>>())
    }

    /// The pictures of each set, with what they cost in it.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = Vec<ReportPicture>> {
        self.sources.iter().zip(&self.compiled).map(|(set, compiled)| {
            let image = |(name, bytes): &(String, usize)| ReportPicture {
                name: name.clone(),
                png: set.picture(name).to_png(),
                bytes: *bytes,
            };
            compiled.pieces.iter().map(image).collect()
        })
    }
}
