//! What a player, a cable and an amplifier do to a sound.

use std::f64::consts::{PI, TAU};
use std::io::Cursor;
use std::ops::Range;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

#[derive(Clone, Debug)]
pub(crate) struct Cable {
    /// Negative for the other polarity.
    pub(crate) gain: f64,
    pub(crate) speed: f64,
    /// The corners in Hz of Butterworth filters: of the second order below, and the eighth above.
    pub(crate) band: Range<f64>,
    /// How far white noise lies below the signal. It is added last, so no filter weakens it.
    pub(crate) noise_decibels: f64,
    /// Seconds of the sound in which only the noise is left.
    pub(crate) dropout: Range<f64>,
    pub(crate) seed: u64,
}

impl Cable {
    pub(crate) fn carry(&self, wav: &[u8]) -> Vec<u8> {
        let mut reader = WavReader::new(Cursor::new(wav)).unwrap();
        let rate = f64::from(reader.spec().sample_rate);
        let mut levels = Vec::from_iter(reader.samples::<i8>().map(|it| f64::from(it.unwrap())));
        // The samples are only declared to be at another rate, so the speed costs no precision.
        let new_rate = (rate * self.speed).round();
        filter(&mut levels, self.band.start / new_rate, 0.5f64.sqrt(), false);
        for pole in [1.0, 3.0, 5.0, 7.0] {
            filter(&mut levels, self.band.end / new_rate, 0.5 / (pole * PI / 16.0).cos(), true);
        }
        let power = levels.iter().map(|level| level * level).sum::<f64>() / levels.len() as f64;
        let noise = power.sqrt() * 10f64.powf(-self.noise_decibels / 20.0);
        let last = levels.len();
        levels[(self.dropout.start * rate) as usize..last.min((self.dropout.end * rate) as usize)]
            .fill(0.0);

        let (sample_rate, sample_format) = (new_rate as u32, SampleFormat::Int);
        let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format };
        let (mut file, mut rng) = (Cursor::new(Vec::new()), fastrand::Rng::with_seed(self.seed));
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        for level in levels {
            let gaussian = (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos();
            writer.write_sample((100.0 * self.gain * (level + noise * gaussian)) as i16).unwrap();
        }
        writer.finalize().unwrap();
        file.into_inner()
    }
}

/// A filter of the second order, with its corner as a part of the sample rate.
fn filter(levels: &mut [f64], corner: f64, quality: f64, is_low_pass: bool) {
    let slope = (PI * corner).tan();
    let (mut first, mut second) = (0.0, 0.0);
    for level in levels {
        let high = (*level - (1.0 / quality + slope) * first - second)
            / (1.0 + slope / quality + slope * slope);
        let band = slope * high + first;
        let low = slope * band + second;
        (first, second) = (slope * high + band, slope * band + low);
        *level = if is_low_pass { low } else { high };
    }
}
