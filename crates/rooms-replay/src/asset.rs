//! The manifest's `replays`: recordings as tests and as budgets. And its `attract`.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Mutex, PoisonError};

use miette::{Result, miette};
use project::disk::FILE_LIMIT;
use project::{
    Amount, AssetKind, Assets, Gallery, Library, Meter, Part, Project, Setup, SourcePath, Unit,
    names_of, slashed,
};
use rayon::prelude::*;
use serde::Deserialize;
use tester::Outcome;

use crate::{Game, Recording, TickKind, Times, attract, game};

pub const KIND: AssetKind = AssetKind {
    manifest_keys: names_of::<Keys>,
    program_keys: || &[],
    measures: names_of::<Measure>,
    library: Library { folders: &[], generated: &[] },
    convert: |setup| Ok(Box::new(Replays::new(setup)?)),
};

#[derive(Deserialize)]
#[serde(rename = "Project")]
struct Keys {
    /// Recordings, and folders of them.
    #[serde(default)]
    replays: Vec<SourcePath>,
    /// The recording that the game plays by itself.
    #[serde(default)]
    attract: Option<SourcePath>,
}

#[derive(Deserialize)]
enum Measure {
    Ticks(TickKind, Statistic),
}

#[derive(Clone, Copy, Deserialize)]
enum Statistic {
    Mean,
    P95,
    Worst,
}

struct Replays {
    keys: Keys,
    attract_include: String,
    /// Each recording's name and times, for each program that a budget has asked for.
    timed: Mutex<HashMap<String, Vec<(String, Times)>>>,
}

impl Replays {
    fn new(setup: &Setup) -> Result<Self> {
        let keys: Keys = setup.keys()?;
        let read = |path: &SourcePath| -> Result<Recording> {
            Ok(Recording::parse_inputs(path, &setup.read("attract", path)?)?)
        };
        let attract_include =
            attract::include(keys.attract.as_ref().map(read).transpose()?.as_ref())?;
        Ok(Self { keys, attract_include, timed: Mutex::default() })
    }

    /// Each recording's path from the project's folder, and its bytes.
    fn read(&self, setup: &Setup) -> Result<Vec<(String, Vec<u8>)>> {
        let (root, mut recordings) = (setup.folder().root(), Vec::new());
        let mut total = 0;
        for entry in &self.keys.replays {
            let files = crate::files(&root.join(slashed(entry)));
            let misplaced =
                |cause: miette::Report| setup.error(&["replays", entry], cause.to_string());
            for file in files.map_err(misplaced)? {
                let path = file.strip_prefix(root).unwrap_or(&file).to_string_lossy().into_owned();
                let bytes = setup.read("replays", &path)?;
                total += bytes.len() as u64;
                if total > FILE_LIMIT {
                    let limit = FILE_LIMIT >> 20;
                    let cause =
                        miette!("with {path}, the recordings pass the limit of {limit} MiB");
                    return Err(misplaced(cause).into());
                }
                recordings.push((slashed(&path), bytes));
            }
        }
        Ok(recordings)
    }

    fn time(&self, meter: &Meter) -> Result<Vec<(String, Times)>> {
        let (project, linked) = (meter.project(), meter.linked());
        let recordings = self.read(project.setup())?;
        let inputs = (game::identity(project, &linked.program), &recordings);
        project.setup().cached("timing the recordings", inputs, || {
            let game = Game::new(project, Some(linked.name))?;
            let each = recordings.par_iter().map(|(path, bytes)| {
                Ok((path.clone(), game.time(&Recording::parse_inputs(path, bytes)?)?))
            });
            each.collect::<Vec<_>>().into_iter().collect()
        })
    }
}

impl Assets for Replays {
    fn files(&self) -> Vec<(String, Vec<u8>)> {
        vec![(attract::INCLUDE_NAME.to_owned(), self.attract_include.clone().into_bytes())]
    }

    fn sections(&self) -> Vec<(&str, Vec<String>)> {
        Vec::new()
    }

    fn galleries(&self, _: &Setup) -> Result<Vec<Gallery>> {
        Ok(Vec::new())
    }

    fn test(
        &self,
        project: &Project,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<(String, Outcome)>> {
        let mut recordings = self.read(project.setup())?;
        recordings.retain(|(path, _)| wanted(path));
        if recordings.is_empty() {
            return Ok(Vec::new());
        }
        let game = Game::new(project, None)?;
        let outcomes = recordings.into_par_iter().map(|(path, bytes)| {
            let times = Recording::parse(&path, &bytes).and_then(|it| game.check(&it));
            let (name, clocks) = ("replays".to_owned(), times.as_ref().map_or(0, Times::total));
            (path, Outcome { name, clocks, failure: times.err(), screen: None })
        });
        Ok(outcomes.collect())
    }

    fn measure(&self, meter: &Meter) -> Result<Amount> {
        let Measure::Ticks(kind, statistic) = meter.measure()?;
        let mut timed = self.timed.lock().unwrap_or_else(PoisonError::into_inner);
        let each = match timed.entry(meter.linked().name.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.time(meter)?),
        };
        let read = |times: &Times| {
            let summary = Some(times.summary(kind)).filter(|summary| summary.ticks > 0)?;
            Some(match statistic {
                Statistic::Mean => summary.mean,
                Statistic::P95 => summary.p95,
                Statistic::Worst => summary.worst,
            })
        };
        let used = read(&each.iter().map(|(_, times)| times.clone()).sum()).ok_or_else(|| {
            let kind = kind.name();
            meter.error(
                "of",
                format!("no recording under `replays` has a tick of the kind `{kind}`"),
            )
        })?;
        let unit = Unit::Milliseconds;
        let parts = each.iter().filter_map(|(path, times)| {
            Some(Part { name: path.clone(), used: unit.round_up(read(times)?) })
        });
        Ok(Amount { used, unit, parts: parts.collect() })
    }
}
