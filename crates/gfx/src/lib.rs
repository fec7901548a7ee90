//! Pictures to TriStatePixel cells, and the formats that the PMD 85 draws them from.
//!
//! A pixel is unlit, lit or transparent. Six of them make a [`Cell`], which a code book turns
//! into one byte: the index into an AND table and an OR table.
//!
//! [`Graphics`] describes a set of image files, and converts them to a [`Converted`], which can be
//! written as assembly source, as a binary file or as a contact sheet.

mod animation;
mod archive;
mod aseprite;
mod bitmap;
mod cell;
mod clash;
pub mod coder;
mod colour;
mod coloured;
mod compact;
mod contact_sheet;
mod convert;
mod error;
mod file;
mod font;
mod frame;
mod graphics;
mod include;
mod limits;
mod listing;
mod picture;
mod screen;
mod shades;
mod sheet;
mod sprite;
mod tiles;
mod warning;

pub use animation::Animation;
pub use archive::{DecodeError, bitmap_to_png, packed_bitmap_to_png};
pub use cell::{Cell, PIXELS_PER_CELL};
pub use clash::Clashes;
pub use colour::Colour;
pub use compact::{CompactBook, CompactSprite};
pub use convert::{Converted, Cost};
pub use error::Error;
pub use file::{EXTENSIONS, ReadError, ReadOptions};
pub use frame::{Frame, Origin};
pub use graphics::{Format, Graphics};
pub use picture::{Picture, Pixel, Rect};
pub use screen::{ScreenError, whole_screen};
pub use sheet::Cut;
pub use sprite::{BookChoice, SPRITE_FORMAT_NAME, SpriteError, sprite_format};
pub use tiles::TileSheet;
pub use warning::Warning;
