//! The mapping between cells and the bytes that stand for them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::Cell;
use crate::cell::PIXEL_BITS;

pub(crate) const CODES: usize = 256;

/// Up to 256 different cells. A cell's code is its position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodeBook {
    cells: IndexSet<Cell, FxBuildHasher>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{needed} different cells do not fit in a code book of {CODES}")]
pub struct TooManyCodes {
    pub needed: usize,
}

impl CodeBook {
    /// Numbers the different `cells` in the order in which they first appear.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, TooManyCodes> {
        let cells: IndexSet<_, _> = cells.into_iter().collect();
        match cells.len() {
            0..=CODES => Ok(Self { cells }),
            needed => Err(TooManyCodes { needed }),
        }
    }

    /// The cells, in the order of their codes.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.cells.iter().copied()
    }

    pub fn code(&self, cell: Cell) -> Option<u8> {
        self.cells.get_index_of(&cell).map(|code| code as u8)
    }

    pub fn cell(&self, code: u8) -> Option<Cell> {
        self.cells.get_index(code.into()).copied()
    }

    /// The book in which each code stands for the mirror image of its cell in this one.
    pub fn mirrored(&self) -> Self {
        Self { cells: self.cells().map(Cell::mirrored).collect() }
    }

    /// Bits 6 and 7 are set, so that drawing keeps the attribute. Spare codes are transparent.
    pub fn and_table(&self) -> [u8; CODES] {
        self.table(|cell| cell.and_mask() | !PIXEL_BITS)
    }

    pub fn or_table(&self) -> [u8; CODES] {
        self.table(Cell::or_mask)
    }

    fn table(&self, entry: impl Fn(Cell) -> u8) -> [u8; CODES] {
        std::array::from_fn(|code| entry(self.cell(code as u8).unwrap_or(Cell::TRANSPARENT)))
    }
}
