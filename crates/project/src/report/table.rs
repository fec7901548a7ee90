//! The report on a terminal.

use std::fmt;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::{Budget, Report};
use crate::OUTPUT_FOLDER;

const BAR_LENGTH: usize = 20;
pub(super) const HEADING: Style = Style::new().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();

impl Report {
    /// The files that were written, and how to start each.
    pub fn instructions(&self) -> String {
        let mut text = String::new();
        for program in &self.programs {
            for alike in program.outputs.chunk_by(|a, b| a.instructions == b.instructions) {
                let files = alike.iter().map(|output| &output.file).format(", ");
                text += &format!("{HEADING}{OUTPUT_FOLDER}/{files}{HEADING:#}\n");
                if !alike[0].instructions.is_empty() {
                    text += &format!("  {}\n", alike[0].instructions);
                }
            }
        }
        text
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(longest) = self.budgets.iter().map(|budget| budget.name.chars().count()).max()
        else {
            return Ok(());
        };
        let width = longest.max("budget".len());
        writeln!(f, "{HEADING}{:width$} {:>8} {:>8}{HEADING:#}", "budget", "used", "limit")?;
        for budget in &self.budgets {
            let Budget { name, unit, .. } = budget;
            let (used, limit) = (unit.number(budget.used), unit.number(budget.limit));
            let bar = "#".repeat((budget.share() * BAR_LENGTH as f64) as usize);
            let style = if budget.is_exceeded() { BAD } else { GOOD };
            writeln!(
                f,
                "{name:width$} {used:>8} {limit:>8} {unit:6} {style}{bar:.<BAR_LENGTH$} {}{style:#}",
                budget.margin()
            )?;
        }
        Ok(())
    }
}
