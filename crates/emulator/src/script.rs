//! Keys and recorder buttons, pressed in emulated time.

use std::collections::VecDeque;
use std::str::FromStr;

use hardware::{CLOCK_HZ, Key};

use crate::devices::deck::PATIENCE;
use crate::{Machine, Motor, Observer, Stop};

/// The longest time that a script or a command may name.
pub const LONGEST_SECONDS: f64 = 3600.0;
/// How long a typed key is held, and the pause after it. No monitor misses such a key.
const KEY_CLOCKS: u64 = CLOCK_HZ * 12 / 100;
/// How often a wait for the tape looks whether it is over.
const GLANCE: u64 = hardware::screen::FRAME_CLOCKS;
/// How long a key waits for a program to begin reading the keyboard, and how often it looks.
const LONGEST_SET_UP: u64 = 10 * CLOCK_HZ;
const KEYBOARD_GLANCE: u64 = CLOCK_HZ / 1000;
const COMMANDS: &str =
    "wait S, down KEYS, up KEYS, play, pause, auto, patient, rewind, seek S, tape, reset";

/// What is still to be done to a machine.
///
/// In its text each character is typed, `\n` is EOL, and braces hold a command: `{LEFT}`,
/// `{SHIFT+K0 0.5}`, `{wait 2}`, `{play}`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(VecDeque<Action>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Wait(u64),
    /// Waits until the program has stopped reading the tape.
    AwaitTape,
    /// Forgets that the keyboard has been read.
    WatchKeyboard,
    /// Waits until it is read, for at most these clocks besides any loading.
    AwaitKeyboard(u64),
    Press(Key),
    Release(Key),
    Motor(Motor),
    Seek(f64),
    Reset,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ScriptError {
    #[error("no key types {0:?}")]
    Sign(char),
    #[error("a `{{` has no `}}`")]
    Unclosed,
    #[error("`{0}` is no key and no command ({COMMANDS})")]
    Word(String),
    #[error("`{0}` is no time from 0 to {LONGEST_SECONDS} seconds")]
    Time(String),
    #[error("the script takes longer than the limit of {LONGEST_SECONDS} seconds")]
    TooLong,
}

impl Script {
    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// How long it takes, without its waits for the tape.
    pub fn seconds(&self) -> f64 {
        let wait = |action: &Action| if let Action::Wait(clocks) = action { *clocks } else { 0 };
        hardware::seconds(self.0.iter().map(wait).sum())
    }

    /// Makes `next` follow this script.
    pub fn append(&mut self, next: Self) {
        self.0.extend(next.0);
    }

    pub fn wait(&mut self, seconds: f64) {
        self.push(Action::Wait(hardware::clocks(seconds)));
    }

    /// The same script, but its first keys stay down until the program has read the keyboard once.
    pub fn holding_first_key_until_read(mut self) -> Self {
        let is_press = |action: &Action| matches!(action, Action::Press(_));
        if let Some(first) = self.0.iter().position(is_press) {
            let presses = self.0.range(first..).take_while(|action| is_press(action)).count();
            self.0.insert(first + presses, Action::AwaitKeyboard(LONGEST_SET_UP));
            self.0.push_front(Action::WatchKeyboard);
        }
        self
    }

    fn push(&mut self, action: Action) {
        self.0.push_back(action);
    }

