//! Makes one level of two.

mod copies;

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::copies::{RoomCopy, blend};
use crate::{
    Kinds, Level, MAX_CHECKPOINTS, MAX_LINKS, MAX_ROOMS, Pose, Room, RoomCell, Side, mover,
};

/// How a room of the first level meets a room of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seam {
    /// Both are one room, and the first level's stays.
    Keep(u8, u8),
    /// Both are one room, and the second level's stays, under the first one's number.
    Replace(u8, u8),
    /// Both are one room: the first level's, with the second's tiles in its empty cells.
    Blend(u8, u8),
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
    NoRoom { level: WhichLevel, room: u8 },
    #[error("the seam makes room {room} of the {level} level the same as two others")]
    Twice { level: WhichLevel, room: u8 },
    #[error(
        "the seam joins a room to a side of room {room} of the {level} level that has a neighbour already"
    )]
    SideTaken { level: WhichLevel, room: u8 },
    #[error("the merged level would have {count} {things}, but the limit is {limit}")]
    TooMany { things: &'static str, count: usize, limit: usize },
    #[error("the {what} in {place} of the {level} level would be lost")]
    #[diagnostic(help("keep that copy of the room, or make both copies alike in that cell"))]
    Lost { what: String, level: WhichLevel, place: RoomCell },
    #[error(
        "room {0} of the first level and room {1} of the second are one, but their `{side}` neighbours are not",
        side = .2.key()
    )]
    #[diagnostic(help("make those one room too, or take one of them away"))]
    TwoNeighbours(u8, u8, Side),
    #[error("the player would start inside a wall of merged room {room}")]
    #[diagnostic(help("keep the other level's copy of that room"))]
    StartInWall { room: u8 },
    #[error("a plan would not fit the merged level: {0}")]
    #[diagnostic(help("keep the other level's copy of that room, or change the plan"))]
    Plan(String),
    #[error("no chain of neighbours would lead from the start to room {room} of the {level} level")]
    Unreachable { level: WhichLevel, room: u8 },
}

/// One of the two levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichLevel {
    First,
    Second,
}

impl fmt::Display for WhichLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == WhichLevel::First { "first" } else { "second" })
    }
}

/// Adds the rooms of `second` to `first`, under the lowest free numbers.
///
/// A room that both have gets the neighbours of both copies, and its plates work the targets of
/// both. The start of `second` becomes a checkpoint, which keeps its plan.
pub fn merge(
    first: &Level,
    second: &Level,
    seam: &[Seam],
    kinds: &Kinds,
) -> Result<Merged, MergeError> {
    if first.tile_set != second.tile_set {
        return Err(MergeError::TileSets(first.tile_set.clone(), second.tile_set.clone()));
    }
    let numbers = renumber(first, second, seam)?;
    let moved = |place: RoomCell| RoomCell { room: numbers[&place.room], ..place };

    let mut level = first.clone();
    for (&old, room) in &second.rooms {
        let new = numbers[&old];
        let mut room = room.clone();
        room.neighbours = room.neighbours.map(|neighbour| neighbour.map(|old| numbers[&old]));
        if let Some(copy) = first.rooms.get(&new) {
            let neighbours = shared_neighbours((new, old), [copy, &room], seam)?;
            let ours = RoomCopy { level: first, which: WhichLevel::First, room: new };
            let theirs = RoomCopy { level: second, which: WhichLevel::Second, room: old };
            let kept = if seam.contains(&Seam::Blend(new, old)) {
                blend(copy, &room)
            } else if seam.contains(&Seam::Keep(new, old)) {
                copy.clone()
            } else {
                room
            };
            room = Room { neighbours, ..kept };
            [ours, theirs].into_iter().try_for_each(|copy| copy.check_kept_in(&room, kinds))?;
        }
        level.rooms.insert(new, room);
    }
    for (&plate, targets) in &second.links {
        let known = level.links.entry(moved(plate)).or_default();
        *known = known.drain(..).chain(targets.iter().copied().map(moved)).unique().collect();
    }
    join_and_close(&mut level, first, seam, &numbers)?;
    if !(first.plans.is_empty() && second.plans.is_empty()) {
        let earlier = first.starts().count();
        level.plans.extend(
            second
                .parts()
                .map(|(start, _, plan)| (earlier + start, plan.renumbered(|old| numbers[&old]))),
        );
    }
    // The numbers of their rooms may be taken now.
    level.plans.values_mut().for_each(|plan| plan.twins.clear());
    level.first_link = first.first_link.or(second.first_link.map(moved));
    level.checkpoints.extend(second.starts().map(|pose| Pose { place: moved(pose.place), ..pose }));
    level.settle_exits();

    let merged = Merged { level, numbers };
    check(&merged, kinds)?;
    Ok(merged)
}

