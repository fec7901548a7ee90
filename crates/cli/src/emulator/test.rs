//! `pmd85 test`.

use std::path::{self, Path, PathBuf};

use clap::builder::styling::{AnsiColor, Style};
use miette::{IntoDiagnostic, Report, Result, bail, ensure};
use project::{OUTPUT_FOLDER, Project, disk};
use rayon::prelude::*;
use tester::Outcome;

use super::paths;
use crate::console::{out, outln};
use crate::projects::Location;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
/// Further failures are only listed.
const MOST_EXPLAINED: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 test
  pmd85 test sprite
  pmd85 test tests/fill.ron 'one line'")]
pub(crate) struct Test {
    /// A .ron file to run in place of the project's, or a part of a file's or a test's name
    #[arg(value_name = "FILE_OR_FILTER")]
    words: Vec<String>,
    #[command(flatten)]
    location: Location,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failures: Vec<Failure>,
}

/// A test that failed, or a file that could not run.
struct Failure {
    heading: String,
    error: Report,
    picture: Option<PathBuf>,
}

impl Test {
    pub(super) fn run(self) -> Result<()> {
        let is_file = |word: &&String| word.to_ascii_lowercase().ends_with(".ron");
        let (files, filters): (Vec<_>, Vec<_>) = self.words.iter().partition(is_file);
        let mut tally = Tally::default();
        if files.is_empty() {
            let project = self.location.open()?;
            tally.run(&project, &project.test_files()?, &filters)?;
            let wanted =
                |file: &str| filters.is_empty() || filters.iter().any(|it| file.contains(*it));
            for (file, outcome) in project.test_assets(&wanted)? {
                tally.add(&project, &file, outcome)?;
            }
        }
        for file in files {
            let (project, path) = if self.location.is_given() {
                let whole = path::absolute(file).into_diagnostic()?;
                (self.location.open()?, paths::slashed(&whole))
            } else {
                paths::project_around(Path::new(file))?
            };
            tally.run(&project, &[path], &filters)?;
        }
        let (passed, failed) = (tally.passed, tally.failures.len());
        if let (0, [filter, ..]) = (passed + failed, &filters[..]) {
            bail!("no test has `{filter}` in its name");
        }
        for Failure { heading, error, picture } in tally.failures.iter().take(MOST_EXPLAINED) {
            out!("\n---- {heading} ----\n{error:?}");
            picture.iter().for_each(|path| outln!("what it drew is in {}", path.display()));
        }
        outln!("\ntest result: {}. {passed} passed; {failed} failed", verdict(failed == 0));
        ensure!(failed == 0, "{failed} of {} tests failed", passed + failed);
        Ok(())
    }
}

impl Tally {
    fn run(&mut self, project: &Project, files: &[String], filters: &[&String]) -> Result<()> {
        let run_file = |file: &String| {
            let matches = |name: &str, filter: &str| file.contains(filter) || name.contains(filter);
            project.test(file, &|name| {
                filters.is_empty() || filters.iter().any(|it| matches(name, it))
            })
        };
        for (file, result) in files.iter().zip(files.par_iter().map(run_file).collect::<Vec<_>>()) {
            match result {
                Ok(outcomes) => {
                    outcomes.into_iter().try_for_each(|it| self.add(project, file, it))?
                }
                Err(error) => {
                    outln!("test {file} ... {}", verdict(false));
                    self.failures.push(Failure { heading: file.clone(), error, picture: None });
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, project: &Project, file: &str, outcome: Outcome) -> Result<()> {
        let stem = Path::new(file).file_stem().unwrap_or_default().display();
        let name = format!("{stem}: {}", outcome.name.replace(char::is_control, " "));
        let Some(failure) = outcome.failure else {
            outln!("test {name} ... {} ({} clocks)", verdict(true), outcome.clocks);
            self.passed += 1;
            return Ok(());
        };
        outln!("test {name} ... {}", verdict(false));
        let mut picture = None;
        if let Some(png) = outcome.screen {
            let words =
                name.split(|sign: char| !sign.is_alphanumeric()).filter(|it| !it.is_empty());
            let slug: String = words.collect::<Vec<_>>().join("-").chars().take(100).collect();
            let path =
                project.folder().root().join(OUTPUT_FOLDER).join(format!("tests/{slug}.png"));
            disk::write(&path, &png, &project.folder().inputs())?;
            picture = Some(path);
        }
        self.failures.push(Failure { heading: name, error: failure.into(), picture });
        Ok(())
    }
}

fn verdict(is_good: bool) -> String {
    if is_good { format!("{GOOD}ok{GOOD:#}") } else { format!("{BAD}FAILED{BAD:#}") }
}
