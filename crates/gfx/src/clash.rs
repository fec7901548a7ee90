//! Cells whose lit pixels have more than one colour, and a picture that points them out.

use std::fmt;

use image::{Rgb, RgbImage};
use itertools::iproduct;
use serde::{Deserialize, Serialize};

use crate::Rect;
use crate::file::{Raster, png};

/// No format has this colour.
const MARK: Rgb<u8> = Rgb([0xFF, 0x80, 0x00]);
const ZOOM: usize = 4;
/// A larger picture is enlarged less.
const LONGEST_SIDE: usize = 2048;

/// What becomes of a cell whose colours the machine cannot show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Clashes {
    #[default]
    Refuse,
    /// Its lit pixels get the one colour that is nearest to them all.
    Nearest,
}

#[derive(Debug)]
pub struct Clash {
    /// In the sheet, at the art's own scale.
    pub(crate) cell: Rect,
    pub(crate) scale: usize,
    pub(crate) colours: Vec<&'static str>,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = (self.cell.x * self.scale, self.cell.y * self.scale);
        write!(f, "({x}, {y}): {}", self.colours.join(" and "))
    }
}

/// A PNG file of `sheet`, enlarged and darkened, with each clash bright and in a frame.
pub(crate) fn marked(sheet: &Raster, clashes: &[Clash]) -> Vec<u8> {
    let zoom = (LONGEST_SIDE / sheet.width.max(sheet.height)).clamp(1, ZOOM);
    let colour = |x: usize, y: usize| sheet.get(x / zoom, y / zoom).map_or([0; 3], |it| it.0);
    let (width, height) = ((sheet.width * zoom) as u32, (sheet.height * zoom) as u32);
    let mut image = RgbImage::from_fn(width, height, |x, y| {
        Rgb(colour(x as usize, y as usize).map(|channel| channel / 3))
    });
    for Clash { cell, .. } in clashes {
        let (left, right) = (cell.x * zoom, (cell.x + cell.width) * zoom - 1);
        let (top, bottom) = (cell.y * zoom, (cell.y + cell.height) * zoom - 1);
        for (y, x) in iproduct!(top..=bottom, left..=right) {
            let is_edge = x == left || x == right || y == top || y == bottom;
            image[(x as u32, y as u32)] = if is_edge { MARK } else { Rgb(colour(x, y)) };
        }
    }
    png(image)
}
