//! Keeps the packer's work in step with its input.

/// The savings to begin with, in shares.
const HEAD_START: usize = 256;
/// One position may spend this part of the savings. It is large, since work comes in bursts: at the
/// start of a row of zeros, for one.
const BURST: usize = 8;

/// A share of work for each position, which is saved up where it is not needed.
pub(super) struct Allowance {
    share: usize,
    saved: usize,
}

impl Allowance {
    pub(super) fn new(share: usize) -> Self {
        Self { share, saved: share * HEAD_START }
    }

    /// Moves to the next position, and says how much may be spent there.
    pub(super) fn earn(&mut self) -> usize {
        self.saved += self.share;
        self.saved / BURST
    }

    pub(super) fn spend(&mut self, work: usize) {
        self.saved = self.saved.saturating_sub(work);
    }
}
