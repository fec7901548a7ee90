//! The speaker: one bit of port C, ORed with two gated square waves.

use hardware::{CLOCK_HZ, port};

/// Samples in a second of [`Machine::take_sound`](crate::Machine::take_sound).
pub const SAMPLE_RATE: u32 = 48_000;

const VOLUME: f32 = 12_000.0;
/// How much of a steady level is left after a sample. Like a real speaker, it falls to silence.
const DECAY: f32 = 0.995;
/// The sum of the two tones repeats after eight half waves of the higher one.
const HALF_WAVE: u64 = CLOCK_HZ / 8000;

#[derive(Clone, Default)]
pub(crate) struct Speaker {
    /// A bit for each of those eight, set where the speaker is high.
    pattern: u8,
    recording: Option<Recording>,
}

#[derive(Clone, Default)]
struct Recording {
    clock: u64,
    /// The clocks of the sample under way, and how many of them were high.
    partial: (u64, u64),
    steady: f32,
    samples: Vec<i16>,
}

impl Speaker {
    pub(crate) fn set(&mut self, pins: u8, now: u64) {
        self.catch_up(now);
        let waves = [(port::SPEAKER, 0xFF), (port::TONE_1KHZ, 0xF0), (port::TONE_4KHZ, 0xAA)];
        let sounding = waves.into_iter().filter(|(pin, _)| pins & pin != 0);
        self.pattern = sounding.fold(0, |pattern, (_, wave)| pattern | wave);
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
        let rate = u64::from(SAMPLE_RATE);
        while recording.clock < now {
            let (start, (all, high)) = (recording.clock, &mut recording.partial);
            let sample_end = ((start * rate / CLOCK_HZ + 1) * CLOCK_HZ).div_ceil(rate);
            recording.clock = now.min(sample_end).min((start + 1).next_multiple_of(HALF_WAVE));
            let clocks = recording.clock - start;
            *all += clocks;
            *high += clocks * u64::from(self.pattern >> (start / HALF_WAVE % 8) & 1);
            if recording.clock == sample_end {
                let level = std::mem::take(high) as f32 / std::mem::take(all) as f32;
                recording.samples.push(((level - recording.steady) * VOLUME) as i16);
                // A level that decays to a subnormal number would make every sample slow.
                recording.steady = (recording.steady * DECAY + level * (1.0 - DECAY)).max(1e-9);
            }
        }
    }
}
