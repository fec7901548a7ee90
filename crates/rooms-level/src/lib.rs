//! Levels and their kinds of tile: the model, its RON form, checks, merging and packing.

mod check;
mod grid;
mod kind;
mod map;
mod merge;
mod model;
pub mod mover;
mod pack;
pub mod plan;
pub mod ram;
mod source;
mod tile;

pub use check::{Fault, Subject};
pub use grid::RoomGrid;
pub use kind::{
    Barrier, CustomKind, CustomKindError, Kind, KindInfo, KindName, Kinds, Motion, Traits,
};
pub use map::{MapStyle, map};
pub use merge::{MergeError, Merged, Seam, WhichLevel, merge};
use model::MAX_CHECKPOINTS;
pub use model::{
    CELLS, COLUMNS, Facing, Guard, Level, MAX_LINKS, MAX_ROOMS, Pose, ROWS, Room, RoomCell, Side,
};
pub use pack::{Packed, pack};
pub use source::{Errors, Source, to_ron};
pub use tile::Tile;
