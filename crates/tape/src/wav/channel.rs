//! One channel of a recording, ready to be averaged over any span of time.

use std::f64::consts::PI;
use std::ops::Range;

use crate::Signal;

#[derive(Clone)]
pub(super) struct Channel {
    /// Steps of time in a second.
    pub(super) rate: f64,
    /// The running sum of 16-bit samples at each step. It may wrap, as only near ones are compared.
    pub(super) sums: Vec<i32>,
}

impl Channel {
    /// Delays the tones below `corner` hertz, and leaves their loudness: an all-pass filter.
    pub(super) fn with_phase_turned(&self, corner: f64) -> Self {
        // The angle is small enough to stand for its tangent, which would link the system's libm.
        let slope = PI * corner / self.rate;
        let gain = (slope - 1.0) / (slope + 1.0);
        let (mut old_sum, mut new_sum, mut input, mut output) = (0i32, 0i32, 0.0, 0.0);
        let sums = self.sums.iter().map(|&sum| {
            // The half keeps silence from decaying to subnormal numbers, which are slow.
            let sample = f64::from(sum.wrapping_sub(old_sum)) + 0.5;
            (input, output) = (sample, gain * (sample - output) + input);
            new_sum = new_sum.wrapping_add(output as i32);
            old_sum = sum;
            new_sum
        });
        Self { rate: self.rate, sums: sums.collect() }
    }

    /// Puts silence into `spans`, which are in seconds and in the order of their starts.
    pub(super) fn silence(&mut self, spans: &[Range<f64>]) {
        let mut spans = spans.iter().map(|it| it.start * self.rate..it.end * self.rate).peekable();
        let (mut old_sum, mut new_sum) = (0i32, 0i32);
        for (step, sum) in self.sums.iter_mut().enumerate() {
            while spans.next_if(|span| span.end <= step as f64).is_some() {}
            if spans.peek().is_none_or(|span| (step as f64) < span.start) {
                new_sum = new_sum.wrapping_add(sum.wrapping_sub(old_sum));
            }
            old_sum = std::mem::replace(sum, new_sum);
        }
    }

    /// What a comparator behind a capacitor makes of it, as at the computer's input.
    pub(super) fn squared(&self) -> Signal {
        /// A step is eight CPU clocks, a quarter of the quickest loop that can watch the signal.
        const STEPS_PER_SECOND: u64 = hardware::CLOCK_HZ / 8;
        const OFFSET_SECONDS: f64 = 0.02;
        let reach = (OFFSET_SECONDS * self.rate) as usize;
        let step = |time: f64| (time / self.rate * STEPS_PER_SECOND as f64) as u64;
        let (mut signal, mut before) = (Signal::new(STEPS_PER_SECOND), 0.0);
        for at in 0..self.len() {
            let (from, to) = (at.saturating_sub(reach), (at + reach).min(self.len()));
            let offset = f64::from(self.sum(from, to)) / (to - from) as f64;
            let level = f64::from(self.sum(at, at + 1)) - offset;
            if (level > 0.0) != (before > 0.0) {
                signal.hold(before > 0.0, step(at as f64 + before / (before - level)));
            }
            before = level;
        }
        signal.hold(before > 0.0, step(self.len() as f64));
        signal
    }

    /// The number of steps.
    pub(super) fn len(&self) -> usize {
        self.sums.len() - 1
    }

    /// The sum over whole steps.
    pub(super) fn sum(&self, from: usize, to: usize) -> i32 {
        self.sums[to].wrapping_sub(self.sums[from])
    }

    /// The mean over any span of time. There is silence beyond both ends.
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
