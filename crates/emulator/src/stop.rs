//! Why a run ended before its time.

use hardware::Model;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum Stop {
    #[error("the CPU halted at {address:04X}h")]
    Halted { address: u16 },
    #[error("still running after {limit} clocks, at {address:04X}h")]
    TimedOut { limit: u64, address: u16 },
    #[error(
        "the program runs the monitor ROM of model {model} at {address:04X}h, which is not here \
         (it would return to {return_address:04X}h)"
    )]
    #[diagnostic(help(
        "only the tape and module routines are built in; give a ROM with `--rom FILE`"
    ))]
    MissingRom { model: Model, address: u16, return_address: u16 },
    #[error(
        "at {address:04X}h the program runs its copy of the monitor ROM, which is not here \
         (it began to read it at {:04X}h)",
        read.address
    )]
    #[diagnostic(help("give a ROM with `--rom FILE`"))]
    CopiedRom { address: u16, read: RomRead },
    #[error("the program went back to the monitor")]
    Returned,
    #[error("the file on the tape did not load: it is cut short or its sum is wrong")]
    LoadFailed,
    /// The observer asked for it.
    #[error("paused at {address:04X}h")]
    Paused { address: u16 },
}

/// A read of data from a monitor ROM that is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RomRead {
    pub address: u16,
    /// The address of the last byte of the instruction that read it.
    pub instruction: u16,
}
