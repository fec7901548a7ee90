//! The addresses that are still free.

use std::ops::{Range, RangeInclusive};

use hardware::MEMORY_SIZE;

use crate::Region;

/// Ranges in ascending order, none touching the next.
#[derive(Clone)]
pub(super) struct FreeMemory(Vec<Range<usize>>);

impl FreeMemory {
    pub(super) fn new() -> Self {
        Self(std::iter::once(0..MEMORY_SIZE).collect())
    }

    pub(super) fn take(&mut self, taken: Range<usize>) {
        let first = self.0.partition_point(|free| free.end <= taken.start);
        let end = self.0.partition_point(|free| free.start < taken.end);
        if first < end && !taken.is_empty() {
            let rests = [self.0[first].start..taken.start, taken.end..self.0[end - 1].end];
            self.0.splice(first..end, rests.into_iter().filter(|rest| !rest.is_empty()));
        }
    }

    /// Takes all that is free in a row from `address` on.
    pub(super) fn take_from(&mut self, address: usize) -> Range<usize> {
        let rest = address
            ..self.0.iter().find(|free| free.contains(&address)).map_or(address, |it| it.end);
        self.take(rest.clone());
        rest
    }

    /// The free parts of `region`, in its order.
    pub(super) fn within(&self, region: &Region) -> impl Iterator<Item = Range<usize>> + Clone {
        let parts = |range: &RangeInclusive<u16>| {
            let (start, end) = (usize::from(*range.start()), usize::from(*range.end()) + 1);
            let from_start = &self.0[self.0.partition_point(|free| free.end <= start)..];
            from_start
                .iter()
                .take_while(move |free| free.start < end)
                .map(move |free| free.start.max(start)..free.end.min(end))
        };
        region.ranges.iter().flat_map(parts)
    }

    /// The number of free bytes directly below `address`.
    pub(super) fn free_below(&self, address: usize, region: &Region) -> usize {
        self.within(region).find(|free| free.end == address).map_or(0, |free| free.len())
    }
}
