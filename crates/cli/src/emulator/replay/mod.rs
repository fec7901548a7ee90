//! `pmd85 replay`.

mod film;
mod plan;
mod profile;
mod record;
mod soak;

use std::path::{Path, PathBuf};

use clap::ValueHint;
use indexmap::IndexMap;
use miette::{IntoDiagnostic, Result, bail, ensure};
use project::disk;
use rayon::prelude::*;
use rooms_replay::{Game, Recording, TickKind, Times};

use self::film::Film;
use self::plan::Plan;
use self::profile::Profile;
use self::record::Record;
use self::soak::Soak;
use crate::console::{self, out, outln};
use crate::projects::Location;

/// Further failures get one line each.
const MOST_EXPLAINED: usize = 10;

#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("mode")),
    after_help = "Examples:
  pmd85 replay assets/replays
  pmd85 replay --record fight.txt --level 2
  pmd85 replay --plan assets/replays
  pmd85 replay --soak 60 assets/replays
  pmd85 replay --times fight.txt
  pmd85 replay --profile fight --over 80 fight.txt
  pmd85 replay fight.txt --ticks 100..180 --animation fight.gif"
)]
pub(crate) struct Replay {
    /// Recordings, or folders with recordings that end in .txt
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath, required_unless_present_any = ["level", "soak"])]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    location: Location,
    /// The program that is the game [default: `game`, or else the first]
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// Compare nothing, and print the lines that the header and the inputs give
    #[arg(long, group = "mode")]
    print: bool,
    /// Compare nothing, and print the times of the ticks as JSON
    #[arg(long, group = "mode")]
    times: bool,
    #[command(flatten, next_help_heading = "Profiling")]
    profile: Profile,
    #[command(flatten, next_help_heading = "Recording")]
    record: Record,
    #[command(flatten, next_help_heading = "Planning")]
    plan: Plan,
    #[command(flatten, next_help_heading = "Random keys")]
    soak: Soak,
    #[command(flatten, next_help_heading = "Watching")]
    film: Film,
}

impl Replay {
    pub(super) fn run(self) -> Result<()> {
        let files = self.paths.iter().map(|path| rooms_replay::files(path));
        let files = files.collect::<Result<Vec<_>>>()?.concat();
        let takes_one = self.print || self.film.is_wanted() || self.record.is_wanted();
        ensure!(!takes_one || files.len() <= 1, "this takes one recording, not {}", files.len());

        let project = self.location.open()?;
        let game = Game::new(&project, self.program.as_deref())?;
        let inputs = [project.folder().inputs(), files.clone()].concat();
        if self.record.is_wanted() {
            let earlier = files.first().map(|file| read_inputs(file)).transpose()?;
            self.record.run(&game, earlier, &self.film.look)
        } else if self.film.is_wanted() {
            self.film.run(&game, &read_inputs(&files[0])?, &inputs)
        } else if self.profile.is_wanted() {
            self.profile.run(&game, &files, &inputs)
        } else if self.plan.is_wanted() {
            self.plan.run(&game, &files)
        } else if self.soak.is_wanted() {
            self.soak.run(&game, &files, project.folder().root())
        } else if self.print {
            let recording = read_inputs(&files[0])?;
            out!("{}", recording.header);
            game.replay(&recording, |tick, _| outln!("{}", tick.line))?;
            Ok(())
        } else if self.times {
            print_times(&game, &files)
        } else {
            compare(&game, &files)
        }
    }
}

fn compare(game: &Game, files: &[PathBuf]) -> Result<()> {
    let check = |file: &PathBuf| -> Result<()> {
        game.check(&Recording::parse(&file.to_string_lossy(), &read(file)?)?)?;
        Ok(())
    };
    let results = files.par_iter().with_max_len(1).map(check).collect();
    conclude(files, results, "recordings replay exactly")
}

/// Explains each file's failure, or says that all of them `succeed`.
fn conclude<T>(files: &[PathBuf], results: Vec<Result<T>>, succeed: &str) -> Result<()> {
    let mut failed = 0;
    for (file, error) in files.iter().zip(results).filter_map(|(file, it)| Some((file, it.err()?)))
    {
        outln!("{}: {error}", file.display());
        failed += 1;
        if failed <= MOST_EXPLAINED {
            console::report(error);
        }
    }
    let count = files.len();
    if failed > 0 {
        bail!("{failed} of {count} recordings failed");
    }
    outln!("{count} of {count} {succeed}");
    Ok(())
}

fn print_times(game: &Game, files: &[PathBuf]) -> Result<()> {
    let each = files.par_iter().with_max_len(1).map(|file| Ok(game.time(&read_inputs(file)?)?));
    let times: Times = each.collect::<Vec<Result<_>>>().into_iter().sum::<Result<_>>()?;
    let summaries = IndexMap::from(TickKind::ALL.map(|kind| (kind.name(), times.summary(kind))));
    outln!("{}", serde_json::to_string_pretty(&summaries).into_diagnostic()?);
    Ok(())
}

fn read_inputs(file: &Path) -> Result<Recording> {
    Ok(Recording::parse_inputs(&file.to_string_lossy(), &read(file)?)?)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    Ok(disk::read_up_to(file, Recording::SIZE_LIMIT)?)
}
