//! Turns "image, mode, offset" of the original into three-state pictures one cell wide.

use std::collections::{BTreeMap, BTreeSet};

use gfx::{Picture, Pixel};
use itertools::Itertools;
use rooms_level::Kind;
use rooms_tileset::{CELL_BODY, CELL_WIDTH, Step};

use super::narrow::{Narrowing, WIDE_CELL, best_cut};
use crate::images::PIXELS_PER_BYTE;

pub(super) const EDGE: usize = 3;
pub(super) const CELL_HEIGHT: isize = (CELL_BODY + EDGE) as isize;
/// Image numbers from this one up are in the second table.
const SECOND_TABLE: u8 = 0x81;

/// The kinds of which only the dungeon has pictures, then those of the palace, each with these.
const ONLY_IN_ONE_SET: [&[(Kind, &[u8])]; 2] = [
    &[(Kind::Bones, &[0x97, 0x98]), (Kind::Sword, &[0x99, 0xB3])],
    &[
        (Kind::WindowLeft, &[0x91, 0x93]),
        (Kind::WindowRight, &[0x92, 0x94]),
        (Kind::ArchColumn, &[0xA7, 0xA8]),
        (Kind::ArchCapital, &[0xA1, 0xA9, 0xAB]),
        (Kind::ArchSmall, &[0xAA, 0xAE]),
        (Kind::ArchLeft, &[0xAC, 0xAE]),
        (Kind::ArchRight, &[0xAD, 0xAE]),
    ],
];

/// The two image tables of a set.
pub(super) type Tables = [Vec<Picture>; 2];

/// How the original puts an image on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Or,
    And,
    Copy,
    /// OR, after clearing the neighbours of each lit pixel within its byte.
    Halo,
}

/// Pieces that meet, and so must lose the same columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tie {
    pub(super) name: &'static str,
    /// Where the seam is, if it is not to be searched for.
    pub(super) cut: Option<usize>,
}

impl Tie {
    pub(super) const fn free(name: &'static str) -> Self {
        Self { name, cut: None }
    }

    /// Keeps the right of the cell, which runs on into the next.
    pub(super) const fn keeping_right(name: &'static str) -> Self {
        Self { name, cut: Some(0) }
    }

    pub(super) const fn keeping_left(name: &'static str) -> Self {
        Self { name, cut: Some(CELL_WIDTH) }
    }

    pub(super) const fn at(name: &'static str, cut: usize) -> Self {
        Self { name, cut: Some(cut) }
    }
}

/// An image in a mode, `x` pixels right of and `y` lines above the bottom left corner of a cell.
pub(super) type Stamp = (Mode, u8, isize, isize);

pub(super) struct Painter {
    /// The dungeon's and the palace's.
    tables: [Tables; 2],
    pub(super) is_palace: bool,
    used: BTreeSet<Kind>,
    /// Each with whether it has a halo.
    pictures: BTreeMap<String, (Tie, Picture, bool)>,
}

impl Painter {
    pub(super) fn new(tables: &[Tables; 2], is_palace: bool, used: &BTreeSet<Kind>) -> Self {
        Self { tables: tables.clone(), is_palace, used: used.clone(), pictures: BTreeMap::new() }
    }

