//! `pmd85 run`.

use machine::Palette;
use miette::Result;

use super::debug::Breaks;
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
    #[command(flatten, next_help_heading = "Picture")]
    view: View,
    #[command(flatten, next_help_heading = "Without a window")]
    headless: Headless,
    #[command(flatten, next_help_heading = "Finding bugs")]
    breaks: Breaks,
}

impl Run {
    pub(super) fn run(self) -> Result<()> {
        let session = self.breaks.attach(self.subject.launch()?)?;
        if self.headless.headless {
            self.headless.run(session, &self.view)
        } else {
            live::show(Some(session), &self.view, || None)
        }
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
