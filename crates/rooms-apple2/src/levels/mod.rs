//! Converts the levels of the Apple II and DOS games.
//!
//! Only what play can reach is kept: rooms that links lead to from the start, under their own
//! numbers. Of states that look and act the same, the plainest is chosen.

pub(crate) mod dos;
mod file;
mod plans;
mod twins;

use std::collections::btree_map::{BTreeMap, Entry};

use itertools::{Itertools, iproduct};
use rooms_level::{
    CELLS, COLUMNS, Fault, Kind, Kinds, Level, ROWS, Room, RoomCell, Seam, Subject, Tile,
};

use self::file::{LevelFile, ROOMS};

/// The rooms that the game's levels 12 and 13 have in common. Room 23 of level 12 is only a stub.
/// Room 16 shows its floor in the room below, and the copy in level 13 has a ledge for a fight.
const SEAM: [Seam; 4] =
    [Seam::Replace(23, 23), Seam::Keep(13, 13), Seam::Keep(11, 2), Seam::Blend(16, 10)];
/// The game's copies of a room differ only left of this column, where nobody gets.
const FIRST_SHARED_COLUMN: usize = 2;

/// What the DOS game has added: a kind, and a potion that works the plate in a certain cell.
const TORCH_WITH_RUBBLE: u8 = 30;
const OPENING_POTION: u8 = 6;
const POTION_PLATE: RoomCell = RoomCell { room: 8, cell: 0 };

/// A level, and where it differs from its file.
#[derive(Debug)]
pub(crate) struct Converted {
    pub(crate) level: Level,
    pub(crate) changes: Vec<String>,
    /// Why events that the game has in a level of this number are left out.
    pub(crate) misfits: Vec<String>,
}

/// Converts the file of level `number`, which decides the tile set, the plan and one rule of
/// drawing, or says all that stands in the way.
pub(crate) fn read(number: u8, bytes: &[u8]) -> Result<Converted, Vec<String>> {
    let file = LevelFile::new(bytes).ok_or_else(|| {
        let (size, found) = (file::SIZE, bytes.len());
        vec![format!("a level has {size} bytes, or {} from DOS, but this has {found}", size + 1)]
    })?;
    let start = file.start();
    if !(1..=ROOMS).contains(&start.place.room) || usize::from(start.place.cell) >= CELLS {
        return Err(vec![format!("the start, {}, does not exist", start.place)]);
    }

    let mut converter =
        Converter { file, kinds: Kinds::default(), changes: vec![], faults: vec![] };
    let is_palace = matches!(number, 4..=6 | 10 | 11 | 14);
    let mut level = Level {
        tile_set: if is_palace { "palace" } else { "dungeon" }.to_owned(),
        start,
        checkpoints: Vec::new(),
        corner: if number == 12 { Kind::Empty } else { Kind::Wall },
        rooms: converter.rooms(start.place.room),
        links: BTreeMap::new(),
        first_link: None,
        plans: BTreeMap::new(),
    };
    let plates = level.tiles().filter(|(_, tile)| tile.kind.is_plate());
    level.links = plates.map(|(plate, _)| (plate, targets(file, &level, plate))).collect();
    level.first_link = level.links.keys().copied().find(|&plate| file.state(plate) == 0);
    level.settle_exits();
    converter.check_potions(&level);
    converter.remove_half_windows(&mut level);
    let twins = twins::find(file, &level);
    let misfits = plans::add(&mut level, number, twins, &converter.kinds);
    converter.faults.extend(level.faults(&converter.kinds));

    let Converter { changes, faults, .. } = converter;
    let described = |all: Vec<Fault>| all.into_iter().map(describe).collect();
    if faults.is_empty() {
        Ok(Converted { level, changes: described(changes), misfits })
    } else {
        Err(described(faults))
    }
}

/// The seam at which levels 12 and 13 merge, if they overlap as the game's own do.
pub(crate) fn seam(twelve: &Level, thirteen: &Level) -> Option<Vec<Seam>> {
    rooms_level::merge(twelve, thirteen, &SEAM, &Kinds::default()).ok()?;
    let is_shared = |meeting| match meeting {
        Seam::Keep(ours, theirs) | Seam::Blend(ours, theirs) => {
            iproduct!(0..ROWS, FIRST_SHARED_COLUMN..COLUMNS).all(|(y, x)| {
                twelve[RoomCell::new(ours, y, x)].kind == thirteen[RoomCell::new(theirs, y, x)].kind
            })
        }
        _ => true,
    };
    SEAM.into_iter().all(is_shared).then(|| SEAM.to_vec())
}

struct Converter<'a> {
    file: LevelFile<'a>,
    kinds: Kinds,
    /// Where the level plays as in its game, but cannot look or be quite the same.
    changes: Vec<Fault>,
    faults: Vec<Fault>,
}

