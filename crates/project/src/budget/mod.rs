//! Measures what the manifest's budgets count.

mod bytes;
mod time;

use miette::Result;
use serde::de::DeserializeOwned;

use crate::build::Built;
use crate::manifest::{self, Measure};
use crate::report::{Budget, Part, Unit};
use crate::{Build, Linked, Project, faults};

pub(crate) fn measure(build: &Build) -> Result<Vec<Budget>> {
    let (project, setup) = (build.project, &build.project.setup);
    let programs = &setup.manifest.programs;
    let mut budgets = Vec::new();
    for (name, rule) in setup.manifest.budgets.iter() {
        let index = rule.program.as_ref().map_or(Ok(0), |program| {
            let place = ["budgets", name, "program", program];
            programs
                .position(program)
                .ok_or_else(|| setup.unknown(&place, "program", programs.names()))
        })?;
        let built = &build.programs[index];
        budgets.push(Meter { project, built, name, rule }.read().map(
            |Amount { used, unit, mut parts }| {
                parts.sort_by(|a, b| b.used.total_cmp(&a.used));
                Budget {
                    name: name.clone(),
                    used: unit.round_up(used),
                    limit: rule.limit,
                    unit,
                    parts,
                }
            },
        ));
    }
    faults::all(budgets)
}

/// One budget while it is measured.
pub struct Meter<'a> {
    project: &'a Project,
    built: &'a Built<'a>,
    name: &'a str,
    rule: &'a manifest::Budget,
}

/// What a budget comes to.
pub struct Amount {
    pub used: f64,
    pub unit: Unit,
    pub parts: Vec<Part>,
}

impl Meter<'_> {
    pub fn project(&self) -> &Project {
        self.project
    }

    /// The program that the budget is about.
    pub fn linked(&self) -> &Linked<'_> {
        &self.built.linked
    }

    /// What the budget is `of`.
    pub fn measure<T: DeserializeOwned>(&self) -> Result<T, ron_file::Error> {
        self.project.setup.measure(self.name)
    }

    fn read(&self) -> Result<Amount> {
        if !(self.rule.limit >= 0.0 && self.rule.limit.is_finite()) {
            return Err(self.error("limit", "a limit is a number from 0 up").into());
        }
        let kind = self.project.setup.measurer(self.name)?;
        let adds_up_sections = kind.is_none() && self.measure::<Measure>()?.adds_up_sections();
        if !self.rule.except.is_empty() && !adds_up_sections {
            return Err(self.error("except", "this budget does not add up sections").into());
        }
        if let Some(kind) = kind {
            return self.project.assets[kind].measure(self);
        }
        Ok(match &self.measure()? {
            Measure::Sections(names) => self.sections(names)?,
            Measure::Asset(name) => self.asset(name)?,
            Measure::Region(name) => self.region(name)?,
            Measure::Ram => self.ram()?,
            Measure::RamOf(names) => self.ram_of(names)?,
            Measure::Routine(label) => self.routine(label)?,
            Measure::Clocks(test) => self.clocks(test)?,
            Measure::Load => self.load()?,
            Measure::FastLoad => self.fast_load()?,
        })
    }

    /// An error at `word` in the budget's entry.
    pub fn error(&self, word: &str, message: impl Into<String>) -> ron_file::Error {
        self.project.setup.error(&["budgets", self.name, word], message)
    }

    pub fn unknown<'a>(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> ron_file::Error {
        self.project.setup.unknown(&["budgets", self.name, name], what, known)
    }
}

impl Measure {
    fn adds_up_sections(&self) -> bool {
        use Measure::{Asset, Ram, RamOf, Region, Sections};
        matches!(self, Sections(_) | Asset(_) | Region(_) | Ram | RamOf(_))
    }
}

impl Amount {
    pub fn whole(used: f64, unit: Unit) -> Self {
        Self { used, unit, parts: Vec::new() }
    }
}
