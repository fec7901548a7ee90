//! `pmd85 run`.

use std::path::PathBuf;

use miette::{Result, ensure};
use project::disk;
use tape::{Format, Tape};

use super::debug::Breaks;
use super::headless::Headless;
use super::live::{self, View};
use super::subject::Subject;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 run
  pmd85 run game.ptp --rom monit2.rom
  pmd85 run --headless --keys '{wait 3}{RIGHT}' --seconds 1 --screenshot room.png
  pmd85 run --headless --break draw --break-write score")]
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
        let mut session = self.breaks.attach(self.subject.launch()?)?;
        let inputs = session.launch.inputs.clone();
        for path in self.headless.outputs().chain(&self.save_tape) {
            disk::refuse_input(path, &inputs)?;
        }
        if self.headless.headless {
            let end = self.headless.run(&mut session, &self.view)?;
            let saved = self.save(session.launch.machine.saved_tape(), &inputs);
            session.report(end).and(saved)
        } else {
            self.save(&live::play(Some(session), &self.view, || None)?, &inputs)
        }
    }

    /// An earlier tape is not replaced by an empty one.
    fn save(&self, tape: &Tape, inputs: &[PathBuf]) -> Result<()> {
        let Some(path) = &self.save_tape else { return Ok(()) };
        ensure!(!tape.blocks.is_empty(), "the program saved nothing for {}", path.display());
        let format = path.extension().and_then(|it| Format::from_extension(it.to_str()?));
        Ok(disk::write(path, &tape.write(format.unwrap_or(Format::Ptp))?, inputs)?)
    }
}