fn renumber(first: &Level, second: &Level, seam: &[Seam]) -> Result<BTreeMap<u8, u8>, MergeError> {
    let mut numbers = BTreeMap::new();
    for &meeting in seam {
        let (Seam::Keep(ours, theirs)
        | Seam::Replace(ours, theirs)
        | Seam::Blend(ours, theirs)
        | Seam::Join(ours, _, theirs)) = meeting
        else {
            continue;
        };
        for (level, rooms, room) in
            [(WhichLevel::First, &first.rooms, ours), (WhichLevel::Second, &second.rooms, theirs)]
        {
            if !rooms.contains_key(&room) {
                return Err(MergeError::NoRoom { level, room });
            }
        }
        if !matches!(meeting, Seam::Join(..)) {
            if numbers.values().contains(&ours) {
                return Err(MergeError::Twice { level: WhichLevel::First, room: ours });
            }
            if numbers.insert(theirs, ours).is_some() {
                return Err(MergeError::Twice { level: WhichLevel::Second, room: theirs });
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

/// The neighbours of the room that has these numbers in the two levels.
fn shared_neighbours(
    (first, second): (u8, u8),
    copies: [&Room; 2],
    seam: &[Seam],
) -> Result<[Option<u8>; 4], MergeError> {
    let mut neighbours = [None; 4];
    for side in Side::ALL.into_iter().filter(|&side| !seam.contains(&Seam::Close(first, side))) {
        let both = copies.iter().filter_map(|room| room.neighbours[side as usize]);
        let one = both.dedup().at_most_one();
        neighbours[side as usize] =
            one.map_err(|_| MergeError::TwoNeighbours(first, second, side))?;
    }
    Ok(neighbours)
}

fn join_and_close(
    level: &mut Level,
    first: &Level,
    seam: &[Seam],
    numbers: &BTreeMap<u8, u8>,
) -> Result<(), MergeError> {
    for &meeting in seam {
        match meeting {
            Seam::Join(ours, side, theirs) => {
                let taken = |level, room| MergeError::SideTaken { level, room };
                link(level, ours, side, numbers[&theirs]).ok_or(taken(WhichLevel::First, ours))?;
                link(level, numbers[&theirs], side.opposite(), ours)
                    .ok_or(taken(WhichLevel::Second, theirs))?;
            }
            Seam::Close(room, side) => {
                let missing = MergeError::NoRoom { level: WhichLevel::First, room };
                let room = level.rooms.get_mut(&room).filter(|_| first.rooms.contains_key(&room));
                room.ok_or(missing)?.neighbours[side as usize] = None;
            }
            Seam::Keep(..) | Seam::Replace(..) | Seam::Blend(..) => {}
        }
    }
    Ok(())
}

/// Gives `None` if that side leads elsewhere already.
fn link(level: &mut Level, room: u8, side: Side, neighbour: u8) -> Option<()> {
    let slot = &mut level.rooms.get_mut(&room)?.neighbours[side as usize];
    (*slot.get_or_insert(neighbour) == neighbour).then_some(())
}

fn check(Merged { level, numbers }: &Merged, kinds: &Kinds) -> Result<(), MergeError> {
    at_most("links from plates", level.link_count(), MAX_LINKS)?;
    at_most("checkpoints", level.checkpoints.len(), MAX_CHECKPOINTS)?;
    at_most("objects moving at once", mover::most_moving(level, kinds), mover::MAX_OBJECTS)?;
    if let Some(pose) = level.starts().find(|pose| level.is_solid(pose.place, kinds)) {
        return Err(MergeError::StartInWall { room: pose.place.room });
    }
    if let Some(fault) = level.plan_faults(kinds).into_iter().next() {
        return Err(MergeError::Plan(fault.message));
    }
    let reachable = level.reachable();
    let Some(&lost) = level.rooms.keys().find(|room| !reachable.contains(room)) else {
        return Ok(());
    };
    Err(match numbers.iter().find(|&(_, &new)| new == lost) {
        Some((&room, _)) => MergeError::Unreachable { level: WhichLevel::Second, room },
        None => MergeError::Unreachable { level: WhichLevel::First, room: lost },
    })
}

fn at_most(things: &'static str, count: usize, limit: usize) -> Result<(), MergeError> {
    if count <= limit { Ok(()) } else { Err(MergeError::TooMany { things, count, limit }) }
}
