//! Loads the tile sets, and compiles each for the levels that use it.

use miette::{Context, Result};
use rayon::prelude::*;
use rooms_level::Kinds;
use rooms_renderer::CompiledSet;
use rooms_tileset::TileSet;

use super::levels::Playable;
use super::{Image, Levels};
use crate::Setup;
use crate::faults;
use crate::folder::beside;

/// In the order of the manifest, which gives each set its number.
pub(crate) struct TileSets {
    pub(crate) sources: Vec<TileSet>,
    pub(crate) compiled: Vec<CompiledSet>,
}

impl Setup {
    /// The built-in kinds of tile, and those of the manifest.
    pub fn tile_kinds(&self) -> Result<Kinds> {
        let mut kinds = Kinds::default();
        for (name, custom) in self.manifest.tile_kinds.iter() {
            kinds.add(name, custom).map_err(|cause| {
                let path = Vec::from_iter(["tile_kinds", name].into_iter().chain(cause.key));
                self.error(&path, cause.to_string())
            })?;
        }
        Ok(kinds)
    }

    /// The tile set that the manifest has under `name`.
    pub fn tile_set(&self, name: &str) -> Result<Option<TileSet>> {
        let sets = &self.manifest.tile_sets;
        sets.position(name).map(|index| self.load_tile_set(&sets[index].source)).transpose()
    }

    pub(super) fn tile_sets(&self) -> Result<Vec<TileSet>> {
        // A fault among the kinds is told once, not for each set.
        self.tile_kinds()?;
        let entries: Vec<_> = self.manifest.tile_sets.values().collect();
        faults::all(
            entries.par_iter().map(|entry| self.load_tile_set(&entry.source)).collect::<Vec<_>>(),
        )
    }

    pub(super) fn load_tile_set(&self, path: &str) -> Result<TileSet> {
        let read = |picture: &str| self.folder.read(&beside(path, picture));
        Ok(TileSet::load(path, &self.read("tile_sets", path)?, &self.tile_kinds()?, read)?)
    }
}

impl TileSets {
    pub(super) fn compile(setup: &Setup, sources: Vec<TileSet>, levels: &Levels) -> Result<Self> {
        let entries: Vec<_> = setup.manifest.tile_sets.iter().zip(&sources).collect();
        let compiled = entries.into_par_iter().enumerate().map(|(index, ((name, entry), set))| {
            let users = || levels.built.iter().filter(|built| usize::from(built.set) == index);
            let inputs = (set, entry.allowance, users().map(Playable::image).collect::<Vec<_>>());
            setup.cache.stage(&format!("compiling the tile set {name}"), inputs, || {
                let levels: Vec<_> = users().map(|built| &built.level).collect();
                rooms_renderer::compile(set, &levels, entry.allowance)
                    .with_context(|| format!("cannot compile the tile set `{name}`"))
            })
        });
        Ok(Self { compiled: faults::all(compiled.collect::<Vec<_>>())?, sources })
    }

    /// The files behind `background/sets.inc` and `background/format.inc`.
    pub(super) fn generated(&self, setup: &Setup) -> Vec<(String, Vec<u8>)> {
        rooms_renderer::generated(
            &setup.manifest.tile_sets.names().zip(&self.compiled).collect::<Vec<_>>(),
        )
    }

    /// The pictures of each set, with what they cost in it.
    pub(super) fn images(&self) -> impl Iterator<Item = Vec<Image>> {
        self.sources.iter().zip(&self.compiled).map(|(set, compiled)| {
            let image = |(name, bytes): &(String, usize)| Image {
                name: name.clone(),
                png: set.picture(name).to_png(),
                bytes: *bytes,
            };
            compiled.pieces.iter().map(image).collect()
        })
    }
}
