//! The cassette recorder, which moves by the emulated clock.

use std::sync::Arc;

use model::{BAUD, CLOCK_HZ};
use tape::{Signal, Tape};

pub(crate) const BITS_PER_BYTE: u64 = 11;
/// A program that has not read the tape port for this long has finished loading.
pub(crate) const PATIENCE: u64 = CLOCK_HZ;

/// The computer has no motor control, so this is how the recorder's keys are worked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motor {
    /// Plays as soon as the program listens. After a second in which it has not, the tape is back
    /// where it last did.
    #[default]
    Automatic,
    /// The same, but the tape waits for even a short pause. That makes up for the gaps that
    /// tape files do not keep, and it hides a loader that is too slow for a real tape.
    Patient,
    Playing,
    Stopped,
}

#[derive(Clone, Default)]
pub(crate) struct Deck {
    cassette: Arc<Cassette>,
    pub(crate) motor: Motor,
    /// The clock at which the tape was at `place`.
    since: u64,
    /// Clocks from the start of the tape.
    place: u64,
    /// When the program last read the tape port.
    heard: Option<u64>,
}

#[derive(Default)]
struct Cassette {
    signal: Signal,
    /// Each block with the number of its first start bit.
    blocks: Vec<(u64, Vec<u8>)>,
}

/// A byte on the tape.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) start_bit: u64,
    pub(crate) byte: u8,
}

pub(crate) fn clocks_of_bits(bits: u64) -> u64 {
    (bits * CLOCK_HZ).div_ceil(BAUD)
}

impl Deck {
    pub(crate) fn new(tape: &Tape) -> Self {
        let times = tape.block_times().into_iter();
        let starts = times.map(|time| (time.start * BAUD as f64).round() as u64);
        let blocks = starts.zip(tape.blocks.iter().cloned()).collect();
        Self { cassette: Arc::new(Cassette { signal: tape.signal(), blocks }), ..Self::default() }
    }

    pub(crate) fn length(&self) -> u64 {
        clocks_of_bits(self.cassette.signal.bits().len() as u64)
    }

    pub(crate) fn position(&self, now: u64) -> u64 {
        let moved = if self.is_driven(now) { now - self.since } else { 0 };
        (self.place + moved).min(self.length())
    }

    /// Whether a program that listened now would hear anything.
    pub(crate) fn has_more(&self, now: u64) -> bool {
        self.motor != Motor::Stopped && self.position(now) < self.length()
    }

    pub(crate) fn is_heard(&self, now: u64, within: u64) -> bool {
        self.heard.is_some_and(|heard| now - heard < within)
    }

    fn is_driven(&self, now: u64) -> bool {
        match self.motor {
            Motor::Automatic => self.is_heard(now, PATIENCE),
            Motor::Patient => self.is_heard(now, clocks_of_bits(2 * BITS_PER_BYTE)),
            motor => motor == Motor::Playing,
        }
    }

    pub(crate) fn set_motor(&mut self, motor: Motor, now: u64) {
        self.seek(self.position(now), now);
        self.motor = motor;
    }

    pub(crate) fn seek(&mut self, place: u64, now: u64) {
        (self.place, self.since) = (place.min(self.length()), now);
    }

    /// The program reads the tape port. Gives the number of the half bit under the head.
    pub(crate) fn listen(&mut self, now: u64) -> u64 {
        self.seek(self.position(now), now);
        self.heard = Some(now);
        self.place * Signal::HALVES_PER_SECOND / CLOCK_HZ
    }

    pub(crate) fn level(&self, half: u64) -> bool {
        self.cassette.signal.level(half as usize).unwrap_or(false)
    }

    /// The last byte that starts at or before `bit`.
    pub(crate) fn frame_before(&self, bit: u64) -> Option<Frame> {
        let blocks = &self.cassette.blocks;
        let (start, bytes) = blocks[..blocks.partition_point(|block| block.0 <= bit)].last()?;
        let index = ((bit - start) / BITS_PER_BYTE).min(bytes.len().checked_sub(1)? as u64);
        Some(Frame { start_bit: start + index * BITS_PER_BYTE, byte: bytes[index as usize] })
    }
}
