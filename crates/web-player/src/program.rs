//! What a page holds for its player.

use emulator::{Machine, Motor, Script};
use hardware::{Key, Model};
use serde::{Deserialize, Serialize};
use tape::Tape;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    #[serde(with = "ModelNumber")]
    pub model: Model,
    pub medium: Medium,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    /// A PTP file. Unless it starts by itself, it is started at `jump` or else at its first byte.
    Tape { file: Vec<u8>, jump: Option<u16> },
    /// A MEGA ROM module.
    Module(Vec<u8>),
}

/// A model's own form is a number or a text, and postcard cannot tell which it has.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Model")]
enum ModelNumber {
    One,
    Two,
    TwoA,
    Three,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum StartError {
    #[error(transparent)]
    Tape(#[from] tape::ReadError),
    #[error(transparent)]
    Machine(#[from] emulator::StartError),
}

impl Program {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a vector has room for any program")
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

impl Medium {
    /// Puts it into `machine`. Gives what starts it there, and the seconds of its tape.
    pub(crate) fn load(&self, machine: &mut Machine) -> Result<(Script, f64), StartError> {
        match self {
            Self::Module(module) => Ok((machine.start_mega_module(module)?, 0.0)),
            Self::Tape { file, jump } => {
                let tape = Tape::read(file)?;
                let script = machine.start_tape(&tape, *jump)?;
                machine.set_motor(Motor::Patient);
                Ok((script, tape.seconds()))
            }
        }
    }
}

/// The number by which the page's script knows a key.
pub fn key_number(key: Key) -> usize {
    Key::all().take_while(|&other| other != key).count()
}
