//! A level file as serde sees it. Users store these, so a later key must have a default.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Facing, Kind, Tile};

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct File {
    pub tile_set: String,
    pub start: Start,
    #[serde(default)]
    pub checkpoints: Vec<Start>,
    pub corner: Option<Kind>,
    #[serde(default)]
    pub map: Vec<String>,
    #[serde(default)]
    pub legend: Entries<char, Meaning>,
    pub rooms: Entries<u8, Room>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    pub room: u8,
    pub row: u8,
    pub column: u8,
    pub facing: Facing,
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
    Tile(Kind, u8),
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
    pub(super) fn tile(&self) -> Tile {
        match *self {
            Meaning::Gate => Kind::Gate.into(),
            Meaning::OpenGate => Tile::new(Kind::Gate, Tile::GATE_OPEN),
            Meaning::Exit => Kind::ExitLeft.into(),
            Meaning::Opener(_) => Kind::Opener.into(),
            Meaning::Closer(_) => Kind::Closer.into(),
            Meaning::Tile(kind, state) => Tile::new(kind, state),
        }
    }

    pub(super) fn targets(&self) -> Option<&str> {
        match self {
            Meaning::Opener(targets) | Meaning::Closer(targets) => Some(targets),
            _ => None,
        }
    }
}

/// A map as it was written. An ordinary map would let a repeated key replace the first unseen.
pub(super) struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Entries(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<K, V> {
    type Value = Entries<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}
