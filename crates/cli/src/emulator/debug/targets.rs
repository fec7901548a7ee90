//! What a launch can debug: a program, a test or a recording.

use std::path::{Path, PathBuf};

use dap::{Sources, Target};
use debugger::{Debugger, Subject};
use miette::{Context, Report, Result, bail};
use project::{Folder, Project, disk};
use rooms_replay::{Game, Recording};

use crate::emulator::{Launch, paths, pictures};
use crate::projects::settings;

pub(super) fn program(Launch { name, session, project, .. }: Launch) -> Result<Target> {
    target(name, Subject::program(session)?, project.as_ref())
}

/// Of the tests with `filter` in their name or their file's, the first that fails, or else the first.
pub(super) fn test(launch: &dap::Launch, filter: &str) -> Result<Target> {
    let (project, files) = match test_file(launch) {
        Some(path) => paths::project_around(&path).map(|(project, file)| (project, vec![file]))?,
        None => {
            let project = Project::open(&folder(launch)?, settings())?;
            let files = project.test_files()?;
            (project, files)
        }
    };
    let mut found = Vec::new();
    for file in &files {
        let outcomes =
            project.test(file, &|name| file.contains(filter) || name.contains(filter))?;
        found.extend(outcomes.into_iter().map(|outcome| (file, outcome)));
    }
    let rank = |(_, it): &(_, tester::Outcome)| (it.name != filter, it.failure.is_none());
    let Some((file, outcome)) = found.into_iter().min_by_key(rank) else {
        bail!("no test has `{filter}` in its name");
    };
    let (stage, name) = (project.stage_test(file, &outcome.name)?, outcome.name);
    let verdict = Some(verdict(&format!("the test {name:?}"), stage.failure));
    Ok(Target {
        verdict,
        ..target(name, Subject::test(stage.harness, stage.errand), Some(&project))?
    })
}

/// It waits at the start of the tick that is asked for, or else of the first that fails.
pub(super) fn recording(launch: &dap::Launch, file: &Path) -> Result<Target> {
    let project = Project::open(&folder(launch)?, settings())?;
    let (name, path) = (file.to_string_lossy().into_owned(), launch.resolve(file));
    let recording = Recording::parse(&name, &disk::read_up_to(path, Recording::SIZE_LIMIT)?)?;
    let game = Game::new(&project, launch.program_name.as_deref())?;
    let stage = game.stage(&recording)?;
    let (failing_tick, failure) = stage.failure.unzip();
    let subject = Subject::recording(stage.harness, stage.routine, stage.keys);
    let mut target = target(name, subject, Some(&project))?;
    if let Some(tick) = launch.tick.or(failing_tick.filter(|&tick| tick > 0)) {
        target.debugger.go_to_tick(tick).context("cannot go to that tick")?;
        target.waits = true;
    }
    Ok(Target { verdict: Some(verdict("the recording", failure)), ..target })
}

pub(super) fn test_file(launch: &dap::Launch) -> Option<PathBuf> {
    let file = launch.program.as_ref().filter(|it| pictures::has_extension(it, "ron"))?;
    Some(launch.resolve(file))
}

/// The project that is named, or else the one around the working folder.
pub(super) fn folder(launch: &dap::Launch) -> Result<Folder> {
    let named = launch.resolve(".");
    Project::around(&named)
        .filter(|_| launch.project.is_none())
        .map_or_else(|| Project::find(Some(&named)), Ok)
}

fn target(name: String, subject: Subject, project: Option<&Project>) -> Result<Target> {
    let debugger = Debugger::new(subject);
    let sources = project.map(|project| Sources::new(project, debugger.map())).transpose()?;
    Ok(Target { name, debugger, sources: sources.unwrap_or_default(), verdict: None, waits: false })
}

fn verdict(what: &str, failure: Option<ron_file::Error>) -> String {
    match failure {
        Some(error) => format!("{what} fails: {error}\n{:?}", Report::new(error.clone())),
        None => format!("{what} passes"),
    }
}
