//! `pmd85 tape`, `pmd85 pack` and `pmd85 unpack`.

mod convert;
mod index;
mod list;
mod make;
mod packer;
mod page;

use std::path::Path;

use miette::{Context, Result};
use project::disk;
use tape::{Format, Output, Reading};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// List, make, extract and convert tapes
    #[command(subcommand)]
    Tape(TapeCommand),
    /// Pack a file as ZX0
    Pack(packer::Pack),
    /// Unpack a ZX0 file
    Unpack(packer::Unpack),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum TapeCommand {
    /// Show what is on a tape, and where a recording is damaged
    List(list::List),
    /// Make a tape, a ROM module or a snapshot from a program, or a tape from an index
    Make(make::Make),
    /// Write each file and block of a tape to a folder, with an index for `tape make`
    Extract(index::Extract),
    /// Write a tape in another format, or as a web page
    Convert(convert::Convert),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Tape(TapeCommand::List(command)) => command.run(),
            Self::Tape(TapeCommand::Make(command)) => command.run(),
            Self::Tape(TapeCommand::Extract(command)) => command.run(),
            Self::Tape(TapeCommand::Convert(command)) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Unpack(command) => command.run(),
        }
    }
}

fn read(path: &Path) -> Result<Reading> {
    Reading::new(&disk::read_up_to(path, Format::FILE_LIMIT)?).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The kind of output that `path` names.
pub(crate) fn loadable(path: &Path) -> Option<Output> {
    Output::of_name(&path.file_name()?.to_string_lossy())
}

/// In lower case, and empty if there is none.
fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

#[derive(clap::Args)]
struct Leniency {
    /// Go on after damage in a recording, with guesses for the bytes that were lost
    #[arg(long)]
    keep_damaged: bool,
}

impl Leniency {
    fn read(&self, path: &Path) -> Result<Reading> {
        let reading = read(path)?;
        match reading.damage.first() {
            Some(damage) if !self.keep_damaged => Err(miette::miette!(
                help = "`pmd85 tape list` shows all damage, and --keep-damaged goes on regardless",
                "{damage}"
            )
            .context(cannot_read(path))),
            _ => Ok(reading),
        }
    }
}
