//! One channel of a recording, ready to be averaged over any stretch.

use std::f64::consts::PI;

use hound::{SampleFormat, WavReader};

use super::MOST_MINUTES;
use crate::ReadError;

/// Three samples to a half bit, as MAME's `castool` writes. Fewer cannot be timed.
const LEAST_RATE: u32 = 7200;
/// Higher rates are brought down to between this and its double.
const KEPT_RATE: u32 = 14_400;
/// A recording has one or two. The limit bounds the time for any other file.
const MOST_CHANNELS: usize = 2;

pub(super) struct Channel {
    /// Steps of time in a second.
    pub(super) rate: f64,
    /// The running sum of 16-bit samples at each step. It may wrap, as only near ones are compared.
    sums: Vec<i32>,
}

impl Channel {
    pub(super) fn count(file: &[u8]) -> Result<usize, ReadError> {
        let spec = WavReader::new(file).map_err(ReadError::Wav)?.spec();
        Ok(usize::from(spec.channels).min(MOST_CHANNELS))
    }

    pub(super) fn read(file: &[u8], index: usize) -> Result<Self, ReadError> {
        let reader = WavReader::new(file).map_err(ReadError::Wav)?;
        let (spec, stated_samples) = (reader.spec(), reader.len() as usize);
        if spec.sample_rate < LEAST_RATE {
            return Err(ReadError::SampleRate(spec.sample_rate));
        }
        // Decoding in place is several times as fast as the reader's iterator, which also stops
        // at the length in the header. A recorder that was cut off leaves that at zero.
        let data = reader.into_inner();
        let width = usize::from(spec.bits_per_sample.div_ceil(8));
        let data = data.get(..stated_samples * width).filter(|it| !it.is_empty()).unwrap_or(data);
        let frame = width * usize::from(spec.channels);
        if data.len() / frame / spec.sample_rate as usize > MOST_MINUTES as usize * 60 {
            return Err(ReadError::RecordingTooLong);
        }
        let step = (spec.sample_rate / KEPT_RATE).max(1);
        let layout = Layout { frame, step: step as usize, end: (index + 1) * width };
        let sums = match (spec.sample_format, width) {
            (SampleFormat::Int, 1) => layout.sums(data, |[byte]| (i32::from(byte) - 128) << 8),
            (SampleFormat::Int, _) => layout.sums(data, |top| i16::from_le_bytes(top).into()),
            (SampleFormat::Float, 4) => {
                layout.sums(data, |bytes| ((f32::from_le_bytes(bytes) * 16384.0) as i16).into())
            }
            (SampleFormat::Float, _) => return Err(ReadError::Wav(hound::Error::Unsupported)),
        };
        Ok(Self { rate: f64::from(spec.sample_rate) / f64::from(step), sums })
    }

    /// Delays the tones below `corner` hertz, and leaves their loudness: an all-pass filter.
    pub(super) fn turn_phase(&mut self, corner: f64) {
        // The angle is small enough to stand for its tangent, which would link the system's libm.
        let slope = PI * corner / self.rate;
        let gain = (slope - 1.0) / (slope + 1.0);
        let (mut old_sum, mut new_sum, mut input, mut output) = (0i32, 0i32, 0.0, 0.0);
        for sum in &mut self.sums {
            // The half keeps silence from decaying to subnormal numbers, which are slow.
            let sample = f64::from(sum.wrapping_sub(old_sum)) + 0.5;
            (input, output) = (sample, gain * (sample - output) + input);
            new_sum = new_sum.wrapping_add(output as i32);
            old_sum = std::mem::replace(sum, new_sum);
        }
    }

    /// The number of steps.
    pub(super) fn len(&self) -> usize {
        self.sums.len() - 1
    }

    /// The sum over whole steps.
    pub(super) fn sum(&self, from: usize, to: usize) -> i32 {
        self.sums[to].wrapping_sub(self.sums[from])
    }

    /// The mean over any stretch. There is silence beyond both ends.
    pub(super) fn mean(&self, from: f64, to: f64) -> f64 {
        let split = |time: f64| {
            let step = (time as usize).min(self.len());
            let sample = self.sum(step, (step + 1).min(self.len()));
            (step, (time - step as f64).max(0.0) * f64::from(sample))
        };
        let ((first, before), (last, after)) = (split(from), split(to));
        (f64::from(self.sum(first, last)) - before + after) / (to - from)
    }
}

/// Where one channel's samples are.
struct Layout {
    /// Bytes from one sample to the next.
    frame: usize,
    /// Samples in a step.
    step: usize,
    /// Where the sample ends in its frame.
    end: usize,
}

impl Layout {
    /// `value` is given the last `N` bytes of each sample.
    fn sums<const N: usize>(&self, data: &[u8], value: impl Fn([u8; N]) -> i32) -> Vec<i32> {
        let mut sum = 0i32;
        let steps = data.chunks_exact(self.frame * self.step).map(|step| {
            for frame in step.chunks_exact(self.frame) {
                let sample = frame[..self.end].last_chunk().map_or(0, |&bytes| value(bytes));
                sum = sum.wrapping_add(sample);
            }
            sum
        });
        std::iter::once(0).chain(steps).collect()
    }
}
