//! The linked program.

mod collect;
mod lines;
mod listing;
mod map;

use std::ops::Range;

pub(crate) use collect::collect;
pub use lines::{Line, Origin, OriginKind};

use crate::names::{Name, Names};
use crate::symbols::GENERATED;
use crate::{Diagnostic, Region};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub image: Image,
    /// The operand of `end`.
    pub entry: Option<u16>,
    /// By address. Sections without a byte are left out.
    pub sections: Vec<Section>,
    /// The names of the sections that nothing refers to.
    pub dropped: Vec<String>,
    pub regions: Vec<Region>,
    /// The statements that take memory, by address. Empty without [`Options::lines`](crate::Options::lines).
    pub lines: Vec<Line>,
    /// Warnings, and what the source printed.
    pub warnings: Vec<Diagnostic>,
    /// The paths of all files that were read.
    pub inputs: Vec<String>,
    runs: Vec<Range<usize>>,
    names: Names,
    /// In the order of their names' numbers.
    symbols: Vec<Entry>,
    case_sensitive: bool,
    rows: Vec<listing::Row>,
}

/// Memory from the lowest to the highest stored address. Gaps are zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub start: u16,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// For an `org` block, `org.` and its address.
    pub name: String,
    pub address: u16,
    pub size: usize,
    /// The bytes that stay unused before it because of its `align` or `nocross`.
    pub gap: usize,
    /// `None` for a fixed address that names no region.
    pub region: Option<String>,
    pub kind: SectionKind,
    /// It lies in runs of 16 bytes, 64 apart.
    pub strided: bool,
    /// Empty for variables.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    /// Its bytes are in the image.
    Stored,
    Variables,
    /// It shares its address, so its bytes are for the program to bring there.
    Overlay,
    /// The room for a packed section. The stream is a stored section of its own.
    Unpacked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol<'a> {
    pub name: &'a str,
    pub value: i64,
    pub kind: SymbolKind,
    /// For a label, an index into [`Program::sections`].
    pub section: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SymbolKind {
    Label,
    #[default]
    Constant,
    Variable,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    name: Name,
    value: i64,
    kind: SymbolKind,
    section: Option<u32>,
}

impl Program {
    /// The value of a symbol, by its full name.
    pub fn symbol(&self, name: &str) -> Option<i64> {
        let value = |exact| {
            let name = self.names.find(name.as_bytes(), exact)?;
            Some(
                self.symbols[self.symbols.binary_search_by_key(&name, |entry| entry.name).ok()?]
                    .value,
            )
        };
        value(true).or_else(|| value(self.case_sensitive))
    }

    pub fn address(&self, name: &str) -> Option<u16> {
        self.symbol(name)?.try_into().ok()
    }

    /// The symbols that a source could name. Those of dropped sections are left out.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.symbols.iter().filter_map(|&Entry { name, value, kind, section }| {
            let name = str::from_utf8(self.names.bytes(name))
                .ok()
                .filter(|it| !it.contains(char::from(GENERATED)))?;
            Some(Symbol { name, value, kind, section: section.map(|index| index as usize) })
        })
    }

    /// The stretches of the image that were really written, each with its address.
    pub fn runs(&self) -> impl Iterator<Item = (u16, &[u8])> {
        let start = usize::from(self.image.start);
        self.runs.iter().map(move |run| {
            (run.start as u16, &self.image.bytes[run.start - start..run.end - start])
        })
    }

    /// One line for each symbol, in a form that a source can include.
    pub fn symbol_file(&self) -> String {
        let mut symbols: Vec<_> = self.symbols().collect();
        symbols.sort_by_key(|symbol| (symbol.kind != SymbolKind::Label, symbol.value, symbol.name));
        let mut file = include_file::IncludeFile::default();
        for Symbol { name, value, .. } in symbols {
            file.hex_constant(name, value, 4);
        }
        file.finish()
    }
}
