//! The 8080 renderer against the Rust compositor, on our own art and on seeded random tile sets.

mod changes;
mod figures;
mod full_figures;
mod limits;
mod programs;
mod random;
mod rig;
mod rooms;
mod sets;
