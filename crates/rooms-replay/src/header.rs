//! How a recording starts.

use std::fmt;

use rooms_level::{Facing, Guard, RoomCell};

/// The x of the middle of column 0, and the width of a column.
const FIRST_MIDDLE: u8 = 72;
pub(crate) const CELL_UNITS: u8 = moves::Frame::CELL.0 as u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// From 1, as the levels are before merging.
    pub level: u8,
    pub start: Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The level's own start, with all that its plan says.
    Begin { most_health: u8, seed: u8 },
    /// The player alone: there are no guards and no plan.
    Alone(Placing),
    /// With guards and events. `guard` takes the place of the one in the player's room.
    Full { player: Placing, seed: u8, guard: Option<Guard> },
}

/// The player, standing still at a chosen place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub place: RoomCell,
    pub x: u8,
    pub facing: Facing,
    pub health: u8,
    pub most_health: u8,
    pub has_sword: bool,
}

impl Start {
    pub(crate) fn placing(self) -> Option<Placing> {
        match self {
            Start::Begin { .. } => None,
            Start::Alone(player) | Start::Full { player, .. } => Some(player),
        }
    }

    /// Only a start with opponents has one: nothing else that a recording shows is left to chance.
    pub(crate) fn seed(self) -> Option<u8> {
        match self {
            Start::Begin { seed, .. } | Start::Full { seed, .. } => Some(seed),
            Start::Alone(_) => None,
        }
    }

    pub(crate) fn most_health(self) -> u8 {
        match self {
            Start::Begin { most_health, .. } => most_health,
            Start::Alone(player) | Start::Full { player, .. } => player.most_health,
        }
    }
}

pub(crate) fn middle_x(place: RoomCell) -> u8 {
    FIRST_MIDDLE + CELL_UNITS * place.column() as u8
}

pub(crate) fn letter(facing: Facing) -> char {
    if facing == Facing::Left { 'L' } else { 'R' }
}

/// Whole lines.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "level {}", self.level)?;
        match self.start {
            Start::Begin { most_health, seed } => writeln!(f, "begin {most_health} {seed}"),
            Start::Alone(player) => writeln!(f, "{player}"),
            Start::Full { player, seed, guard } => {
                writeln!(f, "{player}\nfull {seed}")?;
                guard.into_iter().try_for_each(|Guard { cell, facing, skill }| {
                    writeln!(f, "guard {cell} {} {skill}", letter(facing))
                })
            }
        }
    }
}

impl fmt::Display for Placing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place: RoomCell { room, cell }, x, facing, health, most_health, .. } = *self;
        let (facing, sword) = (letter(facing), u8::from(self.has_sword));
        write!(f, "start {room} {cell} {x} {facing} {health} {most_health} {sword}")
    }
}
