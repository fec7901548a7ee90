//! The steps that a move is made of.

use serde::Deserialize;

/// `Name` stands for a frame or a move: by its name in a file, and by its index in a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Step<Name = usize> {
    /// Shows a frame, which ends the tick.
    Show(Name),
    /// Shows a frame in every tick from now on.
    Hold(Name),
    Goto(Name),
    IfSlowFall(Name),
    /// In units.
    Forward(i8),
    /// In lines.
    Down(i8),
    Turn,
    RowUp,
    RowDown,
    Action(Action),
    /// Forward and down.
    Speed(i8, i8),
    Jolt(Jolt),
    Noise(Noise),
    Effect,
    Win,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Action {
    #[default]
    Still,
    Moving,
    Hanging,
    Toppling,
    Falling,
    Stumbling,
    HangingStill,
    Turning,
}

/// The row whose loose floors rattle, counted from the character's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Jolt {
    Above = -1,
    Here = 1,
}

/// Guards notice all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Noise {
    Silent,
    Footstep,
    Thud,
}

impl<Name> Step<Name> {
    /// Whether the steps after it are never reached.
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Hold(_) | Self::Goto(_))
    }

    /// The same step, with a frame or a move named in another way.
    pub fn rename<Other, E>(
        &self,
        frame: impl FnOnce(&Name) -> Result<Other, E>,
        target: impl FnOnce(&Name) -> Result<Other, E>,
    ) -> Result<Step<Other>, E> {
        Ok(match *self {
            Self::Show(ref name) => Step::Show(frame(name)?),
            Self::Hold(ref name) => Step::Hold(frame(name)?),
            Self::Goto(ref name) => Step::Goto(target(name)?),
            Self::IfSlowFall(ref name) => Step::IfSlowFall(target(name)?),
            Self::Forward(units) => Step::Forward(units),
            Self::Down(lines) => Step::Down(lines),
            Self::Turn => Step::Turn,
            Self::RowUp => Step::RowUp,
            Self::RowDown => Step::RowDown,
            Self::Action(action) => Step::Action(action),
            Self::Speed(forward, down) => Step::Speed(forward, down),
            Self::Jolt(row) => Step::Jolt(row),
            Self::Noise(noise) => Step::Noise(noise),
            Self::Effect => Step::Effect,
            Self::Win => Step::Win,
        })
    }
}
