//! A run with no window, as fast as the host can, for scripts and CI.

use std::path::PathBuf;

use debugger::Watcher;
use emulator::Stop;
use hardware::screen::FRAME_CLOCKS;
use miette::{IntoDiagnostic, Result};
use project::disk::{self, Seal};

use super::live::View;
use super::pictures::{self, Animation};
use super::sound::Sound;
use super::{Launch, breaks};

#[derive(clap::Args)]
pub(super) struct Headless {
    /// Open no window
    #[arg(long)]
    pub(super) headless: bool,
    /// Emulated time to run for, besides the loading and the keys
    #[arg(long, value_name = "S", default_value = "2", requires = "headless")]
    #[arg(value_parser = emulator::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Write the last picture
    #[arg(long, value_name = "PNG", requires = "headless")]
    screenshot: Option<PathBuf>,
    /// Write all but the loading as an animated .gif or .png
    #[arg(long, value_name = "FILE", value_parser = pictures::animation_path, requires = "headless")]
    animation: Option<PathBuf>,
    /// Write the speaker's sound, without the loading
    #[arg(long, value_name = "WAV", requires = "headless")]
    sound: Option<PathBuf>,
    /// Write the 64 KiB of RAM
    #[arg(long, value_name = "FILE", requires = "headless")]
    dump: Option<PathBuf>,
}

impl Headless {
    pub(super) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.screenshot, &self.animation, &self.sound, &self.dump].into_iter().flatten()
    }

    /// Writes the outputs, and gives the way in which the run ended.
    pub(super) fn run(
        &self,
        launch: &mut Launch,
        watcher: &mut Watcher,
        view: &View,
    ) -> Result<Result<(), Stop>> {
        let (session, scale) = (&mut launch.session, view.look.scale.unwrap_or(1));
        let mut animation =
            self.animation.as_ref().map(|_| Animation::new(view.look.palette, scale));
        let seconds = self.seconds + if view.slow_loading { 0.0 } else { session.keys.seconds() };
        let sound = self.sound.as_ref().map(|_| Sound::new(&mut session.machine, seconds));
        let mut sound = sound.transpose()?;
        let (mut left, mut end) = (hardware::clocks(self.seconds), Ok(()));
        while end.is_ok() && (left > 0 || !view.slow_loading && !session.is_done()) {
            let (started, counts) =
                (session.machine.clock(), view.slow_loading || session.is_done());
            // Frames end on the same clocks as the video's, so that no error adds up.
            let frame = FRAME_CLOCKS - started % FRAME_CLOCKS;
            let clocks = if counts { frame.min(left) } else { frame };
            end = watcher.play(session, clocks);
            breaks::tell(watcher);
            session.check_loading_time()?;
            let is_wanted = view.slow_loading || end.is_err() || !session.is_loading();
            let machine = &mut session.machine;
            if counts && is_wanted {
                left = left.saturating_sub(machine.clock() - started);
            }
            if let Some(sound) = &mut sound {
                sound.add(machine, is_wanted)?;
            }
            if let Some(animation) = animation.as_mut().filter(|_| is_wanted) {
                animation.add(machine)?;
            }
        }

        // A run that went wrong leaves its outputs too: they show what happened.
        let machine = &session.machine;
        let mut files = Vec::new();
        if let Some(path) = &self.screenshot {
            files.push((
                path,
                Seal::picture(pictures::screenshot(machine, view.look.palette, scale)?),
            ));
        }
        if let Some((path, mut animation)) = self.animation.as_ref().zip(animation) {
            animation.add(machine)?;
            files.push((path, Seal::picture(animation.encode(path)?)));
        }
        if let Some((path, sound)) = self.sound.as_ref().zip(sound) {
            files.push((path, sound.encode().into_diagnostic()?));
        }
        files.extend(self.dump.as_ref().map(|path| (path, machine.ram().to_vec())));
        disk::write_all(files, &launch.inputs)?;
        Ok(end)
    }
}