    /// Runs the machine until the script is done, but for at most `clocks`. What the machine
    /// does is the same however the time is sliced, so a run can be repeated exactly.
    pub fn play(
        &mut self,
        machine: &mut Machine,
        clocks: u64,
        observer: &mut impl Observer,
    ) -> Result<(), Stop> {
        let deadline = machine.clock().saturating_add(clocks);
        while let Some(action) = self.0.front_mut() {
            let (started, left) = (machine.clock(), deadline.saturating_sub(machine.clock()));
            match action {
                Action::Wait(0) | Action::AwaitKeyboard(0) => {}
                Action::AwaitKeyboard(_) if machine.board.keyboard.was_read => {}
                Action::AwaitTape if !machine.is_loading_within(PATIENCE) => {}
                Action::Wait(_) | Action::AwaitTape | Action::AwaitKeyboard(_) if left == 0 => {
                    break;
                }
                Action::Wait(rest) => {
                    let result = machine.run_observed(left.min(*rest), observer);
                    *rest = rest.saturating_sub(machine.clock() - started);
                    result?;
                    continue;
                }
                Action::AwaitTape => {
                    self.0.push_front(Action::Wait(GLANCE));
                    continue;
                }
                Action::AwaitKeyboard(rest) => {
                    if !machine.is_loading() {
                        *rest = rest.saturating_sub(KEYBOARD_GLANCE);
                    }
                    self.0.push_front(Action::Wait(KEYBOARD_GLANCE));
                    continue;
                }
                Action::WatchKeyboard => machine.board.keyboard.was_read = false,
                Action::Press(key) => machine.press(*key),
                Action::Release(key) => machine.release(*key),
                Action::Motor(motor) => machine.set_motor(*motor),
                Action::Seek(seconds) => machine.seek_tape(*seconds),
                Action::Reset => machine.reset(),
            }
            self.0.pop_front();
        }
        Ok(())
    }

    /// Presses `keys` together and lets them go, as a typist does.
    fn hold(&mut self, keys: &[Key], clocks: u64) {
        self.0.extend(keys.iter().copied().map(Action::Press));
        self.push(Action::Wait(clocks));
        self.0.extend(keys.iter().copied().map(Action::Release));
        self.push(Action::Wait(KEY_CLOCKS));
    }

    fn command(&mut self, text: &str) -> Result<(), ScriptError> {
        let text = text.trim();
        let (word, argument) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let argument = argument.trim_start();
        match (word.to_ascii_lowercase().as_str(), argument) {
            ("wait", _) => self.wait(seconds(argument)?),
            ("down", _) => self.0.extend(keys(argument)?.into_iter().map(Action::Press)),
            ("up", _) => self.0.extend(keys(argument)?.into_iter().map(Action::Release)),
            ("play", "") => self.push(Action::Motor(Motor::Playing)),
            ("pause", "") => self.push(Action::Motor(Motor::Stopped)),
            ("auto", "") => self.push(Action::Motor(Motor::Automatic)),
            ("patient", "") => self.push(Action::Motor(Motor::Patient)),
            ("rewind", "") => self.push(Action::Seek(0.0)),
            ("seek", _) => self.push(Action::Seek(seconds(argument)?)),
            ("tape", "") => self.0.extend([Action::Wait(KEY_CLOCKS), Action::AwaitTape]),
            ("reset", "") => self.push(Action::Reset),
            (_, "") => self.hold(&keys(word)?, KEY_CLOCKS),
            _ => self.hold(&keys(word)?, hardware::clocks(seconds(argument)?)),
        }
        Ok(())
    }
}

fn keys(text: &str) -> Result<Vec<Key>, ScriptError> {
    let key = |name: &str| name.trim().parse().map_err(|_| ScriptError::Word(name.to_owned()));
    text.split('+').map(key).collect()
}

/// Reads a time that is within the limit.
pub fn seconds(text: &str) -> Result<f64, ScriptError> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    seconds.ok_or_else(|| ScriptError::Time(text.to_owned()))
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let (mut script, text) = (Self::default(), text.replace("\\n", "\n").replace("\r\n", "\n"));
        let mut signs = text.chars();
        while let Some(sign) = signs.next() {
            if sign == '{' {
                let (command, rest) =
                    signs.as_str().split_once('}').ok_or(ScriptError::Unclosed)?;
                script.command(command)?;
                signs = rest.chars();
            } else {
                let (key, shifted) = Key::typing(sign).ok_or(ScriptError::Sign(sign))?;
                script.hold(&[Key::SHIFT, key][usize::from(!shifted)..], KEY_CLOCKS);
            }
        }
        if script.seconds() > LONGEST_SECONDS {
            return Err(ScriptError::TooLong);
        }
        Ok(script)
    }
}
