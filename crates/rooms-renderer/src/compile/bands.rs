//! Bands: the ranges of a cell's lines that the renderer redraws separately.

use std::ops::Range;

use itertools::Itertools;

/// Band `n` reaches from `lines[n]` up to `lines[n + 1]`. Lines count up from the bottom.
pub(super) struct Bands {
    pub(super) lines: Vec<usize>,
}

/// Lines that change together, and how much that counts.
pub(super) type Change = (Range<usize>, u64);

impl Bands {
    /// The `count` bands that fit most closely around `changes`. The lowest is the floor edge.
    pub(super) fn fitted(count: usize, edge: usize, height: usize, changes: &[Change]) -> Self {
        let redrawn = |bands: &Self| -> u64 {
            let lines = |it: &Range<usize>| bands.span(bands.of([it.start, it.end - 1])).len();
            changes.iter().map(|(changed, weight)| lines(changed) as u64 * weight).sum()
        };
        let with_one_more = |lines: &[usize]| {
            let unused = (edge..height).filter(|line| !lines.contains(line));
            let with =
                |line| Self { lines: lines.iter().copied().chain([line]).sorted().collect() };
            unused.map(with).min_by_key(redrawn).expect("a cell has more lines than bands")
        };
        let mut bands = Self { lines: vec![0, edge, height] };
        while bands.lines.len() <= count {
            bands = with_one_more(&bands.lines);
        }
        // An early choice may no longer be the best, so make each again.
        for index in (2..count).cycle().take(2 * count) {
            bands.lines.remove(index);
            bands = with_one_more(&bands.lines);
        }
        bands
    }

    /// The band of `line`. Lines above the cell count as its top band.
    pub(super) fn index(&self, line: usize) -> usize {
        self.lines[1..self.lines.len() - 1].partition_point(|&bottom| bottom <= line)
    }

    /// One bit for each band that has any of `lines`.
    pub(super) fn of(&self, lines: impl IntoIterator<Item = usize>) -> u8 {
        lines.into_iter().fold(0, |bands, line| bands | 1 << self.index(line))
    }

    /// The lines from the lowest of `bands` to the highest, which is what gets redrawn.
    pub(super) fn span(&self, bands: u8) -> Range<usize> {
        match bands.checked_ilog2() {
            Some(top) => self.lines[bands.trailing_zeros() as usize]..self.lines[top as usize + 1],
            None => 0..0,
        }
    }
}
