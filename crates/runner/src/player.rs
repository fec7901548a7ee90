//! A session for someone who watches it: frame by frame, with the controls of an emulator.

use emulator::{Motor, Stop};
use hardware::screen::FRAME_CLOCKS;
use tape::Tape;

use crate::Session;

/// The host shows the screen, gives the keys to the session's machine, and keeps the time.
#[derive(Clone)]
pub struct Player {
    pub session: Session,
    /// Whether a tape loads as fast as the host can.
    pub loads_fast: bool,
    /// What a restart goes back to.
    start: Session,
    /// What was saved before the last restart.
    saved: Tape,
    state: State,
}

#[derive(Clone, PartialEq)]
enum State {
    Running,
    Paused,
    Ended(Stop),
}

impl Player {
    pub fn new(session: Session, loads_fast: bool) -> Self {
        let (start, saved) = (session.clone(), Tape::default());
        Self { session, loads_fast, start, saved, state: State::Running }
    }

    /// Emulates one frame, or while a tape loads fast as many as `has_time` allows. A program whose
    /// entry is known loads all at once, so that a new build shows without delay.
    ///
    /// `play` does the running, as [`Session::play`] does. A stop is given only once: the player
    /// then stays paused, or has ended.
    pub fn advance(
        &mut self,
        mut play: impl FnMut(&mut Session, u64) -> Result<(), Stop>,
        has_time: impl Fn() -> bool,
    ) -> Result<(), Stop> {
        let session = &mut self.session;
        while self.state == State::Running {
            let clocks = FRAME_CLOCKS - session.machine.clock() % FRAME_CLOCKS;
            if let Err(stop) = play(session, clocks) {
                self.state = match stop {
                    Stop::Paused { .. } => State::Paused,
                    _ => State::Ended(stop.clone()),
                };
                return Err(stop);
            }
            let is_waiting = session.machine.is_loading() || session.is_starting();
            if !(self.loads_fast && is_waiting && (session.awaits_entry() || has_time())) {
                break;
            }
        }
        Ok(())
    }

    /// Goes back to before the loading. What was saved to tape is kept.
    pub fn restart(&mut self) {
        self.saved = self.saved_tape();
        (self.session, self.state) = (self.start.clone(), State::Running);
    }

    /// Presses the machine's reset key.
    pub fn reset(&mut self) {
        self.session.reset();
        self.state = State::Running;
    }

    /// Pauses, or goes on, also from a breakpoint.
    pub fn toggle_pause(&mut self) {
        match self.state {
            State::Running => self.state = State::Paused,
            State::Paused => self.state = State::Running,
            State::Ended(_) => {}
        }
    }

    /// Stops the tape; the next time plays it; and then leaves it to the program again.
    pub fn cycle_motor(&mut self) {
        let machine = &mut self.session.machine;
        machine.set_motor(match machine.motor() {
            Motor::Automatic | Motor::Patient => Motor::Stopped,
            Motor::Stopped => Motor::Playing,
            Motor::Playing => self.start.machine.motor(),
        });
    }

    pub fn is_paused(&self) -> bool {
        self.state == State::Paused
    }

    /// A few words for a title bar, unless the program simply runs.
    pub fn status(&self) -> Option<String> {
        let machine = &self.session.machine;
        let tape = tape::timestamp(machine.tape_position());
        Some(match (&self.state, machine.motor()) {
            (State::Ended(stop), _) => stop.to_string(),
            (State::Paused, _) => "paused".to_owned(),
            (_, Motor::Stopped) => format!("tape stopped at {tape}"),
            (_, Motor::Playing) => format!("tape playing {tape}"),
            _ if machine.is_loading() => format!("loading {tape}"),
            _ => return None,
        })
    }

    /// All that the program has saved, also before a restart.
    pub fn saved_tape(&self) -> Tape {
        Tape {
            blocks: [&self.saved.blocks[..], &self.session.machine.saved_tape().blocks].concat(),
        }
    }
}
