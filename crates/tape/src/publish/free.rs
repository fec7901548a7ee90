//! What each byte of memory is to a program, so that a loader can keep out of its way.

use std::ops::Range;

use hardware::MEMORY_SIZE;

use super::Job;

/// In the order in which a loader would rather take them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Free,
    /// Between stored bytes. A plain file fills those, and a program may count on it.
    Gap,
    Variables,
    Stored,
}

pub(super) struct Uses(Vec<Use>);

impl Uses {
    pub(super) fn of(job: &Job) -> Self {
        let mut uses = vec![Use::Free; MEMORY_SIZE];
        let runs = job.runs.iter().map(|&(start, bytes)| start..start + bytes.len());
        let low = runs.clone().filter(|run| run.start < job.plain_ram_end());
        if let Some(span) = low.reduce(|first, next| first.start..next.end) {
            uses[span].fill(Use::Gap);
        }
        job.program.variables.iter().for_each(|range| uses[range.clone()].fill(Use::Variables));
        runs.for_each(|run| uses[run].fill(Use::Stored));
        Self(uses)
    }

    /// The highest `size` bytes in a row within `area` that are at most of the use `most`.
    pub(super) fn highest(
        &self,
        area: Range<usize>,
        size: usize,
        most: Use,
    ) -> Option<Range<usize>> {
        let places = self.ranges(area, |it| it <= most);
        places
            .into_iter()
            .rfind(|place| place.len() >= size)
            .map(|place| place.end - size..place.end)
    }

    /// The parts of `area` whose use is `wanted`.
    pub(super) fn ranges(
        &self,
        area: Range<usize>,
        wanted: impl Fn(Use) -> bool,
    ) -> Vec<Range<usize>> {
        let mut end = area.start;
        let parts = self.0[area].chunk_by(|&a, &b| wanted(a) == wanted(b)).filter_map(|part| {
            end += part.len();
            wanted(part[0]).then_some(end - part.len()..end)
        });
        parts.collect()
    }

    /// Notes that the loader leaves bytes in `range`, where the program may have variables that we do not know of.
    pub(super) fn soil(&mut self, range: Range<usize>) {
        self.0[range].iter_mut().for_each(|it| *it = Use::Gap.max(*it));
    }

    pub(super) fn take(&mut self, range: Range<usize>) {
        self.0[range].fill(Use::Stored);
    }
}
