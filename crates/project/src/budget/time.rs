//! Budgets of time.

use miette::{Context, Result};
use tape::Output;

use super::{Amount, Meter};
use crate::manifest::Format;
use crate::report::Unit;

impl Meter<'_> {
    pub(super) fn load(&self) -> Result<Amount> {
        self.load_of("Load", "tape", |output| matches!(output, Output::Tape(_)))
    }

    pub(super) fn fast_load(&self) -> Result<Amount> {
        self.load_of("FastLoad", "fast tape", |output| output == Output::FastSound)
    }

    fn load_of(&self, word: &str, what: &str, counts: fn(Output) -> bool) -> Result<Amount> {
        let mut outputs = self.built.outputs.iter();
        let tape = outputs.find(|it| matches!(it.name.format, Format::Loadable(it) if counts(it)));
        let name = self.built.linked.name;
        let none = || self.error(word, format!("`{name}` has no {what} among its outputs"));
        Ok(Amount::whole(tape.ok_or_else(none)?.product.load_seconds, Unit::Seconds))
    }

    /// The most that the tests called `name` take.
    pub(super) fn clocks(&self, name: &str) -> Result<Amount> {
        let tests = self.project.test_names()?;
        let mut most = None;
        for (file, _) in tests.iter().filter(|(_, test)| test == name) {
            for outcome in self.project.test(file, &|test| test == name)? {
                let failed = || format!("the test of the budget `{}` fails", self.name);
                outcome.failure.map_or(Ok(()), Err).with_context(failed)?;
                most = most.max(Some(outcome.clocks));
            }
        }
        let unknown = || self.unknown("test", name, tests.iter().map(|(_, test)| &**test));
        Ok(Amount::whole(most.ok_or_else(unknown)? as f64, Unit::Clocks))
    }
}
