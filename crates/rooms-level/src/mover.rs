//! What the mover in `asm/mover` is told of a project's kinds and levels.

use std::collections::BTreeSet;

use include_file::IncludeFile;

use crate::plan::Event;
use crate::{Barrier, Kind, Kinds, Level, Motion, RoomCell, Side, Tile, Traits};

/// The path under which the mover includes [`include`].
pub const INCLUDE_NAME: &str = "mover/tables.inc";

/// The list of moving objects has room for at least so many.
const USUAL_OBJECTS: usize = 31;
/// With more, the low byte of an entry's address would no longer tell it from all others.
pub(crate) const MAX_OBJECTS: usize = 127;
/// Ends a table of motions.
const KINDS_END: u8 = 0xFF;

/// The name of each bit of `kind_traits`, from the lowest up, and whether a kind has it.
type TraitBit = (&'static str, fn(Traits) -> bool);
const TRAIT_BITS: [TraitBit; 6] = [
    ("TRAIT_FLOOR", |traits| traits.floor),
    ("TRAIT_SOLID", |traits| traits.barrier == Barrier::Solid),
    ("TRAIT_BARS_LEFT", |traits| traits.barrier == Barrier::Left),
    ("TRAIT_BARS_RIGHT", |traits| traits.barrier == Barrier::Right),
    ("TRAIT_FRAGILE", |traits| traits.fragile),
    ("TRAIT_ITEM", |traits| traits.item),
];

const STATES: [(&str, u8); 10] = [
    ("DOOR_LINE", Tile::STATES_PER_LINE),
    ("TORCH_FLAMES", Tile::FLAMES),
    ("SPIKES_OUT", Tile::SPIKES_OUT),
    ("SPIKES_IN", Tile::SPIKES_IN),
    ("LOOSE_BREAKS", Tile::LOOSE_BREAKS),
    ("LOOSE_SHAKEN", Tile::LOOSE_SHAKEN),
    ("SLICER_PHASES", Tile::SLICER_PHASES),
    ("SLICER_AT_REST", Tile::SLICER_AT_REST),
    ("SLICER_BLOOD", Tile::SLICER_BLOOD),
    ("SWORD_GLINT", Tile::SWORD_GLINT),
];

/// The table of kinds as assembly source, with a list of objects that is long enough for `levels`.
///
/// `shows_every_step` is for tile sets that tell [quiet states](Tile::quiet_state) apart.
pub fn include<'a>(
    kinds: &Kinds,
    levels: impl IntoIterator<Item = &'a Level>,
    shows_every_step: bool,
) -> String {
    let objects = levels.into_iter().map(|level| most_moving(level, kinds));
    let mut file = IncludeFile::once("What each kind of tile is, and how it moves.");
    file.constant("MOVER_OBJECTS_NEEDED", objects.fold(USUAL_OBJECTS, usize::max))
        .constant("MOVER_OBJECTS_LIMIT", MAX_OBJECTS)
        .constant("MOVER_SHOWS_EVERY_STEP", shows_every_step)
        .constant("FIRST_CUSTOM_KIND", Kind::Custom(0).number())
        .constant("KINDS_END", KINDS_END)
        .constants(STATES);
    write_traits(&mut file, kinds);
    write_scenery(&mut file, kinds);
    write_stirred(&mut file, kinds);
    file.finish()
}

fn write_traits(file: &mut IncludeFile, kinds: &Kinds) {
    file.heading("A byte for each kind.");
    file.constants((0..).zip(TRAIT_BITS).map(|(bit, (name, _))| (name, 1_u8 << bit)));
    let byte = |kind| {
        TRAIT_BITS.iter().rfold(0, |byte, (_, has)| byte << 1 | u8::from(has(kinds[kind].traits)))
    };
    let own = || kinds.all().skip(Kind::BUILT_IN.len());
    file.constant("CUSTOM_TRAITS", own().map(byte).fold(0, |all, traits| all | traits));
    file.section("mover.kinds.traits").label("kind_traits");
    file.bytes(&Vec::from_iter(kinds.all().map(byte)));
}

fn write_scenery(file: &mut IncludeFile, kinds: &Kinds) {
    file.section("mover.kinds.scenery").label("scenery_motions");
    for kind in kinds.all() {
        match &kinds[kind].motion {
            Motion::Scenery { routine } => write_motion(file, kind, routine),
            Motion::Cycle { .. } => write_motion(file, kind, "mover_cycle"),
            Motion::Still | Motion::Triggered { .. } => {}
        }
    }
    file.bytes(&[KINDS_END]);

    file.heading("For each custom kind: the frames of one state, and the states.");
    file.section("mover.kinds.cycles").label("kind_cycles");
    for kind in kinds.all().skip(Kind::BUILT_IN.len()) {
        match kinds[kind].motion {
            Motion::Cycle { states, frames } => file.bytes(&[frames, states]),
            _ => file.bytes(&[0, 0]),
        };
    }
}

/// One table, whose end is also the table for the room on the left.
fn write_stirred(file: &mut IncludeFile, kinds: &Kinds) {
    file.section("mover.kinds.stir");
    for (label, is_next_door) in [("stir_motions", false), ("stir_motions_next_door", true)] {
        file.label(label);
        for kind in kinds.all() {
            if let Motion::Triggered { stir, reaches_right } = kinds[kind].motion
                && reaches_right == is_next_door
            {
                write_motion(file, kind, stir);
            }
        }
    }
    file.bytes(&[KINDS_END]);
}

fn write_motion(file: &mut IncludeFile, kind: Kind, routine: &str) {
    file.bytes(&[kind.number()]).addresses([routine]);
}

/// The most objects that a player can have moving at once: every door that a plate works, since
/// doors take long, all that moves in his room or falls from its ceiling, and the traps of the room
/// that he has just left.
pub(crate) fn most_moving(level: &Level, kinds: &Kinds) -> usize {
    let mut doors = BTreeSet::new();
    for &target in level.links.values().flatten() {
        doors.insert(target);
        if level.tile(target).is_some_and(|tile| tile.kind == Kind::ExitLeft) {
            doors.insert(RoomCell { cell: target.cell + 1, ..target });
        }
    }
    let count = |room: u8, counts: fn(&Motion) -> bool| {
        let tiles = (0..).zip(level.rooms[&room].tiles);
        let others = tiles.filter(|&(cell, _)| !doors.contains(&RoomCell { room, cell }));
        others.filter(|(_, tile)| counts(&kinds[tile.kind].motion)).count()
    };
    let around = |&room: &u8| {
        let neighbours = Side::ALL.into_iter().filter_map(|side| level.neighbour(room, side));
        let left = neighbours.map(|room| count(room, |it| matches!(it, Motion::Triggered { .. })));
        count(room, |motion| *motion != Motion::Still)
            + left.max().unwrap_or(0)
            + ceiling(level, room)
    };
    doors.len() + level.rooms.keys().map(around).max().unwrap_or(0)
}

/// How many loose floors the level's events set off above `room`.
fn ceiling(level: &Level, room: u8) -> usize {
    let floors = |event: &Event| match *event {
        Event::Ceiling { room: below, columns: (first, last) } if below == room => {
            (first..=last).len()
        }
        _ => 0,
    };
    level.plans.values().flat_map(|plan| &plan.events).map(floors).sum()
}
