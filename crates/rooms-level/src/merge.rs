//! Makes one level of two.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Level, MAX_CHECKPOINTS, MAX_LINKS, MAX_ROOMS, Place, Pose, Room, Side};

/// How a room of the first level meets a room of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seam {
    /// Both are one room, and the first level's stays.
    Keep(u8, u8),
    /// Both are one room, and the second level's stays, under the first one's number.
    Replace(u8, u8),
    /// The second level's room lies on this side of the first one's.
    Join(u8, Side, u8),
    /// This side of the first level's room has no neighbour, whatever the other copy has there.
    Close(u8, Side),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merged {
    pub level: Level,
    /// The new number of each room of the second level. The first level's rooms keep theirs.
    pub numbers: BTreeMap<u8, u8>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum MergeError {
    #[error(
        "the first level uses the tile set `{0}` and the second `{1}`, but a level has only one"
    )]
    TileSets(String, String),
    #[error("the seam names room {room} of the {level} level, which has no such room")]
    NoRoom { level: &'static str, room: u8 },
    #[error("the seam makes room {room} of the {level} level the same as two others")]
    Twice { level: &'static str, room: u8 },
    #[error(
        "the seam joins a room to a side of room {room} of the {level} level that has a neighbour already"
    )]
    SideTaken { level: &'static str, room: u8 },
    #[error("the merged level would have {count} {things}, but the limit is {limit}")]
    TooMany { things: &'static str, count: usize, limit: usize },
    #[error(
        "a plate in merged room {plate} works a gate or exit that the seam removes from room {target}"
    )]
    #[diagnostic(help("keep the other level's copy of that room"))]
    LostTarget { plate: u8, target: u8 },
    #[error("the player would start inside a wall of merged room {room}")]
    #[diagnostic(help("keep the other level's copy of that room"))]
    StartInWall { room: u8 },
    #[error("no chain of neighbours would lead from the start to room {room} of the {level} level")]
    Unreachable { level: &'static str, room: u8 },
}

const FIRST: &str = "first";
const SECOND: &str = "second";

/// Adds the rooms of `second` to `first`, under the lowest free numbers.
///
/// A room at the seam keeps its own neighbours, and takes the other copy's on sides where it has
/// none. The start of `second` becomes a checkpoint.
pub fn merge(first: &Level, second: &Level, seam: &[Seam]) -> Result<Merged, MergeError> {
    if first.tile_set != second.tile_set {
        return Err(MergeError::TileSets(first.tile_set.clone(), second.tile_set.clone()));
    }
    let numbers = renumber(first, second, seam)?;
    let moved = |place: Place| Place { room: numbers[&place.room], ..place };

    let mut level = first.clone();
    for (&old, room) in &second.rooms {
        let new = numbers[&old];
        let mut room = room.clone();
        room.neighbours = room.neighbours.map(|neighbour| neighbour.map(|old| numbers[&old]));
        if let Some(copy) = level.rooms.get_mut(&new) {
            if seam.contains(&Seam::Keep(new, old)) {
                adopt_neighbours(copy, &room);
                continue;
            }
            adopt_neighbours(&mut room, copy);
        }
        level.rooms.insert(new, room);
        level.links.retain(|plate, _| plate.room != new);
        for (&plate, targets) in second.links.iter().filter(|(plate, _)| plate.room == old) {
            level.links.insert(moved(plate), targets.iter().copied().map(moved).collect());
        }
    }
    for &meeting in seam {
        match meeting {
            Seam::Join(ours, side, theirs) => {
                let taken = |level, room| MergeError::SideTaken { level, room };
                link(&mut level, ours, side, numbers[&theirs]).ok_or(taken(FIRST, ours))?;
                link(&mut level, numbers[&theirs], side.opposite(), ours)
                    .ok_or(taken(SECOND, theirs))?;
            }
            Seam::Close(room, side) => {
                let missing = MergeError::NoRoom { level: FIRST, room };
                let room = level.rooms.get_mut(&room).filter(|_| first.rooms.contains_key(&room));
                room.ok_or(missing)?.neighbours[side as usize] = None;
            }
            Seam::Keep(..) | Seam::Replace(..) => {}
        }
    }
    level.checkpoints.extend(second.starts().map(|pose| Pose { place: moved(pose.place), ..pose }));
    level.settle_exits();

    let merged = Merged { level, numbers };
    check(&merged)?;
    Ok(merged)
}

fn renumber(first: &Level, second: &Level, seam: &[Seam]) -> Result<BTreeMap<u8, u8>, MergeError> {
    let mut numbers = BTreeMap::new();
    for &meeting in seam {
        let (Seam::Keep(ours, theirs) | Seam::Replace(ours, theirs) | Seam::Join(ours, _, theirs)) =
            meeting
        else {
            continue;
        };
        for (level, rooms, room) in [(FIRST, &first.rooms, ours), (SECOND, &second.rooms, theirs)] {
            if !rooms.contains_key(&room) {
                return Err(MergeError::NoRoom { level, room });
            }
        }
        if !matches!(meeting, Seam::Join(..)) {
            if numbers.values().contains(&ours) {
                return Err(MergeError::Twice { level: FIRST, room: ours });
            }
            if numbers.insert(theirs, ours).is_some() {
                return Err(MergeError::Twice { level: SECOND, room: theirs });
            }
        }
    }
    at_most("rooms", first.rooms.len() + second.rooms.len() - numbers.len(), MAX_ROOMS.into())?;
    let others: Vec<u8> =
        second.rooms.keys().copied().filter(|room| !numbers.contains_key(room)).collect();
    numbers.extend(
        others.into_iter().zip((1..=MAX_ROOMS).filter(|room| !first.rooms.contains_key(room))),
    );
    Ok(numbers)
}

fn adopt_neighbours(room: &mut Room, dropped: &Room) {
    room.neighbours =
        std::array::from_fn(|side| room.neighbours[side].or(dropped.neighbours[side]));
}

/// Gives `None` if that side leads elsewhere already.
fn link(level: &mut Level, room: u8, side: Side, neighbour: u8) -> Option<()> {
    let slot = &mut level.rooms.get_mut(&room)?.neighbours[side as usize];
    (*slot.get_or_insert(neighbour) == neighbour).then_some(())
}

fn check(Merged { level, numbers }: &Merged) -> Result<(), MergeError> {
    at_most("links from plates", level.link_count(), MAX_LINKS)?;
    at_most("checkpoints", level.checkpoints.len(), MAX_CHECKPOINTS)?;
    for (plate, targets) in &level.links {
        let is_lost =
            |target: &&Place| !level.tile(**target).is_some_and(|tile| tile.kind.is_target());
        if let Some(target) = targets.iter().find(is_lost) {
            return Err(MergeError::LostTarget { plate: plate.room, target: target.room });
        }
    }
    if let Some(pose) = level.starts().find(|pose| level.is_wall(pose.place)) {
        return Err(MergeError::StartInWall { room: pose.place.room });
    }
    let reachable = level.reachable();
    let Some(&lost) = level.rooms.keys().find(|room| !reachable.contains(room)) else {
        return Ok(());
    };
    Err(match numbers.iter().find(|&(_, &new)| new == lost) {
        Some((&room, _)) => MergeError::Unreachable { level: SECOND, room },
        None => MergeError::Unreachable { level: FIRST, room: lost },
    })
}

fn at_most(things: &'static str, count: usize, limit: usize) -> Result<(), MergeError> {
    if count <= limit { Ok(()) } else { Err(MergeError::TooMany { things, count, limit }) }
}
