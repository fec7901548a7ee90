//! A run with no window, as fast as the host can, for scripts and CI.

use std::path::PathBuf;

use machine::Stop;
use miette::Result;
use model::screen::FRAME_CLOCKS;
use project::disk;

use super::debug::Session;
use super::live::View;
use super::recording::{self, Animation, Sound};

#[derive(clap::Args)]
pub(super) struct Headless {
    /// Open no window
    #[arg(long)]
    pub(super) headless: bool,
    /// Emulated time to run for, besides the loading and the keys
    #[arg(long, value_name = "S", default_value = "2", value_parser = machine::seconds, requires = "headless")]
    seconds: f64,
    /// Write the last picture
    #[arg(long, value_name = "PNG", requires = "headless")]
    screenshot: Option<PathBuf>,
    /// Write all but the loading as an animated .gif or .png
    #[arg(long, value_name = "FILE", value_parser = recording::animation_path, requires = "headless")]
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
    pub(super) fn run(&self, session: &mut Session, view: &View) -> Result<Result<(), Stop>> {
        let mut animation = self.animation.as_ref().map(|_| Animation::default());
        let mut sound = self.sound.as_ref().map(|_| Sound::new(&mut session.launch.machine));
        let (mut left, mut end) = (model::clocks(self.seconds), Ok(()));
        while end.is_ok() && (left > 0 || !view.slow_loading && !session.launch.is_done()) {
            let launch = &session.launch;
            let (started, counts) = (launch.machine.clock(), view.slow_loading || launch.is_done());
            // Frames end on the same clocks as the video's, so that no error adds up.
            let frame = FRAME_CLOCKS - started % FRAME_CLOCKS;
            let clocks = if counts { frame.min(left) } else { frame };
            end = session.play(clocks);
            let machine = &mut session.launch.machine;
            let is_wanted = view.slow_loading || end.is_err() || !machine.is_loading();
            if counts && is_wanted {
                left = left.saturating_sub(machine.clock() - started);
            }
            if let Some(sound) = &mut sound {
                sound.add(machine, is_wanted)?;
            }
            if let Some(animation) = animation.as_mut().filter(|_| is_wanted) {
                animation.add(machine.screen().indices(view.palette))?;
            }
        }

        // A run that went wrong leaves its outputs too: they show what happened.
        let (machine, scale) = (&session.launch.machine, view.scale.unwrap_or(1));
        let mut files = Vec::new();
        if let Some(path) = &self.screenshot {
            files.push((path, recording::screenshot(machine, view.palette, scale)?));
        }
        if let Some((path, mut animation)) = self.animation.as_ref().zip(animation) {
            animation.add(machine.screen().indices(view.palette))?;
            files.push((path, animation.encode(path, view.palette, scale)?));
        }
        if let Some((path, sound)) = self.sound.as_ref().zip(sound) {
            files.push((path, sound.encode()?));
        }
        files.extend(self.dump.as_ref().map(|path| (path, machine.ram().to_vec())));
        disk::write_all(files, &session.launch.inputs)?;
        Ok(end)
    }
}
