//! The image compressor: a format that the 8080 draws from without unpacking it.
//!
//! An image is a chain of passes. A pass goes up each byte column in turn and stores, ORs or ANDs
//! six-pixel values. Runs, and calls that replay earlier bytes, make it small; they are also slower
//! than plain values, so spare bytes are spent on replacing those that are drawn most. The bytes
//! are described in [`token`].

mod draw;
mod parse;
mod plan;
mod search;
mod store;
#[cfg(test)]
mod tests;
pub mod token;

pub use draw::{DrawError, draw};
pub use search::pack;

use crate::{Cell, Picture};

/// The most lines that an image may have.
pub const MAX_HEIGHT: usize = 64;

/// One byte of an image, and what is known about the screen there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub cell: Cell,
    /// The pixels that may be lit before the image is drawn.
    pub under: u8,
    /// The pixels that something else is sure to cover afterwards.
    pub hidden: u8,
}

/// An image to pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnpackedImage {
    /// From the left, each from the bottom up and at most [`MAX_HEIGHT`] long.
    pub columns: Vec<Vec<Spot>>,
    /// Whether each of its bytes must be written only once. Its cells must be opaque or transparent.
    pub is_single_pass: bool,
    /// How often it is drawn, by the number of lines from the bottom that are asked for.
    pub uses: Vec<(usize, u64)>,
}

impl UnpackedImage {
    /// `picture`, which may be drawn over anything, `weight` times.
    pub fn new(picture: &Picture, weight: u64) -> Self {
        let spot = |cell| Spot { cell, under: token::PIXELS, hidden: 0 };
        let column = |x| (0..picture.height()).rev().map(|y| spot(picture.cell(x, y))).collect();
        let columns = (0..picture.columns()).map(column).collect();
        Self { columns, is_single_pass: false, uses: vec![(MAX_HEIGHT, weight)] }
    }
}

/// Packed images. They refer to each other by distance, so the bytes can lie anywhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packed {
    pub bytes: Vec<u8>,
    /// Where each image lies in `bytes`, in the order in which they were given.
    pub images: Vec<std::ops::Range<usize>>,
    /// The clocks that each image takes if all of it is drawn, as the encoder reckons them.
    pub image_clocks: Vec<u32>,
    /// The clocks of all uses together, as the encoder reckons them.
    pub clocks: u64,
}
