use std::path::{Path, PathBuf};

use miette::{Context, Result, miette};
use project::disk;
use zx0::Format;

use crate::console::outln;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 pack level.bin -o level.zx0
  pmd85 pack screen.bin -o screen.zx0 --backwards")]
pub(crate) struct Pack {
    #[command(flatten)]
    files: Files,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 unpack level.zx0 -o level.bin
  pmd85 unpack old.zx0 -o old.bin --classic")]
pub(crate) struct Unpack {
    #[command(flatten)]
    files: Files,
}

#[derive(clap::Args)]
struct Files {
    /// The file to read
    input: PathBuf,
    /// The file to write
    #[arg(short, long)]
    output: PathBuf,
    /// Version 1 of the format
    #[arg(long)]
    classic: bool,
    /// A stream that is unpacked from its last byte to its first
    #[arg(long)]
    backwards: bool,
}

impl Files {
    fn format(&self) -> Format {
        match (self.backwards, self.classic) {
            (true, _) => Format::Backwards,
            (false, true) => Format::Classic,
            (false, false) => Format::V2,
        }
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        Ok(disk::write(&self.output, bytes, &[&self.input])?)
    }
}

impl Pack {
    pub(crate) fn run(self) -> Result<()> {
        let Self { files } = self;
        let data = disk::read(&files.input)?;
        let packed = zx0::pack(&data, files.format())
            .with_context(|| format!("cannot pack {}", files.input.display()))?;
        files.write(&packed.bytes)?;
        outln!(
            "{} bytes to {}; unpacks in {:.0} ms, and in place with a margin of {}",
            data.len(),
            packed.bytes.len(),
            hardware::milliseconds(packed.clocks),
            packed.margin
        );
        Ok(())
    }
}

impl Unpack {
    pub(crate) fn run(self) -> Result<()> {
        let Self { files } = self;
        let stream = disk::read(&files.input)?;
        let data = zx0::unpack(&stream, files.format())
            .map_err(|error| explain(&files.input, &stream, error))?;
        files.write(&data)
    }
}

/// A stream does not say which variant it is, but it is seldom valid as another.
fn explain(path: &Path, stream: &[u8], error: zx0::Error) -> miette::Report {
    let valid = Format::ALL.into_iter().find(|&format| zx0::unpack(stream, format).is_ok());
    let report = match valid {
        Some(Format::V2) => miette!(help = "it is valid without options", "{error}"),
        Some(Format::Classic) => miette!(help = "it is valid with --classic", "{error}"),
        Some(Format::Backwards) => miette!(help = "it is valid with --backwards", "{error}"),
        None => error.into(),
    };
    report.context(format!("cannot unpack {}", path.display()))
}
