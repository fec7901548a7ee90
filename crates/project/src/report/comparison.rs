//! What changed since an earlier report, for a terminal or as Markdown.

use std::collections::BTreeMap;
use std::fmt;

use super::table::{BAD, GOOD, HEADING};
use super::{Budget, Report, Unit};

/// How many changed sections are listed.
const LISTED_SECTIONS: usize = 20;

/// A report beside an earlier one. It displays as a list for the terminal, with colours.
pub struct Comparison<'a> {
    now: &'a Report,
    before: Option<&'a Report>,
}

/// A figure in both reports. It is `None` in one that lacks it.
struct Change {
    name: String,
    unit: Unit,
    before: Option<f64>,
    now: Option<f64>,
}

impl Report {
    pub fn since<'a>(&'a self, before: Option<&'a Report>) -> Comparison<'a> {
        Comparison { now: self, before }
    }
}

impl Comparison<'_> {
    /// The budgets and what changed, for the summary of a CI run.
    pub fn to_markdown(&self) -> String {
        let (heading, rule) =
            if self.before.is_some() { (" Change |", " ---: |") } else { ("", "") };
        let mut text = format!(
            "| Budget | Used | Limit | Margin |{heading}\n| --- | ---: | ---: | ---: |{rule}\n"
        );
        let changes = self.budgets();
        for budget in &self.now.budgets {
            let Budget { name, used, limit, unit, .. } = budget;
            let stress = if budget.is_exceeded() { "**" } else { "" };
            let (used, limit, margin) = (unit.amount(*used), unit.amount(*limit), budget.margin());
            text += &format!("| {} | {used} | {limit} | {stress}{margin}{stress} |", escape(name));
            if self.before.is_some() {
                let change =
                    changes.iter().find(|change| change.name == *name && change.now.is_some());
                text += &format!(" {} |", change.map(Change::to_string).unwrap_or_default());
            }
            text += "\n";
        }
        let sections = self.sections();
        if !sections.is_empty() {
            text += "\n| Section | Change |\n| --- | ---: |\n";
            for change in sections.iter().take(LISTED_SECTIONS) {
                text += &format!("| {} | {change} |\n", escape(&change.name));
            }
            if let Some(more @ 1..) = sections.len().checked_sub(LISTED_SECTIONS) {
                text += &format!("| and {more} more | |\n");
            }
        }
        text
    }

    fn budgets(&self) -> Vec<Change> {
        self.changes(|report| {
            report.budgets.iter().map(|it| (it.name.clone(), it.unit, it.used)).collect()
        })
    }

    /// Those that changed most come first.
    fn sections(&self) -> Vec<Change> {
        let mut changes = self.changes(|report| {
            let sections = report.programs.iter().flat_map(|program| {
                program.sections.iter().map(|it| {
                    (format!("{}: {}", program.name, it.name), Unit::Bytes, it.size as f64)
                })
            });
            sections.collect()
        });
        changes.sort_by(|a, b| b.growth().abs().total_cmp(&a.growth().abs()));
        changes
    }

    fn changes(&self, figures: impl Fn(&Report) -> Vec<(String, Unit, f64)>) -> Vec<Change> {
        let Some(before) = self.before else { return Vec::new() };
        let mut changes = BTreeMap::new();
        for (report, is_now) in [(before, false), (self.now, true)] {
            for (name, unit, used) in figures(report) {
                let key = (name.clone(), unit as u8);
                let change =
                    changes.entry(key).or_insert(Change { name, unit, before: None, now: None });
                *if is_now { &mut change.now } else { &mut change.before }.get_or_insert(0.0) +=
                    used;
            }
        }
        changes.into_values().filter(|change| change.before != change.now).collect()
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (budgets, sections) = (self.budgets(), self.sections());
        if budgets.is_empty() && sections.is_empty() {
            return writeln!(f, "No budget or section has changed.");
        }
        for (title, changes, most) in
            [("budgets", budgets, usize::MAX), ("sections", sections, LISTED_SECTIONS)]
        {
            let listed = &changes[..changes.len().min(most)];
            let Some(width) = listed.iter().map(|change| change.name.chars().count()).max() else {
                continue;
            };
            writeln!(f, "{HEADING}changed {title}{HEADING:#}")?;
            for change in listed {
                let style = if change.growth() > 0.0 { BAD } else { GOOD };
                writeln!(f, "  {:width$}  {style}{change}{style:#}", change.name)?;
            }
            if changes.len() > most {
                writeln!(f, "  and {} more", changes.len() - most)?;
            }
        }
        Ok(())
    }
}

impl Change {
    fn growth(&self) -> f64 {
        self.now.unwrap_or(0.0) - self.before.unwrap_or(0.0)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.growth() < 0.0 { '-' } else { '+' };
        write!(f, "{sign}{}", self.unit.amount(self.growth().abs()))?;
        match (self.before, self.now) {
            (None, _) => f.write_str(" (new)"),
            (_, None) => f.write_str(" (gone)"),
            _ => Ok(()),
        }
    }
}

/// Keeps a user's name from being read as Markdown or HTML.
fn escape(name: &str) -> String {
    let escaped = name.chars().map(|c| match c {
        '.' | ':' | '-' => c.to_string(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    });
    escaped.collect()
}
