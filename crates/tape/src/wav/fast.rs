//! Finds the fast blocks in a recording, which must have all its samples.

use std::ops::Range;

use super::channel::Channel;
use super::clock::{self, Leader, Tone};
use crate::fast::{self, BYTES_PER_SECOND, LEAST_FILLER, PREAMBLE_SIZE, Preamble, START};
use crate::numbered::FILLER;

/// A row of 1s, each of which is half a wave.
const TONE: Tone = Tone { hertz: fast::BAUD as f64 / 2.0, halves_per_wave: 4, speeds: 0.8..1.25 };
/// A bit whose edges are weaker than this part of clean ones is in doubt.
const CLEAR: f32 = 0.3;
/// The signal has ended where doubtful bits lead the clear ones by so many.
const MOST_DOUBT: usize = 24;
/// The 1s that a reader wants before a header.
const LEADER_BITS: usize = 16;
/// So many clear 0s outside all blocks are a block that has lost its header.
const LOST_ZEROS: usize = 16;
/// A bit counts for that only after so many clear ones in a row, which noise does not give.
const SURE_BITS: usize = 24;

#[derive(Default)]
pub(super) struct Blocks {
    pub(super) blocks: Vec<Block>,
    /// The seconds that the fast signal takes up, in order.
    pub(super) spans: Vec<Range<f64>>,
}

pub(super) struct Block {
    pub(super) bytes: Vec<u8>,
    pub(super) start: f64,
    /// The bytes that are in doubt, and the second of the first.
    pub(super) damage: Option<(Range<usize>, f64)>,
}

#[derive(Clone, Copy)]
struct Bit {
    one: bool,
    clear: bool,
    seconds: f32,
}

/// A quick look for a fast leader, for which a channel with fewer samples will do.
pub(super) fn is_in(channel: &Channel) -> bool {
    // Each look is shorter than a leader by more than the time between two.
    let [look, interval] = [0.025, 0.15].map(|seconds| (seconds * channel.rate) as usize);
    let has_leader = |start| !clock::leaders(channel, &TONE, start..start + look).is_empty();
    (0..channel.len()).step_by(interval).any(has_leader)
}

pub(super) fn read(channel: &Channel) -> Blocks {
    let mut found = Blocks::default();
    let mut done = 0.0;
    for leader in clock::leaders(channel, &TONE, 0..channel.len()) {
        if leader.proven / channel.rate < done {
            continue;
        }
        let bits = bits(channel, &leader);
        let (Some(first), Some(last)) = (bits.first(), bits.last()) else { continue };
        let lacking = found.add(&bits) as f64 / BYTES_PER_SECOND;
        let end = f64::from(last.seconds);
        found.spans.push(first.seconds.into()..end + lacking);
        // The rest of a block that broke off is passed over, but not the leader after it.
        done = end + 0.9 * lacking;
    }
    found
}

/// From the start of `leader` for as long as there is a signal.
fn bits(channel: &Channel, leader: &Leader) -> Vec<Bit> {
    let mut halves = clock::halves(channel, leader, channel.len() as f64).skip(1);
    let (mut bits, mut doubt, mut sure) = (Vec::new(), 0usize, 0);
    // Each bit lies between two edges. It is a 1 if one of them rises and the other falls.
    let mut opening = 1.0f32;
    while doubt < MOST_DOUBT
        && let (Some(before), Some(after)) = (halves.next(), halves.next())
    {
        let closing = (after.level - before.level) / 2.0;
        let clear = opening.abs().min(closing.abs()) > CLEAR;
        bits.push(Bit { one: opening * closing < 0.0, clear, seconds: before.seconds });
        doubt = if clear { doubt.saturating_sub(1) } else { doubt + 3 };
        sure = if doubt == 0 { bits.len() } else { sure };
        opening = closing;
    }
    bits.truncate(sure);
    bits
}

impl Blocks {
    pub(super) fn sound_bytes(&self) -> usize {
        self.blocks.iter().filter(|it| it.damage.is_none()).map(|it| it.bytes.len()).sum()
    }

    /// Returns the number of bytes that the last block lacks.
    fn add(&mut self, mut bits: &[Bit]) -> usize {
        let mut lacking = 0;
        while let Some((at, preamble)) = next_header(bits) {
            let (before, rest) = bits.split_at(at);
            let leader = before.iter().rev().skip(1).take_while(|bit| bit.one).count();
            self.add_lost(&before[..at - 1]);
            let size = PREAMBLE_SIZE + preamble.length();
            let own;
            (own, bits) = rest.split_at(rest.len().min(8 * size));
            lacking = size - own.len() / 8;

            // Seven of the 1s belong to the start byte, and one or two may have been missed.
            let mut block = vec![FILLER; ((leader - 4) / 8).max(LEAST_FILLER)];
            block.push(START);
            let first = block.len();
            block.extend(bytes(own).chain(std::iter::repeat(0)).take(size));
            let is_sound = lacking == 0 && preamble.admits(&block[first + PREAMBLE_SIZE..]);
            let damage = (!is_sound).then(|| {
                let doubtful = |bit: &Bit| !bit.clear;
                let from = own.iter().position(doubtful);
                let from = from.unwrap_or(if lacking > 0 { own.len() - 1 } else { 0 });
                let to = own.iter().rposition(doubtful).filter(|_| lacking == 0);
                (
                    first + from / 8..first + to.map_or(size, |it| it / 8 + 1),
                    own[from].seconds.into(),
                )
            });
            let start = f64::from(own[0].seconds) - first as f64 / BYTES_PER_SECOND;
            self.blocks.push(Block { bytes: block, start: start.max(0.0), damage });
        }
        self.add_lost(bits);
        lacking
    }

    /// Looks for data among bits that belong to no block.
    fn add_lost(&mut self, bits: &[Bit]) {
        let rows = bits.split(|bit| !bit.clear);
        let mut zeros = rows.flat_map(|row| row.iter().skip(SURE_BITS)).filter(|bit| !bit.one);
        if let (Some(first), Some(_)) = (zeros.next(), zeros.nth(LOST_ZEROS)) {
            let (start, data) = (first.seconds.into(), bits.iter().take_while(|it| it.one).count());
            let bytes = Vec::from_iter(bytes(&bits[data..]));
            self.blocks.push(Block { damage: Some((0..bytes.len(), start)), bytes, start });
        }
    }
}

/// The first sound header, and the bit at which it starts.
fn next_header(bits: &[Bit]) -> Option<(usize, Preamble)> {
    let mut ones = 0;
    bits.iter().enumerate().find_map(|(at, bit)| {
        let ends_leader = !bit.one && ones >= LEADER_BITS;
        ones = if bit.one { ones + 1 } else { 0 };
        let following = || Vec::from_iter(bytes(&bits[at + 1..]).take(PREAMBLE_SIZE));
        Some((at + 1, Preamble::parse(&ends_leader.then(following)?)?))
    })
}

fn bytes(bits: &[Bit]) -> impl Iterator<Item = u8> {
    bits.chunks_exact(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | u8::from(bit.one)))
}
