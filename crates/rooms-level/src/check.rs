//! Faults that show only in a level as a whole.

use crate::plan::Event;
use crate::{COLUMNS, Kind, Kinds, Level, MAX_LINKS, RoomCell, Tile, mover};

/// Things that are two cells wide: the name, the left half and the right half.
const PAIRS: [(&str, Kind, Kind); 2] =
    [("exit", Kind::ExitLeft, Kind::ExitRight), ("window", Kind::WindowLeft, Kind::WindowRight)];

/// Something that is wrong with a level, wherever the level has come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub subject: Subject,
    pub message: String,
    pub help: Option<&'static str>,
}

/// The part of a level that a [`Fault`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Cell(RoomCell),
    Room(u8),
    /// A key of the level's file.
    Key(&'static str),
    /// A key of the plan that is at `start` in [`Level::plans`].
    Plan {
        start: usize,
        key: &'static str,
    },
    /// One of that plan's events.
    Event {
        start: usize,
        index: usize,
    },
}

impl Fault {
    pub fn new(subject: Subject, message: impl Into<String>) -> Self {
        Self { subject, message: message.into(), help: None }
    }

    pub fn at(place: RoomCell, message: impl Into<String>) -> Self {
        Self::new(Subject::Cell(place), message)
    }

    pub fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }
}

impl Level {
    /// All that keeps the level from being built, whatever its tile set is.
    pub fn faults(&self, kinds: &Kinds) -> Vec<Fault> {
        let halves =
            self.tiles().filter_map(|(place, _)| Some(Fault::at(place, self.lacking_half(place)?)));
        let mut faults: Vec<Fault> = halves.collect();

        let reachable = self.reachable();
        for &room in self.rooms.keys().filter(|room| !reachable.contains(room)) {
            let message = format!("room {room} cannot be reached from the start");
            let help = "put it beside another room on the map";
            faults.push(Fault::new(Subject::Room(room), message).with_help(help));
        }

        let starts = self.starts().map(|pose| (pose.place, "the player starts"));
        let guards = self.rooms.iter().filter_map(|(&room, content)| {
            Some((RoomCell { room, cell: content.guard?.cell }, "the guard stands"))
        });
        for (place, who) in starts.chain(guards).filter(|&(place, _)| self.is_solid(place, kinds)) {
            let noun = &kinds[self[place].kind].noun;
            faults.push(Fault::at(place, format!("{who} inside this {noun}")));
        }

        let (links, moving) = (self.link_count(), mover::most_moving(self, kinds));
        if let Some(&plate) = self.links.keys().last().filter(|_| links > MAX_LINKS) {
            let message =
                format!("the plates have {links} targets together, but the limit is {MAX_LINKS}");
            faults.push(Fault::at(plate, message));
        } else if moving > mover::MAX_OBJECTS {
            let limit = mover::MAX_OBJECTS;
            let message = format!("{moving} objects could move at once, but the limit is {limit}");
            let help = "let plates work fewer doors, or put fewer traps in the busiest rooms";
            faults.push(Fault::new(Subject::Key("rooms"), message).with_help(help));
        }
        faults.extend(self.plan_faults(kinds));
        faults
    }

    /// Whether the game's own rules give each of its parts an end: an exit that is open or has an
    /// opener, or an event that wins it.
    pub fn has_a_way_out(&self) -> bool {
        let openers = self.links.iter().filter(|&(&plate, _)| self[plate].kind == Kind::Opener);
        let opened = Vec::from_iter(openers.flat_map(|(_, targets)| targets));
        let has_exit = self.tiles().any(|(place, tile)| {
            tile.kind == Kind::ExitLeft && (tile.state > Tile::ENTRANCE || opened.contains(&&place))
        });
        let wins = |event: &Event| matches!(event, Event::Goal { .. } | Event::Abyss { .. });
        has_exit || self.parts().all(|(.., plan)| plan.events.iter().any(wins))
    }

    /// What is missing, if the tile at `place` is half of something.
    pub fn lacking_half(&self, place: RoomCell) -> Option<String> {
        let row = &self.rooms[&place.room].tiles[place.row() * COLUMNS..][..COLUMNS];
        let beside = |step| Some(row.get(place.column().checked_add_signed(step)?)?.kind);
        PAIRS.into_iter().find_map(|(name, left, right)| match self[place].kind {
            kind if kind == left && beside(1) != Some(right) => {
                Some(format!("this {name} lacks its right half"))
            }
            kind if kind == right && beside(-1) != Some(left) => {
                Some(format!("this {name} lacks its left half"))
            }
            _ => None,
        })
    }
}
