//! The options for finding bugs, and the report of where a program stopped.

use emulator::Stop;
use miette::Result;
use runner::{Breakpoints, Session};

use crate::console::{self, out};

const USUAL_HISTORY: u32 = 16;

#[derive(clap::Args)]
pub(super) struct Breaks {
    /// Stop before the instruction at a symbol, SYMBOL+N or hex address
    #[arg(long = "break", value_name = "PLACE")]
    places: Vec<String>,
    /// Stop after a write to a place, or to FIRST..LAST
    #[arg(long, value_name = "PLACE")]
    break_write: Vec<String>,
    /// Pass over this many hits first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// Show the last N instructions, however the run ends [default: 16 at a breakpoint]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    trace: Option<u32>,
}

impl Breaks {
    pub(super) fn attach(self, session: &mut Session) -> Result<()> {
        if self.places.is_empty() && self.break_write.is_empty() && self.trace.is_none() {
            return Ok(());
        }
        Ok(session.set_breakpoints(&Breakpoints {
            code: self.places,
            writes: self.break_write,
            skip: self.skip,
            history: self.trace.unwrap_or(USUAL_HISTORY) as usize,
        })?)
    }
}

/// Says how the run ended. A program that halts, returns or meets a breakpoint is no error.
pub(super) fn report(session: &Session, end: Result<(), Stop>) -> Result<()> {
    out!("{}", session.report(&end));
    session.check_end(end)?;
    session.missing_rom_data().into_iter().for_each(console::report);
    Ok(())
}
