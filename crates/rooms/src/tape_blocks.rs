//! The blocks that follow a program with `levels_on_tape`. `asm/game/loader.asm` reads them.

use include_file::IncludeFile;
use itertools::Itertools;
use miette::Result;
use project::{Linked, Project, TapeBlock};
use rooms_tileset::TileSet;
use xxhash_rust::xxh3::Xxh3;

use crate::Rooms;

/// Seconds in which to stop the recorder after a level, with some left to start it again.
const PAUSE: f64 = 6.0;
/// The same after the program, which shows its title before it asks.
const FIRST_PAUSE: f64 = 12.0;
/// Tells a loader that has missed the last level to have the tape wound back.
const END: u8 = u8::MAX;
const RULES_ROW_LINES: usize = moves::Frame::STOREY;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Tiles,
    FigureTiles,
    Level,
    Opponents,
}

const WITH_OPPONENTS: &[Part] = &[Part::Tiles, Part::FigureTiles, Part::Level, Part::Opponents];
const WITHOUT_OPPONENTS: &[Part] = &[Part::Tiles, Part::FigureTiles, Part::Level];

/// Whether the program is a whole game. Its levels then have a fourth part, and come as ZX0.
pub(crate) fn has_opponents(program: &asm::Program) -> bool {
    program.symbol("TAPE_HAS_OPPONENTS").is_some()
}

impl Rooms {
    pub(crate) fn packed_levels(&self, has_opponents: bool) -> &[Vec<u8>] {
        if has_opponents { &self.packed.streams } else { &self.packed.blocks }
    }

    /// The blocks that follow a program on its tapes: each part of a level that the level before
    /// has not left in memory.
    pub(crate) fn tape_blocks(&self, project: &Project, linked: &Linked) -> Result<Vec<TapeBlock>> {
        if !self.keys.programs[linked.name].levels_on_tape {
            if has_opponents(&linked.program) {
                let message = "this game loads its levels from tape, and its tape has none";
                let error = project.setup().error(&["programs", linked.name], message);
                return Err(error.with_help("give it `levels_on_tape: true`").into());
            }
            return Ok(Vec::new());
        }
        let parts = if has_opponents(&linked.program) { WITH_OPPONENTS } else { WITHOUT_OPPONENTS };
        let (count, most) = (self.levels.built.len(), usize::from(END) / parts.len());
        if !(1..=most).contains(&count) {
            let message = format!("a tape takes 1 to {most} levels, and there are {count}");
            let place = ["programs", linked.name, "levels_on_tape"];
            return Err(project.setup().error(&place, message).into());
        }
        let address = linked.program.symbol("TAPE_MARK").map_or(self.mark(), |mark| mark as u16);
        let mut blocks = Vec::new();
        for (image, numbers) in self.block_numbers(parts).into_iter().enumerate() {
            let mut pause = if image == 0 { FIRST_PAUSE } else { PAUSE };
            let is_new = |&(_, number): &(_, usize)| number >= image * parts.len();
            for (&part, number) in parts.iter().zip(numbers).filter(is_new) {
                let ((name, data), number) =
                    (self.part(project, linked, image, part), number as u8);
                let pause = std::mem::take(&mut pause);
                blocks.push(TapeBlock { name, number, address, data, pause });
            }
        }
        let (name, data) = ("end".to_owned(), vec![END]);
        blocks.push(TapeBlock { name, number: END, address, data, pause: 0.0 });
        Ok(blocks)
    }

    /// The name and the bytes of a part of the built level with the index `image`.
    fn part(
        &self,
        project: &Project,
        linked: &Linked,
        image: usize,
        part: Part,
    ) -> (String, Vec<u8>) {
        let (built, blocks) =
            (&self.levels.built[image], self.level_blocks(&linked.program, image));
        let set = &built.level.tile_set;
        match part {
            Part::Tiles => (set.clone(), blocks.tiles.to_vec()),
            Part::FigureTiles => (format!("{set} for figures"), blocks.figure_tiles.to_vec()),
            Part::Level => (format!("level {}", built.number), blocks.level.to_vec()),
            Part::Opponents => {
                let mut bytes = self.opponents_block(project.assets(), image);
                // A block cannot be empty.
                bytes.resize(bytes.len().max(1), 0);
                (self.levels.casts()[image].join(" and "), bytes)
            }
        }
    }

