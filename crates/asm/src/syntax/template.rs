//! Text with holes: the body of a macro, a loop or a function.

use std::ops::Range;

use super::arguments::Argument;
use crate::dialect::{Glue, Language, MacroRules};
use crate::source::{Cause, Edit, SourceMap, Span};

/// Longer words are not searched for parameters inside them.
const LONGEST_COMPOUND: usize = 100;

pub(crate) struct Template {
    text: Box<[u8]>,
    /// The position of the text.
    start: u32,
    holes: Vec<Hole>,
    /// A hole lies in a string, so the case of an argument matters.
    pub(crate) fills_string: bool,
}

struct Hole {
    /// With any glue around the name.
    range: Range<usize>,
    argument: usize,
}

/// Where a candidate for a hole stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Word,
    /// Within a longer word, or glued to other text.
    Part,
    String,
    GluedInString,
}

impl Template {
    /// Makes a hole wherever `argument_for` knows a word.
    pub(crate) fn new(
        text: &[u8],
        start: u32,
        language: &Language,
        rules: &MacroRules,
        argument_for: impl FnMut(&[u8], Setting) -> Option<usize>,
    ) -> Self {
        let mut search =
            Search { text, language, rules, argument_for, holes: Vec::new(), fills_string: false };
        search.run();
        Self { text: text.into(), start, holes: search.holes, fills_string: search.fills_string }
    }

    /// `text` with the one hole `range`.
    pub(crate) fn with_hole(text: &[u8], start: u32, range: Range<usize>) -> Self {
        let holes = vec![Hole { range, argument: 0 }];
        Self { text: text.into(), start, holes, fills_string: false }
    }

    pub(crate) fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    pub(crate) fn uses_any(&self, arguments: Range<usize>) -> bool {
        self.holes.iter().any(|hole| arguments.contains(&hole.argument))
    }

    pub(crate) fn last_hole(&self) -> Option<Range<usize>> {
        Some(self.holes.last()?.range.clone())
    }

    /// The text with its holes filled, for a use that needs no positions.
    pub(crate) fn filled(&self, arguments: &[Argument]) -> Vec<u8> {
        let mut text = Vec::new();
        let call = (Span::default(), Cause::Substitution);
        self.expand(None, arguments, call, &mut SourceMap::default(), &mut text);
        text
    }

    /// The first hole that `other`, a reading of the same text, does not have or cover.
    pub(crate) fn first_hole_not_in(&self, other: &Self) -> Option<Span> {
        let is_covered = |hole: &Hole| {
            let before = other.holes.partition_point(|it| it.range.start <= hole.range.start);
            other.holes[..before].last().is_some_and(|it| it.range.end >= hole.range.end)
        };
        self.holes.iter().find(|hole| !is_covered(hole)).map(|hole| self.span(&hole.range))
    }

    /// How much text, and how many holes, an expansion has at most.
    pub(crate) fn size(&self, arguments: &[Argument]) -> (usize, usize) {
        let filled: usize = self.holes.iter().map(|hole| arguments[hole.argument].text.len()).sum();
        (self.text.len() + filled, self.holes.len())
    }

    /// Writes the text from the position `from` on to `output`, and gives the position that it got.
    pub(crate) fn expand(
        &self,
        from: Option<u32>,
        arguments: &[Argument],
        (call, cause): (Span, Cause),
        sources: &mut SourceMap,
        output: &mut Vec<u8>,
    ) -> u32 {
        let (from, base) = (from.unwrap_or(self.start), sources.next_start());
        let first = ((from - self.start) as usize).min(self.text.len());
        let mut done = first;
        for hole in self.holes.iter().skip_while(|hole| hole.range.start < first) {
            let argument = &arguments[hole.argument];
            output.extend_from_slice(&self.text[done..hole.range.start]);
            let start = base + output.len() as u32;
            output.extend_from_slice(&argument.text);
            let inserted = Span { start, end: base + output.len() as u32 };
            let replaced = self.span(&hole.range);
            sources.add_edit(Edit { inserted, replaced, copied_from: argument.position });
            done = hole.range.end;
        }
        output.extend_from_slice(&self.text[done..]);
        sources.add_expansion(from, output.len(), call, cause)
    }

