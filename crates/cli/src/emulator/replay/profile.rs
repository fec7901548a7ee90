//! `pmd85 replay --profile`.

use std::path::PathBuf;

use emulator::Profiler;
use hardware::milliseconds;
use miette::{Result, ensure};
use rooms_replay::{Game, TickKind};

use super::read_inputs;
use crate::console::outln;
use crate::emulator::tables::Tables;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Profile {
    /// Compare nothing, and show where ticks of one kind spend their time: alone, fight or room
    #[arg(long = "profile", id = "profile", value_name = "KIND", group = "mode")]
    kind: Option<TickKind>,
    /// Count only the ticks that take longer than this
    #[arg(long, value_name = "MS", default_value_t = 0.0, requires = "profile")]
    over: f64,
    #[command(flatten)]
    tables: Tables,
}

impl Profile {
    pub(super) fn is_wanted(&self) -> bool {
        self.kind.is_some()
    }

    pub(super) fn run(&self, game: &Game, files: &[PathBuf], inputs: &[PathBuf]) -> Result<()> {
        self.tables.check(inputs)?;
        let info = game.debug_info();
        let mut profiler = Profiler::new(info.routines().clone());
        let counts = |kind, clocks| Some(kind) == self.kind && milliseconds(clocks) > self.over;
        let mut ticks = 0;
        for file in files {
            ticks += game.observe(&read_inputs(file)?, counts, &mut profiler)?;
        }
        ensure!(ticks > 0, "the recordings have no such tick");
        let mean = milliseconds(profiler.total()) / ticks as f64;
        outln!("{ticks} {}, {mean:.2} ms each", if ticks == 1 { "tick" } else { "ticks" });
        self.tables.show("ticks", &profiler, info, inputs)
    }
}
