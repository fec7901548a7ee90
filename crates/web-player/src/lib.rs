//! The emulator as a web page runs it.
//!
//! A [`Player`] starts a [`Program`] and runs it frame by frame. Built for WebAssembly, this crate
//! is `player.wasm` of the crate `web-page`, and the page's script calls its [`exports`].
//!
//! That file is committed, and must be built again when anything that goes into it changes. So
//! this crate depends on little: not on `runner`, which would bring in the assembler.

pub mod exports;
mod player;
mod program;

pub use player::{Frame, Player};
pub use program::{Medium, Program, StartError, key_number};
