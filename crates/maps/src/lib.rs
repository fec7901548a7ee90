//! Maps from the Tiled editor as a kind of asset, with the 8080 library that draws them.
//!
//! The `tiled` crate reads the files. Their layers are flattened to a tile for each cell, the cells
//! are cut into screens, and the result is written as `maps/NAME.inc`.

mod asset;
mod files;
mod grid;
mod include;
mod layers;
mod limits;
mod map;
mod markup;
mod measure;
mod objects;
mod painter;
mod properties;
mod structure;
mod tiles;

pub use asset::{KIND, template};
