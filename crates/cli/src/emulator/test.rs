//! `pmd85 test`.

use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use miette::{Result, bail};
use project::{OUTPUT_FOLDER, Project, disk};
use rayon::prelude::*;
use tester::Outcome;

use super::source;
use crate::console::{out, outln};
use crate::projects::Location;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

/// Run tests of 8080 routines in the emulator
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
    /// A heading and a message for each test that failed, and for each file that could not run.
    failures: Vec<(String, String)>,
}

impl Test {
    pub(super) fn run(self) -> Result<()> {
        let is_file = |word: &&String| word.to_ascii_lowercase().ends_with(".ron");
        let (files, filters): (Vec<_>, Vec<_>) = self.words.iter().partition(is_file);
        let mut tally = Tally::default();
        if files.is_empty() {
            let project = self.location.open()?;
            tally.run(&project, &project.test_files()?, &filters)?;
        }
        for file in files {
            let (project, path) = source::project_around(Path::new(file))?;
            tally.run(&project, &[path], &filters)?;
        }
        for (heading, message) in &tally.failures {
            out!("\n---- {heading} ----\n{message}");
        }
        let (passed, failed) = (tally.passed, tally.failures.len());
        outln!("\ntest result: {}. {passed} passed; {failed} failed", verdict(failed == 0));
        match (passed, failed, filters.first()) {
            (0, 0, Some(filter)) => bail!("no test has `{filter}` in its name"),
            (_, 0, _) => Ok(()),
            _ => bail!("{failed} of {} tests failed", passed + failed),
        }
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
                    self.failures.push((file.clone(), format!("{error:?}")));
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
        let mut message = format!("{:?}", miette::Report::new(failure));
        if let Some(png) = outcome.screen {
            let words =
                name.split(|sign: char| !sign.is_alphanumeric()).filter(|it| !it.is_empty());
            let slug: String = words.collect::<Vec<_>>().join("-").chars().take(100).collect();
            let path =
                project.folder().root().join(OUTPUT_FOLDER).join(format!("tests/{slug}.png"));
            disk::write(&path, &png, &project.folder().inputs())?;
            message += &format!("what it drew is in {}\n", path.display());
        }
        self.failures.push((name, message));
        Ok(())
    }
}

fn verdict(is_good: bool) -> String {
    if is_good { format!("{GOOD}ok{GOOD:#}") } else { format!("{BAD}FAILED{BAD:#}") }
}
