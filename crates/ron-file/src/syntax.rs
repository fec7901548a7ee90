//! The parser's errors in our words.

use std::ops::Range;

use ron::error::{Position, SpannedError};

use crate::{Document, Error, suggestion};

/// `parsed` is the part of the document that the parser was given.
pub(crate) fn explain(document: &Document, parsed: Range<usize>, error: SpannedError) -> Error {
    let text = &document.text()[parsed.clone()];
    let end = offset(text, error.span.end);
    let start = end - text[offset(text, error.span.start).min(end)..end].trim_start().len();
    let at = |message: String| document.error(parsed.start + start..parsed.start + end, message);
    match error.code {
        ron::Error::NoSuchStructField { expected, found, .. } => {
            at(format!("unknown key `{found}`"))
                .with_help(suggestion(&found, expected.iter().copied()))
        }
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            at(format!("unknown name `{found}`"))
                .with_help(suggestion(&found, expected.iter().copied()))
        }
        ron::Error::MissingStructField { field, .. } => at(format!("the key `{field}` is missing")),
        ron::Error::ExceededRecursionLimit => at("brackets are nested too deeply".to_owned()),
        ron::Error::Eof => at("the file ends too early".to_owned()),
        ron::Error::InvalidEscape(_) => at("invalid escape in a string".to_owned())
            .with_help("write `/` in paths, and `\\\\` for a backslash"),
        ron::Error::Message(message) => at(message),
        other => {
            let mut message = other.to_string();
            if let Some(initial) = message.get_mut(..1) {
                initial.make_ascii_lowercase();
            }
            at(message)
        }
    }
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize =
        text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    let column = text[line..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(column, _)| line + column)
}
