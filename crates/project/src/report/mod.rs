//! What a build costs: as `report.json`, as a table, and as a page.

mod comparison;
mod page;
mod table;

use std::fmt;

use itertools::Itertools;
use miette::{IntoDiagnostic, MietteDiagnostic, Result, WrapErr};
use serde::{Deserialize, Serialize, Serializer};

pub use self::comparison::Comparison;
pub(crate) use self::page::page;
use crate::Build;

/// How many of a budget's parts a message names.
const LARGEST_PARTS: usize = 5;

/// The contents of `report.json`. It displays as a table for the terminal, with colours.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    pub(crate) budgets: Vec<Budget>,
    #[serde(default)]
    pub(crate) programs: Vec<Program>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Budget {
    pub(crate) name: String,
    #[serde(serialize_with = "shortest")]
    pub(crate) used: f64,
    #[serde(serialize_with = "shortest")]
    pub(crate) limit: f64,
    pub(crate) unit: Unit,
    /// The largest first.
    #[serde(default)]
    pub(crate) parts: Vec<Part>,
}

/// What one thing adds to a budget.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    #[serde(serialize_with = "shortest")]
    pub used: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    #[serde(rename = "bytes")]
    Bytes,
    #[serde(rename = "clocks")]
    Clocks,
    #[serde(rename = "ms")]
    Milliseconds,
    #[serde(rename = "s")]
    Seconds,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Program {
    name: String,
    entry: u16,
    sections: Vec<Section>,
    outputs: Vec<Output>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Section {
    name: String,
    address: u16,
    size: usize,
}

#[derive(Debug, Serialize, Deserialize)]
struct Output {
    file: String,
    instructions: String,
}

impl Report {
    pub(crate) fn new(build: &Build, budgets: Vec<Budget>) -> Self {
        let programs = build.programs.iter().map(|built| {
            let sections = built.linked.program.sections.iter();
            let outputs = built.outputs.iter();
            Program {
                name: built.linked.name.to_owned(),
                entry: built.linked.entry,
                sections: sections
                    .map(|it| Section { name: it.name.clone(), address: it.address, size: it.size })
                    .collect(),
                outputs: outputs
                    .map(|it| Output {
                        file: it.name.file.to_string(),
                        instructions: it.product.instructions.clone(),
                    })
                    .collect(),
            }
        });
        Self { budgets, programs: programs.collect() }
    }

    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Self> {
        let document = ron_file::Document::up_to(name, bytes, crate::disk::FILE_LIMIT as usize)?;
        serde_json::from_str(document.text())
            .into_diagnostic()
            .wrap_err(format!("{name} is not a build's report.json"))
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only strings for keys") + "\n"
    }

    /// For each budget over its limit: by how much, and what is largest in it.
    pub fn excesses(&self) -> impl Iterator<Item = MietteDiagnostic> {
        self.budgets.iter().filter(|budget| budget.is_exceeded()).map(|budget| {
            let Budget { name, used, limit, unit, parts } = budget;
            let (excess, limit) = (unit.amount(used - limit), unit.amount(*limit));
            let largest = parts
                .iter()
                .take(LARGEST_PARTS)
                .map(|part| format!("{} ({})", part.name, unit.amount(part.used)));
            MietteDiagnostic {
                help: (!parts.is_empty()).then(|| format!("largest: {}", largest.format(", "))),
                ..MietteDiagnostic::new(format!("`{name}` is {excess} over its limit of {limit}"))
            }
        })
    }
}

impl Budget {
    fn is_exceeded(&self) -> bool {
        self.used > self.limit
    }

    /// How full it is, from 0 to 1.
    fn share(&self) -> f64 {
        if self.used < self.limit { self.used / self.limit } else { 1.0 }
    }

    /// Such as "12 left" or "3 over".
    fn margin(&self) -> String {
        let word = if self.is_exceeded() { "over" } else { "left" };
        format!("{} {word}", self.unit.number((self.limit - self.used).abs()))
    }
}

impl Unit {
    fn decimals(self) -> u8 {
        match self {
            Self::Bytes | Self::Clocks => 0,
            Self::Milliseconds | Self::Seconds => 1,
        }
    }

    /// To the figure that is shown. Rounding up keeps an excess from passing as a fit.
    pub fn round_up(self, value: f64) -> f64 {
        let scale = 10_f64.powi(self.decimals().into());
        (value * scale).ceil() / scale
    }

    fn number(self, value: f64) -> String {
        format!("{value:.*}", self.decimals().into())
    }

    fn amount(self, value: f64) -> String {
        let text = format!("{} {self}", self.number(value));
        if text.starts_with("1 ") { text.trim_end_matches('s').to_owned() } else { text }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Writes a whole number without a fraction.
fn shortest<S: Serializer>(&value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if value == (value as i64) as f64 {
        serializer.serialize_i64(value as i64)
    } else {
        serializer.serialize_f64(value)
    }
}
