//! The picture of a room, by the plainest means: every piece of every cell, back to front.

use gfx::{Picture, Pixel};
use itertools::iproduct;
use rooms_level::{COLUMNS, ROWS, Tile};

use crate::{CELL_WIDTH, Plane, Step, TileSet, Window};

impl TileSet {
    /// The room in the middle of `window`, with the strip on top.
    pub fn compose(&self, window: &Window) -> Picture {
        self.compose_with(window, |_| {})
    }

    /// The same, but `between` may draw on each cell before its FRONT plane.
    pub fn compose_with(&self, window: &Window, mut between: impl FnMut(&mut Canvas)) -> Picture {
        let mut room = Picture::filled(COLUMNS * CELL_WIDTH, self.room_height(), Pixel::Unlit);
        for (row, column) in iproduct!(0..=ROWS, 1..=COLUMNS) {
            let picture = Picture::filled(CELL_WIDTH, self.cell_height(), Pixel::Unlit);
            let mut cell = Canvas { set: self, window, row, column, picture };
            for plane in Plane::ALL {
                if plane == Plane::Front {
                    between(&mut cell);
                }
                cell.draw_plane(plane);
            }
            let (left, top) = cell.origin();
            room.draw(&cell.picture, left, top);
        }
        room
    }
}

/// One cell while it is being composed.
pub struct Canvas<'a> {
    pub(crate) set: &'a TileSet,
    pub(crate) window: &'a Window,
    /// Its place in the window.
    pub row: usize,
    pub column: usize,
    pub picture: Picture,
}

impl Canvas<'_> {
    /// Where its top left corner lies in the room.
    pub fn origin(&self) -> (isize, isize) {
        let height = self.set.cell_height();
        let bottom = self.set.source.edge + self.row * height;
        (((self.column - 1) * CELL_WIDTH) as isize, bottom as isize - height as isize)
    }

    /// The tile whose `plane` falls into this cell, in the state in which it is drawn.
    pub fn tile(&self, plane: Plane) -> Tile {
        let (right, up) = plane.offset();
        let tile = self.window.tiles[self.row + up][self.column - right];
        let look = self.set.source.kinds.get(&tile.kind);
        let is_still = self.column == right && look.is_some_and(|look| look.still_next_door);
        if is_still { Tile::new(tile.kind, u8::MAX) } else { tile }
    }

    pub fn draw_plane(&mut self, plane: Plane) {
        let tile = self.tile(plane);
        self.draw(self.set.steps(tile.kind, plane), tile.state, 0);
    }

    /// Carries out `steps`, raised by `lift` lines.
    pub fn draw(&mut self, steps: &[Step], state: u8, lift: isize) {
        for step in steps {
            match step {
                Step::Draw(name, x, y) => self.place(name, *x, *y as isize + lift),
                Step::ByState(_) | Step::ByBits(..) => self.draw(step.chosen(state), state, lift),
                Step::IfOwn(group, steps) | Step::IfLeft(group, steps) => {
                    let asked = if matches!(step, Step::IfOwn(..)) { Plane::A } else { Plane::B };
                    if self.set.is_in(self.tile(asked).kind, group) {
                        self.draw(steps, state, lift);
                    }
                }
                Step::Slide { travel, foot, bars: (name, x, y) } => {
                    let lift = Step::lift(state, *travel);
                    self.draw(foot, state, lift.into());
                    let lines = y + usize::from(lift)..self.set.cell_height();
                    for y in lines.step_by(self.set.picture(name).height()) {
                        self.place(name, *x, y as isize);
                    }
                }
            }
        }
    }

    fn place(&mut self, name: &str, x: usize, y: isize) {
        let picture = self.set.picture(name);
        let top = self.set.cell_height() as isize - y - picture.height() as isize;
        self.picture.draw(picture, x as isize, top);
    }
}
