//! What a caller can choose.

use std::ops::RangeInclusive;

use hardware::{Model, Reserved, screen};

use crate::Dialect;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The dialect of the entry file. An included file has that of its includer.
    pub dialect: Dialect,
    /// Paths of files that have a dialect of their own.
    pub file_dialects: Vec<(String, Dialect)>,
    pub include_folders: Vec<String>,
    pub defines: Vec<(String, i64)>,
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
            keep: Vec::new(),
            regions: Region::of(Model::One),
            reserved: Vec::new(),
            lines: false,
        }
    }
}

/// Memory that the linker may fill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub name: String,
    pub ranges: Vec<RangeInclusive<u16>>,
}

impl Region {
    /// `ram` and `hidden`: what the monitor of `model` leaves to a program that it loads.
    pub fn of(model: Model) -> Vec<Self> {
        let lines = screen::FIRST_FREE_HIDDEN_LINE..screen::HEIGHT;
        let hidden = lines.map(screen::hidden).map(|run| run.start as u16..=(run.end - 1) as u16);
        vec![
            Self { name: "ram".to_owned(), ranges: vec![0..=model.monitor().highest_safe] },
            Self { name: "hidden".to_owned(), ranges: hidden.collect() },
        ]
    }
}
