//! Moves as a kind of asset: a character's frames and moves, and the 8080 code that plays them.
//!
//! A RON file is loaded as a [`Set`], which is checked against what the game's rules assume, and
//! becomes a [`Compiled`] for `asm/moves`. [`Actor`] is the plain definition of what that code does.

mod actor;
mod asset;
mod assumptions;
mod compile;
mod film;
mod load;
mod role;
mod set;
mod sheet;
mod source;
mod step;

pub use actor::{Actor, Event};
pub use asset::{KIND, Moves, doubles, opponent_names};
pub use assumptions::step_names;
pub use compile::{Compiled, Packing};
pub use film::{Film, FilmOptions};
pub use role::{Mark, Role};
pub use set::{Frame, Opponent, Set, Sword};
pub use sheet::Sheet;
pub use step::{Action, Jolt, Noise, Step};
