//! Reads the game's `LEVELn` files.
//!
//! Only what play can reach is kept: rooms that links lead to from the start, under their own
//! numbers. Of states that look and act the same, the plainest is chosen.

use std::collections::btree_map::{BTreeMap, Entry};

use rooms_level::{
    CELLS, COLUMNS, Facing, Guard, Kind, Level, MAX_LINKS, Place, Pose, Room, Seam, Side, Tile,
};

/// The rooms that levels 12 and 13 have in common. Room 23 of level 12 is only a stub, and
/// room 16 would look different with the room that level 13 has on its left.
pub const SEAM: [Seam; 5] = [
    Seam::Replace(23, 23),
    Seam::Keep(13, 13),
    Seam::Keep(11, 2),
    Seam::Keep(16, 10),
    Seam::Close(16, Side::Left),
];

const FILE_SIZE: usize = 2304;
const ROOMS: u8 = 24;

const KINDS: usize = 0x000;
const STATES: usize = 0x2D0;
const LINK_LOW: usize = 0x5A0;
const LINK_HIGH: usize = 0x6A0;
const NEIGHBOURS: usize = 0x7A0;
const START: usize = 0x840;
const GUARD_CELLS: usize = 0x847;
const GUARD_FACINGS: usize = 0x85F;
const GUARD_SKILLS: usize = 0x8A7;

const LOW_FIVE: u8 = 0x1F;
const LAST_LINK: u8 = 0x80;
const NO_LINK: u8 = 0xFF;
/// What the game makes of a skill that it does not know.
const USUAL_SKILL: u8 = 3;

type File = [u8; FILE_SIZE];

#[derive(Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum LevelError {
    #[error("a level file has {FILE_SIZE} bytes, but this one has {0}")]
    Size(usize),
    #[error("the start, cell {} of room {}, does not exist", .0.cell, .0.room)]
    Start(Place),
    #[error("room {room} has room {neighbour} as a neighbour, but a file holds only {ROOMS} rooms")]
    Neighbour { room: u8, neighbour: u8 },
    #[error("cell {} of room {} has kind {kind}, which does not exist", place.cell, place.room)]
    Kind { place: Place, kind: u8 },
    #[error("the {kind} in cell {} of room {} has state {state}, which has no picture", place.cell, place.room)]
    State { place: Place, kind: Kind, state: u8 },
    #[error("the plates have more than {MAX_LINKS} targets together")]
    Links,
}

/// Converts the file of level `number`, which decides the tile set and one rule of drawing.
pub fn read(number: u8, bytes: &[u8]) -> Result<Level, LevelError> {
    let file: &File = bytes.try_into().map_err(|_| LevelError::Size(bytes.len()))?;
    let start = Place { room: file[START], cell: file[START + 1] };
    if !(1..=ROOMS).contains(&start.room) || usize::from(start.cell) >= CELLS {
        return Err(LevelError::Start(start));
    }

    let mut rooms = BTreeMap::new();
    let mut pending = vec![start.room];
    while let Some(number) = pending.pop() {
        if let Entry::Vacant(entry) = rooms.entry(number) {
            let room = entry.insert(room(file, number)?);
            pending.extend(room.neighbours.iter().flatten());
        }
    }

    let mut level = Level {
        tile_set: if matches!(number, 4..=6 | 10 | 11 | 14) { "palace" } else { "dungeon" }
            .to_owned(),
        start: Pose { place: start, facing: facing(file[START + 2]) },
        checkpoints: Vec::new(),
        corner: if number == 12 { Kind::Empty } else { Kind::Wall },
        rooms,
        links: BTreeMap::new(),
    };
    level.settle_exits();
    let plates = level.tiles().filter(|(_, tile)| tile.kind.is_plate());
    level.links = plates.map(|(plate, _)| (plate, targets(file, &level, plate))).collect();
    if level.link_count() > MAX_LINKS {
        return Err(LevelError::Links);
    }
    Ok(level)
}

