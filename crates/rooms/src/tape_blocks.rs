//! The blocks that follow a program with `levels_on_tape`. `asm/game/loader.asm` reads them.

use miette::Result;
use project::Setup;
use rooms_renderer::CompiledSet;
use tape::Numbered;
use xxhash_rust::xxh3::Xxh3;

use crate::Rooms;
use crate::levels::Packed;

/// Seconds in which to stop the recorder after a level, with some left to start it again.
const PAUSE: f64 = 6.0;
/// The same after the program, which takes a while to unpack itself and to ask.
const FIRST_PAUSE: f64 = 12.0;

const BLOCKS_PER_LEVEL: usize = 3;
/// Tells a loader that has missed the last level to have the tape wound back.
const END: u8 = u8::MAX;
const MAX_LEVELS: usize = END as usize / BLOCKS_PER_LEVEL;

#[derive(Clone, Copy)]
enum Part {
    Tiles,
    FigureTiles,
    Level,
}

impl Rooms {
    /// The blocks that follow `program` on its tapes, with their names for the timeline.
    pub(crate) fn tape_blocks(
        &self,
        setup: &Setup,
        program: &str,
    ) -> Result<Vec<(String, Numbered<'_>)>> {
        let count = self.levels.built.len();
        if !self.keys.programs[program].levels_on_tape {
            Ok(Vec::new())
        } else if (1..=MAX_LEVELS).contains(&count) {
            Ok(blocks(self))
        } else {
            let message = format!("a tape takes 1 to {MAX_LEVELS} levels, and there are {count}");
            Err(setup.error(&["programs", program, "levels_on_tape"], message).into())
        }
    }
}

/// Each level, after its tile set if that is not the one before.
fn blocks(rooms: &Rooms) -> Vec<(String, Numbered<'_>)> {
    let address = mark(&rooms.packed, &rooms.tile_sets.compiled);
    let mut blocks = Vec::new();
    let mut loaded_set = None;
    for (index, (level, packed)) in rooms.levels.built.iter().zip(&rooms.packed.blocks).enumerate()
    {
        let set = &rooms.tile_sets.compiled[usize::from(level.set)];
        let set_name = &level.level.tile_set;
        let parts = [
            (Part::Tiles, set_name.clone(), &set.bytes),
            (Part::FigureTiles, format!("{set_name} for figures"), &set.figure_bytes),
            (Part::Level, format!("level {}", level.number), packed),
        ];
        let is_loaded = loaded_set.replace(level.set) == Some(level.set);
        let first = if is_loaded { Part::Level } else { Part::Tiles };
        let mut pause = if index == 0 { FIRST_PAUSE } else { PAUSE };
        for (part, name, data) in parts.into_iter().skip(first as usize) {
            let number = (BLOCKS_PER_LEVEL * index + part as usize) as u8;
            blocks.push((
                name,
                Numbered { number, address, data, pause: std::mem::take(&mut pause) },
            ));
        }
    }
    blocks.push(("end".to_owned(), Numbered { number: END, address, data: &[END], pause: 0.0 }));
    blocks
}

/// The text of `game/blocks.inc`.
pub(crate) fn include(packed: &Packed, sets: &[CompiledSet]) -> String {
    let constants = [
        ("BLOCKS_PER_LEVEL", BLOCKS_PER_LEVEL),
        ("PART_TILES", Part::Tiles as usize),
        ("PART_FIGURE_TILES", Part::FigureTiles as usize),
        ("PART_LEVEL", Part::Level as usize),
        ("LEVEL_BLOCK_MAX_SIZE", packed.blocks.iter().map(Vec::len).max().unwrap_or(0)),
        ("TAPE_MARK", mark(packed, sets).into()),
    ];
    include_file::IncludeFile::once("The blocks of the tape edition.").constants(constants).finish()
}

/// Stands in each block's header in place of an address. Blocks of another build have another
/// mark, so they are passed over: they might not fit, and their levels would not unpack.
fn mark(packed: &Packed, sets: &[CompiledSet]) -> u16 {
    let mut hash = Xxh3::new();
    hash.update(packed.source.as_bytes());
    for set in sets {
        hash.update(&set.bytes);
        hash.update(&set.figure_bytes);
    }
    hash.digest() as u16
}
