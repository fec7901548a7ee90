//! The lexical level: a cursor, and nom parsers for the tokens whose spelling depends on the dialect.

pub(crate) mod arguments;
pub(crate) mod number;
pub(crate) mod prepare;
pub(crate) mod string;
pub(crate) mod template;

use nom::Parser;

use crate::dialect::Alphabet;
use crate::fault::{Fault, Outcome};
use crate::source::Span;

pub(crate) type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// The unread rest of a file or an expansion. It always stands after any blanks.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    /// The position of the end of `rest`.
    end: u32,
    /// The position after the last token.
    token_end: u32,
    /// The position at which the line starts.
    line_start: u32,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a [u8], start: u32, starts_line: bool) -> Self {
        let line_start = if starts_line { start } else { 0 };
        let mut cursor =
            Self { rest: text, end: start + text.len() as u32, token_end: 0, line_start };
        cursor.advance(0);
        cursor
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    pub(crate) fn position(&self) -> u32 {
        self.end - self.rest.len() as u32
    }

    #[inline]
    pub(crate) fn in_first_column(&self) -> bool {
        self.position() == self.line_start
    }

    /// Whether no blank lies between the last token and the cursor.
    pub(crate) fn touches_last_token(&self) -> bool {
        self.position() == self.token_end
    }

    /// The span from `start` to the end of the last token.
    #[inline]
    pub(crate) fn since(&self, start: u32) -> Span {
        Span { start, end: self.token_end.max(start) }
    }

    /// The text from `earlier` to the end of the last token.
    pub(crate) fn text_since(&self, earlier: Self) -> &'a [u8] {
        &earlier.rest[..self.token_end.saturating_sub(earlier.position()) as usize]
    }

    /// The next byte. The end of the text looks like the end of a line.
    #[inline]
    pub(crate) fn peek(&self) -> u8 {
        self.peek_at(0)
    }

    #[inline]
    pub(crate) fn peek_at(&self, ahead: usize) -> u8 {
        self.rest.get(ahead).copied().unwrap_or(b'\n')
    }

    /// Takes a token of `length` bytes.
    #[inline(always)]
    pub(crate) fn advance(&mut self, length: usize) -> &'a [u8] {
        let (token, mut rest) = self.rest.split_at(length);
        self.token_end = self.end - rest.len() as u32;
        while let [first, tail @ ..] = rest
            && is_blank(*first)
        {
            rest = tail;
        }
        self.rest = rest;
        token
    }

    /// Takes the token that `parser` recognises.
    #[inline(always)]
    pub(crate) fn parse<T>(
        &mut self,
        mut parser: impl Parser<&'a [u8], Output = T, Error = ()>,
    ) -> Option<T> {
        let (rest, token) = parser.parse_complete(self.rest).ok()?;
        self.advance(self.rest.len() - rest.len());
        Some(token)
    }

    #[inline]
    pub(crate) fn eat(&mut self, sign: u8) -> bool {
        let found = self.rest.first() == Some(&sign);
        if found {
            self.advance(1);
        }
        found
    }

    pub(crate) fn eat_all(&mut self, signs: &str) -> bool {
        self.parse(nom::bytes::tag_no_case(signs)).is_some()
    }

    #[inline(always)]
    pub(crate) fn expect(&mut self, sign: u8) -> Outcome {
        if self.eat(sign) { Ok(()) } else { Err(self.expected_sign(sign)) }
    }

    #[cold]
    fn expected_sign(&self, sign: u8) -> Fault {
        self.expected(&format!("`{}`", char::from(sign)))
    }

    /// Takes the word `keyword`, in any case.
    pub(crate) fn eat_word(&mut self, keyword: &str, alphabet: &Alphabet) -> bool {
        alphabet.name_length(self.rest) == keyword.len() && self.eat_all(keyword)
    }

    /// Takes all up to the end of the line.
    #[inline]
    pub(crate) fn rest_of_line(&mut self) -> &'a [u8] {
        self.advance(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()))
    }

    /// Steps over the line end or separator at the cursor.
    #[inline(always)]
    pub(crate) fn step_over_terminator(&mut self) {
        let length = if self.rest.starts_with(b"\r\n") { 2 } else { self.rest.len().min(1) };
        if matches!(self.peek(), b'\n' | b'\r') {
            self.line_start = self.position() + length as u32;
        }
        self.advance(length);
    }

    /// A fault for a place where `what` should have stood.
    #[cold]
    pub(crate) fn expected(&self, what: &str) -> Fault {
        let start = self.position();
        let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_' || **byte >= 0x80;
        let length = self.rest.iter().take(40).take_while(is_word).count().max(1);
        if matches!(self.peek(), b'\n' | b'\r' | b';') {
            let end = Span {
                start: self.token_end.saturating_sub(1).max(self.line_start),
                end: self.token_end,
            };
            return Fault::at(end, format!("expected {what} after this"));
        }
        let found = crate::diagnostic::printable(&self.rest[..length]);
        Fault::at(
            Span { start, end: start + length as u32 },
            format!("expected {what}, found `{found}`"),
        )
    }
}

/// Old sources have form feeds between pages and NULs from paper tape.
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    const BLANKS: u64 = 1 << b' ' | 1 << b'\t' | 1 << 0x0C | 1;
    byte <= b' ' && BLANKS >> byte & 1 == 1
}
