//! Rooms as a kind of asset: a project's tile sets and levels, and the 8080 engine that shows them.

mod budgets;
mod levels;
mod manifest;
mod plans;
mod running;
pub mod scaffold;
mod tape_blocks;
mod tile_sets;

use std::collections::HashMap;
use std::sync::Mutex;

use include_dir::include_dir;
use miette::Result;
use project::{
    Amount, AssetKind, Assets, Gallery, GalleryStyle, Library, Linked, Meter, Project,
    ReportPicture, Setup, TapeExtras, names_of,
};
use rayon::prelude::*;
use rooms_level::{Kinds, Level, MapStyle, mover, plan, ram};
use rooms_renderer::Measures;
use rooms_tileset::{TileSet, Window};

use self::levels::{Levels, Packed};
pub use self::manifest::Manifest;
use self::manifest::{Keys, ProgramKeys};
pub use self::plans::{GameLevel, LevelBlocks};
pub use self::running::RoomNumber;
use self::tile_sets::TileSets;

pub const KIND: AssetKind = AssetKind {
    manifest_keys: names_of::<Keys>,
    program_keys: names_of::<ProgramKeys>,
    measures: names_of::<budgets::Measure>,
    library: Library {
        folders: &ENGINE,
        generated: &[(ram::INCLUDE_NAME, || ram::include(&Kinds::default()))],
    },
    convert: |setup| Ok(Box::new(Rooms::convert(Manifest::new(setup)?)?)),
};

static ENGINE: [(&str, include_dir::Dir); 4] = [
    ("background", include_dir!("$CARGO_MANIFEST_DIR/../../asm/background")),
    ("level", include_dir!("$CARGO_MANIFEST_DIR/../../asm/level")),
    ("mover", include_dir!("$CARGO_MANIFEST_DIR/../../asm/mover")),
    ("play", include_dir!("$CARGO_MANIFEST_DIR/../../asm/play")),
];

/// A project's levels and tile sets, ready for the assembler.
pub struct Rooms {
    keys: Keys,
    levels: Levels,
    packed: Packed,
    tile_sets: TileSets,
    /// The times of each program that a budget has asked for.
    timed: Mutex<HashMap<String, Measures>>,
}

impl Rooms {
    fn convert(manifest: Manifest) -> Result<Self> {
        let sets = manifest.tile_sets()?;
        let levels = Levels::load(&manifest, &sets)?;
        let (tile_sets, packed) = rayon::join(
            || TileSets::compile(&manifest, sets, &levels),
            || levels.pack(manifest.setup),
        );
        let Manifest { keys, .. } = manifest;
        Ok(Self { keys, tile_sets: tile_sets?, packed: packed?, levels, timed: Mutex::default() })
    }

    /// The built-in kinds of tile, and those of the project.
    pub fn kinds(&self) -> &Kinds {
        &self.levels.kinds
    }

    /// The levels after merging, each with its tile set and that set's number.
    pub fn levels(&self) -> impl Iterator<Item = (&Level, &TileSet, u8)> {
        let sets = &self.tile_sets.sources;
        self.levels
            .built
            .iter()
            .map(|built| (&built.level, &sets[usize::from(built.set)], built.set))
    }

    /// A picture of each level, with its packed size.
    fn level_maps(&self, setup: &Setup) -> Result<Vec<ReportPicture>> {
        let digests: Vec<u128> = self.tile_sets.sources.iter().map(project::digest).collect();
        let maps = self.levels.built.par_iter().zip(&self.packed.blocks).map(|(built, block)| {
            let (level, set) = (&built.level, &self.tile_sets.sources[usize::from(built.set)]);
            let inputs = (built.image(), digests[usize::from(built.set)]);
            let png = setup.cached("drawing the level maps", inputs, || {
                let room = |room| set.compose(&Window::of(level, room));
                Ok(rooms_level::map(level, MapStyle::Marked, set.cell_height(), room))
            })?;
            Ok(ReportPicture { name: format!("Level {}", built.number), png, bytes: block.len() })
        });
        maps.collect()
    }
}

impl Assets for Rooms {
    fn files(&self) -> Vec<(String, Vec<u8>)> {
        let mut texts = vec![(ram::INCLUDE_NAME, ram::include(self.kinds()))];
        if !self.levels.built.is_empty() {
            let shows_every_step =
                self.tile_sets.sources.iter().any(TileSet::tells_quiet_states_apart);
            let levels = self.levels().map(|(level, ..)| level);
            texts.extend([
                (mover::INCLUDE_NAME, mover::include(self.kinds(), levels, shows_every_step)),
                ("level/packed.inc", self.packed.source.clone()),
                ("level/list.inc", self.levels.list(&self.keys)),
                (
                    plan::INCLUDE_NAME,
                    plan::include(self.levels.game_levels().iter().map(|it| &it.placed)),
                ),
            ]);
            texts.extend(self.tape_includes());
        }
        let texts = texts.into_iter().map(|(path, text)| (path.to_owned(), text.into_bytes()));
        texts.chain(self.tile_sets.generated(&self.keys)).collect()
    }

    fn sections(&self) -> Vec<(&str, Vec<String>)> {
        let sections = |name| vec![format!("tiles.{name}"), format!("figures.tiles.{name}")];
        self.keys.tile_sets.names().map(|name| (name, sections(name))).collect()
    }

    fn galleries(&self, setup: &Setup) -> Result<Vec<Gallery>> {
        let sets = self.keys.tile_sets.names().zip(self.tile_sets.pictures());
        let sets =
            sets.map(|(name, pictures)| Gallery::thumbnails(format!("Tile set {name}"), pictures));
        let maps = Gallery {
            title: "Levels".to_owned(),
            note: "At half size; click a map for its full size. A green line leads from a plate \
                   to what it opens, a red one to what it closes.",
            style: GalleryStyle::Maps,
            pictures: self.level_maps(setup)?,
        };
        Ok(sets.chain(Some(maps).filter(|maps| !maps.pictures.is_empty())).collect())
    }

    /// A level without an end is no error: it may be unfinished, or a rule of the user's may win it.
    fn warnings(&self) -> Vec<String> {
        let is_a_game = self.levels.opponents.as_ref().is_some_and(|known| !known.is_empty());
        let levels = self.keys.levels.iter().zip(&self.levels.sources);
        let endless = levels.filter(|(_, it)| is_a_game && !it.level.has_a_way_out());
        let warning = |path: &str| {
            format!("{path} cannot be won: no opener works an exit, and no event ends the level")
        };
        endless.map(|(path, _)| warning(path)).collect()
    }

    fn check(&self, linked: &Linked) -> Result<()> {
        Ok(rooms_renderer::check_program(&linked.program, linked.models())?)
    }

    fn add_to_tape<'a>(
        &'a self,
        project: &Project,
        linked: &Linked,
        tape: &mut TapeExtras<'a>,
    ) -> Result<()> {
        tape.blocks.extend(self.tape_blocks(project, linked)?);
        Ok(())
    }

    fn measure(&self, meter: &Meter) -> Result<Amount> {
        self.read_budget(meter)
    }
}
