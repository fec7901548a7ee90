//! Frames: the states of one kind that look the same share a number, so a change between them
//! costs no drawing. State 0 is always frame 0.
//!
//! The frame of a sliding kind is its lift. Frames come in two families where a rare change would
//! otherwise widen every redraw: by bit 0 of a sliding kind's state, or by a choice of two FRONTs.

use itertools::Itertools;
use rooms_tileset::Step;

use super::kind::FRONT;
use super::pieces::PieceId;
use super::script::{Script, Slot};
use crate::format::FAMILY_BIT;

#[derive(PartialEq, Eq)]
pub(super) struct Frames {
    by_state: Vec<u8>,
    /// How far a sliding kind rises, and the bits that its frames use.
    slide: Option<(u8, u8)>,
}

/// A kind tells more states apart than its frame can hold.
pub(super) struct TooManyLooks;

impl Frames {
    pub(super) fn of(scripts: &[Script]) -> Result<Self, TooManyLooks> {
        let slots = || scripts.iter().flat_map(|script| &script.0);
        let look = |state: u8| -> Vec<PieceId> {
            let shown = slots().filter_map(|slot| match slot {
                Slot::Show { by_state, .. } => Some(by_state[usize::from(state)]),
                _ => None,
            });
            shown.collect()
        };
        let looks = (0..=u8::MAX).map(look).collect_vec();
        let travels = slots().filter_map(|slot| match slot {
            Slot::Raise { travel } => Some(*travel),
            _ => None,
        });
        let Some(travel) = travels.unique().at_most_one().map_err(|_| TooManyLooks)? else {
            let distinct = looks.iter().unique().collect_vec();
            if distinct.len() > usize::from(FAMILY_BIT) {
                return Err(TooManyLooks);
            }
            let in_front = scripts.get(FRONT).map_or(0, |script| script.0.len());
            let front = |look: &[PieceId]| look[look.len() - in_front..].to_vec();
            let fronts = distinct.iter().map(|look| front(look)).counts();
            let has_families = fronts.len() == 2 && fronts.values().all(|&frames| frames > 1);
            let frame = |look: &Vec<PieceId>| {
                let is_second = has_families && front(look) != front(&looks[0]);
                let number = distinct.iter().take_while(|&&other| other != look).count() as u8;
                number | if is_second { FAMILY_BIT } else { 0 }
            };
            return Ok(Self { by_state: looks.iter().map(frame).collect(), slide: None });
        };
        let sliding = |variant: u8| {
            let frame = |state: u8| Step::lift(state, travel) | state.rotate_right(2) & variant;
            let by_state = (0..=u8::MAX).map(frame).collect_vec();
            let distinct = by_state.iter().zip(&looks).unique().count();
            let fits = distinct == by_state.iter().unique().count();
            fits.then_some(Self { by_state, slide: Some((travel, variant)) })
        };
        sliding(0).or_else(|| sliding(FAMILY_BIT)).ok_or(TooManyLooks)
    }

    pub(super) fn frame(&self, state: u8) -> u8 {
        self.by_state[usize::from(state)]
    }

    /// One state for each frame.
    pub(super) fn samples(&self) -> Vec<u8> {
        (0..=u8::MAX).unique_by(|&state| self.frame(state)).collect()
    }

    /// The shortest table, and its mask, such that `table[min(frame & mask, last)]` is the piece.
    pub(super) fn table(&self, by_state: &[PieceId]) -> (u8, Vec<PieceId>) {
        let cases = self.by_state.iter().copied().zip(by_state.iter().copied()).unique();
        let cases = cases.collect_vec();
        let fit = |mask: u8, last: u8| {
            let mut table = vec![None; usize::from(last) + 1];
            let mut enter = |&(frame, piece): &(u8, PieceId)| {
                *table[usize::from((frame & mask).min(last))].get_or_insert(piece) == piece
            };
            let fits = cases.iter().all(&mut enter);
            fits.then(|| (mask, table.into_iter().map(Option::unwrap_or_default).collect()))
        };
        let masks = [u8::MAX, FAMILY_BIT, FAMILY_BIT - 1, 1, 3, 7, 15];
        // A mask takes a byte, as an entry does.
        let by_size = (0..u8::MAX)
            .flat_map(|size| masks.map(|mask| (mask, size + u8::from(mask == u8::MAX))));
        std::iter::once((u8::MAX, 0))
            .chain(by_size)
            .find_map(|(mask, last)| fit(mask, last))
            .expect("the piece follows from the frame")
    }

    /// What `frame_of` reads. For a sliding kind: 0, its travel, and the bit for its family. Else
    /// ranges of states: how many less one, then `last` and the frames up to it, as for a pick.
    pub(super) fn encode(&self) -> Vec<u8> {
        if let Some((travel, variant)) = self.slide {
            return vec![0, travel, variant];
        }
        let count = self.by_state.len();
        // The shortest bytes for the states from each one on.
        let mut tails = vec![Vec::new(); count + 1];
        for first in (0..count).rev() {
            let frames = &self.by_state[first..];
            let mut listed = 0;
            let ranges = (0..frames.len()).map(|last| {
                listed = if frames[last] == frames[listed] { listed } else { last };
                (last, listed)
            });
            // A first range of one state would read as a slide.
            let ranges = ranges.skip(usize::from(first == 0));
            let size = |&(last, listed): &(usize, usize)| listed + tails[first + last + 1].len();
            let (last, listed) = ranges.min_by_key(size).expect("a state is left");
            let head = [last as u8, listed as u8];
            tails[first] = [&head, &frames[..=listed], &tails[first + last + 1]].concat();
        }
        tails.swap_remove(0)
    }
}
