//! Sprites in few bytes, as `asm/lib/sprite_compact` draws them.
//!
//! A cell clears the pixels beside its lit ones, its *halo*, so six bits say all about it. Any
//! other unlit pixels go in a second layer, the *underlay*.
//!
//! Equal cells below each other make a run, and a [`CompactBook`] predicts each run from the cell above.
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
