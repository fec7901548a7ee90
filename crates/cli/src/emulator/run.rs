//! `pmd85 run`.

use std::path::PathBuf;

use machine::Palette;
use miette::{Result, ensure};
use project::disk;
use tape::Format;

use super::debug::{Breaks, Session};
use super::headless::Headless;
use super::launch::Subject;
use super::live::{self, View};

/// Run a program in the emulator
///
/// In the window, Ctrl with R starts again, Backspace resets, S takes a screenshot, P pauses,
/// F switches fast loading, T works the tape's motor, Left rewinds and Q quits.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 run
  pmd85 run game.ptp --rom monit2.rom
  pmd85 run --headless --keys '{RIGHT}' --seconds 1 --screenshot room.png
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
        for path in self.headless.outputs().chain(&self.save_tape) {
            disk::refuse_input(path, &session.launch.inputs)?;
        }
        if self.headless.headless {
            let end = self.headless.run(&mut session, &self.view)?;
            self.save(&session)?;
            session.report(end)
        } else {
            live::play(Some(session), &self.view, || None)?.iter().try_for_each(|it| self.save(it))
        }
    }

    /// An earlier tape is not replaced by an empty one.
    fn save(&self, Session { launch, .. }: &Session) -> Result<()> {
        let (Some(path), tape) = (&self.save_tape, launch.machine.saved_tape()) else {
            return Ok(());
        };
        ensure!(!tape.blocks.is_empty(), "the program saved nothing for {}", path.display());
        let format = path.extension().and_then(|it| Format::from_extension(it.to_str()?));
        Ok(disk::write(path, &tape.write(format.unwrap_or(Format::Ptp))?, &launch.inputs)?)
    }
}

pub(super) fn palette(name: &str) -> Result<Palette, &'static str> {
    match name.to_ascii_lowercase().as_str() {
        "tv" => Ok(Palette::Tv),
        "rgb" => Ok(Palette::Rgb),
        "colorace" => Ok(Palette::ColorAce),
        _ => Err("expected tv, rgb or colorace"),
    }
}
