//! The options for finding bugs, and the report of what they have found.

use std::sync::Arc;

use debugger::{Breakpoint, Notice, OnFault, SourceMap, Touch, Watcher};
use emulator::Stop;
use miette::Result;
use runner::Session;

use crate::console::{self, out, outln};

const USUAL_TRACE: u32 = 16;

#[derive(clap::Args)]
pub(crate) struct Breaks {
    /// Stop before the instruction at FILE:LINE, a symbol or an address. Add `if CONDITION` to stop
    /// only then, and `log TEXT` to print and go on
    #[arg(long = "break", value_name = "PLACE")]
    places: Vec<String>,
    /// Stop after a write to a variable, an address or FIRST..LAST
    #[arg(long, value_name = "PLACE")]
    break_write: Vec<String>,
    /// Stop after a read of a variable, an address or FIRST..LAST
    #[arg(long, value_name = "PLACE")]
    break_read: Vec<String>,
    /// Pass over this many hits first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// Show the last N instructions, however the run ends [default: 16 at a breakpoint]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    trace: Option<u32>,
    /// What to do at a read of an unset variable, a stray return, a stack that overflows, or a run
    /// into data
    #[arg(long, value_name = "WHAT", default_value = "warn")]
    faults: Faults,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Faults {
    Warn,
    Stop,
    Ignore,
}

impl Breaks {
    pub(crate) fn watcher(&self, session: &Session) -> Result<Watcher> {
        let map = Arc::new(SourceMap::new(session.debug_info().clone()));
        let on_fault = match self.faults {
            Faults::Warn => OnFault::Warn,
            Faults::Stop => OnFault::Stop,
            Faults::Ignore => OnFault::Ignore,
        };
        let mut watcher = Watcher::new(map.clone(), on_fault);
        let mut can_stop = false;
        for (texts, touch) in [
            (&self.places, None),
            (&self.break_write, Some(Touch::Write)),
            (&self.break_read, Some(Touch::Read)),
        ] {
            for text in texts {
                let breakpoint = Breakpoint::parse(text, touch, &map)?;
                can_stop |= breakpoint.message.is_none();
                watcher.add(breakpoint);
            }
        }
        watcher.skip(self.skip);
        let usual = (can_stop || on_fault == OnFault::Stop).then_some(USUAL_TRACE);
        if let Some(length) = self.trace.or(usual) {
            watcher.trace(length as usize, can_stop || self.trace.is_some());
        }
        Ok(watcher)
    }
}

/// Shows the messages and the faults that have come up since the last call.
pub(super) fn tell(watcher: &mut Watcher) {
    for notice in watcher.take_notices() {
        match notice {
            Notice::Log(text) => outln!("{text}"),
            Notice::Fault(fault) => console::report(fault),
        }
    }
}

/// Says how the run ended. A program that halts, returns or meets a breakpoint is no error.
pub(super) fn report(watcher: &Watcher, session: &Session, end: Result<(), Stop>) -> Result<()> {
    out!("{}", watcher.report(session, &end));
    Ok(session.check_end(end)?)
}
