//! The cassette recorder, which moves by the emulated clock.

use std::sync::Arc;

use hardware::{BAUD, CLOCK_HZ};
use tape::{Cassette, Signal};

pub(crate) const BITS_PER_BYTE: u64 = 11;
/// A program that has not read the tape port for this long has finished loading.
pub(crate) const PATIENCE: u64 = CLOCK_HZ;
const BYTE_CLOCKS: u64 = clocks_of_bits(BITS_PER_BYTE);
/// A loader that is in the middle of its work reads the port again within this time.
const SHORT_PAUSE: u64 = clocks_of_bits(2 * BITS_PER_BYTE);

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
    reel: Arc<Reel>,
    pub(crate) motor: Motor,
    /// The clock at which the tape was at `position`.
    since: u64,
    /// Clocks from the start of the tape.
    position: u64,
    /// When the program last read the tape port.
    heard: Option<u64>,
    /// Since when it has done so with only short pauses.
    attentive_since: u64,
    /// When it last had for the length of a byte. A look at the port now and then is no loading.
    loaded: Option<u64>,
    /// The clocks for which it has been loading, with up to [`PATIENCE`] of each pause.
    pub(crate) loading_clocks: u64,
}

#[derive(Default)]
struct Reel {
    signal: Option<Arc<Signal>>,
    /// In clocks.
    length: u64,
    /// Each block at the usual speed, with the number of its first start bit.
    blocks: Vec<(u64, Vec<u8>)>,
}

/// A byte on the tape.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) start_bit: u64,
    pub(crate) byte: u8,
}

pub(crate) const fn clocks_of_bits(bits: u64) -> u64 {
    (bits * CLOCK_HZ).div_ceil(BAUD)
}

impl Deck {
    pub(crate) fn new(Cassette { tape, starts, signal }: Cassette) -> Self {
        let usual = (0..tape.blocks.len()).filter(|&index| !tape.is_fast(index));
        let block =
            |at: usize| ((starts[at] * BAUD as f64).round() as u64, tape.blocks[at].clone());
        let (length, blocks) = (signal.clocks(), usual.map(block).collect());
        Self { reel: Arc::new(Reel { signal: Some(signal), length, blocks }), ..Self::default() }
    }

    pub(crate) fn length(&self) -> u64 {
        self.reel.length
    }

    pub(crate) fn position(&self, now: u64) -> u64 {
        let moved = if self.is_driven(now) { now - self.since } else { 0 };
        (self.position + moved).min(self.length())
    }

    /// Whether a program that listened now would hear anything.
    pub(crate) fn has_more(&self, now: u64) -> bool {
        self.motor != Motor::Stopped && self.position(now) < self.length()
    }

    /// Whether the program has been loading in the last `clocks`, and there is more to come.
    pub(crate) fn is_loading(&self, now: u64, clocks: u64) -> bool {
        self.loaded.is_some_and(|loaded| now - loaded < clocks) && self.has_more(now)
    }

    fn is_heard(&self, now: u64, within: u64) -> bool {
        self.heard.is_some_and(|heard| now - heard < within)
    }

    fn is_driven(&self, now: u64) -> bool {
        match self.motor {
            Motor::Automatic => self.is_heard(now, PATIENCE),
            Motor::Patient => self.is_heard(now, SHORT_PAUSE),
            motor => motor == Motor::Playing,
        }
    }

    pub(crate) fn set_motor(&mut self, motor: Motor, now: u64) {
        self.seek(self.position(now), now);
        self.motor = motor;
    }

    pub(crate) fn seek(&mut self, position: u64, now: u64) {
        (self.position, self.since) = (position.min(self.length()), now);
    }

    /// The program reads the tape port. Gives the number of the usual bit under the head.
    pub(crate) fn listen(&mut self, now: u64) -> u64 {
        self.seek(self.position(now), now);
        if !self.is_heard(now, SHORT_PAUSE) {
            self.attentive_since = now;
        } else if now - self.attentive_since >= BYTE_CLOCKS && self.has_more(now) {
            self.loading_clocks += self.loaded.map_or(0, |loaded| (now - loaded).min(PATIENCE));
            self.loaded = Some(now);
        }
        self.heard = Some(now);
        self.position * BAUD / CLOCK_HZ
    }

    /// The signal where the program last listened.
    pub(crate) fn level(&self) -> bool {
        self.reel.signal.as_ref().and_then(|signal| signal.level(self.position)).unwrap_or(false)
    }

    /// The last byte that starts at or before `bit`.
    pub(crate) fn frame_before(&self, bit: u64) -> Option<Frame> {
        let blocks = &self.reel.blocks;
        let (start, bytes) = blocks[..blocks.partition_point(|block| block.0 <= bit)].last()?;
        let index = ((bit - start) / BITS_PER_BYTE).min(bytes.len().checked_sub(1)? as u64);
        Some(Frame { start_bit: start + index * BITS_PER_BYTE, byte: bytes[index as usize] })
    }
}
