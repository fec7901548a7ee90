//! RON files that people write: text to a value, and errors at their place.
//!
//! Give every struct `#[serde(deny_unknown_fields)]`, so that a misspelt key is an error that names
//! the nearest valid one. `Some(...)` may be left out around optional values. A key that stands
//! twice is an error, in a struct and in a map of any type.

mod error;
mod nearest;
mod outline;
mod part;
mod syntax;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use miette::NamedSource;
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::Target;
use crate::outline::Node;

pub use error::Error;
pub use nearest::{nearest, suggestion};
pub use part::{Part, item};

/// The most bytes of a RON file. A value can take hundreds of times the memory of its text.
const SIZE_LIMIT: usize = 1 << 20;

/// Reads the RON file called `name` as a `T`.
pub fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, Error> {
    Document::new(name, bytes)?.parse()
}

/// The text of a file, kept so that faults found after parsing can point into it.
#[derive(Clone, Debug)]
pub struct Document {
    source: Arc<NamedSource<String>>,
    outline: Arc<OnceLock<Node>>,
}

impl Document {
    /// Takes UTF-8 text, with or without a byte order mark, with any kind of line end.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::up_to(name, bytes, SIZE_LIMIT)
    }

    /// The same for a format with its own `limit`, which is whole KiB.
    pub fn up_to(name: &str, bytes: &[u8], limit: usize) -> Result<Self, Error> {
        if bytes.len() > limit {
            let (count, unit) =
                if limit < 1 << 20 { (limit >> 10, "KiB") } else { (limit >> 20, "MiB") };
            let message = format!("{name} is larger than the limit of {count} {unit}");
            return Err(Self::new(name, b"")?.error(0..0, message));
        }
        let text = String::from_utf8_lossy(bytes)
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let source = Arc::new(NamedSource::new(name, text));
        let document = Self { source, outline: Arc::default() };
        if str::from_utf8(bytes).is_err() {
            let at = document.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let error = document.error(at..at, format!("{name} is not UTF-8 text"));
            return Err(error.with_help("save it with the encoding UTF-8"));
        }
        Ok(document)
    }

    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// The text that spans refer to: no byte order mark, LF line ends.
    pub fn text(&self) -> &str {
        self.source.inner()
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Error> {
        if let Some(key) = self.outline().repeated_key() {
            let message = format!("the key `{}` is given twice", key.meaning);
            return Err(self.error(key.span.clone(), message));
        }
        self.parse_span(0..self.text().len())
    }

    /// Reads the one value that `path` leads to, in a document that has been parsed as a whole.
    pub fn parse_at<'a, T: Deserialize<'a>>(&'a self, path: &[&str]) -> Result<T, Error> {
        self.parse_span(self.root().find(path).value_span())
    }

    /// Refuses a key of `part` that is none of `known`, for a struct that several types read.
    pub fn check_keys(&self, part: Part, known: &[&str]) -> Result<(), Error> {
        match part
            .items()
            .find_map(|item| Some((item, item.key().filter(|key| !known.contains(key))?)))
        {
            Some((item, key)) => Err(self
                .error(item.span(), format!("unknown key `{key}`"))
                .with_help(suggestion(key, known.iter().copied()))),
            None => Ok(()),
        }
    }

    fn parse_span<'a, T: Deserialize<'a>>(&'a self, span: Range<usize>) -> Result<T, Error> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options
            .from_str(&self.text()[span.clone()])
            .map_err(|error| syntax::explain(self, span, error))
    }

    /// An error that points at `span` of [`Self::text`].
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::new(self.clone(), Target::Span(span), message.into())
    }

    /// An error that points at where `path` leads; see [`Part::find`].
    pub fn error_at(&self, path: &[&str], message: impl Into<String>) -> Error {
        let target = Target::Path(path.iter().map(|&step| step.to_owned()).collect());
        Error::new(self.clone(), target, message.into())
    }

    /// The outermost value, from which all others are found. It is empty if the text is not RON.
    pub fn root(&self) -> Part<'_> {
        Part::root(self.text(), self.outline())
    }

    fn outline(&self) -> &Node {
        self.outline.get_or_init(|| Node::parse(self.text()).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests;
