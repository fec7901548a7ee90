//! A level as it lies in the RAM of the PMD 85, and the constants that tell the assembler so.
//!
//! The image is page-aligned. Room n is the 64 bytes at 64 * n, the header takes the place of
//! room 0, and the last page holds guards and links. Whatever is not in use is FF.

use include_file::IncludeFile;
use itertools::Itertools;

use crate::{
    CELLS, COLUMNS, Guard, Kinds, Level, MAX_LINKS, MAX_ROOMS, Pose, ROWS, RoomCell, Side, Tile,
};

/// The path under which programs include [`include`].
pub const INCLUDE_NAME: &str = "level/layout.inc";
/// The one constant that looks like a kind's and is not.
pub(crate) const KIND_COUNT: &str = "KIND_COUNT";

pub const SIZE: usize = 2304;
/// Fills absent rooms, absent guards, and the ends of the lists of checkpoints and links.
pub(crate) const UNUSED: u8 = 0xFF;

pub(crate) const ROOM_SIZE: usize = 64;
/// Room numbers fill five bits.
pub(crate) const ROOM_MASK: u8 = MAX_ROOMS;
pub const ROOM_STATES: usize = CELLS;
pub(crate) const ROOM_NEIGHBOURS: usize = 2 * CELLS;

const ROOM_COUNT: usize = 0;
const TILE_SET: usize = 1;
const CORNER: usize = 2;
/// Room, cell and facing of the start, then of each checkpoint.
const START: usize = 3;
const POSE_SIZE: usize = 3;

/// Two bytes for each room number: the cell, then twice the skill plus the facing.
pub(crate) const GUARDS: usize = ROOM_SIZE * (MAX_ROOMS as usize + 1);
pub(crate) const GUARD_SIZE: usize = 2;
/// Two bytes for each link: the room, which is 0 if the plate works nothing, then the cell.
pub(crate) const LINKS: usize = GUARDS + GUARD_SIZE * (MAX_ROOMS as usize + 1);
pub(crate) const LINK_SIZE: usize = 2;
/// Set in the cell of a plate's last link.
const LINK_LAST: u8 = 0x20;
/// The unpacker keeps its variables from here on, and leaves the bytes to the program.
pub const SCRATCH: usize = SIZE - 16;
const _: () = assert!(LINKS + LINK_SIZE * MAX_LINKS < SCRATCH);

/// The bytes of `level` as play starts. `tile_set` is the number that the program has for its set.
pub fn image(level: &Level, tile_set: u8) -> [u8; SIZE] {
    let mut image = [UNUSED; SIZE];
    image[ROOM_COUNT] = level.rooms.len() as u8;
    image[TILE_SET] = tile_set;
    image[CORNER] = level.corner.number();
    for (index, Pose { place, facing }) in level.starts().enumerate() {
        image[START + POSE_SIZE * index..][..POSE_SIZE].copy_from_slice(&[
            place.room,
            place.cell,
            facing as u8,
        ]);
    }

    for (&number, room) in &level.rooms {
        let bytes = &mut image[room_offset(number)..][..ROOM_SIZE];
        bytes[..ROOM_STATES].copy_from_slice(&room.tiles.map(|tile| tile.kind.number()));
        bytes[ROOM_STATES..ROOM_NEIGHBOURS].copy_from_slice(&room.tiles.map(|tile| tile.state));
        bytes[ROOM_NEIGHBOURS..].copy_from_slice(&room.neighbours.map(|room| room.unwrap_or(0)));
        image[guard_offset(number)..][..GUARD_SIZE].copy_from_slice(&guard_bytes(room.guard));
    }

    let mut links: Vec<[u8; LINK_SIZE]> = Vec::new();
    let in_order = level.links.iter().sorted_by_key(|&(&plate, _)| Some(plate) != level.first_link);
    for (plate, targets) in in_order {
        image[cell_offset(*plate) + ROOM_STATES] = links.len() as u8;
        let (last, others) = targets.split_last().unwrap_or((&RoomCell { room: 0, cell: 0 }, &[]));
        links.extend(others.iter().map(|target| [target.room, target.cell]));
        links.push([last.room, last.cell | LINK_LAST]);
    }
    image[LINKS..][..LINK_SIZE * links.len()].copy_from_slice(links.as_flattened());
    image
}

pub fn room_offset(room: u8) -> usize {
    ROOM_SIZE * usize::from(room)
}

/// Where its kind is. Its state is [`ROOM_STATES`] further on.
pub fn cell_offset(place: RoomCell) -> usize {
    room_offset(place.room) + usize::from(place.cell)
}

pub fn link_offset(link: u8) -> usize {
    LINKS + LINK_SIZE * usize::from(link)
}

pub fn guard_offset(room: u8) -> usize {
    GUARDS + GUARD_SIZE * usize::from(room)
}

pub fn guard_bytes(guard: Option<Guard>) -> [u8; GUARD_SIZE] {
    guard.map_or([UNUSED; GUARD_SIZE], |guard| [guard.cell, 2 * guard.skill + guard.facing as u8])
}

/// Assembly source that defines the layout of the image and the numbers of the kinds.
pub fn include(kinds: &Kinds) -> String {
    let constants = [
        ("LEVEL_SIZE", SIZE),
        ("LEVEL_UNUSED", UNUSED.into()),
        ("LEVEL_MAX_ROOMS", MAX_ROOMS.into()),
        ("LEVEL_ROOM_COUNT", ROOM_COUNT),
        ("LEVEL_TILE_SET", TILE_SET),
        ("LEVEL_CORNER", CORNER),
        ("LEVEL_START_ROOM", START),
        ("LEVEL_START_CELL", START + 1),
        ("LEVEL_START_FACING", START + 2),
        ("LEVEL_CHECKPOINTS", START + POSE_SIZE),
        ("LEVEL_GUARDS", GUARDS),
        ("LEVEL_LINKS", LINKS),
        ("LEVEL_SCRATCH", SCRATCH),
        ("FACING_RIGHT", crate::Facing::Right as usize),
        ("FACING_LEFT", crate::Facing::Left as usize),
        ("GUARD_SIZE", GUARD_SIZE),
        ("LINK_SIZE", LINK_SIZE),
        ("LINK_LAST", LINK_LAST.into()),
        ("ROOM_COLUMNS", COLUMNS),
        ("ROOM_ROWS", ROWS),
        ("ROOM_CELLS", CELLS),
        ("ROOM_SIZE", ROOM_SIZE),
        ("ROOM_STATES", ROOM_STATES),
        ("ROOM_LEFT", ROOM_NEIGHBOURS + Side::Left as usize),
        ("ROOM_RIGHT", ROOM_NEIGHBOURS + Side::Right as usize),
        ("ROOM_UP", ROOM_NEIGHBOURS + Side::Up as usize),
        ("ROOM_DOWN", ROOM_NEIGHBOURS + Side::Down as usize),
        ("GATE_OPEN", Tile::GATE_OPEN.into()),
        ("EXIT_OPEN", Tile::EXIT_OPEN.into()),
        ("EXIT_ENTRANCE", Tile::ENTRANCE.into()),
        ("PLATE_DOWN", Tile::PLATE_DOWN.into()),
        ("POTION_SHIFT", Tile::POTION_SHIFT.into()),
        (KIND_COUNT, kinds.all().count()),
    ];
    IncludeFile::once("A level in RAM, and the kinds of tile.")
        .constants(constants)
        .constants(kinds.all().map(|kind| (kinds[kind].symbol(), kind.number())))
        .finish()
}
