//! Rooms as a program's own 8080 code draws them, and how long that takes.

use std::borrow::Cow;

use emulator::Machine;
use miette::{Context, Result, bail, miette};
use project::{Linked, Project};
use rayon::prelude::*;
use rooms_renderer::{DRAWING, Measures, Stage};
use runner::Harness;

use crate::Rooms;

const LEVEL_LOAD: &str = "level_load";

/// A room, numbered as in the level sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomNumber {
    pub level: usize,
    pub room: u8,
}

impl Rooms {
    pub fn rooms(&self) -> impl Iterator<Item = RoomNumber> {
        let sources = self.levels.sources.iter();
        sources.flat_map(|source| {
            source.level.rooms.keys().map(|&room| RoomNumber { level: source.number, room })
        })
    }

    /// A PNG file of each of `rooms`, before anything moves.
    pub fn shots(
        &self,
        project: &Project,
        linked: &Linked,
        rooms: &[RoomNumber],
    ) -> Result<Vec<Vec<u8>>> {
        let levels = &self.levels;
        if levels.sources.is_empty() {
            bail!(
                help = "`pmd85 run --headless --screenshot PNG` shows any program",
                "the project has no levels"
            );
        }
        // Such a program may have room for only one tile set.
        let is_on_tape = self.keys.programs[linked.name].levels_on_tape;
        let stage =
            Stage::new(&*program_with(project, linked, if is_on_tape { &[] } else { DRAWING })?)?;
        let shots = rooms.par_iter().map(|&RoomNumber { level, room }| {
            let (playable, built) =
                levels.place_of(level, room).ok_or_else(|| match levels.sources.len() {
                    count if (1..=count).contains(&level) => {
                        miette!("level {level} has no room {room}")
                    }
                    count => {
                        miette!("there is no level {level}; the project has levels 1 to {count}")
                    }
                })?;
            let tiles = &self.tile_sets.compiled[usize::from(playable.set)].bytes[..];
            let picture =
                stage.shot(&playable.level, playable.set, is_on_tape.then_some(tiles), built);
            Ok(picture
                .with_context(|| format!("cannot draw room {room} of level {level}"))?
                .to_png())
        });
        shots.collect::<Vec<_>>().into_iter().collect()
    }

    pub(crate) fn time_rooms(&self, project: &Project, linked: &Linked) -> Result<Measures> {
        let program =
            program_with(project, linked, &rooms_renderer::entry_points(&linked.program))?;
        let inputs = (identity(&program), self.levels.images());
        project.setup().cached("timing the rooms", inputs, || {
            Ok(Stage::new(&program)?.measure(&self.levels.with_sets(), self.kinds())?)
        })
    }

    /// The clocks that each level takes to unpack.
    pub(crate) fn time_unpacking(&self, project: &Project, linked: &Linked) -> Result<Vec<u64>> {
        let program = program_with(project, linked, &[LEVEL_LOAD])?;
        project.setup().cached("timing the level unpacker", identity(&program), || {
            let loaded = Harness::new(Machine::all_ram(), program.as_ref().clone())?;
            let times = (0..self.levels.built.len()).into_par_iter().map(|index| {
                let mut harness = loaded.clone();
                harness.machine.registers.a = index as u8;
                Ok(harness.call(LEVEL_LOAD)?)
            });
            times.collect()
        })
    }
}

/// The program as it is or, if the linker dropped some of `labels`, linked again to keep them.
fn program_with<'a>(
    project: &Project,
    linked: &'a Linked,
    labels: &[&str],
) -> Result<Cow<'a, asm::Program>> {
    if labels.iter().all(|label| linked.program.symbol(label).is_some()) {
        return Ok(Cow::Borrowed(&linked.program));
    }
    let again = project
        .link_keeping(Some(linked.name), labels.iter().map(|&label| label.to_owned()).collect());
    Ok(Cow::Owned(
        again.with_context(|| format!("`{}` lacks a part of the engine", linked.name))?.program,
    ))
}

/// All of a program that running it can depend on.
fn identity(program: &asm::Program) -> (&[u8], u16, String) {
    (&program.image.bytes, program.image.start, program.symbol_file())
}
