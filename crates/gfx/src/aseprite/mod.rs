//! Reads the files of the Aseprite editor: their frames as it would export them, and their tags.

mod parse;
mod render;

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::limits::{MAX_CEL_PIXELS, MAX_FILE_PIXELS};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum AsepriteError {
    #[error("the Aseprite file is damaged in {0}")]
    Damaged(&'static str),
    #[error("the Aseprite file has more than {most} {what}")]
    TooMany { most: usize, what: &'static str },
    #[error("the frames together are past the limit of {MAX_FILE_PIXELS} pixels")]
    TooLarge,
    #[error("the layers of all frames together are past the limit of {MAX_CEL_PIXELS} pixels")]
    TooMuchPaint,
    #[error("the layer {layer:?} has {what}, which cannot be read")]
    #[diagnostic(help("hide or flatten the layer, or export a PNG file"))]
    Unsupported { layer: String, what: &'static str },
}

/// A file whose pixels are still packed.
pub(crate) struct Aseprite<'a> {
    width: u16,
    height: u16,
    depth: Depth,
    layers: Vec<Layer>,
    tile_sets: Vec<TileSet<'a>>,
    frames: Vec<Frame<'a>>,
    pub(crate) tags: Vec<Tag>,
}

#[derive(Clone, Copy)]
enum Depth {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

struct Layer {
    name: String,
    /// It is visible, and so are the groups around it.
    is_shown: bool,
    /// Its index for transparency is a colour like any other.
    is_background: bool,
    /// What it or a group around it has that cannot be drawn.
    unsupported: Option<&'static str>,
    opacity: u8,
    tile_set: Option<u32>,
}

struct TileSet<'a> {
    id: u32,
    count: u32,
    tile_size: (u16, u16),
    /// `None` if they are in another file.
    pixels: Option<&'a [u8]>,
}

struct Frame<'a> {
    milliseconds: u16,
    palette: Vec<[u8; 4]>,
    /// From the back to the front.
    cels: Vec<Cel<'a>>,
}

/// What one layer has in one frame.
#[derive(Clone, Copy)]
struct Cel<'a> {
    layer: usize,
    corner: (i16, i16),
    opacity: u8,
    /// Moves it in front of so many layers.
    z_index: i16,
    content: Content<'a>,
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Pixels {
        size: (u16, u16),
        bytes: &'a [u8],
        is_packed: bool,
    },
    Tiles {
        size: (u16, u16),
        bytes: &'a [u8],
        masks: TileMasks,
    },
    /// That of the same layer in an earlier frame.
    Linked(usize),
}

/// The bits of an entry of a tile map.
#[derive(Clone, Copy)]
struct TileMasks {
    number: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonally: u32,
}

pub(crate) struct Tag {
    pub(crate) name: String,
    frames: RangeInclusive<usize>,
    is_reversed: bool,
    is_ping_pong: bool,
}

impl Aseprite<'_> {
    pub(crate) fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub(crate) fn milliseconds(&self, frame: usize) -> u16 {
        self.frames[frame].milliseconds
    }
}

impl Tag {
    /// The frames of one round, in the order of playing.
    pub(crate) fn order(&self) -> Vec<usize> {
        let mut order = self.frames.clone().collect_vec();
        if self.is_reversed {
            order.reverse();
        }
        if self.is_ping_pong {
            let inner = order.get(1..order.len() - 1).unwrap_or_default();
            order.extend(inner.iter().rev().copied().collect_vec());
        }
        order
    }
}
