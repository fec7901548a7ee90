//! A run in a window, at the speed of the real machine.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use debugger::Watcher;
use emulator::Palette;
use hardware::screen::{FRAME_CLOCKS, HEIGHT, WIDTH};
use miette::Result;
use project::disk;
use runner::Player;
use tape::Tape;
use window::{Control, Event, Loudspeaker, Window};

use super::{Launch, breaks, pictures};
use crate::console::{self, outln};

const USUAL_SCALE: u8 = 3;
/// A host that falls further behind does not try to catch up.
const MOST_FRAMES_LATE: u32 = 5;
/// The time that fast loading gets between two pictures, even on a host that is behind.
const LEAST_LOADING: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(crate) struct View {
    #[command(flatten)]
    pub(super) look: Look,
    /// Load tapes at their real speed. With --headless, the loading then counts and is recorded
    #[arg(long)]
    pub(super) slow_loading: bool,
}

#[derive(clap::Args)]
pub(super) struct Look {
    /// Host pixels to a pixel [default: 3 in a window, 1 in a file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    pub(super) scale: Option<u8>,
    /// What the attribute bits show as: tv, rgb or colorace
    #[arg(long, default_value = "tv", value_parser = palette)]
    pub(super) palette: Palette,
}

impl Look {
    pub(super) fn open_window(&self) -> Result<Window> {
        Ok(Window::open(self.scale.unwrap_or(USUAL_SCALE).into())?)
    }
}

/// Where there is none, it warns.
pub(super) fn open_loudspeaker() -> Option<Loudspeaker> {
    Loudspeaker::open(emulator::SAMPLE_RATE).map_err(console::report).ok()
}

fn palette(name: &str) -> Result<Palette, &'static str> {
    match name.to_ascii_lowercase().as_str() {
        "tv" => Ok(Palette::Tv),
        "rgb" => Ok(Palette::Rgb),
        "colorace" => Ok(Palette::ColorAce),
        _ => Err("expected tv, rgb or colorace"),
    }
}

/// Shows `first` until the window is closed. Whatever `next` gives takes its place.
pub(crate) fn show(
    first: Option<(Launch, Watcher)>,
    view: &View,
    next: impl FnMut() -> Option<(Launch, Watcher)>,
) -> Result<()> {
    play(first, view, next).map(drop)
}

/// The same, and gives back what the last session saved to tape.
pub(super) fn play(
    first: Option<(Launch, Watcher)>,
    view: &View,
    mut next: impl FnMut() -> Option<(Launch, Watcher)>,
) -> Result<Tape> {
    let mut window = view.look.open_window()?;
    let mut loudspeaker = open_loudspeaker();
    let frame = Duration::from_secs_f64(hardware::seconds(FRAME_CLOCKS));
    let mut shown = first.map(|launch| Shown::new(launch, view));
    let mut due = Instant::now();
    while window.is_open() {
        shown = next().map(|launch| Shown::new(launch, view)).or(shown);
        due = (due + frame).max(Instant::now() - frame * MOST_FRAMES_LATE);
        let events = window.events();
        if events.contains(&Event::Control(Control::Quit)) {
            break;
        }
        let mut picture = vec![0; WIDTH * HEIGHT];
        if let Some(shown) = &mut shown {
            events.into_iter().for_each(|event| shown.obey(event));
            shown.advance(due);
            if let Some(loudspeaker) = &mut loudspeaker {
                loudspeaker.play(&shown.player.session.machine.take_sound());
            }
            window.set_title(shown.title());
            picture = shown.player.session.machine.screen().indices(view.look.palette);
        }
        window.show(&picture, &view.look.palette.colours())?;
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(shown.map(|shown| shown.player.saved_tape()).unwrap_or_default())
}

/// The program in the window.
struct Shown<'a> {
    name: String,
    player: Player,
    watcher: Watcher,
    /// What a restart goes back to.
    first_watcher: Watcher,
    view: &'a View,
    has_warned: bool,
}

impl<'a> Shown<'a> {
    fn new((Launch { name, session, .. }, watcher): (Launch, Watcher), view: &'a View) -> Self {
        let (player, first_watcher) = (Player::new(session, !view.slow_loading), watcher.clone());
        Self { name, player, watcher, first_watcher, view, has_warned: false }
    }

    fn obey(&mut self, event: Event) {
        let player = &mut self.player;
        match event {
            Event::Key { key, down: true } => player.session.machine.press(key),
            Event::Key { key, down: false } => player.session.machine.release(key),
            Event::Control(Control::Restart) => {
                player.restart();
                self.watcher = self.first_watcher.clone();
            }
            Event::Control(Control::Reset) => {
                player.reset();
                self.watcher.reset();
            }
            Event::Control(Control::Screenshot) => {
                self.screenshot().unwrap_or_else(console::report)
            }
            Event::Control(Control::Pause) => player.toggle_pause(),
            Event::Control(Control::FastLoading) => player.loads_fast ^= true,
            Event::Control(Control::Motor) => player.cycle_motor(),
            Event::Control(Control::Rewind) => player.session.machine.seek_tape(0.0),
            Event::Control(Control::Quit) => {}
        }
    }

    fn advance(&mut self, due: Instant) {
        let due = due.max(Instant::now() + LEAST_LOADING);
        let end = self
            .player
            .advance(|session, clocks| self.watcher.play(session, clocks), || Instant::now() < due);
        breaks::tell(&mut self.watcher);
        let session = &self.player.session;
        if let Some(warning) = session.missing_rom_data().filter(|_| !self.has_warned) {
            console::report(warning);
            self.has_warned = true;
        }
        if end.is_err() {
            breaks::report(&self.watcher, session, end).unwrap_or_else(console::report);
        }
    }

    fn title(&self) -> String {
        let status = self.player.status().map(|status| format!(" - {status}")).unwrap_or_default();
        let key = if self.player.is_paused() { " (Ctrl+P)" } else { "" };
        format!("{} - PMD 85-{}{status}{key}", self.name, self.player.session.machine.model())
    }

    fn screenshot(&self) -> Result<()> {
        let mut names = (1..).map(|number: u64| PathBuf::from(format!("pmd85-{number:03}.png")));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        let machine = &self.player.session.machine;
        let png = pictures::screenshot(
            machine,
            self.view.look.palette,
            self.view.look.scale.unwrap_or(1),
        )?;
        disk::write(&path, &png, disk::NO_INPUTS)?;
        outln!("{}", path.display());
        Ok(())
    }
}
