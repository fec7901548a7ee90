//! The engine's times and stack depth, taken by running it.

mod stack;

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rooms_level::{CELLS, COLUMNS, Facing, Kind, Kinds, Level, Motion, Pose, Room, RoomCell, Tile};
use rooms_tileset::{CELL_WIDTH, Window};
use serde::{Deserialize, Serialize};

use crate::format::FOOT_LINES;
use crate::{Stage, StageError};

/// What a program must keep for [`Stage::shot`].
pub const DRAWING: &[&str] = &["background_enter", "background_use_set", "tile_sets"];
const REDRAWING: &[&str] = &["background_redraw", "background_set_state", "background_set_tile"];
const MOVER: &[&str] = &["mover_enter", "mover_reset", "mover_step", "mover_stir"];
const FIGURES: &[&str] = &["figure_show_slab", "figure_tile_sets", "figures_use_set"];

/// The length of the scene in which everything moves.
const SCENE_FRAMES: usize = 96;
/// The number of the only room of a [`hall`].
const HALL: u8 = 1;

/// What `program` must keep for [`Stage::measure`]: the renderer, and the mover and the figures if
/// it has them.
pub fn entry_points(program: &asm::Program) -> Vec<&'static str> {
    let has_mover = program.symbol("mover_step").is_some()
        || program.dropped.iter().any(|it| it == "mover.step");
    let has_figures = program.symbol("figures_redraw").is_some();
    let parts = [(DRAWING, true), (REDRAWING, true), (MOVER, has_mover), (FIGURES, has_figures)];
    parts.into_iter().filter(|&(_, is_there)| is_there).flat_map(|(it, _)| it).copied().collect()
}

/// Times are in clocks, wait states included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Measures {
    pub room_mean: u64,
    pub room_worst: u64,
    /// Over the rooms in which something moves. `None` if the program has no mover.
    pub frame_mean: Option<u64>,
    pub frame_worst: Option<u64>,
    /// The slowest frame of a figure that walks past pillars. `None` if the program shows no pose.
    pub figure_frame: Option<u64>,
    /// With the caller's return address.
    pub stack_bytes: u64,
}

struct RoomTimes {
    entry: u64,
    frames: Vec<u64>,
}

impl Stage {
    /// Enters every room of `levels`, each given with the index of its tile set, and lets
    /// everything in it move.
    pub fn measure(&self, levels: &[(&Level, u8)], kinds: &Kinds) -> Result<Measures, StageError> {
        let rooms = levels.iter().flat_map(|&(it, set)| iproduct!([it], [set], it.rooms.keys()));
        let rooms = rooms.collect_vec().into_par_iter();
        let rooms: Vec<RoomTimes> = rooms
            .map(|(level, set, &room)| self.clone().time_room(level, set, room, kinds))
            .collect::<Result<_, _>>()?;
        let sets = levels.iter().map(|&(_, set)| set).unique().collect_vec();
        let of_set =
            |&set: &u8| Ok((self.clone().time_walk(set)?, self.deepest_stack(set, kinds)?));
        let (walks, stacks): (Vec<_>, Vec<_>) =
            sets.par_iter().map(of_set).collect::<Result<_, StageError>>()?;

        let entries = rooms.iter().map(|room| room.entry).collect_vec();
        let frames = rooms.iter().flat_map(|room| room.frames.iter().copied()).collect_vec();
        let mean = |all: &[u64]| all.iter().sum::<u64>().div_ceil(all.len().max(1) as u64);
        let worst = |all: &[u64]| all.iter().copied().max().unwrap_or(0);
        Ok(Measures {
            room_mean: mean(&entries),
            room_worst: worst(&entries),
            frame_mean: self.has("mover_step").then(|| mean(&frames)),
            frame_worst: self.has("mover_step").then(|| worst(&frames)),
            figure_frame: walks.into_iter().flatten().max(),
            stack_bytes: stacks.into_iter().max().map_or(0, u64::from),
        })
    }

