//! Reads what a recording shows out of the game's memory.

use emulator::Machine;
use rooms_level::{Facing, ram};
use runner::{Error, Harness};

use crate::line::Figure;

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

    /// The bytes of the level.
    pub(crate) fn image<'a>(&self, machine: &'a Machine) -> &'a [u8] {
        &machine.ram()[self.level.into()..][..ram::SIZE]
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
