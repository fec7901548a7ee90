//! The bytes of a level file. The DOS game kept the layout of the Apple II, and added one byte.

use rooms_level::{CELLS, Facing, Guard, Pose, RoomCell};

pub(super) const SIZE: usize = 2304;
pub(super) const ROOMS: u8 = 24;

pub(super) const KINDS: usize = 0x000;
pub(super) const STATES: usize = 0x2D0;
pub(super) const LINK_LOW: usize = 0x5A0;
pub(super) const LINK_HIGH: usize = 0x6A0;
pub(super) const NEIGHBOURS: usize = 0x7A0;
pub(super) const START: usize = 0x840;
pub(super) const GUARD_CELLS: usize = 0x847;
const GUARD_FACINGS: usize = 0x85F;
pub(super) const GUARD_SKILLS: usize = 0x8A7;

const LOW_FIVE: u8 = 0x1F;
/// Set beside the kind of a loose floor that never falls.
pub(super) const STUCK: u8 = 0x20;
pub(super) const LAST_LINK: u8 = 0x80;
const NO_LINK: u8 = 0xFF;
/// What the game makes of a skill that it does not know.
const USUAL_SKILL: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct LevelFile<'a> {
    bytes: &'a [u8],
    pub(super) is_dos: bool,
}

impl<'a> LevelFile<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Option<Self> {
        (SIZE..=SIZE + 1)
            .contains(&bytes.len())
            .then_some(Self { bytes, is_dos: bytes.len() > SIZE })
    }

    pub(super) fn start(self) -> Pose {
        let place = RoomCell { room: self.bytes[START], cell: self.bytes[START + 1] };
        Pose { place, facing: facing(self.bytes[START + 2]) }
    }

    /// Left, right, up and down; 0 for none.
    pub(super) fn neighbours(self, room: u8) -> [u8; 4] {
        std::array::from_fn(|side| self.bytes[NEIGHBOURS + 4 * usize::from(room - 1) + side])
    }

    pub(super) fn guard(self, room: u8) -> Option<Guard> {
        let byte = |table: usize| self.bytes[table + usize::from(room - 1)];
        let (cell, skill) = (byte(GUARD_CELLS), byte(GUARD_SKILLS));
        (usize::from(cell) < CELLS).then(|| Guard {
            cell,
            facing: facing(byte(GUARD_FACINGS)),
            skill: if skill <= Guard::MAX_SKILL { skill } else { USUAL_SKILL },
        })
    }

    pub(super) fn kind(self, place: RoomCell) -> u8 {
        self.bytes[KINDS + offset(place)] & LOW_FIVE
    }

    pub(super) fn is_stuck(self, place: RoomCell) -> bool {
        self.bytes[KINDS + offset(place)] & STUCK != 0
    }

    pub(super) fn state(self, place: RoomCell) -> u8 {
        self.bytes[STATES + offset(place)]
    }

    /// The cells that the chain of links of `plate` names. They need not exist.
    pub(super) fn chain(self, plate: RoomCell) -> Vec<RoomCell> {
        let mut cells = Vec::new();
        for entry in usize::from(self.state(plate))..=u8::MAX.into() {
            let (low, high) = (self.bytes[LINK_LOW + entry], self.bytes[LINK_HIGH + entry]);
            if low == NO_LINK {
                break;
            }
            cells.push(RoomCell { room: (high >> 5 << 2) | (low >> 5 & 3), cell: low & LOW_FIVE });
            if low & LAST_LINK != 0 {
                break;
            }
        }
        cells
    }
}

pub(super) fn offset(place: RoomCell) -> usize {
    CELLS * usize::from(place.room - 1) + usize::from(place.cell)
}

fn facing(byte: u8) -> Facing {
    if byte == 0 { Facing::Right } else { Facing::Left }
}