impl Converter<'_> {
    fn rooms(&mut self, start: u8) -> BTreeMap<u8, Room> {
        let mut rooms = BTreeMap::new();
        let mut pending = vec![start];
        while let Some(number) = pending.pop() {
            if let Entry::Vacant(entry) = rooms.entry(number) {
                pending.extend(entry.insert(self.room(number)).neighbours.iter().flatten());
            }
        }
        rooms
    }

    fn room(&mut self, room: u8) -> Room {
        let mut tiles = std::array::from_fn(|cell| self.tile(RoomCell { room, cell: cell as u8 }));
        tiles.chunks_mut(COLUMNS).for_each(hide_decor_behind_walls);
        let neighbours = self.file.neighbours(room).map(|neighbour| {
            if neighbour > ROOMS {
                let message = format!(
                    "room {room} has room {neighbour} as a neighbour, but a file holds only {ROOMS}"
                );
                self.faults.push(Fault::new(Subject::Room(room), message));
            }
            (1..=ROOMS).contains(&neighbour).then_some(neighbour)
        });
        let guard = self.file.guard(room).and_then(|guard| {
            let cell = self.out_of_wall(RoomCell { room, cell: guard.cell }, &tiles)?;
            Some(rooms_level::Guard { cell, ..guard })
        });
        Room { tiles, neighbours, guard }
    }

    /// The game pushes a guard out of a wall as soon as he appears.
    fn out_of_wall(&mut self, guard: RoomCell, tiles: &[Tile; CELLS]) -> Option<u8> {
        let row = (0..COLUMNS).map(|column| RoomCell::new(guard.room, guard.row(), column).cell);
        let free = row.filter(|&cell| tiles[usize::from(cell)].kind != Kind::Wall);
        let nearest = free.min_by_key(|cell| cell.abs_diff(guard.cell));
        match nearest {
            Some(cell) if cell == guard.cell => {}
            Some(_) => self.change(guard, "a guard inside this wall stands beside it"),
            None => self.change(guard, "a guard inside this row of walls is left out"),
        }
        nearest
    }

    /// The tile at `place`, in the state that play starts with.
    fn tile(&mut self, place: RoomCell) -> Tile {
        let kind = self.kind(place);
        let state = match (kind, self.file.state(place)) {
            _ if kind.number() != self.file.kind(place) => 0,
            (Kind::Gate, 1) => Tile::GATE_OPEN,
            (Kind::Flask, potion @ ..=Tile::POTIONS) => potion << Tile::POTION_SHIFT,
            // The game slams the doors of the start room, and DOS counts their height in lines.
            (Kind::ExitLeft, _) if place.room == self.file.start().place.room => 0,
            (Kind::ExitLeft, height) => {
                let lines = if self.file.is_dos { height } else { height / Tile::STATES_PER_LINE };
                lines.saturating_mul(Tile::STATES_PER_LINE).min(Tile::EXIT_OPEN)
            }
            (Kind::Floor, 3) => 2,
            (Kind::Empty | Kind::Floor, decor @ 0..=3) | (Kind::Wall, decor @ 1) => decor,
            (Kind::Panel | Kind::PanelFloor, pattern) => pattern.min(3),
            (Kind::Torch, flame @ ..Tile::FLAMES) => flame,
            (Kind::Spikes | Kind::Slicer, phase) => phase,
            _ => 0,
        };
        let tile = Tile { kind, state };
        if !tile.can_start() {
            let noun = &self.kinds[kind].noun;
            self.faults
                .push(Fault::at(place, format!("state {state} of the {noun} has no picture")));
        }
        tile
    }

    fn kind(&mut self, place: RoomCell) -> Kind {
        let number = self.file.kind(place);
        match self.kinds.by_number(number) {
            Some(Kind::Loose) if self.file.is_stuck(place) => {
                self.change(place, "a loose floor that never falls is a floor");
                Kind::Floor
            }
            Some(kind) => kind,
            None if number == TORCH_WITH_RUBBLE => {
                self.change(place, "a torch with rubble is a torch");
                Kind::Torch
            }
            None => {
                self.faults.push(Fault::at(place, format!("there is no kind {number}")));
                Kind::Empty
            }
        }
    }

    /// A potion that we lack has become an empty flask, which is right if it does nothing.
    fn check_potions(&mut self, level: &Level) {
        let opens = !targets(self.file, level, POTION_PLATE).is_empty();
        for (place, _) in level.tiles().filter(|(_, tile)| tile.kind == Kind::Flask) {
            match self.file.state(place) {
                ..=Tile::POTIONS => {}
                OPENING_POTION if opens => {
                    let message = format!(
                        "potion {OPENING_POTION} works the plate in {POTION_PLATE}, which no potion of ours does"
                    );
                    self.faults.push(Fault::at(place, message));
                }
                potion => {
                    self.change(
                        place,
                        format!("potion {potion}, which does nothing, is an empty flask"),
                    );
                }
            }
        }
    }

    fn remove_half_windows(&mut self, level: &mut Level) {
        let halves = level.tiles().filter(|&(place, tile)| {
            matches!(tile.kind, Kind::WindowLeft | Kind::WindowRight)
                && level.lacking_half(place).is_some()
        });
        for (place, _) in halves.collect_vec() {
            self.change(place, "half a window is a floor");
            level[place] = Kind::Floor.into();
        }
    }

    fn change(&mut self, place: RoomCell, message: impl Into<String>) {
        self.changes.push(Fault::at(place, message));
    }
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

/// The gates and exits of `level` that the links of `plate` reach.
fn targets(file: LevelFile, level: &Level, plate: RoomCell) -> Vec<RoomCell> {
    let is_target = |&cell: &RoomCell| level.tile(cell).is_some_and(|tile| tile.kind.is_target());
    file.chain(plate).into_iter().filter(is_target).unique().collect()
}

fn describe(Fault { subject, message, .. }: Fault) -> String {
    match subject {
        Subject::Cell(place) => format!("{place}: {message}"),
        _ => message,
    }
}

#[cfg(test)]
mod tests;
