//! A named picture with the point that it is placed by.

use serde::{Deserialize, Serialize};

use crate::{Cell, Picture, Pixel};

/// The point of an image that lands on the position given to draw it, and that it mirrors about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Origin {
    #[default]
    TopLeft,
    Centre,
    /// The bottom is the line just below the image: the ground that it stands on.
    BottomLeft,
    BottomCentre,
    /// In pixels from the top left corner.
    At(i16, i16),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub name: String,
    pub picture: Picture,
    /// In pixels from the picture's top left corner; it may lie outside.
    pub origin: (isize, isize),
}

impl Frame {
    pub fn new(name: impl Into<String>, picture: Picture, origin: Origin) -> Self {
        let (width, height) = (picture.width() as isize, picture.height() as isize);
        // An even centre keeps the art on the grid of two pixels that sprites move on.
        let middle = width / 4 * 2;
        let origin = match origin {
            Origin::TopLeft => (0, 0),
            Origin::Centre => (middle, height / 2),
            Origin::BottomLeft => (0, height),
            Origin::BottomCentre => (middle, height),
            Origin::At(x, y) => (x.into(), y.into()),
        };
        Self { name: name.into(), picture, origin }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.picture.width(), self.picture.height())
    }

    pub(crate) fn outlined(self) -> Self {
        let origin = (self.origin.0 + 1, self.origin.1 + 1);
        Self { picture: self.picture.outlined(), origin, ..self }
    }

    pub(crate) fn trimmed(self) -> Self {
        let bounds = self.picture.bounds().unwrap_or_default();
        let origin = (self.origin.0 - bounds.x as isize, self.origin.1 - bounds.y as isize);
        Self { picture: self.picture.crop(bounds), origin, ..self }
    }

    /// The copy that draws `pixels` further right, named `NAME_x2` for two.
    pub(crate) fn shifted(&self, pixels: usize) -> Self {
        let name = shifted_name(&self.name, pixels);
        Self { name, origin: self.origin, ..self.widened((pixels, 0)) }
    }

    /// The copy with transparent margins at its sides. The origin stays on its pixel.
    pub(crate) fn widened(&self, (left, right): (usize, usize)) -> Self {
        let (width, height) = self.size();
        let mut picture = Picture::filled(left + width + right, height, Pixel::Transparent);
        picture.draw(&self.picture, left as isize, 0);
        let origin = (self.origin.0 + left as isize, self.origin.1);
        Self { name: self.name.clone(), picture, origin }
    }

    /// The six pixels from `(x, y)` on, counted from the origin.
    pub(crate) fn cell_at(&self, x: isize, y: isize) -> Cell {
        Cell::new(std::array::from_fn(|step| {
            let (x, y) = self.in_picture(x + step as isize, y);
            self.picture.get(x, y)
        }))
    }

    pub(crate) fn draw_cell(&mut self, x: isize, y: isize, cell: Cell) {
        for (x, pixel) in (x..).zip(cell.over(self.cell_at(x, y)).pixels()) {
            let (x, y) = self.in_picture(x, y);
            self.picture.set(x, y, pixel);
        }
    }

    /// What lies left of the picture or above it wraps around to far outside.
    fn in_picture(&self, x: isize, y: isize) -> (usize, usize) {
        ((x + self.origin.0).cast_unsigned(), (y + self.origin.1).cast_unsigned())
    }
}

pub(crate) fn shifted_name(name: &str, pixels: usize) -> String {
    format!("{name}_x{pixels}")
}
