//! Six pixels as the two masks that draw them.
//!
//! The leftmost pixel is bit 0, so a binary literal reads as the mirror image of the screen.

use hardware::screen::{PIXEL_MASK, PIXELS_PER_BYTE};

use crate::Pixel;

/// Width of one video byte on screen.
pub const PIXELS_PER_CELL: usize = PIXELS_PER_BYTE;

/// Six pixels, drawn as `screen & and_mask | or_mask`. Equal pixels make equal cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    and: u8,
    or: u8,
}

impl Cell {
    pub const TRANSPARENT: Self = Self::from_masks(PIXEL_MASK, 0);

    /// `pixels` go from left to right.
    pub fn new(pixels: [Pixel; PIXELS_PER_CELL]) -> Self {
        let mask = |kind| pixels.iter().rfold(0, |mask, &it| mask << 1 | u8::from(it == kind));
        Self { and: mask(Pixel::Transparent), or: mask(Pixel::Lit) }
    }

    /// The cell that draws as these masks do. Attribute bits are ignored.
    pub const fn from_masks(and: u8, or: u8) -> Self {
        Self { and: and & !or & PIXEL_MASK, or: or & PIXEL_MASK }
    }

    /// The transparent pixels; bits 6 and 7 are clear.
    pub const fn and_mask(self) -> u8 {
        self.and
    }

    /// The lit pixels; bits 6 and 7 are clear.
    pub const fn or_mask(self) -> u8 {
        self.or
    }

    pub fn pixels(self) -> [Pixel; PIXELS_PER_CELL] {
        std::array::from_fn(|x| match (self.and >> x & 1, self.or >> x & 1) {
            (1, _) => Pixel::Transparent,
            (_, 1) => Pixel::Lit,
            _ => Pixel::Unlit,
        })
    }

    pub fn is_opaque(self) -> bool {
        self.and == 0
    }

    /// The one cell that draws as `below` and then `self` do.
    pub fn over(self, below: Self) -> Self {
        Self::from_masks(self.and & below.and, below.or & self.and | self.or)
    }
}
