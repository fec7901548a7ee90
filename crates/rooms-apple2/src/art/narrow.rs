//! Narrows a cell from the Apple II's 28 pixels to our 24.

use std::str::FromStr;

use gfx::{Picture, Pixel};
use itertools::iproduct;
use rooms_tileset::CELL_WIDTH;

use crate::images::PIXELS_PER_BYTE;

pub(super) const WIDE_CELL: usize = 28;
/// The columns that go. It is also the period of the dither, which a seam therefore keeps.
const BAND: usize = WIDE_CELL - CELL_WIDTH;

/// Which four pixels of every 28 are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Narrowing {
    /// Four adjacent columns, where they are missed least.
    #[default]
    Seam,
    /// Every seventh column. It bands the dither, but can be compared with the original exactly.
    Drop,
}

impl FromStr for Narrowing {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_lowercase().as_str() {
            "seam" => Ok(Self::Seam),
            "drop" => Ok(Self::Drop),
            _ => Err("expected `seam` or `drop`"),
        }
    }
}

impl Narrowing {
    /// Narrows a picture that is one wide cell across. A seam starts at column `cut`.
    pub(super) fn apply(self, picture: &Picture, cut: usize) -> Picture {
        Picture::from_fn(CELL_WIDTH, picture.height(), |x, y| match self {
            Self::Seam => picture.get(if x < cut { x } else { x + BAND }, y),
            Self::Drop => picture.get(x + x / (PIXELS_PER_BYTE - 1), y),
        })
    }
}

/// The cut whose band most resembles one beside it and leaves the smoothest joint in `pictures`.
pub(super) fn best_cut(pictures: &[&Picture]) -> usize {
    // Cells stand side by side, so the column after the last is the first.
    let difference = |x: usize| {
        let is_lit = |picture: &Picture, x, y| picture.get(x % WIDE_CELL, y) == Pixel::Lit;
        let lines = pictures.iter().flat_map(|&it| iproduct!([it], 0..it.height()));
        lines.filter(|&(it, y)| is_lit(it, x, y) != is_lit(it, x + BAND, y)).count()
    };
    let band = |start: usize| (start..start + BAND).map(difference).sum::<usize>();
    let damage = |cut: usize| {
        let joint = difference(cut + WIDE_CELL - 1) + difference(cut);
        band(cut).min(band(cut + WIDE_CELL - BAND)) + joint
    };
    (0..=CELL_WIDTH).min_by_key(|&cut| damage(cut)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drop_removes_every_seventh_column() {
        let wide: Picture = "#.....-.#....-..#...-...#..-".parse().unwrap();
        assert_eq!(Narrowing::Drop.apply(&wide, 0), "#......#......#......#..".parse().unwrap());
    }

    #[test]
    fn a_seam_takes_plain_dither_and_spares_ornament() {
        let wide: Picture = "##.####..#...#...#...##.#.##".parse().unwrap();
        let narrow = Narrowing::Seam.apply(&wide, best_cut(&[&wide]));
        assert_eq!(narrow, "##.####..#...#...##.#.##".parse().unwrap());
    }
}
