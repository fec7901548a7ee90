//! Listens to the emulator's recording of the speaker.

use std::f64::consts::TAU;
use std::ops::Range;

use emulator::SAMPLE_RATE;
use itertools::Itertools;

const RATE: f64 = SAMPLE_RATE as f64;
/// An edge moves the recording by 12,000 within two samples.
const EDGE: i32 = 5000;

pub(super) struct Recording(pub(super) Vec<i16>);

/// A stretch of equal half waves.
#[derive(Debug)]
pub(super) struct Tone {
    pub(super) milliseconds: Range<f64>,
    pub(super) hertz: f64,
}

/// Of the note so many semitones above C2.
pub(super) fn hertz(semitones: i32) -> f64 {
    440.0 * (f64::from(semitones - 33) / 12.0).exp2()
}

pub(super) fn cents(hertz: f64, wanted: f64) -> f64 {
    (1200.0 * (hertz / wanted).log2()).abs()
}

impl Recording {
    pub(super) fn milliseconds(&self) -> f64 {
        self.0.len() as f64 / RATE * 1000.0
    }

    /// When the speaker moves, in milliseconds.
    pub(super) fn edges(&self) -> Vec<f64> {
        let changes = self.0.iter().tuple_windows().map(|(&a, &b)| i32::from(b) - i32::from(a));
        let edges = changes.enumerate().filter(|(_, change)| change.abs() > EDGE);
        let edges = edges.dedup_by(|a, b| a.1.signum() == b.1.signum());
        edges.map(|(index, _)| index as f64 / RATE * 1000.0).collect()
    }

    /// The tones of one voice that have at least six half waves.
    pub(super) fn tones(&self) -> Vec<Tone> {
        let halves = self.edges().into_iter().tuple_windows().map(|(a, b)| a..b).collect_vec();
        let length = |half: &Range<f64>| half.end - half.start;
        let is_like = |a: &Range<f64>, b: &Range<f64>| {
            (length(a) - length(b)).abs() < 0.045 + 0.01 * length(a)
        };
        let tone = |halves: &[Range<f64>]| {
            let milliseconds = halves[0].start..halves[halves.len() - 1].end;
            Tone { hertz: 500.0 * halves.len() as f64 / length(&milliseconds), milliseconds }
        };
        halves.chunk_by(is_like).filter(|halves| halves.len() >= 6).map(tone).collect()
    }

    /// The amplitude of one frequency.
    pub(super) fn strength(&self, hertz: f64, milliseconds: &Range<f64>) -> f64 {
        let [start, end] = [milliseconds.start, milliseconds.end].map(|it| it * RATE / 1000.0);
        let samples = &self.0[start as usize..end as usize];
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (index, &sample) in samples.iter().enumerate() {
            let (sin, cos) = (TAU * hertz * index as f64 / RATE).sin_cos();
            real += f64::from(sample) * cos;
            imaginary += f64::from(sample) * sin;
        }
        2.0 * real.hypot(imaginary) / samples.len() as f64
    }

    /// The notes from C2 to B7 that are clearly heard. A square wave's third harmonic is not.
    pub(super) fn notes(&self, milliseconds: Range<f64>) -> Vec<i32> {
        (0..72).filter(|&note| self.strength(hertz(note), &milliseconds) > 2600.0).collect()
    }
}
