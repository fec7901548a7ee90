//! Where a session is to stop.

use emulator::Tracer;

use crate::{DebugInfo, Error};

/// Addresses are written as [`DebugInfo::parse_address`] reads them.
#[derive(Clone, Debug, Default)]
pub struct Breakpoints {
    /// Stop before the instruction at each of these.
    pub code: Vec<String>,
    /// Stop after a write to each of these, or to `FIRST..LAST`.
    pub writes: Vec<String>,
    /// The hits to pass over first.
    pub skip: u64,
    /// How many of the last instructions to remember.
    pub history: usize,
}

impl Breakpoints {
    pub(crate) fn tracer(&self, info: &DebugInfo) -> Result<Tracer, Error> {
        let mut tracer = Tracer::new(self.history, self.skip);
        for address in &self.code {
            tracer.break_at(info.parse_address(address)?);
        }
        for range in &self.writes {
            tracer.break_on_write(info.parse_range(range)?);
        }
        Ok(tracer)
    }
}
