//! Frames as the records that `asm/moves/frames.asm` spells out.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;
use miette::{Result, miette};

use super::pictures::{Packing, SpriteBlock, Sprites};
use crate::{Frame, Opponent, Set};

pub(crate) const LONG_RECORD: usize = 8;
pub(crate) const RAISED_RECORD: usize = 6;
pub(crate) const SHORT_RECORD: usize = 5;
/// In place of the sword: the opponent has no frame of his own here.
pub(crate) const NOT_REPLACED: u8 = 0xFF;
/// Where a sprite has its top, which as a rule tells the height of its frame.
pub(crate) const SPRITE_TOP: usize = 2;
/// That rule: the height plus the top, as the bottom line is line 0.
pub(crate) const USUAL_HEIGHT: u8 = 1;
/// Added to the offset of a sprite that lies in an opponent's block.
pub(crate) const IN_OPPONENT: u16 = 0x8000;

/// What a frame's record has to hold, in the order of the records.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Replaced,
    Long,
    Raised,
    Short,
}

pub(super) struct FrameTables<'a> {
    set: &'a Set,
    sprites: &'a Sprites,
    /// The set's indices in the order of the records.
    pub(super) order: Vec<usize>,
    /// By the set's indices.
    forms: Vec<Form>,
    /// Role, marks and traits, which many frames have in common.
    pub(super) classes: IndexSet<[u8; 3]>,
    /// The set's own sprites. Their offsets count from the byte before.
    pub(super) pictures: SpriteBlock<'a>,
}

impl<'a> FrameTables<'a> {
    pub(super) fn new(set: &'a Set, sprites: &'a Sprites) -> Self {
        let replaced: BTreeSet<_> =
            set.opponents.values().flat_map(|it| it.frames.keys()).collect();
        let form = |(index, frame): (usize, &Frame)| {
            let sprite = frame.picture.map(|it| sprites.of_picture(it));
            if replaced.contains(&index) {
                Form::Replaced
            } else if frame.sword.is_some() || height_byte(frame, sprite) != USUAL_HEIGHT {
                Form::Long
            } else if frame.dy != 0 {
                Form::Raised
            } else {
                Form::Short
            }
        };
        let forms = set.frames.values().enumerate().map(form).collect_vec();
        let order = (0..forms.len()).sorted_by_key(|&index| forms[index]).collect();
        Self { set, sprites, order, forms, classes: IndexSet::new(), pictures: SpriteBlock::new(1) }
    }

    /// How many records have this form or an earlier one.
    pub(super) fn count_up_to(&self, last: Form) -> usize {
        self.forms.iter().filter(|&&form| form <= last).count()
    }

    /// The records of the set's own frames. It fills `pictures`.
    pub(super) fn own(&mut self) -> Result<Vec<u8>> {
        let mut records = Vec::new();
        for index in self.order.clone() {
            let frame = &self.set.frames[index];
            let sprite = frame.picture.map(|it| self.sprites.of_picture(it));
            let offset = sprite.map_or(Ok(0), |it| self.pictures.add(it))?;
            let size = match self.forms[index] {
                Form::Replaced | Form::Long => LONG_RECORD,
                Form::Raised => RAISED_RECORD,
                Form::Short => SHORT_RECORD,
            };
            records.extend(&self.record(frame, sprite, offset)?[LONG_RECORD - size..]);
        }
        Ok(records)
    }

    /// His records, and then those of his sprites that `pictures` lacks. They count from the start,
    /// so it may lie anywhere.
    pub(super) fn opponent(&mut self, opponent: &Opponent, packing: Packing) -> Result<Vec<u8>> {
        let replaced = self.count_up_to(Form::Replaced);
        let (mut records, mut block) = (Vec::new(), SpriteBlock::new(replaced * LONG_RECORD));
        for at in 0..replaced {
            let Some(frame) = opponent.frames.get(&self.order[at]) else {
                records.extend([NOT_REPLACED; LONG_RECORD]);
                continue;
            };
            let sprite = frame.picture.map(|picture| {
                let fast = self.sprites.of_picture(picture);
                let is_shared = self.pictures.find(fast).is_some();
                if is_shared { fast } else { self.sprites.of_opponent(picture, packing) }
            });
            let offset = match sprite.map(|it| (it, self.pictures.find(it))) {
                None => 0,
                Some((_, Some(shared))) => shared,
                Some((sprite, None)) => block.add(sprite)? + IN_OPPONENT,
            };
            records.extend(self.record(frame, sprite, offset)?);
        }
        Ok([records, block.bytes].concat())
    }

    fn record(
        &mut self,
        frame: &Frame,
        sprite: Option<&[u8]>,
        offset: u16,
    ) -> Result<[u8; LONG_RECORD]> {
        let [marks, traits] = frame.mark_bits();
        let class = self.classes.insert_full([frame.role as u8, marks, traits]).0;
        let class = u8::try_from(class)
            .map_err(|_| miette!("the frames have over 256 combinations of a role and marks"))?;
        let dx = u16::from(frame.dx.abs_diff(*Frame::DX.start()));
        let [low, high] =
            (u16::from(frame.foot) << 11 | dx << 6 | u16::from(frame.length)).to_le_bytes();
        let [offset_low, offset_high] = offset.to_le_bytes();
        let sword = frame.sword.map_or(0, |index| index as u8 + 1);
        let (height, dy) = (height_byte(frame, sprite), frame.dy.cast_unsigned());
        Ok([sword, height, dy, class, low, high, offset_low, offset_high])
    }
}

fn height_byte(frame: &Frame, sprite: Option<&[u8]>) -> u8 {
    frame.height.wrapping_add(sprite.map_or(0, |it| it[SPRITE_TOP]))
}
