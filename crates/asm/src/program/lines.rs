//! Debug information: from an address to the line that wrote it, and back.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Program, listing};
use crate::diagnostic::{Locator, printable};
use crate::files::File;
use crate::link::Linked;
use crate::names::Names;
use crate::source::{Cause, Span};

/// A statement and the memory that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub file: Arc<str>,
    /// From 1. In a macro or a loop, this is the line of its body.
    pub line: u32,
    pub address: u16,
    pub size: usize,
    pub is_code: bool,
    /// Where its code is meant to run. Inside a `phase`, that is not where it is stored.
    pub run_address: u16,
    /// An index into [`Program::sections`], unless its section is dropped or empty.
    pub section: Option<usize>,
    origin: Option<Arc<Origin>>,
}

/// A macro call, loop or `include` through which a statement was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub kind: OriginKind,
    pub file: Arc<str>,
    /// Of the call, or the first line of the loop. From 1.
    pub line: u32,
    outer: Option<Arc<Origin>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OriginKind {
    /// With its name.
    Macro(String),
    Loop,
    Include,
}

impl Line {
    /// How the statement was reached from the first file, innermost first.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        std::iter::successors(self.origin.as_deref(), |origin| origin.outer.as_deref())
    }

    /// The outermost call or loop in the file that was being read, if the statement stems from one.
    pub fn expanded_from(&self) -> Option<&Origin> {
        self.origins().take_while(|origin| origin.kind != OriginKind::Include).last()
    }

    /// Whether it is `line` of `file`, or stems from a macro call there.
    pub fn stems_from(&self, file: &str, line: u32) -> bool {
        let is_call = |it: &Origin| matches!(it.kind, OriginKind::Macro(_));
        (&*self.file, self.line) == (file, line)
            || self.origins().any(|it| is_call(it) && (&*it.file, it.line) == (file, line))
    }
}

impl Program {
    /// Every statement in the order of the source, with its text after the expansion of macros.
    /// Needs [`Options::lines`](crate::Options::lines).
    pub fn statements(&self) -> impl Iterator<Item = (&Line, &str)> {
        self.rows.iter().map(|row| (&row.line, &*row.text))
    }

    /// The statement that takes the byte at `address`.
    pub fn line_at(&self, address: u16) -> Option<&Line> {
        let line =
            self.lines[..self.lines.partition_point(|line| line.address <= address)].last()?;
        (usize::from(address - line.address) < line.size).then_some(line)
    }
}

/// The rows of the listing in the order of the source, and the lines that take memory by address.
pub(super) fn collect(
    linked: &Linked,
    names: &Names,
    locator: &mut Locator,
    section_indices: &[Option<u32>],
) -> (Vec<listing::Row>, Vec<Line>) {
    let object = &linked.object;
    let mut tracer =
        Tracer { locator, names, paths: Default::default(), origins: Default::default() };
    let mut rows = Vec::with_capacity(object.rows.len());
    for row in &object.rows {
        let (section, offset) = (&object.sections[row.place.section], row.place.offset as usize);
        let address = linked.layout.addresses[row.place.section]
            .map(|address| address + section.distance(offset));
        let next_gap = section.gaps.get(section.gaps.partition_point(|gap| gap.end <= offset));
        let is_written = next_gap.is_none_or(|gap| offset < gap.start);
        let shown = if is_written { row.size.min(listing::SHOWN_BYTES) } else { 0 };
        let (file, line) = tracer.line(row.span);
        rows.push(listing::Row {
            line: Line {
                file,
                line,
                address: address.unwrap_or(0) as u16,
                size: row.size,
                is_code: row.is_code,
                run_address: row.phased.unwrap_or(address.unwrap_or(0) as u16),
                section: section_indices[row.place.section].map(|index| index as usize),
                origin: tracer.origin(row.span),
            },
            is_live: address.is_some(),
            bytes: section.bytes[offset..][..shown].to_vec(),
            text: printable(&row.text),
        });
    }
    let takes_memory = rows.iter().filter(|row| row.is_live && row.line.size > 0);
    let mut lines: Vec<_> = takes_memory.map(|row| row.line.clone()).collect();
    lines.sort_by_key(|line| line.address);
    (rows, lines)
}

/// Makes each path and each origin once, for all the lines that share it.
struct Tracer<'a, 'b> {
    locator: &'a mut Locator<'b>,
    names: &'a Names,
    paths: FxHashMap<*const File, Arc<str>>,
    /// By the position of the call.
    origins: FxHashMap<u32, Arc<Origin>>,
}

impl Tracer<'_, '_> {
    fn line(&mut self, span: Span) -> (Arc<str>, u32) {
        let (file, range) = self.locator.sources.locate(span);
        let path = self.paths.entry(Rc::as_ptr(file)).or_insert_with(|| Arc::from(&*file.path));
        (Arc::clone(path), self.locator.line(file, range.start).0 as u32)
    }

    fn origin(&mut self, span: Span) -> Option<Arc<Origin>> {
        let (call, cause) = self.locator.sources.chain(span).next()?;
        if let Some(known) = self.origins.get(&call.start) {
            return Some(Arc::clone(known));
        }
        let kind = match cause {
            Cause::Include => OriginKind::Include,
            Cause::Macro(name) => OriginKind::Macro(self.names.text(name).into_owned()),
            Cause::Loop => OriginKind::Loop,
            Cause::Substitution => return self.origin(call),
        };
        let (file, line) = self.line(call);
        let origin = Arc::new(Origin { kind, file, line, outer: self.origin(call) });
        self.origins.insert(call.start, Arc::clone(&origin));
        Some(origin)
    }
}
