//! Pictures of three-state pixels.

use std::fmt;
use std::str::FromStr;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use crate::{Cell, PIXELS_PER_CELL};

/// What drawing does to one pixel of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pixel {
    Unlit,
    Lit,
    #[default]
    Transparent,
}

/// A part of a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A rectangle of pixels. Everything outside it reads as transparent.
///
/// As text, a picture is one word per line: `#` is lit, `.` unlit and `-` transparent.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
}

impl Picture {
    pub fn filled(width: usize, height: usize, pixel: Pixel) -> Self {
        Self { width, height, pixels: vec![pixel; width * height] }
    }

    /// Asks `pixel` for each `(x, y)`, in reading order.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> Pixel,
    ) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// The width in cells; a part of a cell counts as a whole one.
    pub fn columns(&self) -> usize {
        self.width.div_ceil(PIXELS_PER_CELL)
    }

    pub fn get(&self, x: usize, y: usize) -> Pixel {
        if self.contains(x, y) { self.pixels[y * self.width + x] } else { Pixel::Transparent }
    }

    /// Does nothing outside the picture.
    pub fn set(&mut self, x: usize, y: usize, pixel: Pixel) {
        if self.contains(x, y) {
            self.pixels[y * self.width + x] = pixel;
        }
    }

    /// The six pixels of line `y` that start at `6 * column`.
    pub fn cell(&self, column: usize, y: usize) -> Cell {
        Cell::new(std::array::from_fn(|x| self.get(column * PIXELS_PER_CELL + x, y)))
    }

    pub(crate) fn set_cell(&mut self, column: usize, y: usize, cell: Cell) {
        for (x, pixel) in cell.pixels().into_iter().enumerate() {
            self.set(column * PIXELS_PER_CELL + x, y, pixel);
        }
    }

    /// From the top. A picture with no width has none.
    pub fn lines(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.width.max(1))
    }

    /// All cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        iproduct!(0..self.height, 0..self.columns()).map(|(y, column)| self.cell(column, y))
    }

    /// The part inside `rect`, which may reach past the edges.
    pub fn crop(&self, rect: Rect) -> Self {
        Self::from_fn(rect.width, rect.height, |x, y| self.get(rect.x + x, rect.y + y))
    }

    /// Draws `other` with its top left corner at `(left, top)`, clipped to this picture.
    pub fn draw(&mut self, other: &Picture, left: isize, top: isize) {
        let past = |by: isize| by.max(0).unsigned_abs();
        let (x, skipped) = (past(left).min(self.width), past(-left).min(other.width));
        let lines = self.pixels.chunks_mut(self.width.max(1)).skip(past(top));
        for (line, drawn) in lines.zip(other.lines().skip(past(-top))) {
            for (pixel, &drawn) in line[x..].iter_mut().zip(&drawn[skipped..]) {
                *pixel = if drawn == Pixel::Transparent { *pixel } else { drawn };
            }
        }
    }

    /// Left and right swapped.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.get(self.width - 1 - x, y))
    }

    /// Lit and unlit swapped, as `SPRITE_SHADOW` draws it. Of a halo, that leaves an outline.
    pub fn shadow(&self) -> Self {
        let swapped = self.pixels.iter().map(|pixel| match pixel {
            Pixel::Unlit => Pixel::Lit,
            Pixel::Lit => Pixel::Unlit,
            Pixel::Transparent => Pixel::Transparent,
        });
        Self { pixels: swapped.collect(), ..*self }
    }

    /// The smallest rectangle around all that is not transparent, if there is any.
    pub fn bounds(&self) -> Option<Rect> {
        let is_visible = |&pixel: &Pixel| pixel != Pixel::Transparent;
        let y = self.pixels.iter().position(is_visible)? / self.width;
        let bottom = self.pixels.iter().rposition(is_visible)? / self.width;
        let x = self.lines().filter_map(|line| line.iter().position(is_visible)).min()?;
        let right = self.lines().filter_map(|line| line.iter().rposition(is_visible)).max()?;
        Some(Rect { x, y, width: right - x + 1, height: bottom - y + 1 })
    }

    /// One pixel larger on every side, and unlit wherever a transparent pixel touched a lit one by
    /// a side or a corner.
    pub fn outlined(&self) -> Self {
        let shade = |&pixel| if pixel == Pixel::Lit { Pixel::Unlit } else { Pixel::Transparent };
        let shadow = Self { pixels: self.pixels.iter().map(shade).collect(), ..*self };
        let mut wide = Self::filled(self.width + 2, self.height, Pixel::Transparent);
        (0..3).for_each(|x| wide.draw(&shadow, x, 0));
        let mut outlined = Self::filled(self.width + 2, self.height + 2, Pixel::Transparent);
        (0..3).for_each(|y| outlined.draw(&wide, 0, y));
        outlined.draw(self, 1, 1);
        outlined
    }

    fn contains(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height
    }
}

impl Pixel {
    fn symbol(self) -> char {
        match self {
            Self::Unlit => '.',
            Self::Lit => '#',
            Self::Transparent => '-',
        }
    }
}

impl FromStr for Picture {
    /// The character that stands for no pixel.
    type Err = char;

    fn from_str(text: &str) -> Result<Self, char> {
        let lines = text.split_whitespace().collect_vec();
        let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        let mut picture = Self::filled(width, lines.len(), Pixel::Transparent);
        for (y, line) in lines.iter().enumerate() {
            for (x, symbol) in line.chars().enumerate() {
                let mut pixels = [Pixel::Unlit, Pixel::Lit, Pixel::Transparent].into_iter();
                picture.set(x, y, pixels.find(|pixel| pixel.symbol() == symbol).ok_or(symbol)?);
            }
        }
        Ok(picture)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.height).try_for_each(|y| {
            write!(f, "\n{}", (0..self.width).map(|x| self.get(x, y).symbol()).format(""))
        })
    }
}
