//! Tile sets, as levels and the mover use them.

mod loading;
mod play;
