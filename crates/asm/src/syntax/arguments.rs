//! Text that is passed on without being understood: macro arguments and skipped statements.

use std::borrow::Cow;

use super::Cursor;
use crate::dialect::Language;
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
}

/// Takes all up to the end of the statement.
pub(crate) fn rest_of_statement<'a>(cursor: &mut Cursor<'a>, language: &Language) -> &'a [u8] {
    take_until(cursor, language, |_| false)
}

/// Takes one argument: all up to a comma that is outside brackets and strings.
pub(crate) fn argument<'a>(cursor: &mut Cursor<'a>, language: &Language) -> Outcome<Argument<'a>> {
    if let Some(escape) = language.rules.macros.escape_in_angles
        && cursor.peek() == b'<'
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

/// Takes `<text>`, in which `escape` makes the next sign plain.
fn angled<'a>(cursor: &mut Cursor<'a>, language: &Language, escape: u8) -> Outcome<Argument<'a>> {
    let (rest, mut text) = (cursor.rest(), Vec::new());
    let (mut at, mut depth) = (1, 1);
    loop {
        let mut length = 1;
        match cursor.peek_at(at) {
            b'\n' | b'\r' => {
                cursor.advance(at);
                return Err(cursor.expected("`>`"));
            }
            b'>' if depth == 1 => break,
            b'>' => depth -= 1,
            b'<' => depth += 1,
            sign if sign == escape && cursor.peek_at(at + 1) >= b' ' => at += 1,
            _ if language.rules.macros.strings_in_angles => {
                length = language.rules.lexeme_length(&rest[at..])
            }
            _ => {}
        }
        text.extend_from_slice(&rest[at..at + length]);
        at += length;
    }
    let position = (text.len() == at - 1).then_some(cursor.position() + 1);
    cursor.advance(at + 1);
    Ok(Argument { text: text.into(), position })
}

fn take_until<'a>(
    cursor: &mut Cursor<'a>,
    language: &Language,
    mut stop: impl FnMut(u8) -> bool,
) -> &'a [u8] {
    let (rest, mut length) = (cursor.rest(), 0);
    while let Some(&byte) = rest.get(length)
        && !language.alphabet().ends_statement(byte)
        && !stop(byte)
    {
        length += language.rules.lexeme_length(&rest[length..]);
    }
    cursor.advance(rest[..length].trim_ascii_end().len())
}
