//! The Rust side of the background engine in `asm/background`.
//!
//! [`compile`] turns a tile set into the bytes that the renderer draws from, [`generated`] hands
//! them to the assembler, and a [`Stage`] runs the linked renderer in the emulator.

mod check;
mod compile;
mod format;
mod measure;
mod stage;

pub use check::{ProgramError, check_program};
pub use compile::{CompileError, CompiledSet, compile};
pub use format::{generated, has_full_figures};
pub use measure::{DRAWING, Measures, entry_points};
pub use stage::{Stage, StageError};
