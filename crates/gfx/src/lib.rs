//! Pictures to TriStatePixel cells.
//!
//! A pixel is unlit, lit or transparent. Six of them make a [`Cell`], which a [`CodeBook`] turns
//! into one byte: the index into an AND table and an OR table.

mod cell;
mod code_book;
pub mod coder;
mod colour;
mod file;
mod picture;
mod shades;
mod sheet;

pub use cell::{Cell, PIXELS_PER_CELL};
pub use code_book::{CodeBook, TooManyCodes};
pub use colour::Colour;
pub use file::{ReadError, ReadOptions};
pub use picture::{Picture, Pixel, Rect};
pub use sheet::{Cut, CutError};
