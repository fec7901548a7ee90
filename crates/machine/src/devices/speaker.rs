//! The speaker: one bit of port C, ORed with two gated square waves.

use model::{CLOCK_HZ, port};

/// Samples in a second of [`Machine::take_sound`](crate::Machine::take_sound).
pub const SAMPLE_RATE: u32 = 48_000;

const VOLUME: f32 = 12_000.0;
/// How much of a steady level is left after a sample. Like a real speaker, it falls to silence.
const DECAY: f32 = 0.995;
/// The shortest time for which a level lasts, in clocks.
const GRAIN: u64 = 2;

#[derive(Clone, Default)]
pub(crate) struct Speaker {
    pins: u8,
    recording: Option<Recording>,
}

#[derive(Clone, Default)]
struct Recording {
    clock: u64,
    /// The grains of the sample under way, and how many of them were high.
    grains: (u32, u32),
    steady: f32,
    samples: Vec<i16>,
}

impl Speaker {
    pub(crate) fn set(&mut self, pins: u8, now: u64) {
        self.catch_up(now);
        self.pins = pins;
    }

    /// Gives the samples since the last call, which starts the recording if it is the first.
    pub(crate) fn take(&mut self, now: u64) -> Vec<i16> {
        self.catch_up(now);
        let recording =
            self.recording.get_or_insert(Recording { clock: now, ..Default::default() });
        std::mem::take(&mut recording.samples)
    }

    fn catch_up(&mut self, now: u64) {
        let Some(recording) = &mut self.recording else { return };
        let sample_at = |clock| clock * u64::from(SAMPLE_RATE) / CLOCK_HZ;
        while recording.clock < now {
            let clock = recording.clock;
            let wave = |pin, hertz| self.pins & pin != 0 && clock * 2 * hertz / CLOCK_HZ % 2 == 1;
            let high = self.pins & port::SPEAKER != 0
                || wave(port::TONE_1KHZ, 1000)
                || wave(port::TONE_4KHZ, 4000);
            recording.grains = (recording.grains.0 + 1, recording.grains.1 + u32::from(high));
            recording.clock += GRAIN;
            if sample_at(recording.clock) != sample_at(clock) {
                let (all, high) = std::mem::take(&mut recording.grains);
                let level = high as f32 / all as f32;
                recording.samples.push(((level - recording.steady) * VOLUME) as i16);
                recording.steady = recording.steady * DECAY + level * (1.0 - DECAY);
            }
        }
    }
}
