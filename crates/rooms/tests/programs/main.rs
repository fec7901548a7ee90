//! This repository's demo and tape edition, built in memory and run from their tapes.

mod demo;
mod edition;
mod session;
mod walker;
