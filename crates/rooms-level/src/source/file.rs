//! A level file as serde sees it. Users store these, so a later key must have a default.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::plan::Plan;
use crate::{Facing, Kind, KindName, RoomCell, Tile};

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct File {
    pub tile_set: String,
    pub start: Start,
    #[serde(default)]
    pub checkpoints: Vec<Start>,
    pub corner: Option<Corner>,
    pub first_link: Option<RoomCell>,
    pub plan: Option<Plan>,
    #[serde(default)]
    pub map: Vec<String>,
    #[serde(default)]
    pub legend: BTreeMap<char, Meaning>,
    pub rooms: BTreeMap<u8, Room>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    pub room: u8,
    pub row: u8,
    pub column: u8,
    pub facing: Facing,
    /// Only in a checkpoint.
    pub plan: Option<Plan>,
}

#[derive(Deserialize, PartialEq)]
pub(super) enum Corner {
    Wall,
    Empty,
}

/// What a character of the legend stands for.
#[derive(Debug, Deserialize, PartialEq)]
pub(super) enum Meaning {
    Gate,
    OpenGate,
    /// The left half of an exit.
    Exit,
    /// A plate, with the characters of the gates and exits that it works.
    Opener(String),
    Closer(String),
    Tile(KindName, u8),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Room {
    pub rows: Vec<String>,
    pub guard: Option<Guard>,
    pub left: Option<u8>,
    pub right: Option<u8>,
    pub up: Option<u8>,
    pub down: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Guard {
    pub row: u8,
    pub column: u8,
    pub facing: Facing,
    pub skill: u8,
}

impl Meaning {
    pub(super) fn tile<E>(&self, kind: impl Fn(&KindName) -> Result<Kind, E>) -> Result<Tile, E> {
        Ok(match self {
            Meaning::Gate => Kind::Gate.into(),
            Meaning::OpenGate => Tile::new(Kind::Gate, Tile::GATE_OPEN),
            Meaning::Exit => Kind::ExitLeft.into(),
            Meaning::Opener(_) => Kind::Opener.into(),
            Meaning::Closer(_) => Kind::Closer.into(),
            Meaning::Tile(name, state) => Tile::new(kind(name)?, *state),
        })
    }
}
