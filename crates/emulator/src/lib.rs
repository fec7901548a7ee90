//! The emulator: CPU, devices, the four models, and the tools that watch them run.
//!
//! It knows no window and no disk. Start at [`Machine`].

mod board;
mod calls;
mod cpu;
mod devices;
mod machine;
mod media;
mod memory;
mod observer;
mod profile;
mod screen;
mod script;
mod stand_in;
mod stop;
mod symbols;
mod tripwire;

pub use calls::{CallStack, Frame};
pub use cpu::{Flag, Register, Registers};
pub use devices::deck::Motor;
pub use devices::speaker::SAMPLE_RATE;
pub use hardware::{Key, Model};
pub use machine::{Machine, model_of_rom};
pub use media::StartError;
pub use observer::{Footprint, Observer, Step};
pub use profile::{Call, Profiler, RoutineCost};
pub use screen::{Cell, Palette, Screen};
pub use script::{LONGEST_SECONDS, Script, ScriptError, seconds};
pub use stop::{RomRead, Stop};
pub use symbols::Symbols;
pub use tripwire::Tripwire;
