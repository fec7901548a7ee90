//! This repository's demo and tape edition, built in memory and run from their tapes.

mod contracts;
mod demo;
mod edition;
mod session;
mod walker;