    /// Whether the set is to have `kind`: it has pictures of its own, or levels need borrowed ones.
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.used.contains(&kind) || self.foreign().iter().all(|&(other, _)| other != kind)
    }

    fn foreign(&self) -> &'static [(Kind, &'static [u8])] {
        ONLY_IN_ONE_SET[usize::from(!self.is_palace)]
    }

    /// One step that does all of `stamps`, as far as they fall inside the cell.
    pub(super) fn draw(&mut self, tie: Tie, stamps: &[Stamp]) -> Step {
        self.draw_part(tie, stamps, |_, _| true)
    }

    /// The same, for the pixels whose x and line `is_kept`.
    pub(super) fn draw_part(
        &mut self,
        tie: Tie,
        stamps: &[Stamp],
        is_kept: impl Fn(usize, isize) -> bool,
    ) -> Step {
        let kept = |x, line, pixel| if is_kept(x, line) { pixel } else { Pixel::Transparent };
        let (name, x, y) = self.picture(tie, stamps, kept);
        Step::Draw(name, x, y)
    }

    /// A cell with `stamps` on it.
    pub(super) fn cell(&self, stamps: &[Stamp]) -> Picture {
        let mut cell = Picture::filled(WIDE_CELL, CELL_HEIGHT as usize, Pixel::Transparent);
        for &(mode, number, x, y) in stamps {
            let image = in_mode(self.image(number), mode, PIXELS_PER_BYTE);
            cell.draw(&image, x, CELL_HEIGHT - y - image.height() as isize);
        }
        cell
    }

    /// The name and place of a picture of `stamps`, after `change` has had each x, line and pixel.
    pub(super) fn picture(
        &mut self,
        tie: Tie,
        stamps: &[Stamp],
        change: impl Fn(usize, isize, Pixel) -> Pixel,
    ) -> (String, usize, usize) {
        let (stamped, height) = (self.cell(stamps), CELL_HEIGHT as usize);
        let cell = Picture::from_fn(WIDE_CELL, height, |x, y| {
            change(x, CELL_HEIGHT - 1 - y as isize, stamped.get(x, y))
        });
        let lines = cell.bounds().unwrap_or(gfx::Rect { height: 1, ..Default::default() });
        let has_halo = stamps.iter().any(|&(mode, ..)| mode == Mode::Halo);
        let entry = (tie, cell.crop(gfx::Rect { x: 0, width: WIDE_CELL, ..lines }), has_halo);

        let stem = format!("{}-{:02x}", tie.name, stamps.last().map_or(0, |stamp| stamp.1));
        let name = std::iter::once(stem.clone())
            .chain((2..).map(|variant| format!("{stem}-{variant}")))
            .find(|name| self.pictures.get(name).is_none_or(|taken| *taken == entry))
            .expect("the names do not end");
        self.pictures.insert(name.clone(), entry);
        (name, 0, height - lines.y - lines.height)
    }

    /// All pictures so far, by name.
    pub(super) fn narrowed(&self, narrowing: Narrowing) -> Vec<(&str, Picture)> {
        let ties = self.pictures.values().map(|(tie, picture, _)| (tie.name, picture));
        let ties = ties.into_group_map();
        let cuts: BTreeMap<_, _> = ties.iter().map(|(&name, all)| (name, best_cut(all))).collect();
        let pictures = self.pictures.iter().map(|(name, (tie, picture, has_halo))| {
            let narrow = narrowing.apply(picture, tie.cut.unwrap_or(cuts[tie.name]));
            // A seam moves the borders of the bytes, at which a halo ends.
            match *has_halo && narrowing == Narrowing::Seam {
                true => (name.as_str(), in_mode(&narrow, Mode::Halo, gfx::PIXELS_PER_CELL)),
                false => (name.as_str(), narrow),
            }
        });
        pictures.collect()
    }

    fn image(&self, number: u8) -> &Picture {
        let is_borrowed = self.foreign().iter().any(|(_, images)| images.contains(&number));
        let tables = &self.tables[usize::from(self.is_palace != is_borrowed)];
        match number.checked_sub(SECOND_TABLE) {
            Some(index) => &tables[1][usize::from(index)],
            None => &tables[0][usize::from(number) - 1],
        }
    }
}

fn in_mode(image: &Picture, mode: Mode, byte_width: usize) -> Picture {
    let is_lit = |x, y| image.get(x, y) == Pixel::Lit;
    let touches_lit = |x: usize, y| {
        let place = x % byte_width;
        place > 0 && is_lit(x - 1, y) || place < byte_width - 1 && is_lit(x + 1, y)
    };
    Picture::from_fn(image.width(), image.height(), |x, y| match (mode, is_lit(x, y)) {
        (Mode::And, true) | (Mode::Or, false) => Pixel::Transparent,
        (_, true) => Pixel::Lit,
        (Mode::Halo, false) if !touches_lit(x, y) => Pixel::Transparent,
        (_, false) => Pixel::Unlit,
    })
}