    fn time_room(
        mut self,
        level: &Level,
        set: u8,
        room: u8,
        kinds: &Kinds,
    ) -> Result<RoomTimes, StageError> {
        self.load_level(level, set)?;
        let entry = self.call("background_enter", |cpu| cpu.a = room)?;
        if !self.has("mover_step") || !anything_moves(&Window::of(level, room), kinds) {
            return Ok(RoomTimes { entry, frames: vec![] });
        }
        for routine in ["mover_reset", "mover_enter", "mover_stir"] {
            self.call(routine, |_| {})?;
        }
        let frame =
            |_| Ok(self.call("mover_step", |_| {})? + self.call("background_redraw", |_| {})?);
        let frames = (0..SCENE_FRAMES).map(frame).collect::<Result<_, StageError>>()?;
        Ok(RoomTimes { entry, frames })
    }

    /// Walks a figure in steps of two pixels, both ways through the [`hall`], with the program's
    /// poses in turn. Gives the slowest frame.
    fn time_walk(mut self, set: u8) -> Result<Option<u64>, StageError> {
        if self.poses.is_empty() || !self.has("figures_redraw") {
            return Ok(None);
        }
        self.load_level(&hall(), set)?;
        self.use_figure_set(set)?;
        self.call("background_enter", |cpu| cpu.a = HALL)?;

        let feet = self.row_end(2)? - FOOT_LINES;
        let path = (CELL_WIDTH as u16..((COLUMNS - 1) * CELL_WIDTH) as u16).step_by(2);
        let back = iproduct!([self.symbol("FIGURE_MIRRORED")? as u8], path.clone().rev());
        let (poses, mut slowest) = (self.poses.clone(), 0);
        for ((facing, x), pose) in iproduct!([0], path).chain(back).zip(poses.iter().cycle()) {
            self.use_book(pose.book)?;
            let show = self.call("figure_show", |cpu| {
                (cpu.a, cpu.hl, cpu.de, cpu.bc) = (facing, pose.address, x, feet.into());
            })?;
            slowest = slowest.max(show + self.call("figures_redraw", |_| {})?);
        }
        Ok(Some(slowest))
    }
}

/// A level whose only room has a floor with both kinds of pillar on it.
pub(crate) fn hall() -> Level {
    hall_with(&[(COLUMNS + 2, Kind::Posts), (COLUMNS + 6, Kind::PillarFoot), (6, Kind::PillarTop)])
}

/// A level whose only room has a floor in its middle row, and these kinds in these cells.
fn hall_with(cells: &[(usize, Kind)]) -> Level {
    let mut tiles = [Tile::from(Kind::Empty); CELLS];
    tiles[COLUMNS..2 * COLUMNS].fill(Kind::Floor.into());
    cells.iter().for_each(|&(cell, kind)| tiles[cell] = kind.into());
    Level {
        rooms: [(HALL, Room { tiles, neighbours: [None; 4], guard: None })].into(),
        tile_set: String::new(),
        start: Pose { place: RoomCell { room: HALL, cell: COLUMNS as u8 }, facing: Facing::Right },
        checkpoints: vec![],
        first_link: None,
        plans: Default::default(),
        corner: Kind::Wall,
        links: BTreeMap::new(),
    }
}

/// Whether the scene has anything to do: in the room, or reaching in from the one on its left.
fn anything_moves(window: &Window, kinds: &Kinds) -> bool {
    let moves = |tile: &Tile| kinds[tile.kind].motion != Motion::Still;
    let reaches_in = |tile: &Tile| {
        matches!(kinds[tile.kind].motion, Motion::Triggered { reaches_right: true, .. })
    };
    window.tiles[1..=rooms_level::ROWS]
        .iter()
        .any(|row| reaches_in(&row[0]) || row[1..].iter().any(moves))
}
