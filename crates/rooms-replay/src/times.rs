//! How long ticks take.

use std::iter::Sum;
use std::str::FromStr;

use hardware::{CLOCK_HZ, milliseconds};
use serde::{Deserialize, Serialize};

/// The pace of the game: a tick that is done sooner waits.
pub const TICK_CLOCKS: u64 = CLOCK_HZ * 83 / 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum TickKind {
    Alone,
    /// Both swords are drawn.
    Fight,
    /// Another room is drawn.
    Room,
}

/// The clocks of many ticks, by their kind.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Times([Vec<u64>; TickKind::ALL.len()]);

/// In milliseconds. Without any ticks they are 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub ticks: usize,
    pub mean: f64,
    /// The least time that 95 of a hundred ticks keep to.
    pub p95: f64,
    pub worst: f64,
}

impl TickKind {
    pub const ALL: [TickKind; 3] = [TickKind::Alone, TickKind::Fight, TickKind::Room];

    pub fn name(self) -> &'static str {
        ["alone", "fight", "room"][self as usize]
    }
}

impl FromStr for TickKind {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |kind: &Self| kind.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).ok_or("the kinds are alone, fight and room")
    }
}

impl Times {
    pub(crate) fn add(&mut self, kind: TickKind, clocks: u64) {
        self.0[kind as usize].push(clocks);
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().flatten().sum()
    }

    pub fn summary(&self, kind: TickKind) -> Summary {
        let mut clocks = self.0[kind as usize].clone();
        clocks.sort_unstable();
        let ticks = clocks.len();
        let percentile = |percent: usize| {
            let rank = (ticks * percent).div_ceil(100);
            rank.checked_sub(1).map_or(0.0, |index| milliseconds(clocks[index]))
        };
        let mean = milliseconds(clocks.iter().sum()) / ticks.max(1) as f64;
        Summary { ticks, mean, p95: percentile(95), worst: percentile(100) }
    }
}

impl Sum for Times {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |mut sum, times| {
            sum.0.iter_mut().zip(times.0).for_each(|(ours, theirs)| ours.extend(theirs));
            sum
        })
    }
}
