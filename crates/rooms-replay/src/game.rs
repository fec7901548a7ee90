//! The game in the emulator, started without its title and its tape.

use std::hash::Hash;

use emulator::{Machine, Observer};
use hardware::CLOCK_HZ;
use itertools::Itertools;
use miette::{Context, Report, Result};
use moves::Moves;
use project::Project;
use rayon::prelude::*;
use ron_file::Error;
use rooms::{GameLevel, Rooms};
use rooms_level::{Kinds, Level, MAX_ROOMS, ram};
use runner::{DebugInfo, Harness};

use crate::probe::Probe;
use crate::{Input, Play, Recording, Start, Tick, TickKind, Times};

const USUAL_PROGRAM: &str = "game";
/// What a replay calls or uses, though the program itself may not.
const ENTRY_POINTS: [&str; 8] = [
    "game_prepare",
    "game_use_level",
    "game_tick",
    "game_show",
    "play_new_game",
    "play_begin",
    "play_begin_at",
    "no_events",
];
/// Far longer than any tick takes, or unpacking a level.
pub(crate) const LIMIT: u64 = 10 * CLOCK_HZ;

pub struct Game {
    probe: Probe,
    info: DebugInfo,
    /// Level 1 first, each with a machine in which it has just been unpacked.
    levels: Vec<(GameLevel, Harness)>,
    maps: Vec<Map>,
    kinds: Kinds,
}

/// A level after merging.
pub(crate) struct Map {
    pub(crate) level: Level,
    /// The height of its rooms on the screen.
    pub(crate) room_lines: usize,
}

impl Game {
    /// Unless a `program` is named, it is the one called `game`, or else the first.
    pub fn new(project: &Project, program: Option<&str>) -> Result<Self> {
        let usual = project.program_names().find_or_first(|&name| name == USUAL_PROGRAM);
        let program = program.or(usual).unwrap_or(USUAL_PROGRAM);
        Self::prepare(project, program)
            .with_context(|| format!("recordings cannot drive the program `{program}`"))
    }

    /// Starts as the header of `recording` says, and gives line 0.
    pub(crate) fn start(&self, recording: &Recording) -> Result<(Play<'_>, Tick), Error> {
        let (number, start) = (recording.header.level, recording.header.start);
        let (level, harness) = self.levels.get(usize::from(number) - 1).ok_or_else(|| {
            let count = self.levels.len();
            recording.error_at_level(format!("there is no level {number}: the project has {count}"))
        })?;
        let room = start.placing().map_or(Ok(0), |player| {
            let room = player.place.room;
            let missing = || recording.error_at_start(format!("level {number} has no room {room}"));
            level.rooms.get(&room).copied().ok_or_else(missing)
        })?;
        let mut play = Play::new(harness.clone(), &self.probe, level, start);
        let line = self.begin(&mut play.harness, start, room);
        let line = line.map(|()| play.line(Input::default()));
        Ok((play, Tick { line: line.map_err(|cause| failure(recording, 0, &cause))?, time: None }))
    }

