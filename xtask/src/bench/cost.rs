//! The CPU time and the memory of one run of a command.
//!
//! Linux counts a parent's peak memory for its child too. So a command is started not by the
//! benchmark, which has held large inputs, but by a fresh copy of this program.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, ensure, miette};
use wait4::Wait4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub(super) time: Duration,
    pub(super) memory: u64,
}

impl Cost {
    /// What [`Measure`] has written.
    pub(super) fn read(record: &Path) -> Result<Self> {
        let text = fs::read_to_string(record).into_diagnostic()?;
        let (micros, bytes) =
            text.split_once(' ').ok_or_else(|| miette!("no cost was recorded"))?;
        let time = Duration::from_micros(micros.parse().into_diagnostic()?);
        Ok(Self { time, memory: bytes.parse().into_diagnostic()? })
    }
}

#[derive(clap::Args)]
pub(crate) struct Measure {
    record: PathBuf,
    program: PathBuf,
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

impl Measure {
    /// A command that runs `program` with the arguments added to it, and writes the cost to `record`.
    pub(super) fn command(xtask: &Path, record: &Path, program: &Path) -> Command {
        let mut command = Command::new(xtask);
        command.arg("measure").args([record, program]).arg("--");
        command
    }

    /// The name of the program that such a command runs.
    pub(super) fn name(command: &Command) -> String {
        let program = Path::new(command.get_args().nth(2).unwrap_or_default());
        program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn run(self) -> Result<()> {
        let child = Command::new(&self.program).args(self.arguments).spawn();
        let ended = child.and_then(|mut child| child.wait4()).into_diagnostic()?;
        ensure!(ended.status.success(), "{} ended with {}", self.program.display(), ended.status);
        let (time, bytes) = (ended.rusage.utime + ended.rusage.stime, ended.rusage.maxrss);
        fs::write(self.record, format!("{} {bytes}", time.as_micros())).into_diagnostic()
    }
}
