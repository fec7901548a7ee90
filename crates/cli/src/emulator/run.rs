//! `pmd85 run`.

use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use project::disk;
use tape::{Format, Tape};

use super::breaks::{self, Breaks};
use super::headless::Headless;
use super::launch::Subject;
use super::live::{self, View};
use crate::console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 run
  pmd85 run game.ptp --rom monit2.rom
  pmd85 run --headless --keys '{wait 3}{RIGHT}' --seconds 1 --screenshot room.png
  pmd85 run --headless --break draw --break-write score
  pmd85 run --break 'main.asm:200 if [lives] == 0'")]
pub(crate) struct Run {
    #[command(flatten)]
    subject: Subject,
    /// At the end, write what the program saved to tape
    #[arg(long, value_name = "FILE")]
    save_tape: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Picture")]
    view: View,
    #[command(flatten, next_help_heading = "Without a window")]
    headless: Headless,
    #[command(flatten, next_help_heading = "Finding bugs")]
    breaks: Breaks,
}

impl Run {
    pub(super) fn run(self) -> Result<()> {
        let Self { subject, save_tape, view, headless, breaks } = self;
        let mut launch = subject.launch()?;
        let mut watcher = breaks.watcher(&launch.session)?;
        let inputs = launch.inputs.clone();
        for path in headless.outputs().chain(&save_tape) {
            disk::refuse_input(path, &inputs)?;
        }
        let save = |tape: &Tape| save_tape.iter().try_for_each(|path| save(tape, path, &inputs));
        if headless.headless {
            let end = headless.run(&mut launch, &mut watcher, &view)?;
            let saved = save(launch.session.machine.saved_tape());
            breaks::report(&watcher, &launch.session, end)?;
            launch.session.missing_rom_data().into_iter().for_each(console::report);
            ensure!(!watcher.has_failed(), "the program has a fault");
            saved
        } else {
            save(&live::play(Some((launch, watcher)), &view, || None)?)
        }
    }
}

/// An earlier tape is not replaced by an empty one.
fn save(tape: &Tape, path: &Path, inputs: &[PathBuf]) -> Result<()> {
    ensure!(!tape.blocks.is_empty(), "the program saved nothing for {}", path.display());
    let format = path.extension().and_then(|it| Format::from_extension(it.to_str()?));
    Ok(disk::write(path, &tape.write(format.unwrap_or(Format::Ptp))?, inputs)?)
}
