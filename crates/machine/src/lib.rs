//! The emulator: CPU, devices, the four models, and the tools that watch them run.
//!
//! It knows no window and no disk. Start at [`Machine`].

mod board;
mod calls;
mod cpu;
mod devices;
mod machine;
mod memory;
mod observer;
mod profile;
mod screen;
mod stop;
mod symbols;

pub use cpu::{Flag, Register, Registers};
pub use machine::Machine;
pub use model::{Key, Model};
pub use observer::{Footprint, Observer, Step};
pub use profile::{Profiler, RoutineCost};
pub use screen::{Palette, Screen};
pub use stop::Stop;
pub use symbols::Symbols;
