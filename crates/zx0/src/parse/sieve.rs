//! Picks the runs that are worth following, where too many start at one position.
//!
//! In code a few runs start at each position, and all are followed. In a map it may be thousands.
//! A glance at the bytes ahead costs a tenth of following a run, and tells most of its worth.

use std::sync::LazyLock;

use super::runs::{Matches, Runs, run_of};
use crate::format::{CLASSES, class};

/// What the next nearer class of offsets adds to the worth of a run.
const CLASS_WORTH: u32 = 64;
/// How many runs of a sample lie above the bar that is read from it.
const SAMPLED_ABOVE_BAR: usize = 8;
const LARGEST_SAMPLE: usize = 256;

/// Keeps about `most` of the `offsets` of runs that start at `at`, counting none that ends by
/// `useless`. It also keeps those that go on out of sight, and each that ends later than any other
/// at its price, since plain copies are made of these. `reaches` has those ends so far, by class.
pub(super) fn sift(
    offsets: &mut Vec<u16>,
    most: usize,
    runs: &Runs,
    at: usize,
    useless: usize,
    reaches: [usize; CLASSES],
) {
    let (ahead, worth) = (runs.ahead(at), &*WORTH);
    let nearness = |class: usize| (CLASSES - class) as u32 * CLASS_WORTH;
    let bar = bar(offsets, most, |offset| {
        let matches = ahead(offset);
        let counts = (matches != Matches::MAX) & (at + matches.trailing_ones() as usize > useless);
        u32::from(counts) * (worth.of(matches) + nearness(class(offset)))
    });
    let bars: [u32; CLASSES] = std::array::from_fn(|class| bar.saturating_sub(nearness(class)));
    let mut reach = useless.max(at);
    let mut records = reaches.map(|own| {
        reach = reach.max(own);
        run_of(reach - at + 1)
    });
    retain(offsets, |offset| {
        let (matches, class) = (ahead(offset), class(offset));
        if !matches & records[class] != 0 {
            return worth.of(matches) > bars[class];
        }
        let longer = run_of(matches.trailing_ones() as usize + 1);
        records[class..].iter_mut().for_each(|record| *record |= longer);
        true
    });
}

/// The key that about `most` of `offsets` are above, judged by a sample.
fn bar(offsets: &[u16], most: usize, key: impl Fn(u16) -> u32) -> u32 {
    let stride = (most / SAMPLED_ABOVE_BAR).max(offsets.len().div_ceil(LARGEST_SAMPLE));
    let mut sample = Vec::from_iter(offsets.iter().step_by(stride).map(|&offset| key(offset)));
    let place = sample.len().saturating_sub(most / stride + 1);
    *sample.select_nth_unstable(place).1
}

/// [`Vec::retain`], at twice the speed if the answers are hard to predict.
#[inline(always)]
fn retain(offsets: &mut Vec<u16>, mut keep: impl FnMut(u16) -> bool) {
    const BATCH: usize = u64::BITS as usize;
    let mut kept = 0;
    for first in (0..offsets.len()).step_by(BATCH) {
        let batch = &offsets[first..offsets.len().min(first + BATCH)];
        let mut marks = batch.iter().rfold(0, |marks, &it| 2 * marks + u64::from(keep(it)));
        while marks != 0 {
            offsets[kept] = offsets[first + marks.trailing_zeros() as usize];
            (kept, marks) = (kept + 1, marks & (marks - 1));
        }
    }
    offsets.truncate(kept);
}

static WORTH: LazyLock<Worth> = LazyLock::new(Worth::new);

/// What the matches after a run's first pair promise, by twelve at a time.
struct Worth([u16; 1 << Self::BYTES]);

impl Worth {
    const BYTES: u32 = 12;

    /// Each match counts 27/32 of the one before it, and less if a literal follows.
    fn new() -> Self {
        let mut table = [0; 1 << Self::BYTES];
        for matches in 1..table.len() {
            let first = [0, 224, 0, 320][matches % 4];
            table[matches] = first + table[matches / 2] * 27 / 32;
        }
        Self(table)
    }

    fn of(&self, matches: Matches) -> u32 {
        let from = |byte: u32| u32::from(self.0[(matches >> byte) as usize % self.0.len()]);
        from(2) + from(2 + Self::BYTES) / 8
    }
}
