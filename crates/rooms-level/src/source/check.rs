//! Faults that show only in the level as a whole.

use ron_file::Error;

use super::Source;
use crate::{COLUMNS, Kind, Level, MAX_LINKS, Place};

/// Things that are two cells wide: the name, the left half and the right half.
const PAIRS: [(&str, Kind, Kind); 2] =
    [("exit", Kind::ExitLeft, Kind::ExitRight), ("window", Kind::WindowLeft, Kind::WindowRight)];

pub(super) fn faults(source: &Source) -> Vec<Error> {
    let Source { level, document, spans } = source;
    let misfits = level
        .tiles()
        .filter_map(|(place, tile)| Some(source.error_at(place, misfit(level, place, tile.kind)?)));
    let mut faults: Vec<Error> = misfits.collect();

    let reachable = level.reachable();
    for &room in level.rooms.keys().filter(|room| !reachable.contains(room)) {
        let fault = document.error(
            spans.room(room).key.clone(),
            format!("room {room} cannot be reached from the start"),
        );
        faults.push(fault.with_help("put it beside another room on the map"));
    }

    for pose in level.starts().filter(|pose| level.is_wall(pose.place)) {
        faults.push(source.error_at(pose.place, "the player starts inside this wall"));
    }
    let guards = level
        .rooms
        .iter()
        .filter_map(|(&room, content)| Some(Place { room, cell: content.guard?.cell }));
    for place in guards.filter(|&place| level.is_wall(place)) {
        faults.push(source.error_at(place, "the guard stands inside this wall"));
    }

    if let Some(&plate) = level.links.keys().last().filter(|_| level.link_count() > MAX_LINKS) {
        let count = level.link_count();
        faults.push(source.error_at(
            plate,
            format!("the plates have {count} targets together, but the limit is {MAX_LINKS}"),
        ));
    }
    faults
}

/// Why `kind` cannot stand at `place`, if it cannot.
fn misfit(level: &Level, place: Place, kind: Kind) -> Option<String> {
    let cell = usize::from(place.cell);
    let row = &level.rooms[&place.room].tiles[cell - cell % COLUMNS..][..COLUMNS];
    let beside = |step| Some(row.get((cell % COLUMNS).checked_add_signed(step)?)?.kind);
    for (name, left, right) in PAIRS {
        if kind == left && beside(1) != Some(right) {
            return Some(format!("this {name} lacks its right half"));
        }
        if kind == right && beside(-1) != Some(left) {
            return Some(format!("this {name} lacks its left half"));
        }
    }
    (kind == Kind::ExitLeft && cell < COLUMNS)
        .then(|| "an exit is too tall for the top row".to_owned())
}
