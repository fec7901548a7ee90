//! Play in a window that becomes a recording.
//!
//! The keys drive the same ticks that a replay runs, so what is recorded always replays.

use std::collections::HashSet;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use emulator::Key;
use hardware::screen::FRAME_CLOCKS;
use miette::{Result, ensure};
use project::disk;
use rooms_replay::{Game, Header, Input, Play, Recording, Start, TICK_CLOCKS};
use window::{Control, Event, Window};

use crate::console::status;
use crate::emulator::live::Look;

/// What the player starts a new game with.
const START: Start = Start::Begin { most_health: 3, seed: 0 };

#[derive(clap::Args)]
pub(super) struct Record {
    /// Play in a window, from --level or from the end of FILE, and write that as a recording
    #[arg(long, value_name = "NEW", group = "mode")]
    record: Option<PathBuf>,
    /// The level to record from its start
    #[arg(long, value_name = "N", requires = "record", conflicts_with = "paths")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    level: Option<u8>,
}

impl Record {
    pub(super) fn is_wanted(&self) -> bool {
        self.record.is_some()
    }

    pub(super) fn run(&self, game: &Game, earlier: Option<Recording>, look: &Look) -> Result<()> {
        let path = self.record.clone().unwrap_or_default();
        ensure!(
            !path.exists() || disk::is_forced(),
            help = "`--force` replaces it",
            "{} is there already",
            path.display()
        );
        let new = Header { level: self.level.unwrap_or(1), start: START }.to_string();
        let earlier = earlier.map_or_else(|| Recording::parse("--level", new.as_bytes()), Ok)?;
        let mut text = earlier.header.to_string();
        let play = game.replay(&earlier, |tick, _| text += &format!("{}\n", tick.line))?;
        let window = look.open_window()?;
        // Now, so that a path that cannot be written does not cost the player his game.
        disk::write(&path, text.as_bytes(), disk::NO_INPUTS)?;

        let end = Recorder::default().play(play, window, look, &mut text);
        disk::write_scratch(&path, text.as_bytes())?;
        status!("Wrote {}.", path.display());
        end
    }
}

#[derive(Default)]
struct Recorder {
    held: HashSet<Key>,
    /// Pressed since the last tick, so that a short tap counts.
    tapped: HashSet<Key>,
    is_running: bool,
}

impl Recorder {
    /// Adds a line to `text` for each tick, until the level is won or the window is closed.
    fn play(
        mut self,
        mut play: Play,
        mut window: Window,
        look: &Look,
        text: &mut String,
    ) -> Result<()> {
        let time = |clocks| Duration::from_secs_f64(hardware::seconds(clocks));
        let mut due = Instant::now();
        while window.is_open() && !play.is_over() && self.obey(window.events()) {
            if self.is_running && Instant::now() >= due {
                let tick = play.tick(self.take_input())?;
                let line = format!("{}\n", tick.line);
                let size = (text.len() + line.len()) as u64;
                ensure!(size <= Recording::SIZE_LIMIT, "the recording is as long as one can be");
                *text += &line;
                let clocks = tick.time.map_or(0, |(_, clocks)| clocks).max(TICK_CLOCKS);
                due = due.max(Instant::now() - time(FRAME_CLOCKS)) + time(clocks);
            }
            let title = if self.is_running { "recording" } else { "press a key to record" };
            window.set_title(format!("PMD 85 - {title}"));
            window.show(&play.machine().screen().indices(look.palette), &look.palette.colours())?;
            thread::sleep(time(FRAME_CLOCKS));
        }
        Ok(())
    }

    /// Whether to go on.
    fn obey(&mut self, events: Vec<Event>) -> bool {
        for event in events {
            match event {
                Event::Key { key, down: true } => {
                    self.held.insert(key);
                    self.tapped.insert(key);
                    self.is_running = true;
                }
                Event::Key { key, down: false } => drop(self.held.remove(&key)),
                Event::Control(Control::Pause) => self.is_running ^= true,
                Event::Control(Control::Quit) => return false,
                Event::Control(_) => {}
            }
        }
        true
    }

    fn take_input(&mut self) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        Input::of_keys(|key| self.held.contains(&key) || tapped.contains(&key))
    }
}
