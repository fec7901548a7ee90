//! Writes a frame as small as its time limit allows.

use itertools::{Itertools, iproduct};

use super::format::{LAYERED, Run, UNPACKED};
use super::grid::{Grid, Layer};
use super::{CompactBook, clocks, decode};
use crate::sprite::SpriteError;
use crate::{Frame, Pixel};

#[derive(Clone, Debug)]
pub struct CompactSprite {
    /// What `sprite_draw` takes, at any address.
    pub bytes: Vec<u8>,
    /// The most that drawing it takes, but not as a shadow.
    pub clocks: u32,
    /// As it is drawn: with its halo, and widened where that needs room.
    pub frame: Frame,
}

/// One way to store a frame.
pub(super) struct Form {
    pub(super) bytes: Vec<u8>,
    clocks: u32,
    /// The byte whose high nibble is still free.
    half_full: Option<usize>,
}

impl CompactBook {
    /// The smallest sprite that draws within `clocks`, or else the fastest.
    pub fn encode(&self, frame: &Frame, clocks: Option<u32>) -> Result<CompactSprite, SpriteError> {
        Ok(self.sprite(frame, &Grid::all(frame, false)?, clocks))
    }

    /// Encodes `frames` with a book of their own.
    pub(crate) fn encode_set(
        frames: &[Frame],
        clocks: Option<u32>,
        byte_aligned: bool,
    ) -> Result<(Self, Vec<CompactSprite>), SpriteError> {
        let grids: Vec<_> = frames.iter().map(|it| Grid::all(it, byte_aligned)).try_collect()?;
        let book = Self::for_grids(&grids, clocks);
        let sprites = frames.iter().zip(&grids).map(|(it, grids)| book.sprite(it, grids, clocks));
        let sprites = sprites.collect();
        Ok((book, sprites))
    }

    fn sprite(&self, frame: &Frame, grids: &[Grid], clocks: Option<u32>) -> CompactSprite {
        let Form { bytes, clocks, .. } = self.choose(grids, clocks);
        let mut drawn = frame.widened((1, 1));
        decode::draw(self, &bytes, &mut drawn).expect("the sprite was just written");
        let is_used = |x| drawn.picture.lines().any(|line| line[x] != Pixel::Transparent);
        let margins = (is_used(0).into(), is_used(drawn.picture.width() - 1).into());
        let mut frame = frame.widened(margins);
        frame.picture.draw(&drawn.picture, margins.0 as isize - 1, 0);
        CompactSprite { bytes, clocks, frame }
    }

    pub(super) fn choose(&self, grids: &[Grid], limit: Option<u32>) -> Form {
        let no_book = Self::default();
        let books = [&no_book].into_iter().chain((!self.is_empty()).then_some(self));
        let forms = iproduct!(books, grids).map(|(book, grid)| book.write(grid));
        let limit = limit.unwrap_or(u32::MAX);
        let best = forms.min_by_key(|form| (form.clocks.max(limit), form.bytes.len(), form.clocks));
        best.expect("every frame has a grid")
    }

    fn write(&self, grid: &Grid) -> Form {
        let lit = self.write_layer(grid, &grid.lit, false);
        let Some(underlay) = &grid.underlay else { return lit };
        let underlay = self.write_layer(grid, underlay, true);
        let mut form =
            Form::new(grid, grid.width(), clocks::LAYERED + underlay.clocks + lit.clocks);
        form.bytes.push(LAYERED);
        form.bytes.extend((underlay.bytes.len() as u16 + 1).to_le_bytes());
        form.bytes.extend([underlay.bytes, lit.bytes].concat());
        form
    }

    fn write_layer(&self, grid: &Grid, layer: &Layer, is_underlay: bool) -> Form {
        let mut form = Form::new(grid, layer.width, clocks::layer(layer, is_underlay));
        form.bytes.extend(self.is_empty().then_some(UNPACKED));
        for strip in &layer.strips {
            form.bytes.push(strip.head.to_byte());
            form.clocks += if self.is_empty() { 0 } else { clocks::PACKED_STRIP };
            for (above, run) in self.parse(&strip.cells) {
                form.clocks += clocks::run(run, is_underlay);
                match (self.nibble((above, run)), self.nibble((above, Run::ESCAPE))) {
                    (Some(nibble), _) => form.add_nibble(nibble, run.lit() == 0),
                    (None, escape) => {
                        escape.into_iter().for_each(|nibble| form.add_nibble(nibble, true));
                        form.bytes.push(run.0);
                    }
                }
            }
        }
        form
    }
}

impl Form {
    /// Just the box.
    fn new(grid: &Grid, width: usize, clocks: u32) -> Self {
        let bytes = vec![grid.left as u8, width as u8, grid.top as u8, grid.height];
        Self { bytes, clocks, half_full: None }
    }

    fn add_nibble(&mut self, nibble: u8, is_special: bool) {
        self.clocks += clocks::NIBBLE + if is_special { clocks::SPECIAL } else { 0 };
        if let Some(at) = self.half_full.take() {
            self.bytes[at] |= nibble << 4;
        } else {
            self.half_full = Some(self.bytes.len());
            self.bytes.push(nibble);
        }
    }
}
