//! What a caller can choose.

use std::ops::RangeInclusive;

use hardware::{Model, Reserved, screen};
use serde::Deserialize;

use crate::Dialect;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The dialect of the entry file. An included file has that of its includer.
    pub dialect: Dialect,
    /// Paths of files that have a dialect of their own.
    pub file_dialects: Vec<(String, Dialect)>,
    pub include_folders: Vec<String>,
    /// Constants from outside the source.
    pub defines: Vec<(String, Define)>,
    /// Letter case matters in the names of AS sources too, as with `asl -U`.
    pub case_sensitive: bool,
    /// The byte for the gaps of the image.
    pub fill: u8,
    pub start: Start,
    /// The models that the program is for. Empty means all.
    pub models: Vec<Model>,
    /// The overlays that the program gets from elsewhere, so that they are in no image.
    pub loaded_later: Vec<String>,
    /// Symbols whose sections are kept even if nothing refers to them.
    pub keep: Vec<String>,
    /// Where sections go. The first region takes those that name none.
    pub regions: Vec<Region>,
    /// Where stored bytes are an error.
    pub reserved: Vec<Reserved>,
    /// Whether to record [`Program::lines`](crate::Program::lines), which a listing needs too.
    pub lines: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            dialect: Dialect::default(),
            file_dialects: Vec::new(),
            include_folders: Vec::new(),
            defines: Vec::new(),
            case_sensitive: false,
            fill: 0,
            start: Start::AsWritten,
            models: Vec::new(),
            loaded_later: Vec::new(),
            keep: Vec::new(),
            regions: Region::of(&[]),
            reserved: Vec::new(),
            lines: false,
        }
    }
}

/// The value of a constant that the command line or a manifest gives.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "expected a whole number or a string")]
pub enum Define {
    Number(i64),
    /// A string. For sjasmplus it is source text, which replaces the name as after `define`.
    Text(String),
}

impl Define {
    /// Reads the value of `-D NAME=value`, for a program in `dialect`.
    pub fn parse(value: &str, dialect: Dialect) -> Result<Self, String> {
        if dialect == Dialect::Sjasm {
            return Ok(Self::Text(value.to_owned()));
        }
        let between = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
        if let Some(text) = between('"').or_else(|| between('\'')) {
            return Ok(Self::Text(text.to_owned()));
        }
        match (crate::parse_number(value), value.starts_with(char::is_alphabetic)) {
            (Some(number), false) => Ok(Self::Number(number)),
            (None, true) => Ok(Self::Text(value.to_owned())),
            // A mistyped number must not pass as a string, nor `Beach` as a number.
            (None, false) => {
                Err(format!("`{value}` is not a number; for a string, write '\"{value}\"'"))
            }
            (Some(_), true) => {
                Err(format!("write 0{value} for a number, or '\"{value}\"' for a string"))
            }
        }
    }
}

impl Options {
    /// The usual options, with the memory that all of `models` have.
    pub fn for_models(models: &[Model]) -> Self {
        Self { models: models.to_vec(), regions: Region::of(models), ..Self::default() }
    }
}

/// Where a program starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// At the operand of `end`, or else at its first code.
    AsWritten,
    /// At this label.
    At(String),
    /// The source is not run as a whole: its routines are called, or it is only checked.
    Nowhere,
}

/// Memory that the linker may fill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub name: String,
    pub ranges: Vec<RangeInclusive<u16>>,
}

impl Region {
    /// `ram` and `hidden`: what a program has on each of `models`, or on all four if there are none.
    fn of(models: &[Model]) -> Vec<Self> {
        let last = if Model::all_have_all_ram(models) {
            screen::BASE - 1
        } else {
            Model::One.monitor().highest_safe
        };
        let lines = screen::FIRST_FREE_HIDDEN_LINE..screen::HEIGHT;
        let hidden = lines.map(screen::hidden).map(|run| run.start as u16..=(run.end - 1) as u16);
        vec![
            Self { name: "ram".to_owned(), ranges: vec![0..=last] },
            Self { name: "hidden".to_owned(), ranges: hidden.collect() },
        ]
    }

    pub fn contains(&self, address: u16) -> bool {
        self.ranges.iter().any(|range| range.contains(&address))
    }
}
