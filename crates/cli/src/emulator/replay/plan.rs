//! Recordings made anew from their routes.

use std::path::{Path, PathBuf};

use miette::Result;
use project::disk;
use rayon::prelude::*;
use rooms_replay::{Game, Planned};

use super::{conclude, read_inputs};
use crate::console::outln;

#[derive(clap::Args)]
pub(super) struct Plan {
    /// Find inputs that follow each recording's route, and replace its ticks with them
    #[arg(long, group = "mode")]
    plan: bool,
    /// Write nothing, and try each route with keys a tick early or late, and from its checkpoint
    #[arg(long, value_name = "SEED", group = "mode")]
    clumsy: Option<u64>,
}

impl Plan {
    pub(super) fn is_wanted(&self) -> bool {
        self.plan || self.clumsy.is_some()
    }

    pub(super) fn run(&self, game: &Game, files: &[PathBuf]) -> Result<()> {
        let results = files.par_iter().with_max_len(1).map(|file| self.follow(game, file));
        let results: Vec<Result<Planned>> = results.collect();
        for (file, result) in files.iter().zip(&results) {
            if let Ok(Planned { inputs, wounds, slips, has_restarted }) = result {
                let mishaps = format!(", slips {slips}, restarts {}", u8::from(*has_restarted));
                let mishaps = self.clumsy.map_or("", |_| &mishaps);
                outln!("{}: ticks {}, wounds {wounds}{mishaps}", file.display(), inputs.len());
            }
        }
        conclude(files, results, "routes can be followed")
    }

    fn follow(&self, game: &Game, file: &Path) -> Result<Planned> {
        let recording = read_inputs(file)?;
        let planned = game.plan(&recording, self.clumsy)?;
        if self.plan {
            disk::write_scratch(file, game.rewrite(&recording, &planned.inputs)?.as_bytes())?;
        }
        Ok(planned)
    }
}