    /// For each built level, the number of the block that holds each of its parts.
    fn block_numbers(&self, parts: &[Part]) -> Vec<Vec<usize>> {
        let (built, casts) = (&self.levels.built, self.levels.casts());
        let number = |image: usize, part: Part| {
            let is_shared = |&earlier: &usize| match part {
                Part::Tiles | Part::FigureTiles => built[earlier].set == built[image].set,
                Part::Level => false,
                Part::Opponents => casts[earlier] == casts[image],
            };
            let first = (0..image).rev().take_while(is_shared).last().unwrap_or(image);
            first * parts.len() + part as usize
        };
        (0..built.len()).map(|image| parts.iter().map(|&it| number(image, it)).collect()).collect()
    }

    /// The files that tell the loader of the blocks, by their paths.
    pub(crate) fn tape_includes(&self) -> [(&'static str, String); 2] {
        let mut plain = self.include(WITHOUT_OPPONENTS);
        plain.constant("TAPE_MARK", self.mark());
        let mut game = self.include(WITH_OPPONENTS);
        game.constant("LEVELS_MARK", self.mark());
        let is_tall = |set: &TileSet| set.cell_height() > RULES_ROW_LINES;
        game.constant("HAS_TALL_CELLS", usize::from(self.tile_sets.sources.iter().any(is_tall)));

        let size = |cast: &[&str], count: usize| {
            let sizes =
                cast[..count].iter().map(|name| self.levels.packing_of(cast).size_constant(name));
            sizes.chain(["0".to_owned()]).join(" + ")
        };
        let casts = self.levels.casts();
        game.section("opponents.loaded").label("loaded_opponent");
        game.call(
            "ds",
            &format!("max(1, {})", casts.iter().unique().map(|it| size(it, it.len())).join(", ")),
        );
        game.section("level_list.opponents").label("level_opponents");
        for level in self.game_levels() {
            let (cast, own) = (&casts[level.placed.image], self.levels.opponent_of(&level));
            let before = cast.iter().position(|&name| Some(name) == own).unwrap_or(0);
            game.call("dw", &format!("loaded_opponent + {}", size(cast, before)));
        }
        [("game/blocks.inc", plain.finish()), ("game/blocks_with_opponents.inc", game.finish())]
    }

    fn include(&self, parts: &[Part]) -> IncludeFile {
        let levels = self.packed_levels(parts == WITH_OPPONENTS);
        let mut file = IncludeFile::once("The blocks that follow the program on its tape.");
        file.constants([
            ("BLOCKS_PER_LEVEL", parts.len()),
            ("PART_TILES", Part::Tiles as usize),
            ("PART_FIGURE_TILES", Part::FigureTiles as usize),
            ("PART_LEVEL", Part::Level as usize),
            ("LEVEL_BLOCK_MAX_SIZE", levels.iter().map(Vec::len).max().unwrap_or(0)),
        ]);
        let numbers = self.block_numbers(parts).concat().into_iter().map(|number| number as u8);
        file.section("level_list.blocks").label("level_blocks").bytes(&numbers.collect_vec());
        file
    }

    /// Stands in each block's header in place of an address. Blocks of another build have another
    /// mark, so they are passed over: they might not fit, and their levels would not unpack.
    fn mark(&self) -> u16 {
        let mut hash = Xxh3::new();
        hash.update(self.packed.source.as_bytes());
        for set in &self.tile_sets.compiled {
            hash.update(&set.bytes);
            hash.update(set.figure_bytes(true));
        }
        hash.digest() as u16
    }
}
