//! Finds bugs in a running program. It knows no disk, window, protocol or host clock.
//!
//! A [`SourceMap`] ties addresses to statements, and [`Breakpoint`]s are made from it. Then:
//!
//! - a [`Watcher`] runs a session forwards, stops at breakpoints and notices [`Fault`]s;
//! - a [`Debugger`] does that too, and also steps and runs backwards.
//!
//! Going back is going forwards again. The emulator is exact, so a copy of the machine from time to
//! time, and a list of what the user did to it, give any earlier moment.

mod breakpoints;
mod cpu_part;
mod debugger;
mod disassembly;
mod error;
mod expression;
mod faults;
mod history;
mod lookout;
mod motion;
mod source_map;
mod subject;
mod syntax;
mod tracker;
mod variables;
mod watcher;

pub use breakpoints::{Access, Breakpoint, BreakpointId, Hit, HitCount, Touch, Trigger};
pub use cpu_part::CpuPart;
pub use debugger::{Debugger, Frame};
pub use disassembly::{Instruction, disassemble};
pub use error::Error;
pub use expression::{Expression, Message, number};
pub use faults::Fault;
pub use history::Change;
pub use motion::{Motion, Pause, Stride};
pub use source_map::{SourceMap, Statement};
pub use subject::{Ending, Subject};
pub use variables::{Variable, Variables, span};
pub use watcher::{OnFault, Watcher};

/// What a run has to say without stopping.
#[derive(Clone, Debug)]
pub enum Notice {
    Log(String),
    Fault(Fault),
}

/// Something for each address.
type Table<T> = Box<[T; hardware::MEMORY_SIZE]>;

fn table<T: Clone>(value: T) -> Table<T> {
    let cells = vec![value; hardware::MEMORY_SIZE].into_boxed_slice();
    cells.try_into().unwrap_or_else(|_| unreachable!("it has a cell for each address"))
}
