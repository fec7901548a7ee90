//! The numbers of the format, whose layout `asm/lib/sprite_compact/draw.asm` spells out.

use hardware::screen::PIXEL_MASK;

use crate::Cell;

/// A sprite starts with its left, width, top and height.
pub(super) const BOX_SIZE: usize = 4;
/// The most pixels across a box, and the most lines.
pub(super) const MAX_SIZE: usize = 127;
/// Follows the box if the runs are whole bytes. No strip has this head.
pub(super) const UNPACKED: u8 = Head { line: MAX_SIZE as u8, is_last: true }.to_byte();
/// Follows the box if two sprites come next: an underlay, and the lit pixels. Nor is this a head.
pub(super) const LAYERED: u8 = Head { line: MAX_SIZE as u8, is_last: false }.to_byte();

/// How many different cells there are.
pub(super) const CELLS: usize = PIXEL_MASK as usize + 1;
/// How many runs a nibble chooses from.
pub(super) const CHOICES: usize = 16;
pub(super) const BOOK_SIZE: usize = CELLS * CHOICES;

/// What the library needs to know of these.
pub(crate) const CONSTANTS: [(&str, usize); 10] = [
    ("SPRITE_LEFT", 0),
    ("SPRITE_WIDTH", 1),
    ("SPRITE_TOP", 2),
    ("SPRITE_HEIGHT", 3),
    ("SPRITE_UNPACKED", UNPACKED as usize),
    ("SPRITE_LAYERED", LAYERED as usize),
    ("SPRITE_LAST_STRIP", Head { line: 0, is_last: true }.to_byte() as usize),
    ("SPRITE_END", Run::END.0 as usize),
    ("SPRITE_ESCAPE", Run::ESCAPE.0 as usize),
    ("SPRITE_BOOK_SIZE", BOOK_SIZE),
];

/// The first byte of a strip.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub(super) line: u8,
    /// The next strip is in the next column.
    pub(super) is_last: bool,
}

impl Head {
    /// Rotated, so that two masks make the line an offset in video memory.
    pub(super) const fn to_byte(self) -> u8 {
        (self.line | (self.is_last as u8) << 7).rotate_right(2)
    }

    pub(super) fn from_byte(byte: u8) -> Self {
        let byte = byte.rotate_left(2);
        Self { line: byte & 0x7F, is_last: byte > 0x7F }
    }
}

/// Up to four equal cells below each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run(pub(super) u8);

impl Run {
    pub(super) const LONGEST: usize = 4;
    /// Longer runs of the empty cell lend their bytes to the two marks below.
    pub(super) const LONGEST_EMPTY: usize = 2;
    pub(super) const END: Self = Self::new(0, 4);
    /// In a book: the run follows as a whole byte.
    pub(super) const ESCAPE: Self = Self::new(0, 3);

    pub(super) const fn new(lit: u8, lines: usize) -> Self {
        Self(lit << 2 | 1u8.wrapping_sub(lines as u8) & 3)
    }

    pub(super) fn lit(self) -> u8 {
        self.0 >> 2
    }

    pub(super) fn lines(self) -> usize {
        usize::from(self.0.wrapping_neg() & 3) + 1
    }
}

/// Where a book has the run that `nibble` stands for below the cell `above`.
pub(super) fn book_index(above: u8, nibble: u8) -> usize {
    usize::from(nibble >> 2) << 8 | usize::from(above << 2 | nibble & 3)
}

/// What a run takes. One that the book does not list takes the escape and a whole byte.
pub(super) fn nibbles(is_listed: bool) -> usize {
    if is_listed { 1 } else { 3 }
}

/// The cell of an underlay that has these pixels.
pub(super) fn cleared(pixels: u8) -> Cell {
    Cell::from_masks(!pixels, 0)
}

/// The cell with these lit pixels and their halo.
pub(super) fn with_halo(lit: u8) -> Cell {
    Cell::from_masks(!(lit << 1 | lit >> 1), lit)
}
