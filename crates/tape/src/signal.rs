//! A tape in time.
//!
//! At the usual speed every bit has two halves: a 1 is low then high, and a 0 is high then low. A
//! byte is a start bit 0, eight bits from the lowest, and two stop bits 1. Leaders are rows of 1s.
//!
//! In a [`fast`] block the level changes at the start of every bit, and in the middle of a 0. A byte
//! is eight bits from the highest. Such a block has its leader among its own bytes.

use std::ops::Range;
use std::sync::Arc;

use hardware::{BAUD, CLOCK_HZ};

use crate::header::LEADER;
use crate::{Header, Tape, fast};

pub(crate) const BITS_PER_BYTE: usize = 11;
pub(crate) const BYTES_PER_SECOND: f64 = BAUD as f64 / BITS_PER_BYTE as f64;

/// Times are counted in ticks, each the half of a fast bit.
pub(crate) const TICKS_PER_SECOND: u64 = 2 * fast::BAUD;
const HALF_TICKS: u64 = fast::BAUD / BAUD;
const FAST_BYTE_TICKS: u64 = 16;

/// Time for a recorder to come up to speed, and four times what the monitors were seen to need.
const FILE_LEADER: u64 = 2 * TICKS_PER_SECOND;
/// What emulators play between the blocks of a PTP file, and so what loaders rely on.
pub(crate) const BLOCK_LEADER: u64 = TICKS_PER_SECOND / 2;
/// The usual tone that ends a block before a fast one.
const CHANGE_OF_SPEED: u64 = TICKS_PER_SECOND / 20;
const TRAILER: u64 = TICKS_PER_SECOND / 5;

impl Tape {
    /// How long the tape plays.
    pub fn seconds(&self) -> f64 {
        seconds(self.block_ticks().last().map_or(0, |ticks| ticks.end + TRAILER))
    }

    /// When the bytes of each block play, in seconds.
    pub fn block_times(&self) -> Vec<Range<f64>> {
        self.block_ticks().map(|ticks| seconds(ticks.start)..seconds(ticks.end)).collect()
    }

    /// Whether the block at `index` plays at the speed of a fast tape.
    pub fn is_fast(&self, index: usize) -> bool {
        let is_body = || index > 0 && Header::parse(&self.blocks[index - 1]).is_some();
        fast::is_fast(&self.blocks[index]) && !is_body()
    }

    pub fn has_fast_blocks(&self) -> bool {
        (0..self.blocks.len()).any(|index| self.is_fast(index))
    }

    pub fn signal(&self) -> Signal {
        let mut signal = Signal::new(TICKS_PER_SECOND);
        self.play(|high, end| signal.hold(high, end));
        signal
    }

    /// Tells `hold` each level in turn, with the tick at which it ends.
    pub(crate) fn play(&self, hold: impl FnMut(bool, u64)) {
        let mut head = Head { hold, now: 0, high: false };
        let mut is_fast = false;
        for (index, place) in self.block_ticks().enumerate() {
            is_fast = self.is_fast(index);
            head.tone_until(place.start);
            for &byte in &self.blocks[index] {
                if is_fast { head.fast_byte(byte) } else { head.byte(byte) }
            }
        }
        if is_fast {
            (0..TRAILER / FAST_BYTE_TICKS).for_each(|_| head.fast_byte(u8::MAX));
        } else if !self.blocks.is_empty() {
            head.tone_until(head.now + TRAILER);
        }
    }

    fn block_ticks(&self) -> impl Iterator<Item = Range<u64>> {
        let (mut end, mut was_fast) = (0, true);
        self.blocks.iter().enumerate().map(move |(index, block)| {
            let is_fast = self.is_fast(index);
            let start = end
                + match (was_fast, is_fast) {
                    (true, true) => 0,
                    (false, true) => CHANGE_OF_SPEED,
                    _ if index == 0 || block.starts_with(&LEADER) => FILE_LEADER,
                    _ => BLOCK_LEADER,
                };
            let byte =
                if is_fast { FAST_BYTE_TICKS } else { 2 * HALF_TICKS * BITS_PER_BYTE as u64 };
            (end, was_fast) = (start + block.len() as u64 * byte, is_fast);
            start..end
        })
    }
}

pub(crate) const fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

/// Turns bits into levels.
struct Head<F> {
    hold: F,
    now: u64,
    high: bool,
}

impl<F: FnMut(bool, u64)> Head<F> {
    fn tone_until(&mut self, end: u64) {
        while self.now < end {
            self.bit(true);
        }
    }

    fn byte(&mut self, byte: u8) {
        let frame = 0b11 << 9 | u16::from(byte) << 1;
        (0..BITS_PER_BYTE).for_each(|bit| self.bit(frame >> bit & 1 == 1));
    }

    fn bit(&mut self, one: bool) {
        self.level(!one, HALF_TICKS);
        self.level(one, HALF_TICKS);
    }

    fn fast_byte(&mut self, byte: u8) {
        for bit in (0..8).rev() {
            let pulses: &[u64] = if byte >> bit & 1 == 1 { &[2] } else { &[1, 1] };
            pulses.iter().for_each(|&ticks| self.level(!self.high, ticks));
        }
    }

    fn level(&mut self, high: bool, ticks: u64) {
        (self.high, self.now) = (high, self.now + ticks);
        (self.hold)(high, self.now);
    }
}

/// What the computer sees of a recorder that plays: high or low, in even steps of time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    steps_per_second: u64,
    steps: u64,
    /// A bit for each step, from the lowest.
    levels: Vec<u64>,
}

impl Signal {
    pub(crate) fn new(steps_per_second: u64) -> Self {
        Self { steps_per_second, steps: 0, levels: Vec::new() }
    }

    /// Goes on at one level up to the step `end`.
    pub(crate) fn hold(&mut self, high: bool, end: u64) {
        let start = std::mem::replace(&mut self.steps, end);
        self.levels.resize(end.div_ceil(64) as usize, 0);
        for step in (start..end).filter(|_| high) {
            self.levels[(step / 64) as usize] |= 1 << (step % 64);
        }
    }

    /// Its length in CPU clocks.
    pub fn clocks(&self) -> u64 {
        (self.steps * CLOCK_HZ).div_ceil(self.steps_per_second)
    }

    /// Whether it is high at a CPU clock, counted from its start. `None` past the end.
    pub fn level(&self, clock: u64) -> Option<bool> {
        let step = clock * self.steps_per_second / CLOCK_HZ;
        (step < self.steps).then(|| self.levels[(step / 64) as usize] >> (step % 64) & 1 == 1)
    }
}

/// A tape that is ready to play.
#[derive(Clone, Debug)]
pub struct Cassette {
    pub tape: Tape,
    /// The second of the signal at which each block starts.
    pub starts: Vec<f64>,
    pub signal: Arc<Signal>,
}

impl From<&Tape> for Cassette {
    fn from(tape: &Tape) -> Self {
        let starts = tape.block_times().iter().map(|time| time.start).collect();
        Self { tape: tape.clone(), starts, signal: tape.signal().into() }
    }
}
