//! Sprites that store only their lit pixels, as `asm/lib/sprite_compact` draws them.
//!
//! A cell clears the pixels beside its lit ones, its *halo*, so six bits say all about it. Equal
//! cells below each other make a run, and a [`CompactBook`] predicts each run from the cell above.
//! A sprite refers to nothing but the book, so it may be stored and loaded on its own.

mod book;
mod clocks;
mod decode;
mod encode;
mod format;
mod grid;
mod train;

pub use book::CompactBook;
pub(crate) use decode::draw;
pub use encode::CompactSprite;
pub(crate) use format::CONSTANTS;
