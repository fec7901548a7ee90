//! Masked sprites in the packed form that `asm/lib/sprite.asm` draws from.
//!
//! Cells go down each column, because a figure repeats itself mostly in that direction. Sprites of
//! one set call into each other, so the set stays in one piece, but it may lie at any address.

mod clocks;
mod code_book;
mod decode;
mod encode;
mod fit;
mod format;
mod grid;
mod phrases;
mod stream;

pub(crate) use decode::Decoder;
pub use fit::BookChoice;
pub use format::{SPRITE_FORMAT_NAME, sprite_format};
pub(crate) use format::{STRIP_LINES, is_byte_aligned};
pub(crate) use grid::{grid_lefts, strip_lines};

use self::code_book::CODES;
use crate::limits::TooMuch;
use crate::listing::some_of;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpriteOptions {
    pub(crate) book: BookChoice,
    /// Lets the nearest cells merge if a fitted book overflows.
    pub(crate) merge: bool,
    /// Packs each sprite only so far that it draws within this time. By default that is 28,000, or
    /// the time of an unpacked solid sprite of its size if that is more.
    pub(crate) clocks: Option<u32>,
    /// Keeps cells on the origin's grid, so that drawing at a multiple of six needs no shift.
    pub(crate) byte_aligned: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct SpriteSet {
    /// What `sprite_use_book` takes.
    pub(crate) book: Vec<u8>,
    pub(crate) bytes: Vec<u8>,
    /// One for each frame.
    pub(crate) sprites: Vec<Sprite>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sprite {
    /// Where it starts in [`SpriteSet::bytes`].
    pub(crate) offset: usize,
    pub(crate) size: usize,
    /// The most that `sprite_draw` takes for it.
    pub(crate) clocks: u32,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum SpriteError {
    #[error("`{name}` is too large for a sprite")]
    #[diagnostic(help(
        "a sprite has at most 384 x 256 pixels, and starts at most 256 left of its origin and 128 \
         above it. If this is a sheet, cut it"
    ))]
    TooLarge { name: String },
    #[error("`{name}` is too large for a compact sprite")]
    #[diagnostic(help(
        "a compact sprite has at most 126 x 127 pixels, and starts within 126 of its origin. If \
         this is a sheet, cut it"
    ))]
    TooLargeForCompact { name: String },
    #[error(transparent)]
    #[diagnostic(transparent)]
    TooMuch(#[from] TooMuch),
    #[error("`{name}` is not outlined: its lit pixel ({x}, {y}) touches a transparent one")]
    #[diagnostic(help("set `outline`, or use a fitted code book"))]
    NotOutlined { name: String, x: isize, y: isize },
    #[error(
        "the set needs {needed} codes and a book holds {CODES}; it would fit without {}",
        some_of(.culprits.iter().map(|name| format!("`{name}`")))
    )]
    #[diagnostic(help(
        "move those to a set of their own, set `outline`, which always fits, or set `merge` to \
         let the nearest cells stand in for each other"
    ))]
    TooManyCodes { needed: usize, culprits: Vec<String> },
}
