//! Where data equals itself at an offset.
//!
//! A *run* is a longest row of bytes in which each equals the one `offset` before it.

use wide::u8x16;

/// A bit for each of [`SIGHT`] bytes, the first lowest, that is set if the byte is in a run.
pub(super) type Matches = u32;
pub(super) const SIGHT: usize = Matches::BITS as usize;

/// Room before the data for any `u16` offset, which spares the inner loops their bounds checks.
const BEHIND: usize = u16::MAX as usize;

/// The matches of a run of `length` bytes, as far as it is in sight.
pub(super) fn run_of(length: usize) -> Matches {
    !Matches::MAX.unbounded_shl(length as u32)
}

pub(super) struct Runs {
    /// The data, between [`BEHIND`] and [`SIGHT`] bytes.
    padded: Vec<u8>,
    /// By position: how many bytes from there on are the same.
    same: Vec<u32>,
}

impl Runs {
    pub(super) fn new(data: &[u8]) -> Self {
        let rows = data.chunk_by(PartialEq::eq);
        let same = rows.flat_map(|row| (1..=row.len() as u32).rev()).collect();
        let mut padded = vec![0; BEHIND + data.len() + SIGHT];
        padded[BEHIND..][..data.len()].copy_from_slice(data);
        Self { padded, same }
    }

    /// The first position from `at` on that is in no run, or the end of the data.
    #[inline]
    pub(super) fn end(&self, offset: usize, mut at: usize) -> usize {
        while at < self.len() {
            match self.ahead(at)(offset as u16) {
                // Without this leap, long rows of one byte take quadratic time.
                Matches::MAX => at += SIGHT.max(self.same[at].min(self.same[at - offset]) as usize),
                matches => return self.len().min(at + matches.trailing_ones() as usize),
            }
        }
        self.len()
    }

    /// The first position from `at` on that is in a run, or the end of the data.
    #[inline]
    pub(super) fn next(&self, offset: usize, mut at: usize) -> usize {
        while at < self.len() {
            match self.ahead(at)(offset as u16) {
                0 => at += SIGHT,
                matches => return self.len().min(at + matches.trailing_zeros() as usize),
            }
        }
        self.len()
    }

    #[inline]
    pub(super) fn matches(&self, offset: usize, at: usize) -> bool {
        at < self.len() && self.padded[BEHIND + at] == self.padded[BEHIND + at - offset]
    }

    /// Gives the matches from `at` on for any offset. Bits past the end of the data mean nothing.
    #[inline(always)]
    pub(super) fn ahead(&self, at: usize) -> impl Fn(u16) -> Matches {
        let window = &self.padded[at..][..BEHIND + SIGHT];
        let halves = move |offset: u16| {
            let (halves, _) = window[BEHIND - usize::from(offset)..].as_chunks();
            [u8x16::from(halves[0]), u8x16::from(halves[1])]
        };
        let own = halves(0);
        move |offset| {
            let other = halves(offset);
            own[0].simd_eq(other[0]).to_bitmask() | own[1].simd_eq(other[1]).to_bitmask() << 16
        }
    }

    fn len(&self) -> usize {
        self.same.len()
    }
}
