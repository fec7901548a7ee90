//! Cells of leftover rooms that the game moves along with cells of the level.

use itertools::{Itertools, iproduct};
use rooms_level::plan::Twin;
use rooms_level::{CELLS, Kind, Level, RoomCell};

use super::file::{LevelFile, ROOMS};

/// A plate shares its timer with all that have the same first link. A door moves like another that
/// starts alike, if the same plates work both.
pub(super) fn find(file: LevelFile, level: &Level) -> Vec<Twin> {
    let plates = || level.links.keys().copied();
    let workers = |door| plates().filter(|&plate| file.chain(plate).contains(&door)).collect_vec();
    let content = |place| (file.kind(place), file.state(place));
    let twin = |cell: RoomCell| {
        let kind = Kind::BUILT_IN.get(usize::from(file.kind(cell)))?;
        let of = if kind.is_plate() {
            plates().find(|&plate| file.state(plate) == file.state(cell))
        } else if kind.is_target() {
            let mut doors = level.links.values().flatten().copied();
            doors.find(|&door| content(door) == content(cell) && workers(door) == workers(cell))
        } else {
            None
        };
        Some(Twin { cell, of: of? })
    };
    let leftovers = (1..=ROOMS).filter(|room| !level.rooms.contains_key(room));
    iproduct!(leftovers, 0..CELLS as u8)
        .filter_map(|(room, cell)| twin(RoomCell { room, cell }))
        .collect()
}
