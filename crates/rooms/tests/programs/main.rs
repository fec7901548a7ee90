//! The demo and the game, built in memory and run from their tapes.

mod citadel;
mod contracts;
mod demo;
mod game;
mod random_keys;
mod session;
mod walker;
