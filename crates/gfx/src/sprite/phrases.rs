//! Numbers the rows of codes that occur more than once in a set, since only those can be called.
//!
//! With these numbers, the fastest call for any codes is one look in a table, however large the set.

use super::format::CALL_LENGTHS;

const SHORTEST: usize = *CALL_LENGTHS.start();
const LONGEST: usize = *CALL_LENGTHS.end();

/// The numbers of the phrases that start at one code.
#[derive(Clone, Copy, Default)]
pub(super) struct Phrases {
    numbers: [u32; LONGEST - SHORTEST + 1],
    /// The length of the longest; less than [`SHORTEST`] if there is none.
    longest: u8,
}

impl Phrases {
    /// The phrases at every code of `strips`, and how many different ones there are.
    pub(super) fn find<'a>(strips: impl Iterator<Item = &'a [u8]>) -> (Vec<Self>, usize) {
        let rests = strips.flat_map(|codes| (0..codes.len()).map(|at| &codes[at..]));
        let mut sorted = Vec::from_iter(rests.map(Ahead::new).zip(0u32..));
        sorted.sort_unstable_by_key(|&(ahead, _)| ahead);

        let mut all = vec![Self::default(); sorted.len()];
        let (mut phrases, mut count, mut with_last) = (Self::default(), 0, 0);
        for (rank, &(ahead, at)) in sorted.iter().enumerate() {
            let with_next = sorted.get(rank + 1).map_or(0, |&(next, _)| ahead.common(next));
            for length in SHORTEST.max(with_last + 1)..=with_next {
                phrases.numbers[length - SHORTEST] = count;
                count += 1;
            }
            phrases.longest = with_last.max(with_next) as u8;
            (all[at as usize], with_last) = (phrases, with_next);
        }
        (all, count as usize)
    }

    /// The length and the number of each, shortest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        let lengths = SHORTEST..usize::from(self.longest) + 1;
        lengths.zip(self.numbers.iter().map(|&number| number as usize))
    }
}

/// As many codes as a call can play, from the top byte down, and their count in the lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ahead(u128);

impl Ahead {
    fn new(codes: &[u8]) -> Self {
        let codes = &codes[..codes.len().min(LONGEST)];
        let mut bytes = (codes.len() as u128).to_be_bytes();
        bytes[..codes.len()].copy_from_slice(codes);
        Self(u128::from_be_bytes(bytes))
    }

    fn common(self, other: Self) -> usize {
        let alike = (self.0 ^ other.0).leading_zeros() / u8::BITS;
        (alike as u8).min(self.0 as u8).min(other.0 as u8).into()
    }
}
