//! All the pictures of a character on one sheet, for a paint program.
//!
//! Each picture stands in the bottom left corner of a cell, as that is the corner by which a frame
//! places it. An unlit rule runs along the left and the bottom of each cell.

use gfx::{Picture, Pixel, Rect};
use itertools::Itertools;
use miette::{Result, ensure};

use crate::{Opponent, Set};

const COLUMNS: usize = 12;
const RULE: usize = 1;
/// Pixels beside and above the largest picture, for a figure to grow into.
const SPARE: usize = 8;

pub struct Sheet<'a> {
    /// With their paths, in the order of the cells.
    pictures: Vec<(&'a str, &'a Picture)>,
}

impl<'a> Sheet<'a> {
    /// Of the set's own frames, or of an opponent's.
    pub fn new(set: &'a Set, opponent: Option<&Opponent>) -> Result<Self> {
        let frames = match opponent {
            Some(opponent) => opponent.frames.values().collect_vec(),
            None => set.frames.values().collect(),
        };
        let indices = frames.into_iter().filter_map(|frame| frame.picture).unique();
        let pictures = indices.filter_map(|index| set.pictures.get_index(index));
        let pictures = pictures.map(|(path, picture)| (path.as_str(), picture)).collect_vec();
        ensure!(!pictures.is_empty(), "the character has no pictures of his own");
        Ok(Self { pictures })
    }

    pub fn draw(&self) -> Picture {
        let side = |of: fn(&Picture) -> usize| {
            self.pictures.iter().map(|(_, it)| of(it)).fold(0, usize::max) + SPARE + RULE
        };
        let (width, height) = (side(Picture::width), side(Picture::height));
        let mut sheet = Picture::from_fn(width * COLUMNS, height * self.rows(), |x, y| {
            let is_rule = x % width < RULE || y % height >= height - RULE;
            if is_rule { Pixel::Unlit } else { Pixel::Transparent }
        });
        for (index, (_, picture)) in self.pictures.iter().enumerate() {
            let cell = self.cell(&sheet, index);
            let top = cell.y + cell.height - picture.height();
            sheet.draw(picture, cell.x as isize, top as isize);
        }
        sheet
    }

    /// The pictures that differ on `painted`, with their paths. They end where their paint does.
    pub fn changes(&self, painted: &Picture) -> Result<Vec<(&'a str, Picture)>> {
        ensure!(
            painted.lines().flatten().contains(&Pixel::Transparent),
            help = "leave the background in its colour, or make it transparent",
            "the sheet is painted all over"
        );
        let rows = self.rows();
        let is_black = |x, y| painted.get(x, y) == Pixel::Unlit;
        let (width, height) = (painted.width(), painted.height());
        let uprights = (0..width).filter(|&x| (0..height).all(|y| is_black(x, y)));
        let floors = (0..height).filter(|&y| (0..width).all(|x| is_black(x, y)));
        ensure!(
            uprights.eq((0..COLUMNS).map(|column| column * width / COLUMNS))
                && floors.map(|y| y + RULE).eq((1..=rows).map(|row| row * height / rows))
                && width.is_multiple_of(COLUMNS)
                && height.is_multiple_of(rows),
            help =
                "export the same character, keep the sheet's size, and do not paint over its lines",
            "the sheet's black lines do not make {COLUMNS} x {rows} cells"
        );
        let mut changes = Vec::new();
        for (index, &(path, old)) in self.pictures.iter().enumerate() {
            let cell = painted.crop(self.cell(painted, index));
            let new = trimmed(&cell);
            if new != trimmed(old) {
                changes.push((path, new));
            }
        }
        Ok(changes)
    }

    fn rows(&self) -> usize {
        self.pictures.len().div_ceil(COLUMNS)
    }

    /// Without its rules.
    fn cell(&self, sheet: &Picture, index: usize) -> Rect {
        let (width, height) = (sheet.width() / COLUMNS, sheet.height() / self.rows());
        let (x, y) = (index % COLUMNS * width + RULE, index / COLUMNS * height);
        Rect { x, y, width: width - RULE, height: height - RULE }
    }
}

/// Without the blank margins at the top and on the right. The other two place it.
fn trimmed(picture: &Picture) -> Picture {
    let Some(Rect { x, y, width, .. }) = picture.bounds() else {
        return Picture::filled(1, 1, Pixel::Transparent);
    };
    picture.crop(Rect { x: 0, y, width: x + width, height: picture.height() - y })
}
