//! Positions in the text of a pass, and the way back from them to files.
//!
//! Every file that is included and every expansion of a macro or loop gets its own part of one
//! 32-bit range of positions, so a [`Span`] alone tells the whole chain that led to it.

use std::ops::Range;
use std::rc::Rc;

use crate::files::File;
use crate::names::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// One substitution in an expansion.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    /// What was put in.
    pub(crate) inserted: Span,
    /// What it replaces in the body.
    pub(crate) replaced: Span,
    /// Where the inserted text was written, if it was copied from the call.
    pub(crate) copied_from: Option<u32>,
}

/// Why a piece of text is being read.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    Include,
    Macro(Name),
    Loop,
    /// A `define` or a function, which the reader thinks of as part of the line.
    Substitution,
}

#[derive(Clone)]
struct Buffer {
    start: u32,
    /// `None` for the entry file.
    called_at: Option<Span>,
    cause: Cause,
    text: Text,
}

#[derive(Clone)]
enum Text {
    File(Rc<File>),
    Expansion { body: u32, edits: Range<u32> },
}

#[derive(Clone, Default)]
pub(crate) struct SourceMap {
    buffers: Vec<Buffer>,
    edits: Vec<Edit>,
    end: u32,
}

impl SourceMap {
    /// The position at which the next buffer will start.
    pub(crate) fn next_start(&self) -> u32 {
        self.end + 1
    }

    pub(crate) fn add_file(&mut self, file: &Rc<File>, included_at: Option<Span>) -> u32 {
        self.add(file.bytes.len(), included_at, Cause::Include, Text::File(Rc::clone(file)))
    }

    /// Records a substitution in the expansion that is added next.
    pub(crate) fn add_edit(&mut self, edit: Edit) {
        self.edits.push(edit);
    }

    /// Adds `length` bytes that were made from the text at the position `body`.
    pub(crate) fn add_expansion(
        &mut self,
        body: u32,
        length: usize,
        call: Span,
        cause: Cause,
    ) -> u32 {
        let own = self.edits.iter().rev().take_while(|edit| edit.inserted.start > self.end).count();
        let edits = (self.edits.len() - own) as u32..self.edits.len() as u32;
        self.add(length, Some(call), cause, Text::Expansion { body, edits })
    }

    fn add(&mut self, length: usize, called_at: Option<Span>, cause: Cause, text: Text) -> u32 {
        let start = self.next_start();
        self.end = start + length as u32;
        self.buffers.push(Buffer { start, called_at, cause, text });
        start
    }

    /// Where `span` stands in a file. For an expansion, that is in the body.
    pub(crate) fn locate(&self, mut span: Span) -> (&Rc<File>, Range<usize>) {
        loop {
            let buffer = self.buffer(span.start);
            if let Text::File(file) = &buffer.text {
                let offset = |at: u32| ((at - buffer.start) as usize).min(file.bytes.len());
                return (file, offset(span.start)..offset(span.end.max(span.start)));
            }
            span = self.in_body(span);
        }
    }

    /// `span` one step back: in the body from which its expansion was made.
    pub(crate) fn in_body(&self, span: Span) -> Span {
        let buffer = self.buffer(span.start);
        let Text::Expansion { body, .. } = buffer.text else { return span };
        let shift = |at: u32, edit: Option<&Edit>| match edit {
            Some(edit) => edit.replaced.end + at.saturating_sub(edit.inserted.end),
            None => body + (at - buffer.start),
        };
        let start = match self.last_edit(buffer, span.start) {
            Some(edit) if span.start < edit.inserted.end => edit.replaced.start,
            edit => shift(span.start, edit),
        };
        let end = span.end.max(span.start);
        Span { start, end: shift(end, self.last_edit(buffer, end.saturating_sub(1))) }
    }

    /// Follows `span` to the call for as long as it lies within one argument.
    pub(crate) fn as_written(&self, mut span: Span) -> Span {
        loop {
            let buffer = self.buffer(span.start);
            span = match self.last_edit(buffer, span.start) {
                Some(&Edit { inserted, copied_from: Some(from), .. })
                    if span.end <= inserted.end =>
                {
                    let shift = |at: u32| from + at.saturating_sub(inserted.start);
                    Span { start: shift(span.start), end: shift(span.end) }
                }
                _ if matches!(buffer.text, Text::File(_)) => return span,
                _ => self.in_body(span),
            };
        }
    }

    /// A key that sorts spans in the order in which they were read.
    pub(crate) fn order(&self, span: Span) -> Vec<u32> {
        let mut path: Vec<_> = std::iter::once(span)
            .chain(self.chain(span).map(|it| it.0))
            .map(|it| it.start)
            .collect();
        path.reverse();
        path
    }

    pub(crate) fn is_expanded(&self, span: Span) -> bool {
        matches!(self.buffer(span.start).text, Text::Expansion { .. })
    }

    /// The calls and includes that led to `span`, innermost first.
    pub(crate) fn chain(&self, span: Span) -> impl Iterator<Item = (Span, Cause)> {
        let step = |span: Span| {
            let buffer = self.buffer(span.start);
            Some((buffer.called_at?, buffer.cause))
        };
        std::iter::successors(step(span), move |&(call, _)| step(call))
    }

    fn buffer(&self, position: u32) -> &Buffer {
        let after = self.buffers.partition_point(|buffer| buffer.start <= position);
        &self.buffers[after.saturating_sub(1)]
    }

    /// The last edit of `buffer` that starts at or before `position`.
    fn last_edit(&self, buffer: &Buffer, position: u32) -> Option<&Edit> {
        let Text::Expansion { edits, .. } = &buffer.text else { return None };
        let edits = &self.edits[edits.start as usize..edits.end as usize];
        edits[..edits.partition_point(|edit| edit.inserted.start <= position)].last()
    }
}

/// Where each line of a file starts. A line ends in LF, CR LF or CR.
pub(crate) struct LineStarts(Vec<usize>);

impl LineStarts {
    pub(crate) fn of(text: &[u8]) -> Self {
        let first = text.len() - without_bom(text).len();
        let ends = memchr::memchr2_iter(b'\n', b'\r', text);
        let ends = ends.filter(|&end| !text[end..].starts_with(b"\r\n"));
        Self(std::iter::once(first).chain(ends.map(|end| end + 1)).collect())
    }

    /// The number of the line around `offset`, from 1, and where it starts.
    pub(crate) fn line(&self, offset: usize) -> (usize, usize) {
        let number = self.0.partition_point(|&start| start <= offset).max(1);
        (number, self.0[number - 1].min(offset))
    }
}

/// The lines of a file as the assembler counts them, without their ends.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = without_bom(text).split(|&byte| byte == b'\n');
    lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'))
}

pub(crate) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text)
}

/// Cuts `text` at CP/M's end-of-file mark. Within a line, that byte may be a character instead.
pub(crate) fn without_padding(text: &[u8]) -> &[u8] {
    const CONTROL_Z: u8 = 0x1A;
    const CPM_RECORD: usize = 128;
    let ends_file = |&at: &usize| {
        let is_padding = text[at..].iter().take(CPM_RECORD).all(|&byte| byte <= b' ');
        at == 0 || matches!(text[at - 1], b'\n' | b'\r') || is_padding
    };
    &text[..memchr::memchr_iter(CONTROL_Z, text).find(ends_file).unwrap_or(text.len())]
}
