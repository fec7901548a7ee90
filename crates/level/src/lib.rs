//! Levels: the model, its RON form, checks, merging and packing.

mod model;
pub mod ram;
mod tile;

pub use model::{
    CELLS, COLUMNS, Facing, Guard, Level, MAX_CHECKPOINTS, MAX_LINKS, MAX_ROOMS, Place, Pose, ROWS,
    Room, Side,
};
pub use tile::{Kind, Tile};
