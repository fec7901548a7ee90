//! Budgets of time.

use miette::{Context, Result};

use super::{Amount, Meter};
use crate::report::Unit;

impl Meter<'_> {
    pub(super) fn load(&self) -> Result<Amount> {
        let mut times = self.built.outputs.iter().map(|output| output.product.load_seconds);
        let no_tape = || {
            self.error(
                "Load",
                format!("`{}` has no tape among its outputs", self.built.linked.name),
            )
        };
        Ok(Amount::whole(times.find(|&seconds| seconds > 0.0).ok_or_else(no_tape)?, Unit::Seconds))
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
