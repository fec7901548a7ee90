//! Plain video bytes, line after line, with or without attributes.

use std::collections::BTreeSet;

use hardware::screen;
use image::{Rgb, RgbImage};
use itertools::{Itertools, iproduct};

use crate::clash::Clash;
use crate::file::{Raster, png};
use crate::listing::some_of;
use crate::{Colour, PIXELS_PER_CELL, Picture, Pixel, Rect};

/// What the two attribute bits of a byte do to its lit pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Display {
    Brightness,
    Greys,
    Rgb,
    ColorAce,
}

/// A colour that a display can give the lit pixels of a cell.
struct Ink {
    name: &'static str,
    colour: Colour,
    /// On even and on odd lines.
    attributes: [u8; 2],
}

const fn ink(name: &'static str, rgb: u32, attributes: [u8; 2]) -> Ink {
    let [_, rgb @ ..] = rgb.to_be_bytes();
    Ink { name, colour: Colour(rgb), attributes }
}

const fn grey(name: &'static str, levels: &[u8], attribute: u8) -> Ink {
    Ink { name, colour: Colour([levels[attribute as usize]; 3]), attributes: [attribute; 2] }
}

const BLACK: Colour = Colour([0; 3]);
const BRIGHTNESS: [Ink; 2] =
    [grey("bright", &screen::BRIGHTNESSES, 0), grey("dim", &screen::BRIGHTNESSES, 1)];
const GREYS: [Ink; 4] = [
    grey("white", &screen::GREYS, 0),
    grey("light grey", &screen::GREYS, 1),
    grey("grey", &screen::GREYS, 2),
    grey("dark grey", &screen::GREYS, 3),
];
/// The first four are those of the RGB output; ColorAce adds the colours of two lines.
const COLOURS: [Ink; 7] = [
    ink("green", 0x00FF00, [0, 0]),
    ink("red", 0xFF0000, [1, 1]),
    ink("blue", 0x0000FF, [2, 2]),
    ink("magenta", 0xFF00FF, [3, 3]),
    ink("yellow", 0xFFFF00, [0, 1]),
    ink("cyan", 0x00FFFF, [0, 2]),
    ink("white", 0xFFFFFF, [0, 3]),
];

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum BitmapError {
    #[error("the RGB output has no {colour}, first at pixel ({x}, {y})")]
    #[diagnostic(help(
        "it shows green, red, blue and magenta; ColorAce adds the other three. \
         `clashes: Nearest` (--clashes nearest) takes the nearest"
    ))]
    NoSuchColour { colour: Colour, x: usize, y: usize },
    #[error("colours clash in the cell at {}", some_of(.clashes.iter()))]
    #[diagnostic(help(
        "the lit pixels of a cell of {PIXELS_PER_CELL} x {lines} share one colour. Repaint them, \
         or let `clashes: Nearest` (--clashes nearest) choose it"
    ))]
    Clashes { clashes: Vec<Clash>, lines: usize },
}

impl Display {
    pub(crate) const ALL: [Self; 4] = [Self::Brightness, Self::Greys, Self::Rgb, Self::ColorAce];

