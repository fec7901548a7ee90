//! `pmd85 replay --soak`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use miette::{Result, bail};
use project::{OUTPUT_FOLDER, disk};
use rayon::prelude::*;
use rooms_replay::{Game, Mishap};

use super::{MOST_EXPLAINED, read_inputs};
use crate::console::outln;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Soak {
    /// Play so long with random keys, and fail at a hang, a wild write or a stray pixel
    #[arg(long = "soak", id = "soak", value_name = "MINUTES", group = "mode")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    minutes: Option<u32>,
    /// Chooses those keys
    #[arg(long, value_name = "N", default_value_t = 0, requires = "soak")]
    seed: u32,
}

impl Soak {
    pub(super) fn is_wanted(&self) -> bool {
        self.minutes.is_some()
    }

    pub(super) fn run(&self, game: &Game, files: &[PathBuf], root: &Path) -> Result<()> {
        let recordings: Vec<_> = files.iter().map(|file| read_inputs(file)).try_collect()?;
        let minutes = self.minutes.unwrap_or(0);
        let seed = |minute| u64::from(self.seed) << u32::BITS | u64::from(minute);
        let each = (0..minutes).into_par_iter().map(|it| game.soak_minute(seed(it), &recordings));
        let (soaked, mishaps): (Vec<_>, Vec<_>) =
            each.collect::<Vec<_>>().into_iter().partition_result();
        for (number, Mishap { recording, cause }) in (1..=MOST_EXPLAINED).zip(&mishaps) {
            let path = root.join(OUTPUT_FOLDER).join(format!("soak-{number}.txt"));
            disk::write_scratch(&path, recording.as_bytes())?;
            outln!("{}: {}", path.display(), cause.chain().format(": "));
        }
        if !mishaps.is_empty() {
            bail!("{} of {minutes} minutes went wrong", mishaps.len());
        }
        let bouts: usize = soaked.iter().map(|it| it.bouts).sum();
        let spare = soaked.iter().map(|it| it.spare_stack).min().unwrap_or(0);
        outln!("no fault in {minutes} minutes: bouts {bouts}, spare bytes of stack {spare}");
        Ok(())
    }
}
