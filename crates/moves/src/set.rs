//! A character's frames and moves, with every name looked up and every picture read.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use gfx::Picture;
use indexmap::IndexMap;

use crate::{Mark, Role, Step};

/// Frames, swords and pictures refer to each other by their indices here.
#[derive(Clone, Debug, Default)]
pub struct Set {
    /// By their paths. They face left.
    pub pictures: IndexMap<String, Picture>,
    pub star: Option<usize>,
    pub swords: Vec<Sword>,
    pub frames: IndexMap<String, Frame>,
    /// Each ends in its only `Hold` or `Goto`, and no loop is without a frame.
    pub moves: IndexMap<String, Vec<Step>>,
    /// The moves whose pictures are packed for speed, whatever their roles.
    pub fast: Vec<usize>,
    pub opponents: IndexMap<String, Opponent>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    pub picture: Option<usize>,
    /// The picture's front edge, in units forward of the character.
    pub dx: i8,
    /// Its bottom line, in lines below him.
    pub dy: i8,
    /// The foot point, in units back from the front edge.
    pub foot: u8,
    /// The box for collisions: units back from the front edge, and lines.
    pub length: u8,
    pub height: u8,
    pub sword: Option<usize>,
    pub role: Role,
    /// With those that the role implies.
    pub marks: BTreeSet<Mark>,
    /// What recordings call it.
    pub number: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sword {
    pub picture: usize,
    /// Its bottom front corner from that of the body, in pixels forward and lines down.
    pub dx: i8,
    pub dy: i8,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Opponent {
    /// By the index of the frame that each replaces.
    pub frames: BTreeMap<usize, Frame>,
}

impl Set {
    /// A step is one byte, and the values that are no frame stand for the other steps.
    pub const MOST_FRAMES: usize = 240;
    pub const MOST_MOVES: usize = 256;
    /// In all moves together. Far fewer would fill the memory.
    pub const MOST_STEPS: usize = 16_384;
    pub const MOST_SWORDS: usize = 254;

    /// The frame at `index`, as `opponent` shows it.
    pub fn frame<'a>(&'a self, index: usize, opponent: Option<&'a Opponent>) -> &'a Frame {
        opponent.and_then(|it| it.frames.get(&index)).unwrap_or(&self.frames[index])
    }
}

impl Hash for Set {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { pictures, star, swords, frames, moves, fast, opponents } = self;
        (pictures.as_slice(), star, swords, fast).hash(state);
        (frames.as_slice(), moves.as_slice(), opponents.as_slice()).hash(state);
    }
}

impl Frame {
    pub const DX: RangeInclusive<i8> = -16..=15;
    pub const FOOT: RangeInclusive<u8> = 0..=31;
    pub const LENGTH: RangeInclusive<u8> = 0..=63;
    /// A cell of a room is so many units and so many pixels wide.
    pub const CELL: (usize, usize) = (14, 24);
    /// The lines from one floor to the next.
    pub const STOREY: usize = 63;

    /// The foot point, in units forward of the character.
    pub fn foot_point(&self) -> i32 {
        i32::from(self.dx) - i32::from(self.foot)
    }

    /// `Character.marks` and `Character.traits`.
    pub fn mark_bits(&self) -> [u8; 2] {
        let add =
            |[marks, traits]: [u8; 2], [mark, a_trait]: [u8; 2]| [marks | mark, traits | a_trait];
        self.marks.iter().map(|mark| mark.bits()).fold([0, 0], add)
    }
}
