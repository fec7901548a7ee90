//! Measures what the manifest's budgets count.

mod bytes;
mod time;

use miette::Result;

use crate::build::Built;
use crate::manifest::{self, Measure};
use crate::report::{Budget, Part, Unit};
use crate::{Build, Project, faults};

pub(crate) fn measure(build: &Build) -> Result<Vec<Budget>> {
    let setup = &build.project.setup;
    faults::all(setup.manifest.budgets.iter().map(|(name, rule)| {
        let programs = &setup.manifest.programs;
        let index = rule.program.as_ref().map_or(Ok(0), |program| {
            let unknown = || {
                setup.unknown(&["budgets", name, "program", program], "program", programs.names())
            };
            programs.position(program).ok_or_else(unknown)
        })?;
        let Amount { used, unit, mut parts } =
            Meter { project: build.project, built: &build.programs[index], name, rule }.read()?;
        parts.sort_by(|a, b| b.used.total_cmp(&a.used));
        Ok(Budget { name: name.clone(), used: unit.round_up(used), limit: rule.limit, unit, parts })
    }))
}

/// One budget while it is measured.
struct Meter<'a> {
    project: &'a Project,
    built: &'a Built<'a>,
    name: &'a str,
    rule: &'a manifest::Budget,
}

struct Amount {
    used: f64,
    unit: Unit,
    parts: Vec<Part>,
}

impl Meter<'_> {
    fn read(&self) -> Result<Amount> {
        if !(self.rule.limit >= 0.0 && self.rule.limit.is_finite()) {
            return Err(self.error("limit", "a limit is a number from 0 up").into());
        }
        if !self.rule.except.is_empty()
            && !matches!(
                self.rule.of,
                Measure::Sections(_) | Measure::Asset(_) | Measure::Region(_) | Measure::Ram
            )
        {
            return Err(self
                .error("except", "only `Sections`, `Asset`, `Region` and `Ram` take exceptions")
                .into());
        }
        Ok(match &self.rule.of {
            Measure::Sections(names) => self.sections(names)?,
            Measure::Asset(name) => self.asset(name)?,
            Measure::Region(name) => self.region(name)?,
            Measure::Ram => self.ram()?,
            Measure::Routine(label) => self.routine(label)?,
            Measure::Clocks(test) => self.clocks(test)?,
            Measure::Load => self.load()?,
        })
    }

    fn error(&self, word: &str, message: impl Into<String>) -> document::Error {
        self.project.setup.error(&["budgets", self.name, word], message)
    }

    fn unknown<'a>(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> document::Error {
        self.project.setup.unknown(&["budgets", self.name, name], what, known)
    }
}

impl Amount {
    fn whole(used: f64, unit: Unit) -> Self {
        Self { used, unit, parts: Vec::new() }
    }
}
