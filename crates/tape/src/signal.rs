//! A tape in time.
//!
//! Every bit has two halves: a 1 is low then high, and a 0 is high then low. A byte is a start bit
//! 0, eight bits from the lowest, and two stop bits 1. Leaders are rows of 1s.

use std::ops::Range;

use hardware::BAUD;

use crate::Tape;
use crate::header::LEADER;

pub(crate) const BITS_PER_BYTE: usize = 11;
pub(crate) const BYTES_PER_SECOND: f64 = BAUD as f64 / BITS_PER_BYTE as f64;

/// Time for a recorder to come up to speed, and four times what the monitors were seen to need.
const FILE_LEADER_BITS: usize = 2 * BAUD as usize;
/// What emulators play between the blocks of a PTP file, and so what loaders rely on.
const BLOCK_LEADER_BITS: usize = BAUD as usize / 2;
const TRAILER_BITS: usize = BAUD as usize / 5;

impl Tape {
    /// How long the tape plays.
    pub fn seconds(&self) -> f64 {
        seconds(self.block_bits().last().map_or(0, |bits| bits.end + TRAILER_BITS))
    }

    /// When the bytes of each block play, in seconds.
    pub fn block_times(&self) -> Vec<Range<f64>> {
        self.block_bits().map(|bits| seconds(bits.start)..seconds(bits.end)).collect()
    }

    pub fn signal(&self) -> Signal {
        let mut bits = Vec::new();
        for (block, place) in self.blocks.iter().zip(self.block_bits()) {
            bits.resize(place.start, true);
            for &byte in block {
                let frame = 0b11 << 9 | u16::from(byte) << 1;
                bits.extend((0..BITS_PER_BYTE).map(|bit| frame >> bit & 1 == 1));
            }
        }
        if !bits.is_empty() {
            bits.extend([true; TRAILER_BITS]);
        }
        Signal { bits }
    }

    fn block_bits(&self) -> impl Iterator<Item = Range<usize>> {
        self.blocks.iter().enumerate().scan(0, |end, (index, block)| {
            let starts_file = index == 0 || block.starts_with(&LEADER);
            let start = *end + if starts_file { FILE_LEADER_BITS } else { BLOCK_LEADER_BITS };
            *end = start + block.len() * BITS_PER_BYTE;
            Some(start..*end)
        })
    }
}

fn seconds(bits: usize) -> f64 {
    bits as f64 / BAUD as f64
}

/// What a recorder plays, at [`BAUD`] bits a second.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signal {
    bits: Vec<bool>,
}

impl Signal {
    pub const HALVES_PER_SECOND: u64 = 2 * BAUD;

    /// Every bit, leaders and framing included.
    pub fn bits(&self) -> &[bool] {
        &self.bits
    }

    /// Whether the signal is high in a half bit, counted from the start. `None` past the end.
    pub fn level(&self, half: usize) -> Option<bool> {
        self.bits.get(half / 2).map(|&bit| bit == (half % 2 == 1))
    }
}
