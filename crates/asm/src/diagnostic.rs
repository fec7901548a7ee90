//! Errors and warnings as people and editors get them.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::Range;
use std::rc::Rc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use serde::Serialize;

use crate::fault::Fault;
use crate::files::File;
use crate::names::Names;
use crate::source::{Cause, LineStarts, SourceMap, Span};

/// How much of a long line is shown on each side of the start of a span, in bytes.
const EXCERPT_REACH: usize = 160;
/// How many calls are shown at each end of a long chain.
const CHAIN_ENDS: usize = 3;

/// Everything that was said about a program that did not assemble, in the order of its text.
#[derive(Clone, Debug)]
pub struct Errors {
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub location: Option<Location>,
    /// Other parties, then the macro calls and includes that led here, innermost first.
    pub notes: Vec<Note>,
}

impl Diagnostic {
    /// The word that its help offers in place of the one at fault.
    pub fn suggestion(&self) -> Option<&str> {
        Some(self.help.as_ref()?.strip_prefix("did you mean `")?.split_once('`')?.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    /// What the source asked to print.
    Info,
}

#[derive(Clone, Debug, Serialize)]
pub struct Note {
    /// It is a call or an include on the way to the error, not another party to it.
    pub leads_here: bool,
    pub message: String,
    pub location: Location,
}

/// A part of one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in bytes.
    pub column: usize,
    /// In bytes.
    pub length: usize,
    #[serde(skip)]
    excerpt: String,
    #[serde(skip)]
    highlight: Range<usize>,
}

/// Turns spans into places in files.
pub(crate) struct Locator<'a> {
    pub(crate) sources: &'a SourceMap,
    lines: HashMap<*const File, LineStarts>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(sources: &'a SourceMap) -> Self {
        Self { sources, lines: HashMap::new() }
    }

    pub(crate) fn diagnostic(&mut self, fault: Fault, names: &Names) -> Diagnostic {
        let Fault(fault) = fault;
        let (parties, mut notes) = (fault.notes.len(), fault.notes);
        let chain: Vec<_> = fault.span.iter().flat_map(|&span| self.sources.chain(span)).collect();
        for (depth, &(call, cause)) in chain.iter().enumerate() {
            let note = match cause {
                _ if depth >= CHAIN_ENDS && depth + CHAIN_ENDS < chain.len() => continue,
                Cause::Include => "in the file included here".to_owned(),
                Cause::Macro(name) => format!("in the macro `{}`, called here", names.text(name)),
                Cause::Loop => "in this loop".to_owned(),
                Cause::Substitution => continue,
            };
            notes.push((call, note));
        }
        let note = |(index, (span, message))| Note {
            leads_here: index >= parties,
            message,
            location: self.location(span),
        };
        Diagnostic {
            notes: notes.into_iter().enumerate().map(note).collect(),
            location: fault.span.map(|span| self.location(span)),
            severity: fault.severity,
            message: fault.message,
            help: fault.help,
        }
    }

    /// The number of the line around `offset`, and where it starts.
    pub(crate) fn line(&mut self, file: &Rc<File>, offset: usize) -> (usize, usize) {
        self.lines
            .entry(Rc::as_ptr(file))
            .or_insert_with(|| LineStarts::of(&file.bytes))
            .line(offset)
    }

    pub(crate) fn location(&mut self, span: Span) -> Location {
        let (file, Range { start, end }) = self.sources.locate(span);
        let (line, line_start) = self.line(file, start);
        let ahead = &file.bytes[start..file.bytes.len().min(start + EXCERPT_REACH)];
        let ahead = &ahead[..memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len())];
        let (marked, after) = ahead.split_at(ahead.len().min(end - start));
        let before = &file.bytes[line_start.max(start.saturating_sub(EXCERPT_REACH))..start];
        let parts = [before, marked, after].map(printable);
        Location {
            file: file.path.clone(),
            line,
            column: start - line_start + 1,
            length: marked.len(),
            highlight: parts[0].len()..parts[0].len() + parts[1].len(),
            excerpt: parts.concat(),
        }
    }
}

/// Source bytes as text that is safe to put on a terminal.
pub(crate) fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}")
}

impl Location {
    fn labels(&self) -> Box<dyn Iterator<Item = LabeledSpan>> {
        Box::new(std::iter::once(LabeledSpan::underline(self.highlight.clone())))
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl SourceCode for Location {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (text, whole) = (self.excerpt.as_bytes(), (0..self.excerpt.len()).into());
        let (line, column) = (self.line - 1, self.column - 1);
        Ok(Box::new(MietteSpanContents::new_named(self.file.clone(), text, whole, line, column, 1)))
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Note {}

impl miette::Diagnostic for Note {
    fn severity(&self) -> Option<miette::Severity> {
        Some(miette::Severity::Advice)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.location)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(self.location.labels())
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Info => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.location.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(self.location.as_ref()?.labels())
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.notes.iter().map(|note| note as _)))
    }
}

impl Errors {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.severity == Severity::Error)
    }
}

/// The first error, and how many follow.
impl Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut errors = self.errors();
        if let Some(first) = errors.next() {
            first.location.iter().try_for_each(|location| write!(f, "{location}: "))?;
            write!(f, "{first}")?;
        }
        match errors.count() {
            0 => Ok(()),
            1 => write!(f, " (and 1 more error)"),
            more => write!(f, " (and {more} more errors)"),
        }
    }
}

impl std::error::Error for Errors {}

/// It is shown as its first error, with all else below that.
impl miette::Diagnostic for Errors {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.errors().next()?.help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.errors().next()?.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.errors().next()?.labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        let first = self.errors().next()?;
        let others = self.diagnostics.iter().filter(move |&it| !std::ptr::eq(it, first));
        Some(Box::new(first.related()?.chain(others.map(|it| it as _))))
    }
}
