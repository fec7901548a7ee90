//! Lays the rooms of a level on a grid.

use std::collections::{BTreeMap, VecDeque};

use crate::{Level, Side};

/// Rooms on a grid, each beside its neighbours as far as a grid allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomGrid {
    /// From top to bottom. Rows may differ in length.
    pub rows: Vec<Vec<Option<u8>>>,
}

impl RoomGrid {
    /// A room whose place is taken begins an island of its own, further down.
    pub fn of(level: &Level) -> RoomGrid {
        let mut rows = Vec::new();
        let mut unplaced: Vec<u8> = level.rooms.keys().copied().collect();
        unplaced.sort_by_key(|&room| room != level.start.place.room);
        while !unplaced.is_empty() {
            if !rows.is_empty() {
                rows.push(Vec::new());
            }
            rows.extend(island(level, &mut unplaced));
        }
        RoomGrid { rows }
    }

    /// Each room with its column and row, in reading order.
    pub fn rooms(&self) -> impl Iterator<Item = (u8, usize, usize)> {
        self.rows.iter().enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().filter_map(move |(x, room)| room.map(|room| (room, x, y)))
        })
    }

    /// The rooms that touch `room` on the grid, indexed by [`Side`].
    pub(crate) fn neighbours(&self, room: u8) -> [Option<u8>; 4] {
        let place = self.rooms().find(|&(number, ..)| number == room);
        Side::ALL.map(|side| {
            let ((_, x, y), (dx, dy)) = (place?, step(side));
            *self.rows.get(y.checked_add_signed(dy)?)?.get(x.checked_add_signed(dx)?)?
        })
    }
}

/// Takes the first of `unplaced` and all that can be laid around it.
fn island(level: &Level, unplaced: &mut Vec<u8>) -> Vec<Vec<Option<u8>>> {
    let mut grid = BTreeMap::new();
    let mut pending = VecDeque::from([(unplaced[0], 0, 0)]);
    while let Some((room, x, y)) = pending.pop_front() {
        if !unplaced.contains(&room) || grid.contains_key(&(x, y)) {
            continue;
        }
        unplaced.retain(|&other| other != room);
        grid.insert((x, y), room);
        pending.extend(Side::ALL.into_iter().filter_map(|side| {
            let (dx, dy) = step(side);
            Some((level.neighbour(room, side)?, x + dx, y + dy))
        }));
    }
    let (left, right, top, bottom) =
        grid.keys().fold((0, 0, 0, 0), |(left, right, top, bottom), &(x, y)| {
            (x.min(left), x.max(right), y.min(top), y.max(bottom))
        });
    (top..=bottom).map(|y| (left..=right).map(|x| grid.get(&(x, y)).copied()).collect()).collect()
}

fn step(side: Side) -> (isize, isize) {
    match side {
        Side::Left => (-1, 0),
        Side::Right => (1, 0),
        Side::Up => (0, -1),
        Side::Down => (0, 1),
    }
}