    /// Plays the inputs of `recording` until they end or the level is won, and shows each tick to
    /// `watch`. It stops after the first tick that is not as the recording says.
    pub fn replay(
        &self,
        recording: &Recording,
        mut watch: impl FnMut(&Tick, &mut Play),
    ) -> Result<Play<'_>, Error> {
        let (mut play, first) = self.start(recording)?;
        watch(&first, &mut play);
        recording.compare(&first.line)?;
        for (number, input) in (1..).zip(recording.inputs()) {
            if play.is_over() {
                break;
            }
            let tick = play.tick(input).map_err(|cause| failure(recording, number, &cause))?;
            watch(&tick, &mut play);
            recording.compare(&tick.line)?;
        }
        Ok(play)
    }

    /// Holds the game to every line of `recording`, which must all be whole.
    pub fn check(&self, recording: &Recording) -> Result<Times, Error> {
        recording.require_states()?;
        self.time(recording)
    }

    pub fn time(&self, recording: &Recording) -> Result<Times, Error> {
        let mut times = Times::default();
        self.replay(recording, |tick, _| {
            tick.time.into_iter().for_each(|(kind, clocks)| times.add(kind, clocks));
        })?;
        Ok(times)
    }

    /// Shows `observer` the ticks whose kind and clocks `counts` takes, and gives their number.
    pub fn observe(
        &self,
        recording: &Recording,
        counts: impl Fn(TickKind, u64) -> bool,
        observer: &mut impl Observer,
    ) -> Result<usize, Error> {
        // Only a tick's end tells its kind, so all are played twice.
        let mut wanted = Vec::new();
        self.replay(recording, |tick, _| {
            wanted.extend(tick.time.map(|(kind, clocks)| counts(kind, clocks)));
        })?;
        let (mut play, _) = self.start(recording)?;
        for ((number, input), &is_wanted) in (1..).zip(recording.inputs()).zip(&wanted) {
            let tick =
                if is_wanted { play.tick_observed(input, observer) } else { play.tick(input) };
            tick.map_err(|cause| failure(recording, number, &cause))?;
        }
        Ok(wanted.into_iter().filter(|&is_wanted| is_wanted).count())
    }

    pub fn debug_info(&self) -> &DebugInfo {
        &self.info
    }

    /// The text of `recording` with the ticks that `inputs` give, in place of its own.
    pub fn rewrite(&self, recording: &Recording, inputs: &[Input]) -> Result<String> {
        let (mut play, first) = self.start(recording)?;
        let mut text = format!("{}\n\n{}\n", recording.head(), first.line);
        for &input in inputs {
            text += &format!("{}\n", play.tick(input)?.line);
        }
        Ok(text)
    }

    pub(crate) fn probe(&self) -> &Probe {
        &self.probe
    }

    pub(crate) fn map(&self, level: &GameLevel) -> &Map {
        &self.maps[level.placed.image]
    }

    pub(crate) fn levels(&self) -> impl ExactSizeIterator<Item = &GameLevel> {
        self.levels.iter().map(|(level, _)| level)
    }

    pub(crate) fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    fn prepare(project: &Project, program: &str) -> Result<Self> {
        let (rooms, moves) = (project.assets::<Rooms>(), project.assets::<Moves>());
        let keep = ENTRY_POINTS.map(str::to_owned).to_vec();
        let program = project.link_keeping(Some(program), keep)?.program;
        // Noise shows up a variable that start-up forgets.
        let mut harness = Harness::new(runner::scramble(Machine::all_ram(), 0), program)?;
        harness.limit = LIMIT;
        harness.machine.registers.sp = harness.symbol("game_stack")?;
        harness.call("game_prepare")?;
        set(&mut harness, "tunes_off", &[1])?;
        harness.call("play_new_game")?;

        let frame_numbers =
            std::array::from_fn(|frame| moves.frame_number(frame as u8).unwrap_or(frame as u8));
        let probe = Probe::new(&harness, frame_numbers)?;
        let levels = rooms.game_levels().into_par_iter().enumerate().map(|(index, level)| {
            let mut harness = harness.clone();
            load(&mut harness, project, level.placed.image)?;
            harness.machine.registers.a = index as u8 + 1;
            harness.call("game_use_level")?;
            Ok((level, harness))
        });
        let maps = rooms.levels();
        let maps =
            maps.map(|(level, set, _)| Map { level: level.clone(), room_lines: set.room_height() });
        Ok(Self {
            probe,
            info: harness.debug_info().clone(),
            levels: levels.collect::<Result<_>>()?,
            maps: maps.collect(),
            kinds: rooms.kinds().clone(),
        })
    }

    /// `room` is the program's number for the room in which the player is placed.
    fn begin(&self, harness: &mut Harness, start: Start, room: u8) -> Result<()> {
        let Probe { player: me, level, seed, has_sword, .. } = &self.probe;
        harness.write(*seed, &[start.seed().unwrap_or(0)])?;
        set(harness, "start_health", &[start.most_health()])?;
        let Some(player) = start.placing() else {
            return begin_with(harness, "play_begin");
        };
        let mut put_guard = |room, guard| {
            harness.write(level + ram::guard_offset(room) as u16, &ram::guard_bytes(guard))
        };
        match start {
            Start::Full { guard: Some(guard), .. } => put_guard(room, Some(guard))?,
            Start::Alone(_) => {
                (1..=MAX_ROOMS).try_for_each(|room| put_guard(room, None))?;
                set(harness, "plan.events", &harness.symbol("no_events")?.to_le_bytes())?;
                set(harness, "plan.flags", &[0])?;
            }
            _ => {}
        }
        let bytes = [
            (me.room, room),
            (me.row, player.place.row() as u8),
            (me.x, player.x),
            (me.facing, player.facing as u8),
            (me.health, player.health),
            (me.most, player.most_health),
            (*has_sword, player.has_sword.into()),
        ];
        bytes.into_iter().try_for_each(|(address, byte)| harness.write(address, &[byte]))?;
        begin_with(harness, "play_begin_at")
    }
}

/// All that playing `program` can depend on: its own bytes, and those that it would get from tape.
pub(crate) fn identity<'a>(project: &'a Project, program: &'a asm::Program) -> impl Hash + 'a {
    let rooms = project.assets::<Rooms>();
    let images = rooms.game_levels().into_iter().map(|level| level.placed.image);
    let loaded = |image| {
        (rooms.level_blocks(program, image), rooms.opponents_block(project.assets(), image))
    };
    (&program.image.bytes, program.symbol_file(), images.map(loaded).collect_vec())
}

/// Fills the loader's buffers, as the tape would for the built level with the index `image`.
fn load(harness: &mut Harness, project: &Project, image: usize) -> Result<()> {
    let rooms = project.assets::<Rooms>();
    let program = harness.debug_info().clone();
    let blocks = rooms.level_blocks(program.program(), image);
    set(harness, "loaded_tiles", blocks.tiles)?;
    set(harness, "loaded_figure_tiles", blocks.figure_tiles)?;
    set(harness, "loaded_level", blocks.level)?;
    set(harness, "loaded_opponent", &rooms.opponents_block(project.assets(), image))
}

fn begin_with(harness: &mut Harness, routine: &str) -> Result<()> {
    harness.call(routine)?;
    harness.call("game_show")?;
    Ok(())
}

fn set(harness: &mut Harness, label: &str, bytes: &[u8]) -> Result<()> {
    Ok(harness.write(harness.symbol(label)?, bytes)?)
}

fn failure(recording: &Recording, tick: usize, cause: &Report) -> Error {
    recording.error_at_tick(tick, format!("tick {tick} fails: {}", cause.chain().format(": ")))
}
