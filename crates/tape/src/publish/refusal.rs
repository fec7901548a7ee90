//! Why an output is not written, and what to do instead.

use std::ops::Range;

use hardware::{MEGA_MODULE_SIZE, MODULE_SIZE, Model};
use miette::Diagnostic;
use thiserror::Error;

use crate::WriteError;

#[derive(Debug, Diagnostic, Error)]
pub enum Refusal {
    #[error("the program stores no bytes")]
    Empty,

    #[error("{size} bytes from {address:04X} run past the end of memory")]
    PastMemory { address: usize, size: usize },

    #[error("the program stores a byte at {address:04X}, where model {model} has no RAM")]
    #[diagnostic(help("keep out of 8000-BFFF, or name only the models 2a and 3"))]
    NoRam { address: usize, model: Model },

    #[error("the entry {entry:04X} lies under the ROM of model {model}")]
    #[diagnostic(help("start below 8000, and page the ROM out from there"))]
    EntryUnderRom { entry: u16, model: Model },

    #[error("the entry {entry:04X} is not in the program")]
    EntryOutside { entry: u16 },

    #[error(
        "a file from {:04X} to {:04X} would cover {what} ({:04X}-{:04X}) on model {model}",
        span.start, span.end - 1, range.start, range.end - 1
    )]
    #[diagnostic(help(
        "keep the program within 0000-{:04X}, or make an `autostart` tape, which can fill any RAM",
        model.monitor().highest_safe
    ))]
    OverMonitor { span: Range<usize>, range: Range<usize>, what: &'static str, model: Model },

    #[error("unpacking would need the memory up to {:04X}, which model {model} cannot spare", end - 1)]
    #[diagnostic(help(
        "add `autostart`, whose loader finds room elsewhere, or do without `packed`"
    ))]
    NoRoomToUnpack { end: usize, model: Model },

    #[error("model {model} cannot load file number {number}")]
    #[diagnostic(help(
        "choose a number up to {}; 0 works on every model, and `autostart` uses the next one too",
        model.monitor().highest_file_number
    ))]
    Number { number: u8, model: Model },

    #[error("the monitor cannot show the name {name:?}")]
    #[diagnostic(help("use ASCII letters, digits and signs"))]
    Name { name: String },

    #[error("a loading picture must be a whole screen of 12288 or 16384 bytes, not {size}")]
    PictureSize { size: usize },

    #[error("the program leaves no place for the loader")]
    #[diagnostic(help(
        "leave {size} bytes in a row unstored below 7FC0; variables will do. \
         Without a loading picture, the upper half of the screen does too"
    ))]
    NoHome { size: usize },

    #[error("the program lies in {count} separate pieces, and the loader counts to {most}")]
    #[diagnostic(help(
        "store fewer separate runs on the screen, and copy them there at the start"
    ))]
    TooManyPieces { count: usize, most: usize },

    #[error("the block `{name}` has {size} bytes, and must have 1 to 65535")]
    BlockSize { name: String, size: usize },

    #[error("the blocks `{first}` and `{second}` both have the number {number}")]
    #[diagnostic(help(
        "`tape_load` would take whichever comes by first; give each its own number"
    ))]
    SameNumber { number: u8, first: String, second: String },

    #[error("a PMD file has no gaps between blocks, so only one plain file loads from it")]
    #[diagnostic(help("write a PTP or WAV file, or do without `autostart`, picture and blocks"))]
    NotOneFile,

    #[error("the ROM module would have {size} bytes, and holds {MODULE_SIZE}")]
    #[diagnostic(help("make the program `packed`, or write a MEGA ROM module (.mrm)"))]
    ModuleFull { size: usize },

    #[error("the MEGA ROM module would have {size} bytes, and holds {MEGA_MODULE_SIZE}")]
    MegaModuleFull { size: usize },

    #[error("model 1 reads tapes only at the usual speed")]
    #[diagnostic(help("name another model too, or leave out the fast tape"))]
    FastOnModel1,

    #[error("the program has numbered blocks, and no reader that could be adapted to this output")]
    #[diagnostic(help(
        "load them with the library's own `lib/tape.asm`, outside overlays and packed sections"
    ))]
    NoReader,

    #[error("the program cannot load its blocks on model 1")]
    #[diagnostic(help(
        "name the models that it is for, or define neither TAPE_WITHOUT_MODEL_1 nor TAPE_UNDER_ROM"
    ))]
    ReaderWithoutModel1,

    #[error(transparent)]
    #[diagnostic(transparent)]
    Write(#[from] WriteError),

    #[error("the library's loader does not assemble")]
    Loader(#[diagnostic_source] miette::Report),
}
