//! A room that both levels have: neither copy may lose anything that play depends on.

use itertools::iproduct;

use super::{MergeError, WhichLevel};
use crate::{Barrier, COLUMNS, Kind, Kinds, Level, Motion, ROWS, Room, RoomCell, Side, Tile};

/// One level's copy of a room.
#[derive(Clone, Copy)]
pub(super) struct RoomCopy<'a> {
    pub(super) level: &'a Level,
    pub(super) which: WhichLevel,
    pub(super) room: u8,
}

impl RoomCopy<'_> {
    /// Fails unless `kept` has all that acts in this copy, and all its ways to its neighbours.
    pub(super) fn check_kept_in(self, kept: &Room, kinds: &Kinds) -> Result<(), MergeError> {
        let Room { guard, neighbours, .. } = self.level.rooms[&self.room];
        let is_guard_lost = guard != kept.guard;
        let leads_on =
            |&side: &Side| neighbours[side as usize].and(kept.neighbours[side as usize]).is_some();
        let open_sides = Vec::from_iter(Side::ALL.into_iter().filter(leads_on));
        let is_open = |tile: Tile, side| match side {
            Side::Down => kinds[tile.kind].traits.is_open(),
            _ => kinds[tile.kind].traits.barrier != Barrier::Solid,
        };
        for (row, column) in iproduct!(0..ROWS, 0..COLUMNS) {
            let place = RoomCell::new(self.room, row, column);
            let (ours, theirs) = (self.level[place], kept.tiles[usize::from(place.cell)]);
            let loses_floor = kinds[ours.kind].traits.floor && kinds[theirs.kind].traits.is_open();
            let is_shut = |&&side: &&Side| {
                borders(place, side) && is_open(ours, side) && !is_open(theirs, side)
            };
            let what = if acts(ours, kinds) && !are_alike(ours, theirs) {
                kinds[ours.kind].noun.clone()
            } else if is_guard_lost && guard.is_some_and(|guard| guard.cell == place.cell) {
                "guard".to_owned()
            } else if loses_floor && self.level.starts().any(|pose| pose.place == place) {
                "floor under the start".to_owned()
            } else if let Some(side) = open_sides.iter().find(is_shut) {
                format!("way {}", side.key())
            } else {
                continue;
            };
            return Err(MergeError::Lost { what, level: self.which, place });
        }
        Ok(())
    }
}

/// `first`, with the tiles of `second` in its empty cells, and with that one's guard if it has none.
pub(super) fn blend(first: &Room, second: &Room) -> Room {
    let mut room = Room { guard: first.guard.or(second.guard), ..first.clone() };
    for (tile, other) in room.tiles.iter_mut().zip(second.tiles) {
        if tile.kind == Kind::Empty && other.kind != Kind::Empty {
            *tile = other;
        }
    }
    room
}

/// Whether it does more than to be looked at, stood on or in the way.
fn acts(tile: Tile, kinds: &Kinds) -> bool {
    let info = &kinds[tile.kind];
    let is_entrance = is_exit(tile) && tile.state & Tile::ENTRANCE != 0;
    let is_triggered = matches!(info.motion, Motion::Triggered { .. }) && !is_entrance;
    is_triggered || info.traits.item || matches!(tile.kind, Kind::Mirror | Kind::Custom(_))
}

/// The merged level decides anew which exits are entrances.
fn are_alike(ours: Tile, theirs: Tile) -> bool {
    let ignored = if is_exit(ours) { Tile::ENTRANCE } else { 0 };
    ours.kind == theirs.kind && (ours.state ^ theirs.state) & !ignored == 0
}

fn is_exit(tile: Tile) -> bool {
    matches!(tile.kind, Kind::ExitLeft | Kind::ExitRight)
}

fn borders(place: RoomCell, side: Side) -> bool {
    match side {
        Side::Left => place.column() == 0,
        Side::Right => place.column() == COLUMNS - 1,
        Side::Up => place.row() == 0,
        Side::Down => place.row() == ROWS - 1,
    }
}
