//! What is done to a file before it is read. No byte moves, so positions stay true.

use std::borrow::Cow;

use crate::dialect::Rules;
use crate::source::without_padding;

const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();

/// Cuts `text` at CP/M's end-of-file mark, and blanks what only some dialects would skip.
pub(crate) fn prepare<'a>(text: &'a [u8], rules: &Rules) -> Cow<'a, [u8]> {
    let mut text = Cow::Borrowed(without_padding(text));
    if memchr::memmem::find(&text, NO_BREAK_SPACE).is_some() {
        blank_no_break_spaces(text.to_mut(), rules);
    }
    if rules.c_comments && text.contains(&b'/') {
        blank_c_comments(text.to_mut(), rules);
    }
    if rules.continues_lines {
        join_lines(&mut text, rules);
    }
    text
}

/// Code from a web page has them. As letters, they would turn an indented instruction into a label.
fn blank_no_break_spaces(mut text: &mut [u8], rules: &Rules) {
    while !text.is_empty() {
        if text.starts_with(NO_BREAK_SPACE) {
            text[..NO_BREAK_SPACE.len()].fill(b' ');
        }
        let length = rules.lexeme_length(text);
        text = &mut text[length..];
    }
}

fn join_lines(text: &mut Cow<[u8]>, rules: &Rules) {
    for at in memchr::memchr_iter(b'\\', text).collect::<Vec<_>>() {
        let length = match text[at + 1..] {
            [b'\r', b'\n', ..] => 3,
            [b'\n' | b'\r', ..] => 2,
            _ => continue,
        };
        let line = text[..at].rsplit(|byte| matches!(byte, b'\n' | b'\r' | b'\\')).next();
        if rules.continues_comments || !line.is_some_and(|line| line.contains(&b';')) {
            text.to_mut()[at..at + length].fill(b' ');
        }
    }
}

fn blank_c_comments(text: &mut [u8], rules: &Rules) {
    let (mut at, mut depth) = (0, 0usize);
    while at < text.len() {
        let rest = &mut text[at..];
        at += match (&*rest, depth) {
            ([b'/', b'*', ..], _) | ([b'*', b'/', ..], 1..) => {
                depth = if rest[0] == b'/' { depth + 1 } else { depth - 1 };
                rest[..2].fill(b' ');
                2
            }
            ([b'\n' | b'\r', ..], _) => 1,
            (_, 1..) => {
                rest[0] = b' ';
                1
            }
            ([b';', ..] | [b'/', b'/', ..], _) => {
                rest[0] = b';';
                memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
            }
            _ => rules.lexeme_length(rest),
        };
    }
}
