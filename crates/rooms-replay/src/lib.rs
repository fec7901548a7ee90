//! Recordings of play, and their replay through the game's own 8080 code. `docs/replay.md` has the
//! format.
//!
//! A [`Recording`] is a [`Header`] and a [`Line`] for each tick. A [`Game`] is a program that is
//! ready in the emulator, and gives a [`Play`] for a header. Each tick of that gives a line again.

mod asset;
mod attract;
mod cells;
mod files;
mod game;
mod header;
mod line;
mod parse;
mod planner;
mod play;
mod probe;
mod recording;
mod route;
mod soak;
mod stage;
mod times;

pub use asset::KIND;
pub use files::files;
pub use game::Game;
pub use header::{Header, Placing, Start};
pub use line::{Input, Line};
pub use planner::Planned;
pub use play::{Play, Tick};
pub use recording::Recording;
pub use soak::{Inspector, Mishap, Soaked, random_inputs};
pub use stage::Stage;
pub use times::{Summary, TICK_CLOCKS, TickKind, Times};
