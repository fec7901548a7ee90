//! Frames as the records that `asm/moves/frames.asm` spells out.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;
use miette::{Result, miette};

use super::pictures::Sprites;
use crate::{Frame, Opponent, Set};

pub(crate) const LONG_RECORD: usize = 8;
pub(crate) const SHORT_RECORD: usize = 6;
/// In place of the sword: the opponent has no frame of his own here.
pub(crate) const NOT_REPLACED: u8 = 0xFF;

pub(super) struct FrameTables<'a> {
    set: &'a Set,
    sprites: &'a Sprites,
    /// The set's indices in the order of the records: the replaced, the other long ones, the rest.
    pub(super) order: Vec<usize>,
    pub(super) replaced: usize,
    pub(super) long: usize,
    /// Role, marks and traits, which many frames have in common.
    pub(super) classes: IndexSet<[u8; 3]>,
}

impl<'a> FrameTables<'a> {
    pub(super) fn new(set: &'a Set, sprites: &'a Sprites) -> Self {
        let replaced: BTreeSet<_> =
            set.opponents.values().flat_map(|it| it.frames.keys()).collect();
        let is_long = |index: &usize| {
            let frame = &set.frames[*index];
            replaced.contains(index) || frame.sword.is_some() || frame.dy != 0
        };
        let indices = 0..set.frames.len();
        let long = indices.clone().filter(is_long).count();
        let order = indices.sorted_by_key(|it| (!replaced.contains(it), !is_long(it))).collect();
        Self { set, sprites, order, replaced: replaced.len(), long, classes: IndexSet::new() }
    }

    /// The records of the set's own frames, and the sprites that they count from the byte before.
    pub(super) fn own(&mut self) -> Result<(Vec<u8>, Vec<u8>)> {
        let (mut records, mut block) = (Vec::new(), self.sprites.block(1));
        for at in 0..self.order.len() {
            let frame = &self.set.frames[self.order[at]];
            let record = self.record(frame, block.offset_of(frame.picture)?)?;
            records.extend(&record[if at < self.long { 0 } else { LONG_RECORD - SHORT_RECORD }..]);
        }
        Ok((records, block.bytes))
    }

    /// His records and then his sprites. They count from the start, so it may lie anywhere.
    pub(super) fn opponent(&mut self, opponent: &Opponent) -> Result<Vec<u8>> {
        let (mut records, mut block) =
            (Vec::new(), self.sprites.block(self.replaced * LONG_RECORD));
        for at in 0..self.replaced {
            records.extend(match opponent.frames.get(&self.order[at]) {
                Some(frame) => self.record(frame, block.offset_of(frame.picture)?)?,
                None => [NOT_REPLACED; LONG_RECORD],
            });
        }
        Ok([records, block.bytes].concat())
    }

    fn record(&mut self, frame: &Frame, picture: u16) -> Result<[u8; LONG_RECORD]> {
        let [marks, traits] = frame.mark_bits();
        let class = self.classes.insert_full([frame.role as u8, marks, traits]).0;
        let class = u8::try_from(class)
            .map_err(|_| miette!("the frames have over 256 combinations of a role and marks"))?;
        let dx = u16::from(frame.dx.abs_diff(*Frame::DX.start()));
        let [low, high] =
            (u16::from(frame.foot) << 11 | dx << 6 | u16::from(frame.length)).to_le_bytes();
        let [picture_low, picture_high] = picture.to_le_bytes();
        let sword = frame.sword.map_or(0, |index| index as u8 + 1);
        Ok([
            sword,
            frame.dy.cast_unsigned(),
            class,
            frame.height,
            low,
            high,
            picture_low,
            picture_high,
        ])
    }
}
