use std::ops::Range;
use std::sync::Arc;

use miette::{Diagnostic, NamedSource, SourceSpan};

/// A fault at a place in a document.
#[derive(Clone, Debug, Diagnostic, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    #[source_code]
    document: Arc<NamedSource<String>>,
    #[label]
    span: SourceSpan,
    #[help]
    help: Option<String>,
}

impl Error {
    pub(crate) fn new(
        document: Arc<NamedSource<String>>,
        span: Range<usize>,
        message: String,
    ) -> Self {
        Self { message, document, span: span.into(), help: None }
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The place, in the document's text.
    pub fn span(&self) -> Range<usize> {
        self.span.offset()..self.span.offset() + self.span.len()
    }
}
