//! The linked program.

mod collect;
mod lines;
mod listing;
mod map;

use std::ops::Range;

pub(crate) use collect::collect;
use hardware::MEMORY_SIZE;
pub use lines::{Line, Origin, OriginKind};

use crate::names::{Name, Names};
use crate::symbols::GENERATED;
use crate::{Diagnostic, Region};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub image: MemoryImage,
    /// Where it starts, unless it has only `org` blocks and does not say.
    pub entry: Option<u16>,
    /// By address. Sections without a byte are left out.
    pub sections: Vec<Section>,
    /// The names of the sections that nothing refers to.
    pub dropped: Vec<String>,
    pub regions: Vec<Region>,
    pub structs: Vec<Struct>,
    /// The statements that take memory, by address. Empty without [`Options::lines`](crate::Options::lines).
    pub lines: Vec<Line>,
    /// Warnings, and what the source printed.
    pub warnings: Vec<Diagnostic>,
    /// The paths of all files that were read.
    pub inputs: Vec<String>,
    /// The linker has put stored bytes where the monitor cannot load them.
    pub needs_loader: bool,
    runs: Vec<Range<usize>>,
    names: Names,
    /// In the order of their names' numbers.
    symbols: Vec<Entry>,
    case_sensitive: bool,
    rows: Vec<listing::Row>,
}

/// Memory from the lowest to the highest stored address. Gaps hold `fill`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryImage {
    pub start: u16,
    pub bytes: Vec<u8>,
    pub fill: u8,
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
    /// Its bytes are in the image. Of an overlay, that holds for one section at most.
    pub is_loaded: bool,
    /// It lies in runs of 16 bytes, 64 apart.
    pub strided: bool,
    /// Empty for variables.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    Stored,
    Variables,
    /// It shares its address with others.
    Overlay,
    /// The room for a packed section. The stream is a stored section of its own.
    Unpacked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Struct {
    pub name: String,
    pub size: usize,
    /// Names and offsets. A field that is itself a struct is followed by its own, as `place.x`.
    pub fields: Vec<(String, usize)>,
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

type Text = fn(&Program) -> String;

/// Whether a dotted name is `group` or goes on from it: `a.b` is within `a`, but `ab` is not.
pub fn is_within(name: &str, group: &str) -> bool {
    name.strip_prefix(group).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Program {
    /// The texts that describe a program, by the extensions of their files.
    pub const TEXTS: [(&str, Text); 3] =
        [("map", Self::map), ("sym", Self::symbol_file), ("lst", Self::listing)];

    pub fn text_for(extension: &str) -> Option<Text> {
        Self::TEXTS.into_iter().find_map(|(its, text)| (its == extension).then_some(text))
    }

    /// The address of its first instruction.
    pub fn start(&self) -> u16 {
        self.entry.unwrap_or(self.image.start)
    }

    /// The memory of its sections that the image does not fill, in address order.
    pub fn variables(&self) -> Vec<Range<usize>> {
        let mut is_variable = vec![false; MEMORY_SIZE];
        let addresses = self.sections.iter().flat_map(Section::addresses);
        addresses.filter(|&it| it < MEMORY_SIZE).for_each(|it| is_variable[it] = true);
        self.runs.iter().for_each(|run| is_variable[run.clone()].fill(false));
        let mut end = 0;
        let ranges = is_variable.chunk_by(bool::eq).filter_map(|part| {
            end += part.len();
            part[0].then_some(end - part.len()..end)
        });
        ranges.collect()
    }

    /// The overlays whose bytes the program has to bring into memory itself.
    pub fn absent_overlays(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|it| it.kind == SectionKind::Overlay && !it.is_loaded)
    }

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

    /// The address of every label, also of those that a macro has made or that have no name.
    pub fn labelled_addresses(&self) -> impl Iterator<Item = u16> {
        self.symbols.iter().filter(|it| it.kind == SymbolKind::Label).map(|it| it.value as u16)
    }

    /// The parts of the image that were really written, each with its address.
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
