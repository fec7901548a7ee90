//! Pictures, tile sets and levels, turned into files that a source can include.

mod graphics;
mod levels;
mod tile_sets;

use miette::Result;
use rayon::prelude::*;
use rooms_level::{MapStyle, mover, ram};
use rooms_tileset::{TileSet, Window};
use serde::{Deserialize, Serialize};

use self::graphics::Graphics;
pub(crate) use self::levels::{Levels, Packed};
use self::tile_sets::TileSets;
use crate::{Setup, cache, edition};

pub(crate) struct Assets {
    pub(crate) graphics: Vec<Graphics>,
    pub(crate) levels: Levels,
    pub(crate) packed: Packed,
    pub(crate) tile_sets: TileSets,
    pub(crate) generated: asm::MemoryFiles,
}

/// A picture in the report, with its cost.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Image {
    pub(crate) name: String,
    pub(crate) png: Vec<u8>,
    pub(crate) bytes: usize,
}

impl Assets {
    pub(crate) fn make(setup: &Setup) -> Result<Self> {
        let sets = setup.tile_sets()?;
        let levels = Levels::load(setup, &sets)?;
        let (tile_sets, (graphics, packed)) = rayon::join(
            || TileSets::compile(setup, sets, &levels),
            || rayon::join(|| graphics::convert_all(setup), || levels.pack(setup)),
        );
        let (tile_sets, graphics, packed) = (tile_sets?, graphics?, packed?);

        let mut generated = asm::MemoryFiles::default();
        for Graphics { name, include, .. } in &graphics {
            generated.insert(format!("graphics/{name}.inc"), &**include);
        }
        for (path, bytes) in tile_sets.generated(setup) {
            generated.insert(path, bytes);
        }
        let kinds = setup.tile_kinds()?;
        generated.insert(ram::INCLUDE_NAME, ram::include(&kinds));
        if !levels.built.is_empty() {
            let shows_every_step = tile_sets.sources.iter().any(TileSet::tells_quiet_states_apart);
            let built = levels.built.iter().map(|built| &built.level);
            generated.insert(mover::INCLUDE_NAME, mover::include(&kinds, built, shows_every_step));
            generated.insert("level/packed.inc", &*packed.source);
            generated.insert("level/list.inc", levels.list(setup));
            generated.insert("game/blocks.inc", edition::include(&packed, &tile_sets.compiled));
        }
        Ok(Self { graphics, levels, packed, tile_sets, generated })
    }

    /// The images of each asset, under a heading.
    pub(crate) fn galleries(&self, setup: &Setup) -> Vec<(String, Vec<Image>)> {
        let graphics =
            self.graphics.iter().map(|it| (format!("Graphics {}", it.name), it.images.clone()));
        let sets = setup.manifest.tile_sets.names().map(|name| format!("Tile set {name}"));
        graphics.chain(sets.zip(self.tile_sets.images())).collect()
    }

    /// A picture of each level, with its packed size.
    pub(crate) fn level_maps(&self, setup: &Setup) -> Result<Vec<Image>> {
        let digests: Vec<u128> = self.tile_sets.sources.iter().map(cache::digest).collect();
        let maps = self.levels.built.par_iter().zip(&self.packed.blocks).map(|(built, block)| {
            let (level, set) = (&built.level, &self.tile_sets.sources[usize::from(built.set)]);
            let png = setup.cache.stage(
                "drawing the level maps",
                (built.image(), digests[usize::from(built.set)]),
                || {
                    let room = |room| set.compose(&Window::of(level, room));
                    Ok(rooms_level::map(level, MapStyle::Marked, set.cell_height(), room))
                },
            )?;
            Ok(Image { name: format!("Level {}", built.number), png, bytes: block.len() })
        });
        maps.collect()
    }
}
