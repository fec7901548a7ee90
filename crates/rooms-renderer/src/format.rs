//! The numbers that a compiled tile set and the renderer share, and the files that carry them.
//!
//! `docs/renderer-internals.md` describes the bytes.

use gfx::coder::token;
use include_file::IncludeFile;
use rooms_tileset::Window;

use crate::CompiledSet;

/// The operations of a script. A smaller byte is the number of a piece.
pub(crate) mod op {
    pub(crate) const END: u8 = 0xF9;
    pub(crate) const IF: u8 = 0xFA;
    pub(crate) const PICK: u8 = 0xFB;
    pub(crate) const PICK_BITS: u8 = 0xFC;
    pub(crate) const DOORWAY: u8 = 0xFD;
    pub(crate) const RAISE: u8 = 0xFE;
    pub(crate) const BARS: u8 = 0xFF;
}

/// Which halves of its cell a door draws on. Each is an offset in a table of the renderer.
pub(crate) mod halves {
    pub(crate) const BOTH: u8 = 0;
    pub(crate) const LEFT: u8 = 4;
    pub(crate) const RIGHT: u8 = 8;
}

/// XCHG keeps its eighth bit for the game.
pub(crate) const BAND_COUNT: usize = 7;
pub(crate) const ALL_BANDS: u8 = (1 << BAND_COUNT) - 1;
pub(crate) const EDGE_BAND: u8 = 1;
/// Set beside a kind's open bands if it reaches where its left neighbour may be drawn directly.
pub(crate) const IN_THE_WAY: u8 = 0x80;
/// Set beside the bands of a kind's own cell if the room on its right sees it in state 255.
pub(crate) const STILL_NEXT_DOOR: u8 = 0x80;
/// The group of kinds whose C never shows in a cell that has a floor edge.
pub(crate) const HIDDEN_BY_FLOORS: u8 = 0x08;
/// The group of kinds that let the bars of a door on their left be drawn straight on the screen.
pub(crate) const CLEAR_OF_BARS: u8 = 0x80;
/// A change of this bit of a frame is drawn as a change of kind is.
pub(crate) const FAMILY_BIT: u8 = 0x40;
/// So many frames in a row share their bands for the cell on the right.
pub(crate) const FRAMES_PER_REACH: u8 = 8;
/// A directory entry has the piece's top band above these bits.
pub(crate) const DISTANCE_BITS: usize = 13;
/// The bits of a kind's groups that `IfOwn` asks about. `IfLeft` has the others.
pub(crate) const OWN_GROUPS: u8 = 0x0F;
/// The lowest lines of a cell, within which its ledge lies.
pub(crate) const LEDGE_HEIGHT: usize = 16;
/// Ends a rising list of kinds.
pub(crate) const KINDS_END: u8 = 0xFF;
/// How far above the end of its row a figure that stands on the floor has its feet.
pub(crate) const FOOT_LINES: u8 = 8;

/// The program's kind of sprite chooses its renderer of figures.
const HAS_FULL_FIGURES: &str = "defined(SPRITE_COMPACT) && SPRITE_COMPACT";

pub fn has_full_figures(program: &asm::Program) -> bool {
    program.symbol("SPRITE_COMPACT").is_some_and(|value| value != 0)
}

/// The virtual files that `background/background.asm` includes, by path.
pub fn generated(sets: &[(&str, &CompiledSet)]) -> Vec<(String, Vec<u8>)> {
    let mut files = vec![
        ("background/format.inc".to_owned(), constants().into_bytes()),
        ("background/sets.inc".to_owned(), sections(sets).into_bytes()),
    ];
    for (index, (_, set)) in sets.iter().enumerate() {
        files.push((format!("background/tiles{index}.bin"), set.bytes.clone()));
        for (is_full, blob) in [(false, "small"), (true, "full")] {
            let bytes = set.figure_bytes(is_full).to_vec();
            files.push((format!("background/figure_tiles{index}_{blob}.bin"), bytes));
        }
    }
    files
}

