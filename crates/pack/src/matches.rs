//! Where data equals itself at an offset.
//!
//! A *run* is a longest stretch in which each byte equals the one `offset` before it.

use crate::format::MAX_OFFSET;

/// Finds the runs of two bytes or more that start at a position, without visiting any other.
pub(crate) struct RunStarts {
    /// Every position, grouped by the two bytes there and rising within a group.
    places: Vec<Place>,
    /// Where each position is in `places`.
    rank: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    position: u32,
    /// How many places of the group come before this one, within the longest offset.
    earlier: u16,
    /// How many places just before this one follow the same byte as it does.
    alike: u16,
    /// The byte before, or none for position 0.
    before: Option<u8>,
}

impl RunStarts {
    pub(crate) fn new(data: &[u8]) -> Self {
        let pairs = || data.windows(2).map(|pair| usize::from(pair[0]) << 8 | usize::from(pair[1]));
        let mut next_rank = vec![0u32; 1 << 16];
        pairs().for_each(|pair| next_rank[pair] += 1);
        let mut total = 0;
        for count in &mut next_rank {
            total += std::mem::replace(count, total);
        }
        let mut places = vec![Place::default(); total as usize];
        let mut rank = Vec::with_capacity(places.len());
        for (position, pair) in pairs().enumerate() {
            let before = position.checked_sub(1).map(|previous| data[previous]);
            places[next_rank[pair] as usize] =
                Place { position: position as u32, before, ..Place::default() };
            rank.push(next_rank[pair]);
            next_rank[pair] += 1;
        }
        let pair_at = |position: u32| &data[position as usize..][..2];
        let mut oldest = 0;
        for index in 1..places.len() {
            let (previous, place) = (places[index - 1], places[index]);
            if pair_at(previous.position) != pair_at(place.position) {
                oldest = index;
            }
            while (place.position - places[oldest].position) as usize > MAX_OFFSET {
                oldest += 1;
            }
            places[index].earlier = (index - oldest) as u16;
            if previous.before == place.before {
                places[index].alike = previous.alike.saturating_add(1);
            }
        }
        Self { places, rank }
    }

    /// The offsets of the runs that start at `position`, smallest first.
    pub(crate) fn offsets(&self, position: usize) -> impl Iterator<Item = usize> {
        let (own, mut rest) = self.rank.get(position).map_or((None, &[][..]), |&rank| {
            let (rank, place) = (rank as usize, self.places[rank as usize]);
            (place.before, &self.places[rank - usize::from(place.earlier)..rank])
        });
        std::iter::from_fn(move || {
            loop {
                let place;
                (place, rest) = rest.split_last()?;
                if place.before != own {
                    return Some(position - place.position as usize);
                }
                // These runs began earlier.
                rest = &rest[..rest.len().saturating_sub(place.alike.into())];
            }
        })
    }
}

/// Finds the ends of the runs of any offset, eight bytes at a time.
pub(crate) struct Runs<'a> {
    data: &'a [u8],
    /// By position: how many bytes from there on are the same.
    same: Vec<u32>,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(data: &'a [u8]) -> Self {
        let rows = data.chunk_by(PartialEq::eq);
        Self { data, same: rows.flat_map(|row| (1..=row.len() as u32).rev()).collect() }
    }

    /// The first position from `at` on that is in no run, or the end of the data.
    #[inline]
    pub(crate) fn end(&self, offset: usize, mut at: usize) -> usize {
        while let Some(difference) = self.difference(offset, at) {
            if difference != 0 {
                return at + difference.trailing_zeros() as usize / 8;
            }
            // Without this leap, long rows of one byte take quadratic time.
            at += self.same[at].min(self.same[at - offset]).max(8) as usize;
        }
        (at..self.data.len()).find(|&at| !self.matches(offset, at)).unwrap_or(self.data.len())
    }

    /// The first position from `at` on that is in a run, or the end of the data.
    #[inline]
    pub(crate) fn next(&self, offset: usize, mut at: usize) -> usize {
        const ONES: u64 = u64::MAX / 0xFF;
        while let Some(difference) = self.difference(offset, at) {
            // The borrow marks the lowest zero byte, and none below it.
            match difference.wrapping_sub(ONES) & !difference & (ONES << 7) {
                0 => at += 8,
                marks => return at + marks.trailing_zeros() as usize / 8,
            }
        }
        (at..self.data.len()).find(|&at| self.matches(offset, at)).unwrap_or(self.data.len())
    }

    #[inline]
    pub(crate) fn matches(&self, offset: usize, at: usize) -> bool {
        self.data.get(at).is_some_and(|&byte| byte == self.data[at - offset])
    }

    #[inline]
    fn difference(&self, offset: usize, at: usize) -> Option<u64> {
        let word = |at: usize| self.data.get(at..)?.first_chunk().copied().map(u64::from_le_bytes);
        Some(word(at)? ^ word(at - offset)?)
    }
}
