//! The engine's times and stack depth, taken by running it.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rooms_level::{CELLS, COLUMNS, Facing, Kind, Level, Pose, Room, RoomCell, Tile};
use rooms_tileset::{CELL_WIDTH, Window};
use serde::{Deserialize, Serialize};

use crate::stage::STACK_TOP;
use crate::{Stage, StageError};

/// What a program must keep for [`Stage::shot`] and [`Stage::measure`].
pub const ENTRY_POINTS: &[&str] = &[
    "background_enter",
    "background_redraw",
    "background_set_state",
    "background_set_tile",
    "background_use_set",
    "mover_enter",
    "mover_reset",
    "mover_step",
    "mover_stir",
    "tile_sets",
];

/// The length of the scene in which everything moves.
const SCENE_FRAMES: usize = 96;
/// How far above its row's end a walking figure has its feet.
const FOOT_LINES: u8 = 8;
/// More than the stack can need. It is filled with a pattern, and what is left of that is counted.
const STACK_ROOM: usize = 256;

/// Times are in clocks, wait states included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Measures {
    pub room_mean: u64,
    pub room_worst: u64,
    /// Over the rooms in which something moves.
    pub frame_mean: u64,
    pub frame_worst: u64,
    /// The dearest frame of a figure that walks past pillars; 0 if the program has no walker.
    pub figure_frame: u64,
    /// With the caller's return address.
    pub stack_bytes: u64,
}

struct RoomTimes {
    entry: u64,
    frames: Vec<u64>,
    stack_bytes: u64,
}

impl Stage {
    /// Enters every room of `levels`, each given with the index of its tile set, and lets
    /// everything in it move.
    pub fn measure(&self, levels: &[(&Level, u8)]) -> Result<Measures, StageError> {
        let rooms = levels.iter().flat_map(|&(it, set)| iproduct!([it], [set], it.rooms.keys()));
        let rooms = rooms.collect_vec().into_par_iter();
        let rooms: Vec<RoomTimes> = rooms
            .map(|(level, set, &room)| self.clone().time_room(level, set, room))
            .collect::<Result<_, _>>()?;
        let walks = levels.iter().map(|&(_, set)| set).unique().filter(|_| self.has_walker());
        let walks: Vec<RoomTimes> = walks.map(|set| self.clone().time_walk(set)).try_collect()?;

        let entries = || rooms.iter().map(|room| room.entry);
        let frames =
            |rooms: &[RoomTimes]| rooms.iter().flat_map(|it| it.frames.clone()).collect_vec();
        let mean = |all: Vec<u64>| all.iter().sum::<u64>().div_ceil(all.len().max(1) as u64);
        Ok(Measures {
            room_mean: mean(entries().collect()),
            room_worst: entries().max().unwrap_or(0),
            frame_mean: mean(frames(&rooms)),
            frame_worst: frames(&rooms).into_iter().max().unwrap_or(0),
            figure_frame: frames(&walks).into_iter().max().unwrap_or(0),
            stack_bytes: rooms.iter().chain(&walks).map(|it| it.stack_bytes).max().unwrap_or(0),
        })
    }

    fn time_room(mut self, level: &Level, set: u8, room: u8) -> Result<RoomTimes, StageError> {
        self.prime_stack();
        self.load_level(level, set)?;
        self.call("mover_reset", |_| {})?;
        let entry = self.call("background_enter", |cpu| cpu.a = room)?;
        self.call("mover_enter", |_| {})?;
        self.call("mover_stir", |_| {})?;
        let frames = if anything_moves(&Window::of(level, room)) { SCENE_FRAMES } else { 0 };
        let frame =
            |_| Ok(self.call("mover_step", |_| {})? + self.call("background_redraw", |_| {})?);
        let frames = (0..frames).map(frame).collect::<Result<_, StageError>>()?;
        Ok(RoomTimes { entry, frames, stack_bytes: self.stack_bytes() })
    }

    fn has_walker(&self) -> bool {
        self.symbol("walker_poses").is_ok()
    }

    /// Walks the program's figure in steps of two pixels, both ways through the [`hall`].
    fn time_walk(mut self, set: u8) -> Result<RoomTimes, StageError> {
        self.prime_stack();
        self.load_level(&hall(), set)?;
        let (book, covers) =
            (self.symbol("figure_book")?, self.table_entry("figure_tile_sets", set)?);
        self.call("sprite_use_book", |cpu| cpu.hl = book)?;
        self.call("figures_use_set", |cpu| cpu.hl = covers)?;
        let entry = self.call("background_enter", |cpu| cpu.a = 1)?;
        self.call("figures_reset", |_| {})?;

        let (first, size) = (self.symbol("walker_poses")?, self.symbol("Pose.size")?);
        let poses = (0..self.symbol("WALKER_POSES")?).map(|pose| first + pose * size);
        let feet = self.row_end(2)? - FOOT_LINES;
        let path = (CELL_WIDTH as u16..((COLUMNS - 1) * CELL_WIDTH) as u16).step_by(2);
        let back = iproduct!([self.symbol("FIGURE_MIRRORED")? as u8], path.clone().rev());
        let mut frames = Vec::new();
        for ((facing, x), pose) in iproduct!([0], path).chain(back).zip(poses.cycle()) {
            let show = self.call("figure_show", |cpu| {
                (cpu.a, cpu.hl, cpu.de, cpu.bc) = (facing, pose, x, feet.into());
            })?;
            frames.push(show + self.call("figures_redraw", |_| {})?);
        }
        Ok(RoomTimes { entry, frames, stack_bytes: self.stack_bytes() })
    }

    fn prime_stack(&mut self) {
        self.machine.load(STACK_TOP - STACK_ROOM as u16, &stack_pattern());
    }

    fn stack_bytes(&self) -> u64 {
        let stack = &self.machine.ram()[usize::from(STACK_TOP) - STACK_ROOM..];
        let untouched = stack.iter().zip(stack_pattern()).take_while(|&(&now, was)| now == was);
        (STACK_ROOM - untouched.count()).next_multiple_of(2) as u64
    }
}

/// A level whose only room, number 1, has a floor with both kinds of pillar on it.
pub(crate) fn hall() -> Level {
    let mut tiles = [Tile::from(Kind::Empty); CELLS];
    tiles[COLUMNS..2 * COLUMNS].fill(Kind::Floor.into());
    tiles[COLUMNS + 2] = Kind::Posts.into();
    tiles[COLUMNS + 6] = Kind::PillarFoot.into();
    tiles[6] = Kind::PillarTop.into();
    Level {
        rooms: [(1, Room { tiles, neighbours: [None; 4], guard: None })].into(),
        tile_set: String::new(),
        start: Pose { place: RoomCell { room: 1, cell: COLUMNS as u8 }, facing: Facing::Right },
        checkpoints: vec![],
        corner: Kind::Wall,
        links: BTreeMap::new(),
    }
}

fn stack_pattern() -> [u8; STACK_ROOM] {
    std::array::from_fn(|offset| (offset * 37 + 91) as u8)
}

/// Whether the scene has anything to do: in the room, or reaching in from the one on its left.
fn anything_moves(window: &Window) -> bool {
    use Kind::*;
    let reaches_in =
        |tile: &Tile| matches!(tile.kind, Gate | ExitLeft | Spikes | Loose | Opener | Closer);
    let moves =
        |tile: &Tile| reaches_in(tile) || matches!(tile.kind, Slicer | Torch | Flask | Sword);
    window.tiles[1..=rooms_level::ROWS]
        .iter()
        .any(|row| reaches_in(&row[0]) || row[1..].iter().any(moves))
}
