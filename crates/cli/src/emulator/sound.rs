//! The speaker's sound, as the bytes of a WAV file.

use std::io::Cursor;

use emulator::{Machine, SAMPLE_RATE};
use miette::{Result, ensure};

const LONGEST_SECONDS: f64 = 600.0;

pub(super) struct Sound(Vec<i16>);

impl Sound {
    /// Starts a recording that is to last at least `seconds`.
    pub(super) fn new(machine: &mut Machine, seconds: f64) -> Result<Self> {
        check_length(seconds)?;
        Ok(Self(machine.take_sound()))
    }

    pub(super) fn add(&mut self, machine: &mut Machine, is_wanted: bool) -> Result<()> {
        let samples = machine.take_sound();
        if is_wanted {
            self.0.extend(samples);
        }
        check_length((self.0.len() / SAMPLE_RATE as usize) as f64)
    }

    pub(super) fn encode(&self) -> hound::Result<Vec<u8>> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        for second in self.0.chunks(SAMPLE_RATE as usize) {
            let mut samples = writer.get_i16_writer(second.len() as u32);
            second.iter().for_each(|&sample| samples.write_sample(sample));
            samples.flush()?;
        }
        writer.finalize()?;
        Ok(file.into_inner())
    }
}

fn check_length(seconds: f64) -> Result<()> {
    ensure!(seconds <= LONGEST_SECONDS, "the sound is past the limit of {LONGEST_SECONDS} seconds");
    Ok(())
}
