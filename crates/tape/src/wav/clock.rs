//! Finds the half bits in a recording whose speed wanders.
//!
//! Times are in the steps of the channel.

use std::ops::Range;

use super::channel::Channel;

/// The even waves that make a leader. Data has ten at the most, or a few more with idle bits.
const LEADER_WAVES: usize = 32;
/// How far the length of a wave may be from the mean of those before, as a part of it.
const EVENNESS: f64 = 0.22;
/// How much of an edge's error corrects the phase, and how much the speed.
const PHASE_GAIN: f64 = 0.12;
const SPEED_GAIN: f64 = 0.004;
/// Hum and offset are what remains in the mean over this many half bits each way.
const BASELINE_HALVES: f64 = 8.0;

/// What a leader sounds like.
pub(super) struct Tone {
    pub(super) hertz: f64,
    pub(super) halves_per_wave: usize,
    /// The speeds that are followed, as multiples of the right one.
    pub(super) speeds: Range<f64>,
}

/// A time of steady tone.
pub(super) struct Leader {
    /// Two rising edges, [`LEADER_WAVES`] apart, at its start.
    start: f64,
    pub(super) proven: f64,
    halves_per_wave: usize,
}

impl Leader {
    fn wave(&self) -> f64 {
        (self.proven - self.start) / LEADER_WAVES as f64
    }

    /// Half the mean swing.
    fn loudness(&self, channel: &Channel) -> f64 {
        swings(channel, self).sum::<f64>().abs() / (2 * LEADER_WAVES) as f64
    }
}

#[derive(Clone, Copy)]
pub(super) struct Half {
    /// About 1 for high and -1 for low, or less where the signal fails.
    pub(super) level: f32,
    pub(super) seconds: f32,
}

pub(super) fn leaders(channel: &Channel, tone: &Tone, steps: Range<usize>) -> Vec<Leader> {
    let mut leaders = Vec::new();
    let (mut start, mut last, mut waves) = (0.0, 0.0, 0);
    for edge in rising_edges(channel, channel.rate / tone.hertz, steps) {
        let mean = (last - start) / waves as f64;
        if waves > 0 && (edge - last - mean).abs() > EVENNESS * mean {
            (start, waves) = (last, 0);
        }
        (last, waves) = (edge, waves + 1);
        if waves == LEADER_WAVES {
            let leader = Leader { start, proven: last, halves_per_wave: tone.halves_per_wave };
            let speed = channel.rate / leader.wave() / tone.hertz;
            // Data such as 55h has nearly even waves too, but some of them fit a tone badly.
            let loudness = leader.loudness(channel);
            if tone.speeds.contains(&speed)
                && swings(channel, &leader).all(|swing| swing > loudness)
            {
                leaders.push(leader);
            } else {
                (start, waves) = (last, 0);
            }
        }
    }
    leaders
}

/// How much higher the first half of each wave is than the second.
fn swings(channel: &Channel, leader: &Leader) -> impl Iterator<Item = f64> {
    let half = leader.wave() / 2.0;
    (0..LEADER_WAVES).map(move |wave| {
        let middle = leader.start + (2 * wave + 1) as f64 * half;
        channel.mean(middle - half, middle) - channel.mean(middle, middle + half)
    })
}

/// Where the signal, smoothed over a third of a `wave`, rises through its mean over four.
fn rising_edges(channel: &Channel, wave: f64, steps: Range<usize>) -> impl Iterator<Item = f64> {
    let (near, far) = ((wave / 6.0).round() as usize, (wave * 2.0).round() as usize);
    let around = move |at: usize, reach: usize| i64::from(channel.sum(at - reach, at + reach));
    let mut before = 0;
    (steps.start.max(far)..steps.end.min(channel.len().saturating_sub(far))).filter_map(move |at| {
        let level = around(at, near) * far as i64 - around(at, far) * near as i64;
        let before = std::mem::replace(&mut before, level);
        (before < 0 && level >= 0).then(|| at as f64 - level as f64 / (level - before) as f64)
    })
}

/// The half bits from the start of `leader` to `end`.
pub(super) fn halves(channel: &Channel, leader: &Leader, end: f64) -> impl Iterator<Item = Half> {
    let steady = leader.wave() / leader.halves_per_wave as f64;
    let (mut at, mut length) = (leader.start, steady);
    let mut loudness = leader.loudness(channel);
    let mut before = -1.0f64;
    std::iter::from_fn(move || {
        if at + length / 2.0 >= end {
            return None;
        }
        let baseline = channel.mean(at - BASELINE_HALVES * length, at + BASELINE_HALVES * length);
        let level = channel.mean(at, at + length) - baseline;
        // A fade is followed, but a dropout must stay faint, and so move the clock little.
        let rate = if level.abs() > loudness / 4.0 { 0.02 } else { 0.0005 };
        loudness = (loudness + rate * (level.abs() - loudness)).max(1.0);
        let level = level / loudness;
        let half = Half { level: level as f32, seconds: (at / channel.rate) as f32 };

        // Around an edge that comes late, the old level outweighs the new.
        let around = (channel.mean(at - length / 2.0, at + length / 2.0) - baseline) / loudness;
        let fall = before.signum() - level.signum();
        let lateness = (around * fall / 4.0).clamp(-0.5, 0.5) * length;
        at += length + PHASE_GAIN * lateness;
        length = (length + SPEED_GAIN * lateness).clamp(0.8 * steady, 1.25 * steady);
        before = level;
        Some(half)
    })
}
