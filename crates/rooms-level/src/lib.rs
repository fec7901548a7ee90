//! Levels: the model, its RON form, checks, merging and packing.

mod layout;
mod map;
mod merge;
mod model;
mod pack;
pub mod ram;
mod source;
mod tile;

pub use layout::Layout;
pub use map::{MapStyle, map};
pub use merge::{MergeError, Merged, Seam, merge};
use model::MAX_CHECKPOINTS;
pub use model::{
    CELLS, COLUMNS, Facing, Guard, Level, MAX_LINKS, MAX_ROOMS, Place, Pose, ROWS, Room, Side,
};
pub use pack::{Packed, pack};
pub use source::{Errors, Source, to_ron};
pub use tile::{Kind, Tile};
