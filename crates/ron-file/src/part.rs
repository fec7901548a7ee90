//! Finds a place in RON text by the keys that lead to it.

use std::collections::VecDeque;
use std::ops::Range;

use crate::outline::{Node, Word};

/// The step of a path that leads to the item of a list or tuple with this index.
pub fn item(index: usize) -> String {
    format!("[{index}]")
}

/// A value of a document, which tells where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    text: &'a str,
    node: &'a Node,
    /// What the last step of the path has matched.
    found: &'a Word,
}

impl<'a> Part<'a> {
    pub(crate) fn root(text: &'a str, node: &'a Node) -> Self {
        Self { text, node, found: &node.word }
    }

    /// Follows `path` as far as it leads.
    ///
    /// A step is a key, without quotes and with numbers in decimal, or an [`item`]. So
    /// `["rooms", "3", "rows", &item(0)]` is the first row of room 3. A step that is neither is the
    /// least nested key, name, number or string of that text within the last key or item.
    pub fn find(self, path: &[impl AsRef<str>]) -> Self {
        let (mut scope, mut part) = (self, self);
        for step in path.iter().map(AsRef::as_ref) {
            if let Some(inner) = scope.item(step).or_else(|| scope.get(step)) {
                (scope, part) = (inner, inner);
            } else if let Some((nested, is_key)) = scope.search(step) {
                (scope, part) = (if is_key { nested } else { scope }, nested);
            } else {
                break;
            }
        }
        part
    }

    /// The value under this key of a struct or map.
    pub fn get(self, key: &str) -> Option<Self> {
        self.items().find(|it| it.key() == Some(key))
    }

    /// The key under which it stands in a struct or map.
    pub fn key(self) -> Option<&'a str> {
        self.node.key.as_ref().map(|key| &*key.meaning)
    }

    /// Its first word, which for a variant of an enum is the name.
    pub fn word(self) -> &'a str {
        &self.node.word.meaning
    }

    /// What stands within the brackets, in the order of the text.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> {
        let part = move |node: &'a Node| Self {
            node,
            found: node.key.as_ref().unwrap_or(&node.word),
            ..self
        };
        self.node.children.iter().map(part)
    }

    /// The short place to point at: the key or the word that was found, or an item's first word.
    pub fn span(self) -> Range<usize> {
        self.found.span.clone()
    }

    /// The whole value, with its quotes or brackets.
    pub fn value_span(self) -> Range<usize> {
        self.node.span.clone()
    }

    /// Where these bytes of a string's contents are written. The byte after the last is the closing
    /// quote. In `Name("text")` they are bytes of the text.
    pub fn string_span(self, bytes: Range<usize>) -> Range<usize> {
        let Word { meaning, span } = &self.node.children.first().unwrap_or(self.node).word;
        let written = &self.text[span.clone()];
        let place = |byte: usize| {
            if byte > meaning.len() {
                return self.text.ceil_char_boundary(span.end + 1);
            }
            let before = meaning.char_indices().take_while(|&(at, _)| at < byte);
            let has_escapes = written != meaning;
            let rest = before.fold(written, |rest, _| after_character(rest, has_escapes));
            span.end - rest.len()
        };
        place(bytes.start)..place(bytes.end)
    }

    fn item(self, step: &str) -> Option<Self> {
        self.items().nth(step.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?)
    }

    /// The least nested word that means `step`, and whether it is a key.
    fn search(self, step: &str) -> Option<(Self, bool)> {
        let mut queue = VecDeque::from([self]);
        while let Some(part) = queue.pop_front() {
            if let Some(value) = part.get(step) {
                return Some((value, true));
            }
            let word = &part.node.word;
            if word.meaning == step || self.text[word.span.clone()] == *step {
                return Some((Self { found: word, ..part }, false));
            }
            queue.extend(part.items());
        }
        None
    }
}

/// What follows the first character of a string as it is written.
fn after_character(written: &str, has_escapes: bool) -> &str {
    let length = match written.as_bytes() {
        [b'\\', b'u', ..] if has_escapes => written.find('}').map_or(2, |at| at + 1),
        [b'\\', b'x', ..] if has_escapes => 4,
        [b'\\', ..] if has_escapes => 2,
        _ => 1,
    };
    &written[written.ceil_char_boundary(length)..]
}
