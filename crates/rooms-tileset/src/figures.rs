//! The picture of a room with figures in it, by the plainest means.

use std::collections::BTreeSet;
use std::ops::Range;

use gfx::{Frame, PIXELS_PER_CELL, Picture, Pixel};
use rooms_level::{COLUMNS, Kind};

use crate::{CELL_WIDTH, Canvas, Plane, TileSet, Window};

/// A floor is seen askew, so the middle of it is this far right of its cell.
const FLOOR_SKEW: isize = 12;

/// What a slot shows.
#[derive(Clone, Debug)]
pub enum Figure<'a> {
    Character(Character<'a>),
    /// A falling slab, `height` lines above the lowest of a cell of the room.
    Slab {
        cell: u8,
        height: u8,
    },
}

#[derive(Clone, Debug)]
pub struct Character<'a> {
    /// As it is drawn, so with any outline or halo.
    pub body: &'a Frame,
    /// Where its origin lies in the room. An odd x counts as one less.
    pub place: (isize, isize),
    /// With its origin's distance from the body's, before mirroring.
    pub sword: Option<(&'a Frame, (isize, isize))>,
    pub is_mirrored: bool,
    pub is_shadow: bool,
    /// `None` if it follows from the place, row by row.
    pub depth: Option<Depth>,
    /// The byte columns that show, and the first line that does.
    pub columns: Range<usize>,
    pub top: usize,
}

/// What a figure is behind, from the back to the front. It is behind all that follows too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// D and A of every floor in a row.
    Row,
    /// D and A of floors with none on their left.
    Floors,
    /// The ledges and the edges of those.
    Ledges,
    /// A gate's bars, and the kinds that stand before them.
    Bars,
    Front,
}

/// The kinds of a set that cover figures.
#[derive(Clone, Debug)]
pub struct CoveringKinds {
    pub floors: BTreeSet<Kind>,
    pub before_bars: BTreeSet<Kind>,
}

impl TileSet {
    /// The room in the middle of `window`. Within one depth, a later figure is in front.
    pub fn compose_figures(
        &self,
        window: &Window,
        figures: &[Figure],
        kinds: &CoveringKinds,
    ) -> Picture {
        self.compose_with(window, |cell| {
            let back_planes = cell.picture.clone();
            for depth in [Depth::Row, Depth::Floors, Depth::Ledges, Depth::Bars, Depth::Front] {
                for figure in figures {
                    if figure.depth_in(cell) == depth {
                        figure.draw(cell);
                    }
                }
                cell.cover(depth, kinds, &back_planes);
            }
        })
    }
}

impl Figure<'_> {
    fn depth_in(&self, cell: &Canvas) -> Depth {
        let Self::Character(Character { depth, place: (x, y), .. }) = *self else {
            return Depth::Front;
        };
        let edge_top = cell.origin().1 + crate::CELL_BODY as isize;
        let column = ((x & !1) + FLOOR_SKEW).div_euclid(CELL_WIDTH as isize);
        let tile = usize::try_from(column).ok().and_then(|it| cell.window.tiles[cell.row].get(it));
        depth.unwrap_or(match tile {
            _ if y > edge_top => Depth::Row,
            Some(tile) if tile.kind == Kind::Gate && x + FLOOR_SKEW < 256 => Depth::Bars,
            _ => Depth::Front,
        })
    }

    fn draw(&self, cell: &mut Canvas) {
        match *self {
            Self::Character(ref character) => character.draw(cell),
            Self::Slab { cell: number, height } => {
                let (row, column) = (usize::from(number) / COLUMNS, usize::from(number) % COLUMNS);
                let rows_down = cell.row as isize - 1 - row as isize;
                let lift = isize::from(height) + rows_down * cell.set.cell_height() as isize;
                let covers = &cell.set.source().figures;
                match (cell.column - 1).wrapping_sub(column) {
                    0 => cell.draw(&covers.slab, 0, lift),
                    1 => cell.draw(&covers.slab_side, 0, lift),
                    _ => {}
                }
            }
        }
    }
}

impl<'a> Character<'a> {
    /// One with no sword and no crop, whose depth follows from its place.
    pub fn new(body: &'a Frame, place: (isize, isize), is_mirrored: bool) -> Self {
        let columns = 0..COLUMNS * CELL_WIDTH / PIXELS_PER_CELL;
        let (sword, is_shadow, depth, top) = (None, false, None, 0);
        Self { body, place, sword, is_mirrored, is_shadow, depth, columns, top }
    }

    fn draw(&self, cell: &mut Canvas) {
        let (left, top) = cell.origin();
        let mut drawn = cell.picture.clone();
        for (frame, (dx, dy)) in [(self.body, (0, 0))].into_iter().chain(self.sword) {
            let (mut picture, mut start) = (frame.picture.clone(), (dx & !1) - frame.origin.0);
            if self.is_mirrored {
                (picture, start) = (picture.mirrored(), -start - picture.width() as isize);
            }
            if self.is_shadow {
                picture = picture.shadow();
            }
            let (x, y) = ((self.place.0 & !1) + start, self.place.1 + dy - frame.origin.1);
            drawn.draw(&picture, x - left, y - top);
        }
        cell.take_from(&drawn, |x, y| {
            self.columns.contains(&((left as usize + x) / PIXELS_PER_CELL))
                && top + y as isize >= self.top as isize
        });
    }
}

impl Canvas<'_> {
    fn cover(&mut self, depth: Depth, kinds: &CoveringKinds, back_planes: &Picture) {
        let (own, left) = (self.tile(Plane::A), self.tile(Plane::B));
        let has_floor = kinds.floors.contains(&own.kind);
        let is_left_end = has_floor && !kinds.floors.contains(&left.kind);
        let covers = &self.set.source().figures;
        match depth {
            Depth::Row if has_floor => self.draw_own(),
            Depth::Floors if is_left_end => self.draw_own(),
            Depth::Ledges if is_left_end => {
                let blank = Picture::filled(CELL_WIDTH, self.set.cell_height(), Pixel::Transparent);
                let mut ledge = Canvas { picture: blank, ..*self };
                ledge.draw(&covers.ledge, 0, 0);
                self.take_from(back_planes, |x, y| {
                    y >= crate::CELL_BODY || ledge.picture.get(x, y) != Pixel::Transparent
                });
            }
            Depth::Bars if left.kind == Kind::Gate => {
                self.draw(&covers.bars, left.state, 0);
                if kinds.before_bars.contains(&own.kind) {
                    self.draw_own();
                }
            }
            _ => {}
        }
    }

    fn draw_own(&mut self) {
        self.draw_plane(Plane::D);
        self.draw_plane(Plane::A);
    }

    /// Replaces the pixels for which `is_taken` holds with those of `other`.
    fn take_from(&mut self, other: &Picture, is_taken: impl Fn(usize, usize) -> bool) {
        self.picture = Picture::from_fn(other.width(), other.height(), |x, y| {
            if is_taken(x, y) { other } else { &self.picture }.get(x, y)
        });
    }
}
