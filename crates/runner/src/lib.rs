//! Loads programs and runs them in the emulator. It knows no disk, window or host clock.
//!
//! A [`Medium`] is what a program comes on, and a [`Setup`] chooses the machine for it. Then:
//!
//! - a [`Session`] starts it as a user would, and presses keys in time;
//! - a [`Player`] runs a session frame by frame for someone who watches;
//! - a [`Harness`] drives it by its symbols, for tests and measurements.
//!
//! [`DebugInfo`] gives each of them the program's names and source lines. A clone of any of the
//! three is a machine of its own, to go back to or to run on another thread.
//!
//! ```
//! let source = " org 0\ndouble: add a\n ret";
//! let files = asm::MemoryFiles::default().with("double.asm", source);
//! let program = asm::assemble("double.asm", &files, &asm::Options::default()).unwrap();
//!
//! let mut harness = runner::Harness::new(emulator::Machine::all_ram(), program)?;
//! harness.machine.registers.a = 21;
//! let clocks = harness.call("double")?;
//! assert_eq!((harness.machine.registers.a, clocks), (42, 16));
//! # Ok::<(), runner::Error>(())
//! ```

mod debug_info;
mod error;
mod harness;
mod medium;
mod player;
mod screen_part;
mod session;
mod setup;
mod waits;

pub use debug_info::{DebugInfo, SourceLine};
pub use error::{Error, MissingRomData};
pub use harness::{Errand, Harness, scramble};
pub use medium::Medium;
pub use player::Player;
pub use screen_part::ScreenPart;
pub use session::Session;
pub use setup::Setup;
pub use waits::Waits;