fn constants() -> String {
    let constants: &[(&str, usize)] = &[
        ("WINDOW_COLUMNS", Window::COLUMNS),
        ("WINDOW_ROWS", Window::ROWS),
        ("WALL_SHEER", Window::SHEER.into()),
        ("CELL_BYTES", rooms_tileset::CELL_WIDTH / gfx::PIXELS_PER_CELL),
        ("ALL_BANDS", ALL_BANDS.into()),
        ("EDGE_BAND", EDGE_BAND.into()),
        ("BAND_COUNT", BAND_COUNT),
        ("OWN_GROUPS", OWN_GROUPS.into()),
        ("OP_END", op::END.into()),
        ("OP_IF", op::IF.into()),
        ("OP_PICK_BITS", op::PICK_BITS.into()),
        ("OP_PICK", op::PICK.into()),
        ("OP_RAISE", op::RAISE.into()),
        ("OP_DOORWAY", op::DOORWAY.into()),
        ("OP_BARS", op::BARS.into()),
        ("TOKEN_VALUE", token::VALUE.into()),
        ("TOKEN_BIAS", token::BIAS.into()),
        ("TOKEN_END", token::END.into()),
        ("RUN_OF_TWO", token::RUN_OF_TWO.into()),
        ("LONGEST_CALL", token::MAX_CALL),
        ("FIRST_DRAWING_HEADER", token::FIRST_DRAWING_HEADER.into()),
        ("TOKEN_RUN", token::RUN.into()),
        ("TOKEN_LOOP", token::LOOP.into()),
        ("TOKEN_SKIP", token::SKIP.into()),
        ("TOKEN_COLUMN", token::COLUMN.into()),
        ("DISTANCE_BITS", DISTANCE_BITS),
        ("IN_THE_WAY", IN_THE_WAY.into()),
        ("HIDDEN_BY_FLOORS", HIDDEN_BY_FLOORS.into()),
        ("CLEAR_OF_BARS", CLEAR_OF_BARS.into()),
        ("BOTH_HALVES", halves::BOTH.into()),
        ("LEFT_HALF", halves::LEFT.into()),
        ("RIGHT_HALF", halves::RIGHT.into()),
        ("STILL_NEXT_DOOR", STILL_NEXT_DOOR.into()),
        ("FAMILY_BIT", FAMILY_BIT.into()),
        ("FRAMES_PER_REACH", FRAMES_PER_REACH.into()),
        ("SLIDE_STATES_PER_LINE", rooms_level::Tile::STATES_PER_LINE.into()),
        ("BARS_PERIOD", rooms_tileset::BARS_PERIOD),
        ("SLAB_HEIGHT", rooms_tileset::SLAB_HEIGHT),
        ("LEDGE_HEIGHT", LEDGE_HEIGHT),
        ("FIGURE_FOOT_LINES", FOOT_LINES.into()),
        ("FLAME_STATES", rooms_level::Tile::FLAMES.into()),
        ("IMAGE_STACK", token::MAX_STACK.into()),
        ("CELL_WIDTH", rooms_tileset::CELL_WIDTH),
    ];
    IncludeFile::once("The format of a compiled tile set.")
        .constants(constants.iter().copied())
        .finish()
}

fn sections(sets: &[(&str, &CompiledSet)]) -> String {
    let largest =
        |size: fn(&CompiledSet) -> usize| sets.iter().map(|(_, set)| size(set)).max().unwrap_or(0);
    let mut file = IncludeFile::once("The project's tile sets.");
    file.constant("TILE_SET_COUNT", sets.len())
        .constant("TILE_SET_MAX_SIZE", largest(|set| set.bytes.len()))
        .constant("DRAW_FOR_SPEED", largest(|set| set.is_for_speed.into()))
        .constant("HOOK_IN_PIECES", largest(|set| set.has_slow_planes.into()))
        .choose(HAS_FULL_FIGURES, |file, is_full| {
            let sizes = sets.iter().map(|(_, set)| set.figure_bytes(is_full).len());
            file.constant("FIGURE_TILES_MAX_SIZE", sizes.max().unwrap_or(0))
                .constant("FIGURE_TILES_ARE_FULL", usize::from(is_full));
        });
    let blobs = [("", "tiles", "tile_sets"), ("figures.", "figure_tiles", "figure_tile_sets")];
    for (prefix, blob, table) in blobs {
        for (index, (name, _)) in sets.iter().enumerate() {
            file.section(&format!("{prefix}tiles.{name}")).label(&format!("{blob}_{name}"));
            if prefix.is_empty() {
                file.incbin(&format!("background/{blob}{index}.bin"));
            } else {
                file.choose(HAS_FULL_FIGURES, |file, is_full| {
                    let form = if is_full { "full" } else { "small" };
                    file.incbin(&format!("background/{blob}{index}_{form}.bin"));
                });
            }
        }
        file.section(&format!("{prefix}sets.table"))
            .label(table)
            .addresses(sets.iter().map(|(name, _)| format!("{blob}_{name}")));
    }
    file.finish()
}
