//! Times whole commands on a small input, a usual one and one ten times that.
//!
//! A figure is the least CPU time of several runs. Rivals take turns, so that a busy machine slows
//! them alike; trust the ratios of one run more than the times.

mod art;
mod code;
mod cost;
mod debugger;
mod emulator;
mod graphics;
mod levels;
mod maps;
mod moves;
mod projects;
mod replay;
mod tapes;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use clap::ValueEnum;
use miette::{Context, IntoDiagnostic, Result};
use tempfile::TempDir;

use self::cost::Cost;
pub(crate) use self::cost::Measure;
use crate::tool::{self, Tool};
use crate::verify;

/// A case is run again until it has taken this long, or `MOST_ROUNDS` times.
const PATIENCE: Duration = Duration::from_secs(2);
const MOST_ROUNDS: usize = 15;
/// The file in which a command's cost comes back.
const RECORD: &str = ".cost";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The areas to time; all, if none is given
    areas: Vec<Area>,
    /// The Apple II game, to time its import too, if it is there. With Source, that has the characters
    #[arg(long, value_name = "DIR", default_value_os_t = verify::Options::default().data.join("apple2"))]
    original: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Area {
    Code,
    Graphics,
    Maps,
    Moves,
    Levels,
    Replay,
    Tapes,
    Emulator,
    Debugger,
    Projects,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let tool = Tool::build()?;
    let xtask = env::current_exe().into_diagnostic()?;
    let areas = if options.areas.is_empty() { Area::value_variants() } else { &options.areas };
    println!("{:<48} {:<12} {:>10} {:>8} {:>7}", "case", "program", "CPU ms", "MiB", "ratio");
    for area in areas {
        let bench =
            Bench { tool: &tool, xtask: &xtask, folder: tempfile::tempdir().into_diagnostic()? };
        match area {
            Area::Code => code::run(&bench),
            Area::Graphics => graphics::run(&bench),
            Area::Maps => maps::run(&bench),
            Area::Moves => moves::run(&bench),
            Area::Levels => levels::run(&bench),
            Area::Replay => replay::run(&bench),
            Area::Tapes => tapes::run(&bench),
            Area::Emulator => emulator::run(&bench),
            Area::Debugger => debugger::run(&bench),
            Area::Projects => projects::run(&bench, &options.original),
        }?;
    }
    Ok(())
}

/// An empty folder in which commands run.
struct Bench<'a> {
    tool: &'a Tool,
    xtask: &'a Path,
    folder: TempDir,
}

impl Bench<'_> {
    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).into_diagnostic()?;
        fs::write(path, contents).into_diagnostic()
    }

    fn remove(&self, folder: &str) -> Result<()> {
        let path = self.path(folder);
        if path.exists() { fs::remove_dir_all(path).into_diagnostic() } else { Ok(()) }
    }

    fn pmd85(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        self.command(&self.tool.path, arguments)
    }

    /// Another program, if it is on PATH.
    fn peer(
        &self,
        name: &str,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Option<Command> {
        which::which(name).ok().map(|program| self.command(&program, arguments))
    }

    fn command(&self, program: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Measure::command(self.xtask, &self.path(RECORD), program);
        command.args(arguments).current_dir(&self.folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Runs a command that prepares a case.
    fn prepare(&self, mut command: Command) -> Result<()> {
        tool::run(command.stderr(Stdio::inherit()))
    }

    /// Prints a row for our command, and one for each peer with its time as a multiple of ours.
    fn time(
        &self,
        case: &str,
        ours: Command,
        peers: impl IntoIterator<Item = Option<Command>>,
    ) -> Result<()> {
        self.time_after(|| Ok(()), case, ours, peers)
    }

    /// Times the first build of a project, and the next.
    fn time_builds(&self, project: &str) -> Result<()> {
        let build = || self.pmd85(["build", "-C", project]);
        let clean = || self.remove(&format!("{project}/build/out"));
        self.time_after(clean, &format!("build, {project}, clean"), build(), [])?;
        self.time(&format!("build, {project}, unchanged"), build(), [])
    }

    /// Like [`Self::time`], but calls `reset` before every run.
    fn time_after(
        &self,
        mut reset: impl FnMut() -> Result<()>,
        case: &str,
        ours: Command,
        peers: impl IntoIterator<Item = Option<Command>>,
    ) -> Result<()> {
        let commands = [Some(ours)].into_iter().chain(peers).flatten();
        let mut rivals: Vec<(Command, Vec<Cost>)> =
            commands.map(|command| (command, Vec::new())).collect();
        let start = Instant::now();
        for _ in (0..MOST_ROUNDS).take_while(|&round| round == 0 || start.elapsed() < PATIENCE) {
            for (command, costs) in &mut rivals {
                reset()?;
                tool::run(command).with_context(|| format!("in the case `{case}`"))?;
                costs.push(Cost::read(&self.path(RECORD))?);
            }
        }
        let least = |costs: &[Cost]| *costs.iter().min().expect("there was a first round");
        let our_time = least(&rivals[0].1).time;
        for (command, costs) in &rivals {
            print_row(case, &Measure::name(command), least(costs), our_time);
        }
        Ok(())
    }
}

/// The ratio is its time as a multiple of `unit`.
fn print_row(case: &str, program: &str, Cost { time, memory }: Cost, unit: Duration) {
    let (milliseconds, mebibytes) = (time.as_secs_f64() * 1e3, memory as f64 / f64::from(1 << 20));
    let ratio = time.div_duration_f64(unit);
    println!("{case:<48} {program:<12} {milliseconds:>10.1} {mebibytes:>8.1} {ratio:>7.2}");
}
