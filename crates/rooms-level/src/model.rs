//! A level as the tools see it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::plan::Plan;
use crate::source::{WrittenCell, WrittenPose};
use crate::{Barrier, Kind, Kinds, Tile};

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
    /// Wall or empty space: what is drawn at the lower left of a room where there is no room.
    pub corner: Kind,
    pub rooms: BTreeMap<u8, Room>,
    /// The gates and exits that each plate works. A plate's own state is 0 here; in RAM it is
    /// the number of its first link.
    pub links: BTreeMap<RoomCell, Vec<RoomCell>>,
    /// The plate whose links come first in RAM. A corpse on any opener works those.
    pub first_link: Option<RoomCell>,
    /// The plan of the start, at 0, and of each checkpoint that begins a further level, from 1.
    pub plans: BTreeMap<usize, Plan>,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "WrittenCell", into = "WrittenCell")]
pub struct RoomCell {
    pub room: u8,
    pub cell: u8,
}

/// Where the player stands and which way he looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenPose", into = "WrittenPose")]
pub struct Pose {
    pub place: RoomCell,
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

impl Facing {
    pub fn reversed(self) -> Facing {
        if self == Facing::Left { Facing::Right } else { Facing::Left }
    }
}

impl Guard {
    pub const MAX_SKILL: u8 = 11;
}

impl Level {
    /// The room that lies on `side` of room `number`.
    pub fn neighbour(&self, number: u8, side: Side) -> Option<u8> {
        self.rooms.get(&number)?.neighbours[side as usize]
    }

    pub fn tile(&self, place: RoomCell) -> Option<Tile> {
        self.rooms.get(&place.room)?.tiles.get(usize::from(place.cell)).copied()
    }

    pub(crate) fn is_solid(&self, place: RoomCell, kinds: &Kinds) -> bool {
        kinds[self[place].kind].traits.barrier == Barrier::Solid
    }

    /// Every cell, room by room.
    pub fn tiles(&self) -> impl Iterator<Item = (RoomCell, Tile)> {
        self.rooms.iter().flat_map(|(&room, content)| {
            (0..).zip(content.tiles).map(move |(cell, tile)| (RoomCell { room, cell }, tile))
        })
    }

    /// Gives the halves of each exit one state, and marks the entrances: exits in a room where the
    /// player starts, if they are shut and no plate works them.
    pub fn settle_exits(&mut self) {
        let lefts = self.tiles().filter(|(_, tile)| tile.kind == Kind::ExitLeft);
        for (left, tile) in Vec::from_iter(lefts) {
            let height = tile.state & !Tile::ENTRANCE;
            let is_entrance = height == 0
                && self.starts().any(|pose| pose.place.room == left.room)
                && !self.links.values().flatten().any(|&target| target == left);
            let state = if is_entrance { Tile::ENTRANCE } else { height };
            self[left].state = state;
            let right = RoomCell { cell: left.cell + 1, ..left };
            if self.tile(right).is_some_and(|tile| tile.kind == Kind::ExitRight) {
                self[right].state = state;
            }
        }
    }

    /// The start, then the checkpoints.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Pose> {
        [self.start].into_iter().chain(self.checkpoints.iter().copied())
    }

    /// What the game counts as levels: the start, and each checkpoint that has a plan. Each comes
    /// with its key in `plans`.
    pub fn parts(&self) -> impl Iterator<Item = (usize, Pose, Plan)> {
        self.starts().enumerate().filter_map(|(start, pose)| {
            let plan = self.plans.get(&start).cloned();
            Some((start, pose, plan.or((start == 0).then(Plan::default))?))
        })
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

impl Index<RoomCell> for Level {
    type Output = Tile;

    fn index(&self, place: RoomCell) -> &Tile {
        &self.rooms[&place.room].tiles[usize::from(place.cell)]
    }
}

impl IndexMut<RoomCell> for Level {
    fn index_mut(&mut self, place: RoomCell) -> &mut Tile {
        let room = self.rooms.get_mut(&place.room).expect("the cell is one of the level's");
        &mut room.tiles[usize::from(place.cell)]
    }
}

impl RoomCell {
    pub fn new(room: u8, row: usize, column: usize) -> Self {
        Self { room, cell: (row * COLUMNS + column) as u8 }
    }

    pub fn row(self) -> usize {
        usize::from(self.cell) / COLUMNS
    }

    pub fn column(self) -> usize {
        usize::from(self.cell) % COLUMNS
    }
}

impl fmt::Display for RoomCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "room {}, row {}, column {}", self.room, self.row(), self.column())
    }
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Left, Side::Right, Side::Up, Side::Down];

    /// As a room in a file names it.
    pub(crate) fn key(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    pub(crate) fn opposite(self) -> Side {
        Side::ALL[self as usize ^ 1]
    }
}
