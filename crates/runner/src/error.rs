//! Why a program did not load, or did not run as it should.

use emulator::{LONGEST_SECONDS, Model, StartError, Stop};
use miette::Diagnostic;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum Error {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Start(#[from] StartError),
    #[error("this is the monitor of model {rom}, and the program needs model {needed}")]
    #[diagnostic(help("give the monitor of that model, or choose the model with `--model`"))]
    OlderRom { rom: Model, needed: Model },
    #[error("the snapshot is of model {own}, not {wanted}")]
    SnapshotModel { own: Model, wanted: Model },
    #[error("there are two ROM modules, and only one connector")]
    TwoModules,
    #[error("there are two tapes, and only one recorder")]
    TwoTapes,
    #[error("model {model} has no RAM at {address:04X}h")]
    NoRam { model: Model, address: u16 },
    #[error("the program leaves no {} bytes free for a stack", crate::Harness::STACK_ROOM)]
    NoStack,
    #[error("`{0}` returned with SP changed")]
    StackChanged(String),
    #[error("the program has no symbol `{name}`")]
    NoSymbol {
        name: String,
        #[help]
        help: String,
    },
    #[error("`{text}` is no symbol and no hex address")]
    NoAddress {
        text: String,
        #[help]
        help: String,
    },
    #[error("`{text}` is no address: {cause}")]
    BadAddress { text: String, cause: String },
    #[error("`{0}` ends before it starts")]
    BackwardRange(String),
    #[error("the program did not reach {0}")]
    NotReached(String),
    #[error("the program has read the tape for longer than the limit of {LONGEST_SECONDS} seconds")]
    EndlessLoading,
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stop),
    /// The context is the source line at fault, or what the program was to do.
    #[error("{context}")]
    #[diagnostic(forward(source))]
    StoppedIn { context: String, source: Stop },
}

/// The program ran, but on bytes that a real machine would not have given it.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{reader} reads data from the monitor ROM at {address:04X}h, which is not here")]
#[diagnostic(
    severity(Warning),
    help("it got 76h for each byte; for the real font or tables, give a ROM with `--rom FILE`")
)]
pub struct MissingRomData {
    pub(crate) reader: String,
    pub(crate) address: u16,
}
