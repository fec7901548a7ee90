//! A run in a window, at the speed of the real machine.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use emulator::{Motor, Palette, Stop};
use hardware::screen::{FRAME_CLOCKS, HEIGHT, WIDTH};
use miette::Result;
use project::disk;
use tape::Tape;
use window::{Control, Event, Window};

use super::debug::Session;
use super::pictures;
use crate::console::{self, outln};

const USUAL_SCALE: u8 = 3;
/// A host that falls further behind does not try to catch up.
const MOST_FRAMES_LATE: u32 = 5;
/// The time that fast loading gets between two pictures, even on a host that is behind.
const LEAST_LOADING: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(crate) struct View {
    /// Host pixels to a pixel [default: 3 in a window, 1 in a file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    pub(super) scale: Option<u8>,
    /// What the attribute bits show as: tv, rgb or colorace
    #[arg(long, default_value = "tv", value_parser = palette)]
    pub(super) palette: Palette,
    /// Load tapes at their real speed. With --headless, the loading then counts and is recorded
    #[arg(long)]
    pub(super) slow_loading: bool,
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
    first: Option<Session>,
    view: &View,
    next: impl FnMut() -> Option<Session>,
) -> Result<()> {
    play(first, view, next).map(drop)
}

/// The same, and gives back what the last session saved to tape.
pub(super) fn play(
    first: Option<Session>,
    view: &View,
    mut next: impl FnMut() -> Option<Session>,
) -> Result<Tape> {
    let mut window = Window::open(view.scale.unwrap_or(USUAL_SCALE).into())?;
    #[cfg(feature = "sound")]
    let loudspeaker =
        window::Loudspeaker::open(emulator::SAMPLE_RATE).map_err(console::report).ok();
    let frame = Duration::from_secs_f64(hardware::seconds(FRAME_CLOCKS));
    let mut player = first.map(|session| Player::new(session, view));
    let mut due = Instant::now();
    while window.is_open() {
        player = next().map(|session| Player::new(session, view)).or(player);
        due = (due + frame).max(Instant::now() - frame * MOST_FRAMES_LATE);
        let events = window.events();
        if events.contains(&Event::Control(Control::Quit)) {
            break;
        }
        let mut picture = vec![0; WIDTH * HEIGHT];
        if let Some(player) = &mut player {
            events.into_iter().for_each(|event| player.obey(event));
            player.advance(due);
            #[cfg(feature = "sound")]
            if let Some(loudspeaker) = &loudspeaker {
                loudspeaker.play(&player.session.launch.machine.take_sound());
            }
            window.set_title(player.title());
            picture = player.session.launch.machine.screen().indices(view.palette);
        }
        window.show(&picture, &view.palette.colours())?;
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(player.map(|player| player.saved_tape()).unwrap_or_default())
}

struct Player<'a> {
    view: &'a View,
    /// What a restart goes back to.
    start: Session,
    /// What was saved before the last restart.
    saved: Tape,
    session: Session,
    state: State,
    loads_fast: bool,
}

#[derive(PartialEq)]
enum State {
    Running,
    Paused,
    Ended(Stop),
}

impl<'a> Player<'a> {
    fn new(session: Session, view: &'a View) -> Self {
        let (start, loads_fast) = (session.clone(), !view.slow_loading);
        Self { view, start, saved: Tape::default(), session, state: State::Running, loads_fast }
    }

    fn saved_tape(&self) -> Tape {
        let since = self.session.launch.machine.saved_tape();
        Tape { blocks: [&self.saved.blocks[..], &since.blocks].concat() }
    }

    fn obey(&mut self, event: Event) {
        let machine = &mut self.session.launch.machine;
        match event {
            Event::Key { key, down: true } => machine.press(key),
            Event::Key { key, down: false } => machine.release(key),
            Event::Control(Control::Restart) => {
                self.saved = self.saved_tape();
                (self.session, self.state) = (self.start.clone(), State::Running);
            }
            Event::Control(Control::Reset) => {
                machine.reset();
                self.session.launch.forget_keys();
                self.state = State::Running;
            }
            Event::Control(Control::Screenshot) => {
                self.screenshot().unwrap_or_else(console::report)
            }
            Event::Control(Control::Pause) => match self.state {
                State::Running => self.state = State::Paused,
                State::Paused => self.state = State::Running,
                State::Ended(_) => {}
            },
            Event::Control(Control::FastLoading) => self.loads_fast ^= true,
            Event::Control(Control::Motor) => machine.set_motor(match machine.motor() {
                Motor::Automatic | Motor::Patient => Motor::Stopped,
                Motor::Stopped => Motor::Playing,
                Motor::Playing => self.start.launch.machine.motor(),
            }),
            Event::Control(Control::Rewind) => machine.seek_tape(0.0),
            Event::Control(Control::Quit) => {}
        }
    }

    /// Emulates one frame, or while a tape is loading as many as there is time for.
    /// A project's tape loads all at once, so that a new build shows without delay.
    fn advance(&mut self, due: Instant) {
        let due = due.max(Instant::now() + LEAST_LOADING);
        while self.state == State::Running {
            let clocks = FRAME_CLOCKS - self.session.launch.machine.clock() % FRAME_CLOCKS;
            if let Err(stop) = self.session.play(clocks) {
                self.session.report(Err(stop.clone())).unwrap_or_else(console::report);
                self.state = if matches!(stop, Stop::Paused { .. }) {
                    State::Paused
                } else {
                    State::Ended(stop)
                };
            }
            let launch = &self.session.launch;
            let is_waiting = launch.machine.is_loading() || launch.is_starting();
            let has_time = Instant::now() < due || launch.is_awaited();
            if !(self.loads_fast && is_waiting && has_time) {
                break;
            }
        }
    }

    fn title(&self) -> String {
        let (name, machine) = (&self.session.launch.name, &self.session.launch.machine);
        let tape = tape::timestamp(machine.tape_position());
        let note = match (&self.state, machine.motor()) {
            (State::Ended(stop), _) => format!(" - {stop}"),
            (State::Paused, _) => " - paused (Ctrl+P)".to_owned(),
            (_, Motor::Stopped) => format!(" - tape stopped at {tape}"),
            (_, Motor::Playing) => format!(" - tape playing {tape}"),
            _ if machine.is_loading() => format!(" - loading {tape}"),
            _ => String::new(),
        };
        format!("{name} - PMD 85-{}{note}", machine.model())
    }

    fn screenshot(&self) -> Result<()> {
        let mut names = (1..).map(|number: u64| PathBuf::from(format!("pmd85-{number:03}.png")));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        let machine = &self.session.launch.machine;
        let png = pictures::screenshot(machine, self.view.palette, self.view.scale.unwrap_or(1))?;
        disk::write(&path, &png, disk::NO_INPUTS)?;
        outln!("{}", path.display());
        Ok(())
    }
}