fn room(file: &File, number: u8) -> Result<Room, LevelError> {
    let index = usize::from(number - 1);
    let mut tiles = [Tile::from(Kind::Empty); CELLS];
    for (cell, slot) in (0..).zip(&mut tiles) {
        *slot = tile(file, Place { room: number, cell })?;
    }
    for row in tiles.chunks_mut(COLUMNS) {
        hide_decor_behind_walls(row);
    }

    let neighbours: [u8; 4] = std::array::from_fn(|side| file[NEIGHBOURS + 4 * index + side]);
    if let Some(&neighbour) = neighbours.iter().find(|&&neighbour| neighbour > ROOMS) {
        return Err(LevelError::Neighbour { room: number, neighbour });
    }

    let (cell, skill) = (file[GUARD_CELLS + index], file[GUARD_SKILLS + index]);
    let guard = (usize::from(cell) < CELLS).then(|| Guard {
        cell,
        facing: facing(file[GUARD_FACINGS + index]),
        skill: if skill <= Guard::MAX_SKILL { skill } else { USUAL_SKILL },
    });
    Ok(Room { tiles, neighbours: neighbours.map(|room| (room != 0).then_some(room)), guard })
}

/// The tile at `place`, in the state that play starts with.
fn tile(file: &File, place: Place) -> Result<Tile, LevelError> {
    let number = file[KINDS + offset(place)] & LOW_FIVE;
    let kind = Kind::from_number(number).ok_or(LevelError::Kind { place, kind: number })?;
    let state = match (kind, file[STATES + offset(place)]) {
        (Kind::Gate, 1) => Tile::GATE_OPEN,
        (Kind::Gate, 2) => 0,
        (Kind::Flask, potion @ 0..=5) => potion << Tile::POTION_SHIFT,
        (kind @ (Kind::Gate | Kind::Flask), state) => {
            return Err(LevelError::State { place, kind, state });
        }
        (Kind::ExitLeft, height) => height / 4 * 4,
        (Kind::Floor, 3) => 2,
        (Kind::Empty | Kind::Floor, decor @ 0..=3) | (Kind::Wall, decor @ 1) => decor,
        (Kind::Panel | Kind::PanelFloor, pattern) => pattern.min(3),
        (Kind::Spikes | Kind::Torch | Kind::Slicer, phase) => phase,
        _ => 0,
    };
    let tile = Tile { kind, state };
    if tile.can_start() { Ok(tile) } else { Err(LevelError::State { place, kind, state }) }
}

/// Decor shows in the cell to the right of its own, so a wall there hides it for good.
fn hide_decor_behind_walls(row: &mut [Tile]) {
    for column in 1..row.len() {
        if row[column].kind == Kind::Wall
            && matches!(row[column - 1].kind, Kind::Empty | Kind::Floor | Kind::Wall)
        {
            row[column - 1].state = 0;
        }
    }
}

/// Follows the chain of links of `plate`, leaving out those that reach no gate or exit of `level`.
fn targets(file: &File, level: &Level, plate: Place) -> Vec<Place> {
    let mut targets = Vec::new();
    for entry in file[STATES + offset(plate)]..=u8::MAX {
        let (low, high) =
            (file[LINK_LOW + usize::from(entry)], file[LINK_HIGH + usize::from(entry)]);
        if low == NO_LINK {
            break;
        }
        let target = Place { room: (high >> 5 << 2) | (low >> 5 & 3), cell: low & LOW_FIVE };
        if level.tile(target).is_some_and(|tile| tile.kind.is_target())
            && !targets.contains(&target)
        {
            targets.push(target);
        }
        if low & LAST_LINK != 0 {
            break;
        }
    }
    targets
}

fn offset(place: Place) -> usize {
    CELLS * usize::from(place.room - 1) + usize::from(place.cell)
}

fn facing(byte: u8) -> Facing {
    if byte == 0 { Facing::Right } else { Facing::Left }
}

#[cfg(test)]
mod tests;