    fn span(&self, range: &Range<usize>) -> Span {
        Span { start: self.start + range.start as u32, end: self.start + range.end as u32 }
    }
}

struct Search<'a, F> {
    text: &'a [u8],
    language: &'a Language,
    rules: &'a MacroRules,
    argument_for: F,
    fills_string: bool,
    holes: Vec<Hole>,
}

impl<F: FnMut(&[u8], Setting) -> Option<usize>> Search<'_, F> {
    fn run(&mut self) {
        let (mut at, mut string_end) = (0, 0);
        while let Some(&byte) = self.text.get(at) {
            let (rest, in_string) = (&self.text[at..], at < string_end);
            let word = self.language.name_length(rest);
            if word > 0 && self.text[..at].ends_with(b"$") && rest[0].is_ascii_hexdigit() {
                // The digits of a number.
            } else if word > 0 {
                self.word(at..at + word, in_string);
            } else if !in_string && byte == b';' {
                let is_end = |&byte: &u8| byte != b';' && self.language.ends_comment(byte);
                at += rest.iter().position(is_end).unwrap_or(rest.len()) - 1;
            } else if !in_string {
                string_end = at + self.language.rules.lexeme_length(rest);
            }
            at += word.max(1);
        }
    }

    fn word(&mut self, word: Range<usize>, in_string: bool) {
        let text = self.text;
        let whole = self.candidate(word.clone(), in_string, Setting::Word);
        if whole || word.len() > LONGEST_COMPOUND || !self.language.mode.fills_word_parts {
            return;
        }
        let is_boundary = |at: &usize| self.rules.word_boundaries.contains(&text[*at]);
        let ends: Vec<_> = word.clone().filter(is_boundary).chain([word.end]).collect();
        let (mut start, mut next) = (word.start, 0);
        while next < ends.len() && ends.len() > 1 {
            // What follows a dot is a field or a local label, unless the dialect says otherwise.
            if start == word.start || text[start - 1] != b'.' || self.rules.fills_after_dot {
                let mut longest_first = (next..ends.len()).rev();
                let found = longest_first
                    .find(|&end| self.candidate(start..ends[end], in_string, Setting::Part));
                next = found.unwrap_or(next);
            }
            (start, next) = (ends[next] + 1, next + 1);
        }
    }

    /// Makes a hole of `name` if it is one.
    fn candidate(&mut self, name: Range<usize>, in_string: bool, setting: Setting) -> bool {
        let range = self.with_glue(&name);
        let setting = match (range != name, in_string) {
            _ if name.is_empty() => return false,
            (true, false) => Setting::Part,
            (true, true) => Setting::GluedInString,
            (false, true) => Setting::String,
            (false, false) => setting,
        };
        let Some(argument) = (self.argument_for)(&self.text[name], setting) else { return false };
        self.fills_string |= in_string;
        let free = self.holes.last().map_or(0, |hole| hole.range.end);
        self.holes.push(Hole { range: range.start.max(free)..range.end, argument });
        true
    }

    /// Widens `name` by the signs that only serve to join it to its neighbours.
    fn with_glue(&self, name: &Range<usize>) -> Range<usize> {
        let (before, after) = (&self.text[..name.start], &self.text[name.end..]);
        let (left, right) = match self.rules.glue {
            Glue::Around(open, close) => {
                let both = before.last() == Some(&open) && after.first() == Some(&close);
                (usize::from(both), usize::from(both))
            }
            Glue::EitherSide(glue) => {
                let length = |present| if present { glue.len() } else { 0 };
                (length(before.ends_with(glue)), length(after.starts_with(glue)))
            }
        };
        name.start - left..name.end + right
    }
}
