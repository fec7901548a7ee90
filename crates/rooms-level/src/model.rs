//! A level as the tools see it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Kind, Tile};

pub const COLUMNS: usize = 10;
pub const ROWS: usize = 3;
/// Cells in a room. They count from 0, row by row from the top left.
pub const CELLS: usize = COLUMNS * ROWS;
/// Rooms are numbered from 1 to this, with gaps if need be.
pub const MAX_ROOMS: u8 = 31;
/// The most targets that all plates of a level can have together.
pub const MAX_LINKS: usize = 80;
pub(crate) const MAX_CHECKPOINTS: usize = 8;

/// A level as play starts. Every room number in it is a key of `rooms`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub tile_set: String,
    pub start: Pose,
    /// Further places to restart from: the starts of the levels that were merged into this one.
    pub checkpoints: Vec<Pose>,
    /// What is drawn as the lower left neighbour of a room where there is no such room.
    pub corner: Kind,
    pub rooms: BTreeMap<u8, Room>,
    /// The gates and exits that each plate works. A plate's own state is 0 here; in RAM it is
    /// the number of its first link.
    pub links: BTreeMap<Place, Vec<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub tiles: [Tile; CELLS],
    /// Indexed by [`Side`].
    pub neighbours: [Option<u8>; 4],
    pub guard: Option<Guard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
    Up,
    Down,
}

/// One cell of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub room: u8,
    pub cell: u8,
}

/// Where the player stands and which way he looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub place: Place,
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    Right,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    pub cell: u8,
    pub facing: Facing,
    /// From 0 to [`Guard::MAX_SKILL`].
    pub skill: u8,
}

impl Guard {
    pub const MAX_SKILL: u8 = 11;
}

impl Level {
    /// The room that lies on `side` of room `number`.
    pub fn neighbour(&self, number: u8, side: Side) -> Option<u8> {
        self.rooms.get(&number)?.neighbours[side as usize]
    }

    pub fn tile(&self, place: Place) -> Option<Tile> {
        self.rooms.get(&place.room)?.tiles.get(usize::from(place.cell)).copied()
    }

    pub(crate) fn is_wall(&self, place: Place) -> bool {
        self.tile(place).is_some_and(|tile| tile.kind == Kind::Wall)
    }

    /// Every cell, room by room.
    pub fn tiles(&self) -> impl Iterator<Item = (Place, Tile)> {
        self.rooms.iter().flat_map(|(&room, content)| {
            (0..).zip(content.tiles).map(move |(cell, tile)| (Place { room, cell }, tile))
        })
    }

    /// Gives the halves of each exit one state, which marks an entrance where the player starts.
    pub fn settle_exits(&mut self) {
        let starts: Vec<u8> = self.starts().map(|pose| pose.place.room).collect();
        for (number, room) in &mut self.rooms {
            let entrance = if starts.contains(number) { Tile::ENTRANCE } else { 0 };
            let mut height = 0;
            for tile in &mut room.tiles {
                if tile.kind == Kind::ExitLeft {
                    height = tile.state & !Tile::ENTRANCE;
                }
                if matches!(tile.kind, Kind::ExitLeft | Kind::ExitRight) {
                    tile.state = height | entrance;
                }
            }
        }
    }

    /// The start, then the checkpoints.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Pose> {
        [self.start].into_iter().chain(self.checkpoints.iter().copied())
    }

    /// How many entries the links take in RAM, where a plate that works nothing takes one too.
    pub fn link_count(&self) -> usize {
        self.links.values().map(|targets| targets.len().max(1)).sum()
    }

    /// The rooms that a chain of neighbours leads to from the start.
    pub(crate) fn reachable(&self) -> BTreeSet<u8> {
        let mut found = BTreeSet::new();
        let mut pending = vec![self.start.place.room];
        while let Some(room) = pending.pop() {
            if found.insert(room) {
                pending.extend(Side::ALL.into_iter().filter_map(|side| self.neighbour(room, side)));
            }
        }
        found
    }
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Left, Side::Right, Side::Up, Side::Down];

    pub(crate) fn opposite(self) -> Side {
        Side::ALL[self as usize ^ 1]
    }
}
