//! The signal as a square wave.

use std::ops::RangeInclusive;

use hound::{SampleFormat, WavSpec};
use serde::{Deserialize, Serialize};

use super::MOST_MINUTES;
use crate::signal::TICKS_PER_SECOND;
use crate::{Tape, WriteError};

/// Unsigned 8-bit samples at three quarters of full scale, which leaves a sound card's filter room
/// to overshoot.
const LEVELS: [u8; 2] = [128 - 96, 128 + 96];

/// How a WAV file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sound {
    /// Samples a second.
    pub rate: u32,
    /// Swaps high and low, for model 1 behind a player that inverts.
    pub inverted: bool,
}

impl Sound {
    /// At this rate a half bit is a whole number of samples.
    pub const USUAL: Self = Self { rate: 48_000, inverted: false };
    /// At a lower rate the edges fall too far from their places.
    pub const RATES: RangeInclusive<u32> = 16_000..=96_000;
    pub const LEAST_FAST_RATE: u32 = 32_000;
}

impl Default for Sound {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Tape {
    pub fn to_wav(&self, Sound { rate, inverted }: Sound) -> Result<Vec<u8>, WriteError> {
        if !Sound::RATES.contains(&rate) {
            return Err(WriteError::Rate { rate });
        }
        let is_fast = self.has_fast_blocks();
        if is_fast && rate < Sound::LEAST_FAST_RATE {
            return Err(WriteError::FastRate { rate });
        }
        if self.seconds() > f64::from(MOST_MINUTES * 60) {
            return Err(WriteError::TooLong);
        }
        let spec = WavSpec {
            channels: 1,
            sample_rate: rate,
            bits_per_sample: 8,
            sample_format: SampleFormat::Int,
        };
        // Writing whole half bits is many times as fast as a writer that takes single samples.
        let mut file = spec.into_header_for_infinite_file();
        let start = file.len();
        file.reserve((self.seconds() * f64::from(rate)) as usize + 2);
        let (mut before, mut overhang) = (LEVELS[0], 0);
        self.play(|high, end| {
            let (level, end) = (LEVELS[usize::from(high != inverted)], end * u64::from(rate));
            // A fast edge cannot wait for the next sample, so the one that holds it lies between.
            if is_fast && overhang > 0 {
                let sum =
                    u64::from(before) * overhang + u64::from(level) * (TICKS_PER_SECOND - overhang);
                file.push((sum / TICKS_PER_SECOND) as u8);
            }
            file.resize(start + (end / TICKS_PER_SECOND) as usize, level);
            (before, overhang) = (level, end % TICKS_PER_SECOND);
        });
        // The chunks of a RIFF file have even lengths.
        file.resize(file.len().next_multiple_of(2), LEVELS[0]);
        for length_end in [8, start] {
            let length = (file.len() - length_end) as u32;
            file[length_end - 4..length_end].copy_from_slice(&length.to_le_bytes());
        }
        Ok(file)
    }
}