    fn inks(self) -> &'static [Ink] {
        match self {
            Self::Brightness => &BRIGHTNESS,
            Self::Greys => &GREYS,
            Self::Rgb => &COLOURS[..4],
            Self::ColorAce => &COLOURS,
        }
    }

    /// How many lines share a colour.
    pub(crate) fn lines(self) -> usize {
        if self == Self::ColorAce { 2 } else { 1 }
    }

    /// The nearest colour that this kind of display has, which may be black.
    pub(crate) fn nearest(self, colour: Colour) -> Colour {
        if matches!(self, Self::Rgb | Self::ColorAce) {
            return Colour(colour.0.map(|channel| if channel < 128 { 0 } else { 255 }));
        }
        let level = colour.0.into_iter().fold(0, u8::max);
        let greys = self.inks().iter().map(|ink| ink.colour);
        greys.fold(BLACK, |best, grey| {
            std::cmp::min_by_key(best, grey, |it| it.0[0].abs_diff(level))
        })
    }

    /// The lit pixels of a picture, and its video bytes.
    pub(crate) fn encode(self, raster: &Raster) -> Result<(Picture, Vec<u8>), BitmapError> {
        let inks: Vec<Option<usize>> =
            (0..raster.colours.len()).map(|index| self.ink_at(raster, index)).try_collect()?;
        let picture = Picture::from_fn(raster.width, raster.height, |x, y| {
            if inks[y * raster.width + x].is_some() { Pixel::Lit } else { Pixel::Unlit }
        });
        let (mut bytes, mut clashes) = (encode(&picture), Vec::new());
        for cell in self.cells(raster) {
            let used: BTreeSet<_> = indices(raster, cell).filter_map(|index| inks[index]).collect();
            if used.len() > 1 {
                let cell =
                    Rect { x: raster.corner.0 + cell.x, y: raster.corner.1 + cell.y, ..cell };
                let colours = used.iter().map(|&ink| self.inks()[ink].name).collect();
                clashes.push(Clash { cell, scale: raster.scale, colours });
            }
            for (y, &ink) in iproduct!(cell.y..cell.y + cell.height, used.first()) {
                let attribute = self.inks()[ink].attributes[y % 2];
                bytes[y * picture.columns() + cell.x / PIXELS_PER_CELL] |=
                    attribute << PIXELS_PER_CELL;
            }
        }
        if !clashes.is_empty() {
            return Err(BitmapError::Clashes { clashes, lines: self.lines() });
        }
        Ok((picture, bytes))
    }

    /// Gives the lit pixels of each cell the one colour that is nearest to them all. They stay lit,
    /// so shapes keep their outline.
    pub(crate) fn resolve(self, raster: &mut Raster) {
        for cell in self.cells(raster) {
            let shown = indices(raster, cell)
                .filter_map(|it| Some((it, self.nearest(raster.colours[it]?))));
            let lit = shown.filter(|&(_, colour)| colour != BLACK).collect_vec();
            let error =
                |ink: &Colour| lit.iter().map(|it| it.1.squared_distance(*ink)).sum::<u32>();
            let best = self.inks().iter().map(|ink| ink.colour).min_by_key(error);
            lit.iter().for_each(|&(index, _)| raster.colours[index] = best);
        }
    }

    /// The groups of pixels that share a colour, in reading order.
    fn cells(self, &Raster { width, height, .. }: &Raster) -> impl Iterator<Item = Rect> + use<> {
        let corners =
            iproduct!((0..height).step_by(self.lines()), (0..width).step_by(PIXELS_PER_CELL));
        corners.map(move |(y, x)| Rect {
            x,
            y,
            width: PIXELS_PER_CELL.min(width - x),
            height: self.lines().min(height - y),
        })
    }

    /// `None` is black.
    fn ink_at(self, raster: &Raster, index: usize) -> Result<Option<usize>, BitmapError> {
        let colour = raster.colours[index].unwrap_or(BLACK);
        let nearest = self.nearest(colour);
        let ink = self.inks().iter().position(|ink| ink.colour == nearest);
        if ink.is_none() && nearest != BLACK {
            let (x, y) = raster.position(index);
            return Err(BitmapError::NoSuchColour { colour, x, y });
        }
        Ok(ink)
    }

    /// A PNG file of `lines`, which are equally long and not empty.
    pub(crate) fn to_png(self, lines: &[&[u8]]) -> Vec<u8> {
        let own = |column: usize, y: usize| {
            let attribute = usize::from(lines[y][column] >> PIXELS_PER_CELL);
            self.inks()[attribute % self.inks().len()].colour.0
        };
        let (width, height) = (lines[0].len() * PIXELS_PER_CELL, lines.len());
        png(RgbImage::from_fn(width as u32, height as u32, |x, y| {
            let (column, y) = (x as usize / PIXELS_PER_CELL, y as usize);
            if lines[y][column] >> (x as usize % PIXELS_PER_CELL) & 1 == 0 {
                return Rgb(BLACK.0);
            }
            let partner = (y ^ (self.lines() - 1)).min(height - 1);
            Rgb(std::array::from_fn(|it| own(column, y)[it] | own(column, partner)[it]))
        }))
    }
}

/// Where the colours of `cell` are in `raster`.
fn indices(raster: &Raster, cell: Rect) -> impl Iterator<Item = usize> {
    let pixels = iproduct!(cell.y..cell.y + cell.height, cell.x..cell.x + cell.width);
    pixels.map(|(y, x)| y * raster.width + x)
}

/// The lit pixels alone; transparent ones are unlit.
pub(crate) fn encode(picture: &Picture) -> Vec<u8> {
    picture.cells().map(|cell| cell.or_mask()).collect()
}
