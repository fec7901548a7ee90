//! Reads what a recording shows out of the game's memory.

use emulator::Machine;
use rooms_level::{CELLS, Facing, Kind, RoomCell, Tile, ram};
use runner::{Error, Harness};

use crate::line::Figure;

/// A plate's timer is the top of the first byte of its first link.
const TIMER_SHIFT: u8 = 5;

/// Where a program has its variables.
pub(crate) struct Probe {
    pub(crate) player: Character,
    pub(crate) opponent: Character,
    pub(crate) level: u16,
    pub(crate) has_sword: u16,
    pub(crate) slow_fall: u16,
    pub(crate) upside_down: u16,
    pub(crate) seed: u16,
    pub(crate) level_won: u16,
    /// What recordings call each frame, by the index that the program has for it.
    frame_numbers: [u8; 256],
}

pub(crate) struct Character {
    frame: u16,
    y: u16,
    pub(crate) x: u16,
    pub(crate) facing: u16,
    pub(crate) row: u16,
    pub(crate) room: u16,
    pub(crate) action: u16,
    /// It holds 0 for nobody.
    pub(crate) kind: u16,
    pub(crate) alive: u16,
    pub(crate) drawn: u16,
    pub(crate) health: u16,
    pub(crate) most: u16,
}

/// A cell without what only changes its looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) kind: u8,
    pub(crate) value: u8,
}

impl Probe {
    pub(crate) fn new(harness: &Harness, frame_numbers: [u8; 256]) -> Result<Self, Error> {
        Ok(Self {
            player: Character::new(harness, "me")?,
            opponent: Character::new(harness, "opponent")?,
            level: harness.symbol("level")?,
            has_sword: harness.symbol("has_sword")?,
            slow_fall: harness.symbol("slow_fall")?,
            upside_down: harness.symbol("upside_down")?,
            seed: harness.symbol("mover_seed")?,
            level_won: harness.symbol("level_won")?,
            frame_numbers,
        })
    }

    pub(crate) fn figure(&self, machine: &Machine, who: &Character) -> Figure {
        let is_right = machine.read(who.facing) == Facing::Right as u8;
        Figure {
            frame: self.frame_numbers[usize::from(machine.read(who.frame))],
            x: machine.read(who.x),
            y: machine.read(who.y),
            facing: if is_right { Facing::Right } else { Facing::Left },
            row: machine.read(who.row).cast_signed(),
            health: machine.read(who.health),
        }
    }

    /// The cells of a room, by the number that the program has for it.
    pub(crate) fn room(&self, machine: &Machine, room: u8) -> [Cell; CELLS] {
        let level = &machine.ram()[self.level.into()..];
        std::array::from_fn(|cell| {
            let at = ram::cell_offset(RoomCell { room, cell: cell as u8 });
            let (kind, state) = (level[at], level[at + ram::ROOM_STATES]);
            let value = match Kind::BUILT_IN.get(usize::from(kind)) {
                Some(Kind::Spikes | Kind::Gate | Kind::Loose | Kind::Slicer) => state,
                Some(Kind::ExitLeft) => state & !Tile::ENTRANCE,
                Some(Kind::Flask) => state >> Tile::POTION_SHIFT,
                Some(Kind::Opener | Kind::Closer) => {
                    level[ram::link_offset(state & !Tile::PLATE_DOWN)] >> TIMER_SHIFT
                }
                _ => 0,
            };
            Cell { kind, value }
        })
    }
}

impl Character {
    fn new(harness: &Harness, name: &str) -> Result<Self, Error> {
        // The opponent is laid out like the player, and a program need not name all his fields.
        let (start, player) = (harness.symbol(name)?, harness.symbol("me")?);
        let field = |field: &str| {
            let of_player = harness.symbol(&format!("me.{field}"))?;
            Ok::<_, Error>(of_player.wrapping_sub(player).wrapping_add(start))
        };
        Ok(Self {
            frame: field("frame")?,
            y: field("y")?,
            x: field("x")?,
            facing: field("facing")?,
            row: field("row")?,
            room: field("room")?,
            action: field("action")?,
            kind: field("kind")?,
            alive: field("alive")?,
            drawn: field("drawn")?,
            health: field("health")?,
            most: field("most")?,
        })
    }
}
