//! What the parser, the writer and the reader agree on.

/// The variants of ZX0. They differ in the sense of some bits, never in size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    V2,
    /// Version 1.
    Classic,
    /// Unpacked from the last byte to the first. It is the same in both versions.
    Backwards,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::V2, Self::Classic, Self::Backwards];

    pub(crate) fn in_reading_order(self, bytes: &[u8]) -> Vec<u8> {
        match self {
            Self::Backwards => bytes.iter().rev().copied().collect(),
            Self::V2 | Self::Classic => bytes.to_vec(),
        }
    }

    /// The bit that ends a number. Its opposite announces another digit.
    pub(crate) fn stop_bit(self) -> bool {
        self != Self::Backwards
    }

    /// Whether the digits of an offset's page are inverted.
    pub(crate) fn inverts_page(self) -> bool {
        self == Self::V2
    }

    /// What the low seven bits of an offset are XORed with.
    pub(crate) fn low_offset_mask(self) -> u8 {
        if self == Self::Backwards { 0 } else { 0x7F }
    }
}

/// An offset is written as a page, counted from 1, and a place in that page.
pub(crate) const PAGE: usize = 128;
/// The page that ends the stream.
pub(crate) const END_PAGE: usize = 256;
pub(crate) const MAX_OFFSET: usize = (END_PAGE - 1) * PAGE;
/// The offset to repeat before any has been given.
pub(crate) const FIRST_OFFSET: usize = 1;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Literals {
        length: usize,
    },
    /// A copy from the last offset. It can only follow literals.
    Repeat {
        length: usize,
    },
    Copy {
        offset: usize,
        length: usize,
    },
}

pub(crate) fn page(offset: usize) -> usize {
    offset.div_ceil(PAGE)
}

/// Offsets fall into classes by the size of their code.
pub(crate) const CLASSES: usize = END_PAGE.ilog2() as usize;

pub(crate) fn class(offset: u16) -> usize {
    (page(offset.into()) | 1).ilog2() as usize % CLASSES
}

/// The bits in the Elias gamma code of `number`, which is at least 1.
pub(crate) fn number_bits(number: usize) -> u32 {
    2 * (number | 1).ilog2() + 1
}

pub(crate) fn literal_bits(length: usize) -> u32 {
    1 + number_bits(length) + 8 * length as u32
}

pub(crate) fn repeat_bits(length: usize) -> u32 {
    1 + number_bits(length)
}

/// The bits of a copy from a new offset, other than those of its length.
pub(crate) fn offset_bits(offset: usize) -> u32 {
    1 + number_bits(page(offset)) + PAGE.ilog2()
}
