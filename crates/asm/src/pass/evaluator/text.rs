//! Strings as values.

use std::borrow::Cow;

use super::Evaluator;
use super::emitter::Operand;
use super::expressions::{Purpose, Reading, Top};
use crate::dialect::{Characters, Function, Quirk};
use crate::fault::{Fault, Outcome, too_long};
use crate::limits;
use crate::source::{Cause, Span};
use crate::symbols::Definition;
use crate::syntax::Cursor;
use crate::syntax::string::{Fragment, Quoting};

impl Evaluator {
    /// The codes of `text`. Only our own language insists on a code for each letter.
    pub(crate) fn encode<'t>(&self, text: &'t [u8], span: Span) -> Outcome<Cow<'t, [u8]>> {
        if self.language.rules.is_native() {
            self.charsets.check(text, span)?;
        }
        Ok(self.charsets.encode(text))
    }

    /// Reads a string that is a whole operand. Otherwise the cursor stays.
    #[inline(always)]
    pub(crate) fn whole_text(&mut self, cursor: &mut Cursor) -> Outcome<Option<Vec<u8>>> {
        if !self.may_be_text(cursor) {
            return Ok(None);
        }
        let mut ahead = *cursor;
        let text = self.text(0, &mut ahead)?;
        let is_whole = matches!(ahead.peek(), b',' | b')' | b'}') || self.language.at_end(&ahead);
        Ok(text.filter(|_| is_whole).inspect(|_| *cursor = ahead))
    }

    /// A quick test that spares numbers and plain symbols a second reading.
    #[inline(always)]
    fn may_be_text(&self, cursor: &Cursor) -> bool {
        let first = cursor.peek();
        let may_be_named =
            !self.strings.is_empty() || self.language.vocabulary.may_start_text_function(first);
        matches!(first, b'\'' | b'"')
            || first == b'(' && self.strings_are_values()
            || may_be_named && self.language.alphabet().starts_name(first)
    }

    /// In AS a string stays one in brackets, and when a number is added to it.
    #[inline(always)]
    fn strings_are_values(&self) -> bool {
        self.language.rules.expressions.characters == Characters::FirstIsHighOrEach
    }

    /// The string that `operand` is, if it was a string plus a number.
    #[inline(always)]
    pub(crate) fn sum_as_text(&mut self, operand: Operand, top: Top) -> Option<Vec<u8>> {
        let Top::Text { is_sum: true, .. } = top else { return None };
        let value = self.need(operand).try_into().ok()?;
        Some(self.charsets.decode(value))
    }

    /// Keeps `text` as the value of a symbol.
    pub(crate) fn string_constant(&mut self, text: &[u8]) -> Definition {
        self.emitter.work += text.len();
        let code = <[u8; 1]>::try_from(&*self.charsets.encode(text)).ok().map(|[code]| code);
        if code.is_some() {
            self.emitter.object.quoted.note(None, text);
        }
        self.strings.push(text.into());
        Definition::Text(self.strings.len() as u32 - 1, code)
    }

    pub(crate) fn expect_text(&mut self, depth: u16, cursor: &mut Cursor) -> Outcome<Vec<u8>> {
        self.text(depth, cursor)?.ok_or_else(|| cursor.expected("a string"))
    }

    /// Reads strings for as long as they are joined. If none stands here, the cursor stays.
    pub(crate) fn text(&mut self, depth: u16, cursor: &mut Cursor) -> Outcome<Option<Vec<u8>>> {
        let start = cursor.position();
        let Some(first) = self.text_part(depth, cursor)? else { return Ok(None) };
        self.joined(first, start, depth, cursor).map(Some)
    }

    fn joined(
        &mut self,
        mut text: Vec<u8>,
        start: u32,
        depth: u16,
        cursor: &mut Cursor,
    ) -> Outcome<Vec<u8>> {
        let mut ahead = *cursor;
        while self.language.rules.expressions.concatenation.is_some_and(|sign| ahead.eat_all(sign))
            && text.len() <= limits::TEXT
            && let Some(more) = self.text_part(depth, &mut ahead)?
        {
            text.extend(more);
            *cursor = ahead;
        }
        self.emitter.spend(text.len() + limits::STATEMENT_WORK, cursor.since(start))?;
        if text.len() > limits::TEXT {
            return Err(too_long(cursor.since(start), "string", limits::TEXT));
        }
        Ok(text)
    }

    fn text_part(&mut self, depth: u16, cursor: &mut Cursor) -> Outcome<Option<Vec<u8>>> {
        if let Some(quoting) = self.language.rules.quoting(cursor.peek()) {
            return self.literal(quoting, depth, cursor).map(Some);
        }
        let mut ahead = *cursor;
        if self.strings_are_values() && ahead.eat(b'(') {
            let inner = self.deeper(Reading::at_depth(Purpose::Value, depth), cursor)?.depth;
            let text = self.text(inner, &mut ahead)?.filter(|_| ahead.eat(b')'));
            return Ok(text.inspect(|_| *cursor = ahead));
        }
        let Some(word) = self.lexer().word(&mut ahead) else { return Ok(None) };
        let text = match self.language.meaning(word.folded).function {
            Some(function) if ahead.peek() == b'(' => {
                self.text_function(function, depth + 1, &mut ahead)?
            }
            _ => {
                let (name, scope) = self.resolver().mentioned_name(word);
                let found = self.namespace.symbols.seen_from(name, scope).definition;
                let Definition::Text(index, _) = found else { return Ok(None) };
                self.emitter.mention(name, Some(scope), word.span);
                Some(self.strings[index as usize].to_vec())
            }
        };
        Ok(text.inspect(|_| *cursor = ahead))
    }

    fn literal(&mut self, quoting: Quoting, depth: u16, cursor: &mut Cursor) -> Outcome<Vec<u8>> {
        let (start, quote) = (cursor.position(), cursor.peek());
        let Some(mut rest) = cursor.parse(|input| quoting.contents(input)) else {
            cursor.rest_of_line();
            return Err(Fault::at(cursor.since(start), "this string does not end on its line"));
        };
        let span = cursor.since(start);
        if self.language.rules.cautious && rest.contains(&b'\\') {
            return Err(Fault::ambiguous(
                span,
                "a backslash in a string",
                "it starts an escape in double quotes only",
            ));
        }
        let mut text = Vec::with_capacity(rest.len());
        while !rest.is_empty() {
            let at = span.end - 1 - rest.len() as u32;
            let unknown = |_| Fault::at(Span { start: at, end: at + 2 }, "there is no such escape");
            let fragment;
            (rest, fragment) = quoting.fragment(quote, rest).map_err(unknown)?;
            match fragment {
                Fragment::Plain(bytes) => {
                    self.charsets.note_typed(bytes);
                    text.extend_from_slice(bytes)
                }
                Fragment::Byte(byte) => text.push(byte),
                Fragment::Expression(source) => {
                    text.extend(self.interpolate(source, at + 2, span, depth + 1)?)
                }
            }
            if text.len() > limits::TEXT {
                break;
            }
        }
        if self.language.rules.expressions.string_suffixes && cursor.touches_last_token() {
            if cursor.eat(b'Z') {
                text.push(0);
            } else if cursor.eat(b'C')
                && let Some(last) = text.last_mut()
            {
                *last |= 0x80;
            }
        }
        Ok(text)
    }

    /// The text for `\{source}`: a string as it is, a number in hex.
    fn interpolate(
        &mut self,
        source: &[u8],
        start: u32,
        string: Span,
        depth: u16,
    ) -> Outcome<Vec<u8>> {
        let position = self.emitter.object.sources.add_expansion(
            start,
            source.len(),
            string,
            Cause::Substitution,
        );
        let mut cursor = Cursor::new(source, position, false);
        let text = match self.text(depth, &mut cursor)? {
            Some(text) => text,
            None => format!("{:X}", self.inner_constant(depth, &mut cursor)?).into_bytes(),
        };
        if cursor.rest().is_empty() { Ok(text) } else { Err(cursor.expected("`}`")) }
    }

    /// A number that a string function needs.
    pub(super) fn inner_constant(&mut self, depth: u16, cursor: &mut Cursor) -> Outcome<i64> {
        let reading = self.deeper(Reading::at_depth(Purpose::Value, depth), cursor)?;
        let operand = self.expression_within(reading, cursor)?.0;
        Ok(self.need(operand))
    }

    /// Reads the brackets of `function`, if its result is a string.
    pub(super) fn text_function(
        &mut self,
        function: Function,
        depth: u16,
        cursor: &mut Cursor,
    ) -> Outcome<Option<Vec<u8>>> {
        if !function.gives_text() {
            return Ok(None);
        }
        self.deeper(Reading::at_depth(Purpose::Value, depth), cursor)?;
        cursor.advance(1);
        let text = self.expect_text(depth, cursor)?;
        let text = match function {
            Function::Uppercase => text.to_ascii_uppercase(),
            Function::Lowercase => text.to_ascii_lowercase(),
            _ => {
                let [start, length] =
                    [self.next_number(depth, cursor)?, self.next_number(depth, cursor)?];
                let rest = text.get(start.max(0) as usize..).unwrap_or_default();
                rest[..if length == 0 { rest.len() } else { rest.len().min(length as usize) }]
                    .to_vec()
            }
        };
        cursor.expect(b')')?;
        Ok(Some(text))
    }

    /// Reads the arguments of a function from strings to a number.
    pub(super) fn measure_text(
        &mut self,
        function: Function,
        depth: u16,
        cursor: &mut Cursor,
    ) -> Outcome<i64> {
        let start = cursor.position();
        let text = self.expect_text(depth, cursor)?;
        Ok(match function {
            Function::CharacterAt => {
                let index = self.next_number(depth, cursor)?;
                text.get(index as usize).map_or(-1, |&byte| byte.into())
            }
            Function::Find => {
                cursor.expect(b',')?;
                memchr::memmem::find(&text, &self.expect_text(depth, cursor)?)
                    .map_or(-1, |at| at as i64)
            }
            Function::CountCharacters => {
                let span = cursor.since(start);
                let Ok(text) = String::from_utf8(self.encode(&text, span)?.to_vec()) else {
                    return Err(Fault::at(span, "this text is not UTF-8")
                        .with_help("save the source in UTF-8"));
                };
                text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as i64
            }
            Function::CountLines => text.split(|&byte| byte == b'\n').count() as i64,
            _ => self.encode(&text, cursor.since(start))?.len() as i64,
        })
    }

    fn next_number(&mut self, depth: u16, cursor: &mut Cursor) -> Outcome<i64> {
        cursor.expect(b',')?;
        self.inner_constant(depth, cursor)
    }

    /// Reads a string that stands in an expression.
    pub(super) fn text_term(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let start = cursor.position();
        let text =
            self.text_part(reading.depth, cursor)?.ok_or_else(|| cursor.expected("a value"))?;
        self.text_as_term(text, start, reading, cursor)
    }

    /// Compares `text` with the string that follows, or else pushes it as a number.
    pub(super) fn text_as_term(
        &mut self,
        text: Vec<u8>,
        start: u32,
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<Top> {
        // In `x - 'a' + 'A'` the minus comes first, so the two strings never meet.
        let joins = reading.starts_sum || !self.strings_are_values();
        let text = if joins { self.joined(text, start, reading.depth, cursor)? } else { text };
        let rules = &self.language.rules.expressions;
        if rules.string_values
            && joins
            && let Some((comparison, mut after)) = self.comparison_at(*cursor)
            && let Some(other) = self.text(reading.depth, &mut after)?
            && (text.len() != 1 || other.len() != 1)
        {
            *cursor = after;
            return self.push_truth(comparison.holds(&text, &other));
        }
        let span = cursor.since(start);
        self.emitter.object.quoted.note(None, &text);
        let bytes = self.encode(&text, span)?;
        let first_is_high = |value, &byte| value << 8 | i64::from(byte);
        let widest = if rules.arithmetic.wrap(0x10000) == 0 { 2 } else { 4 };
        let value = match (&*bytes, rules.characters) {
            ([byte], _) => (*byte).into(),
            ([], _) if self.language.has(Quirk::EmptyStringIsZero) => 0,
            ([], _) => return Err(Fault::at(span, "an empty string is not a number")),
            (_, Characters::Refused) => {
                let help =
                    "assemblers disagree on their order: write `('A' << 8) | 'B'`, or use `db`";
                return Err(
                    Fault::at(span, "a string of several bytes is not a number").with_help(help)
                );
            }
            _ if bytes.len() > widest => {
                return Err(Fault::at(span, "this string is too long for a number"));
            }
            (_, Characters::FirstIsLow) => bytes.iter().rev().fold(0, first_is_high),
            _ => bytes.iter().fold(0, first_is_high),
        };
        self.push_number(value)?;
        let text = Top::Text { is_sum: false, in_brackets: false };
        Ok(if self.strings_are_values() { text } else { Top::Leaf })
    }
}
