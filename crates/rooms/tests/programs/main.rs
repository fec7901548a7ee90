//! The demo, its tape edition and the game, built in memory and run from their tapes.

mod contracts;
mod demo;
mod edition;
mod game;
mod session;
mod walker;
