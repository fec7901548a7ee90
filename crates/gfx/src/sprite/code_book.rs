//! The mapping between cells and the bytes that stand for them.

use hardware::screen::PIXEL_MASK;
use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use rustc_hash::FxBuildHasher;

use super::format::BOOK_END;
use crate::Cell;

pub(super) const CODES: usize = 256;

/// Up to 256 different cells. A cell's code is its position.
#[derive(Clone, Debug)]
pub(super) struct CodeBook {
    cells: IndexSet<Cell, FxBuildHasher>,
    /// The 8080 works out the fixed book by itself, so that one is stored with no cells.
    is_fixed: bool,
}

impl CodeBook {
    /// `None` if there are too many different `cells`.
    pub(super) fn fitted(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let cells: IndexSet<_, _> = cells.into_iter().collect();
        (cells.len() <= CODES).then_some(Self { cells, is_fixed: false })
    }

    /// Every cell with no bare pixels, in the order in which `sprite_use_book` finds them.
    pub(super) fn outlined() -> Self {
        let cells = iproduct!((0..=PIXEL_MASK).rev(), (0..=PIXEL_MASK).rev())
            .filter(|(lit, unlit)| lit & unlit == 0)
            .map(|(lit, unlit)| Cell::from_masks(!unlit, lit))
            .filter(|&cell| bare_pixels(cell) == 0);
        Self { cells: cells.collect(), is_fixed: true }
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let masks = bytes.strip_suffix(&[BOOK_END])?;
        if masks.is_empty() {
            return Some(Self::outlined());
        }
        let cells = masks.iter().tuples().map(|(&unlit, &lit)| Cell::from_masks(!unlit, lit));
        Self::fitted(cells).filter(|book| book.to_bytes() == bytes)
    }

    /// As `sprite_use_book` reads it.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let masks =
            |cell: &Cell| [PIXEL_MASK & !(cell.and_mask() | cell.or_mask()), cell.or_mask()];
        self.cells.iter().filter(|_| !self.is_fixed).flat_map(masks).chain([BOOK_END]).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn code(&self, cell: Cell) -> Option<u8> {
        self.cells.get_index_of(&cell).map(|code| code as u8)
    }

    pub(super) fn cell(&self, code: u8) -> Option<Cell> {
        self.cells.get_index(code.into()).copied()
    }
}

/// The lit pixels that touch a transparent one.
pub(super) fn bare_pixels(cell: Cell) -> u8 {
    cell.or_mask() & (cell.and_mask() << 1 | cell.and_mask() >> 1)
}
