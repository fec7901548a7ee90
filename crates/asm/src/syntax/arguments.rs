//! Text that is passed on without being understood: macro arguments and skipped statements.

use std::borrow::Cow;

use super::{Cursor, is_blank};
use crate::dialect::{Blanks, Language, Rules};
use crate::fault::Outcome;

#[derive(Clone, Default)]
pub(crate) struct Argument<'a> {
    pub(crate) text: Cow<'a, [u8]>,
    /// Where the text stands, if it is a plain copy of the source.
    pub(crate) position: Option<u32>,
}

impl Argument<'_> {
    pub(crate) fn made(text: impl Into<Vec<u8>>) -> Self {
        Self { text: Cow::Owned(text.into()), position: None }
    }

    pub(crate) fn owned(&self) -> Argument<'static> {
        Argument { text: self.text.to_vec().into(), position: self.position }
    }

    /// Puts what stands outside quotes in capitals.
    pub(crate) fn capitalise(&mut self, rules: &Rules) {
        let mut rest = &mut self.text.to_mut()[..];
        while !rest.is_empty() {
            let length = rules.lexeme_length(rest);
            rest[0].make_ascii_uppercase();
            rest = &mut rest[length..];
        }
    }
}

/// Takes all up to the end of the statement.
pub(crate) fn rest_of_statement<'a>(cursor: &mut Cursor<'a>, language: &Language) -> &'a [u8] {
    take_until(cursor, language, |_| false)
}

/// Takes one argument: all up to a comma that is outside brackets and strings.
#[inline]
pub(crate) fn argument<'a>(cursor: &mut Cursor<'a>, language: &Language) -> Outcome<Argument<'a>> {
    let rules = &language.rules.macros;
    if let Some(escape) = rules.escape_in_angles
        && (cursor.peek() == b'<' || rules.blanks != Blanks::Belong)
    {
        return angled(cursor, language, escape);
    }
    let position = Some(cursor.position());
    let mut depth = 0usize;
    let text = take_until(cursor, language, |byte| {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' if depth > 0 => depth -= 1,
            b')' | b',' => return depth == 0,
            _ => {}
        }
        false
    });
    Ok(Argument { text: text.into(), position })
}

/// Takes arguments for as long as commas part them.
pub(crate) fn arguments<'a>(
    cursor: &mut Cursor<'a>,
    language: &Language,
) -> Outcome<Vec<Argument<'a>>> {
    let mut list = Vec::new();
    let mut more = !language.at_end(cursor) && cursor.peek() != b')';
    while more {
        list.push(argument(cursor, language)?);
        more = cursor.eat(b',');
    }
    Ok(list)
}

/// Takes an argument that ends at a blank. `<text>` protects what is in it, and `escape` the next sign.
fn angled<'a>(cursor: &mut Cursor<'a>, language: &Language, escape: u8) -> Outcome<Argument<'a>> {
    let (rest, mut text) = (cursor.rest(), Vec::new());
    let (mut at, mut depth) = (0, 0);
    loop {
        let (byte, mut length) = (cursor.peek_at(at), 1);
        let is_kept = match byte {
            b'\n' | b'\r' if depth > 0 => {
                cursor.advance(at);
                return Err(cursor.expected("`>`"));
            }
            _ if byte == escape && cursor.peek_at(at + 1) >= b' ' => {
                at += 1;
                true
            }
            _ if depth == 0
                && (byte == b',' || is_blank(byte) || language.alphabet().ends_statement(byte)) =>
            {
                break;
            }
            b'<' => {
                depth += 1;
                depth > 1
            }
            b'>' if depth > 0 => {
                depth -= 1;
                depth > 0
            }
            _ => {
                // To sjasmplus, quotes mean nothing here.
                if language.rules.macros.blanks != Blanks::Belong {
                    length = language.rules.lexeme_length(&rest[at..]);
                }
                true
            }
        };
        text.extend(rest[at..at + length].iter().filter(|_| is_kept));
        at += length;
    }
    let position =
        (0..=1).find(|&skipped| rest.get(skipped..).is_some_and(|it| it.starts_with(&text)));
    let position = position.map(|skipped| cursor.position() + skipped as u32);
    cursor.advance(at);
    Ok(Argument { text: text.into(), position })
}

/// `stop` is not asked about the bytes of names and strings.
#[inline(always)]
fn take_until<'a>(
    cursor: &mut Cursor<'a>,
    language: &Language,
    mut stop: impl FnMut(u8) -> bool,
) -> &'a [u8] {
    let (rest, alphabet, mut length) = (cursor.rest(), language.alphabet(), 0);
    while let Some(&byte) = rest.get(length) {
        if alphabet.is_in_name(byte) {
            length += 1;
        } else if alphabet.ends_statement(byte) || stop(byte) {
            break;
        } else {
            length += language.rules.lexeme_length(&rest[length..]);
        }
    }
    cursor.advance(rest[..length].trim_ascii_end().len())
}
