//! The lines of a recording that tell the planner which way to go.

use std::ops::Range;

use rooms_level::RoomCell;

pub(crate) const MOST_WAYPOINTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waypoint {
    /// He treads on the cell.
    Reach(RoomCell),
    /// The cell's tile is gone: he has picked it up, or broken it.
    Take(RoomCell),
    /// His opponent dies or goes. He is found at the cell or, if he is a skeleton, driven there.
    Beat(RoomCell),
    /// So many ticks pass.
    Wait(u8),
    /// The level is won, at that cell.
    Win(RoomCell),
}

/// Waypoints in their order, each with its place in the file.
pub(crate) type Route = Vec<(Waypoint, Range<usize>)>;

impl Waypoint {
    pub(crate) fn place(mut self) -> Option<RoomCell> {
        self.place_mut().copied()
    }

    pub(crate) fn place_mut(&mut self) -> Option<&mut RoomCell> {
        match self {
            Self::Reach(place) | Self::Take(place) | Self::Beat(place) | Self::Win(place) => {
                Some(place)
            }
            Self::Wait(_) => None,
        }
    }
}
