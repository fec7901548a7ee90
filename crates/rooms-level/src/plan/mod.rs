//! What the game does in a level beyond its common rules. `docs/events.md` describes it.

mod check;
mod include;

use serde::{Deserialize, Serialize};

pub use include::{Ground, INCLUDE_NAME, Placed, include};

use crate::{Kind, Pose, RoomCell, Side};

/// The most health that anybody can have.
pub const MAX_HEALTH: u8 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// What the guards look like. Without it they are the first opponent of the project's moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    pub guard_health: u8,
    #[serde(skip_serializing_if = "Opening::is_usual")]
    pub opening: Opening,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Flag>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<Twin>,
}

/// A cell that recordings of the original list, though it lies in a room that play never reaches.
/// It moves as another does. The program knows nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Twin {
    pub cell: RoomCell,
    pub of: RoomCell,
}

/// The player's first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opening {
    #[default]
    Turn,
    Fall,
    Run,
    /// He turns, and drops into the room below the start from above its top row.
    DropIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Flag {
    /// The player starts without the sword.
    Unarmed,
    NoGuards,
    /// The guards are skeletons.
    Skeletons,
    /// Nothing jolts the floors, running is no help against slabs, and the clock does not kill.
    LastStand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    /// A plate is pressed at the start.
    Press { plate: RoomCell },
    /// The player restarts elsewhere once he has gone this way, and the tile `removed` is then gone.
    Checkpoint {
        leaving: Way,
        restart: Pose,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        removed: Option<RoomCell>,
    },
    /// With the exit open, the bones rise when the player is in this column or the next.
    Skeleton { bones: RoomCell, player_column: u8 },
    /// A skeleton that falls into this room waits there.
    SkeletonLands { room: u8, row: u8, x: u8 },
    /// A mirror appears when the exit opens.
    Mirror { at: RoomCell },
    /// The shadow drinks the flask when the gate rises.
    Thief { flask: RoomCell, gate: RoomCell },
    /// The shadow takes a step when the player leaps to the left of `player_x`.
    Watcher { room: u8, row: u8, x: u8, player_x: u8 },
    /// Falling out of this room wins the level.
    Abyss { room: u8 },
    /// With the exit open, a mouse comes to a player who waits here.
    Mouse { room: u8, row: u8 },
    /// The sword goes when the player goes this way, and the shadow then meets him in its room.
    Duel { sword: RoomCell, leaving: Way },
    /// Floor appears under a player who has merged with his shadow.
    Bridge { room: u8, row: u8, columns: (u8, u8) },
    /// Entering this room wins the level.
    Goal { room: u8 },
    /// Entering this room sets off the loose floors above it.
    Ceiling { room: u8, columns: (u8, u8) },
    /// A guard's death presses the plate.
    Vizier { plate: RoomCell },
    /// A tune plays when the player first enters this room.
    Tune { room: u8, tune: Tune },
}

/// A way out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub room: u8,
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tune {
    Start,
    Mirror,
    Shadow,
    Vizier,
    Sword,
    Heal,
    Life,
    Float,
    Victory,
    Exit,
    Won,
    Merge,
    Death,
    DeathInFight,
    DeathByShadow,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            opponent: None,
            guard_health: 3,
            opening: Opening::default(),
            flags: Vec::new(),
            events: Vec::new(),
            twins: Vec::new(),
        }
    }
}

impl Plan {
    /// The same plan for a level in which room n has become room `number(n)`.
    pub fn renumbered(&self, number: impl Fn(u8) -> u8) -> Plan {
        let mut plan = self.clone();
        let twins = plan.twins.iter_mut().map(|twin| &mut twin.of.room);
        for room in plan.events.iter_mut().flat_map(Event::rooms_mut).chain(twins) {
            *room = number(*room);
        }
        plan
    }
}

impl Opening {
    fn is_usual(&self) -> bool {
        *self == Opening::default()
    }
}

impl Event {
    /// The kind of tile that it puts into the level, which the tile set must be able to show.
    pub fn makes(self) -> Option<Kind> {
        match self {
            Event::Mirror { .. } => Some(Kind::Mirror),
            Event::Checkpoint { removed: Some(_), .. } => Some(Kind::Empty),
            Event::Skeleton { .. } | Event::Duel { .. } | Event::Bridge { .. } => Some(Kind::Floor),
            _ => None,
        }
    }

    /// Every room that it names.
    fn rooms_mut(&mut self) -> Vec<&mut u8> {
        match self {
            Event::Press { plate: cell }
            | Event::Skeleton { bones: cell, .. }
            | Event::Mirror { at: cell }
            | Event::Vizier { plate: cell } => vec![&mut cell.room],
            Event::SkeletonLands { room, .. }
            | Event::Watcher { room, .. }
            | Event::Abyss { room }
            | Event::Mouse { room, .. }
            | Event::Bridge { room, .. }
            | Event::Goal { room }
            | Event::Ceiling { room, .. }
            | Event::Tune { room, .. } => vec![room],
            Event::Checkpoint { leaving, restart, removed } => {
                let mut rooms = vec![&mut leaving.room, &mut restart.place.room];
                rooms.extend(removed.as_mut().map(|cell| &mut cell.room));
                rooms
            }
            Event::Thief { flask, gate } => vec![&mut flask.room, &mut gate.room],
            Event::Duel { sword, leaving } => vec![&mut sword.room, &mut leaving.room],
        }
    }
}
