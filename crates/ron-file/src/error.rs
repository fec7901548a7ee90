use std::fmt::Display;
use std::iter;
use std::ops::Range;

use miette::{Diagnostic, LabeledSpan, SourceCode};

use crate::Document;

/// The most bytes of a document that are shown with an error. More would drown it, and miette
/// cannot point past column 65,535.
const LONGEST_EXCERPT: usize = 4096;

/// A fault at a place in a document.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    document: Document,
    target: Target,
    help: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Span(Range<usize>),
    /// Looked for only when asked, since that may search the document and most of many errors go unshown.
    Path(Vec<String>),
}

impl Error {
    pub(crate) fn new(document: Document, target: Target, message: String) -> Self {
        Self { message, document, target, help: None }
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The place, in the document's text.
    pub fn span(&self) -> Range<usize> {
        match &self.target {
            Target::Span(span) => span.clone(),
            Target::Path(path) => self.document.root().find(path).span(),
        }
    }

    /// The place in words, if the lines around it are too long to show.
    fn unshown_place(&self) -> Option<String> {
        let span = self.span().into();
        let excerpt = self.document.source.read_span(&span, 1, 1).ok()?;
        if excerpt.data().len() <= LONGEST_EXCERPT {
            return None;
        }
        let start = self.document.source.read_span(&span, 0, 0).ok()?;
        Some(format!("at {}:{}:{}", self.document.name(), start.line() + 1, start.column() + 1))
    }
}

impl Diagnostic for Error {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        let lines: Vec<String> = self.help.iter().cloned().chain(self.unshown_place()).collect();
        (!lines.is_empty()).then(|| Box::new(lines.join("\n")) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.unshown_place().is_none().then_some(&self.document.source as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(iter::once(LabeledSpan::underline(self.span()))))
    }
}
