//! Measures what the manifest's budgets count.

mod bytes;
mod time;

use std::collections::HashMap;

use miette::Result;

use crate::build::Built;
use crate::manifest::{self, Measure};
use crate::report::{Budget, Part, Unit};
use crate::{Build, Project, faults};

pub(crate) fn measure(build: &Build) -> Result<Vec<Budget>> {
    let (project, setup) = (build.project, &build.project.setup);
    let programs = &setup.manifest.programs;
    let mut timed = HashMap::new();
    let mut budgets = Vec::new();
    for (name, rule) in setup.manifest.budgets.iter() {
        let index = rule.program.as_ref().map_or(Ok(0), |program| {
            let place = ["budgets", name, "program", program];
            programs
                .position(program)
                .ok_or_else(|| setup.unknown(&place, "program", programs.names()))
        })?;
        let built = &build.programs[index];
        if matches!(rule.of, Measure::Engine(_) | Measure::LevelUnpack)
            && setup.manifest.levels.is_empty()
        {
            return Err(setup
                .error(&["budgets", name, "of"], "the project has no levels to time")
                .into());
        }
        if matches!(rule.of, Measure::Engine(_)) && !timed.contains_key(&index) {
            timed.insert(index, project.time_rooms(&built.linked)?);
        }
        let rooms = timed.get(&index).copied().unwrap_or_default();
        budgets.push(Meter { project, built, name, rule, rooms }.read().map(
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
struct Meter<'a> {
    project: &'a Project,
    built: &'a Built<'a>,
    name: &'a str,
    rule: &'a manifest::Budget,
    rooms: rooms_renderer::Measures,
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
        if !self.rule.except.is_empty() && !self.rule.of.adds_up_sections() {
            return Err(self.error("except", "this budget does not add up sections").into());
        }
        Ok(match &self.rule.of {
            Measure::Sections(names) => self.sections(names)?,
            Measure::Asset(name) => self.asset(name)?,
            Measure::Region(name) => self.region(name)?,
            Measure::Ram => self.ram()?,
            Measure::RamOf(names) => self.ram_of(names)?,
            Measure::Routine(label) => self.routine(label)?,
            Measure::Clocks(test) => self.clocks(test)?,
            Measure::Load => self.load()?,
            Measure::Bitmaps(set) => self.bitmaps(set)?,
            Measure::LevelUnpack => self.level_unpack()?,
            Measure::Engine(figure) => self.engine(*figure)?,
        })
    }

    fn error(&self, word: &str, message: impl Into<String>) -> ron_file::Error {
        self.project.setup.error(&["budgets", self.name, word], message)
    }

    fn unknown<'a>(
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
    fn whole(used: f64, unit: Unit) -> Self {
        Self { used, unit, parts: Vec::new() }
    }
}
