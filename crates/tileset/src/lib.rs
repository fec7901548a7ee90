//! Tile sets and the reference compositor.
