//! Masked sprites in the packed form that `asm/lib/sprite.asm` draws from.
//!
//! Cells go down each column, because a figure repeats itself mostly in that direction. Sprites of
//! one set call into each other, so the set stays in one piece, but it may lie at any address.

mod book;
mod clocks;
mod decode;
mod encode;
mod format;
mod layout;
mod stream;

pub use book::BookChoice;
pub(crate) use decode::Decoder;

use crate::code_book::CODES;
use crate::listing::some_of;

#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteOptions {
    pub book: BookChoice,
    /// Lets the nearest cells merge if a fitted book overflows.
    pub merge: bool,
    /// Packs each sprite only so far that it draws within this time. By default that is 28,000, or
    /// the time of an unpacked solid sprite of its size if that is more.
    pub clocks: Option<u32>,
    /// Keeps cells on the origin's grid, so that drawing at a multiple of six needs no shift.
    pub byte_aligned: bool,
}

#[derive(Clone, Debug)]
pub struct SpriteSet {
    /// What `sprite_use_book` takes.
    pub book: Vec<u8>,
    pub bytes: Vec<u8>,
    /// One for each frame.
    pub sprites: Vec<Sprite>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sprite {
    /// Where it starts in [`SpriteSet::bytes`].
    pub offset: usize,
    pub size: usize,
    /// The most that `sprite_draw` takes for it.
    pub clocks: u32,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum SpriteError {
    #[error("`{name}` is too large for a sprite")]
    #[diagnostic(help(
        "a sprite has at most 384 x 256 pixels, and starts at most 256 left of its origin and 128 \
         above it. If this is a sheet, cut it"
    ))]
    TooLarge { name: String },
    #[error("the set takes more than 65535 bytes")]
    SetTooLarge,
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
