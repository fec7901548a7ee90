//! What went wrong, while its place is still a [`Span`].

use crate::diagnostic::printable;
use crate::source::Span;
use crate::{Severity, limits};

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

/// Boxed, so that an `Outcome` of a small value travels in registers.
pub(crate) struct Fault(pub(crate) Box<Details>);

pub(crate) struct Details {
    pub(crate) severity: Severity,
    pub(crate) span: Option<Span>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) notes: Vec<(Span, String)>,
    /// Reading on would only bring errors that follow from this one.
    pub(crate) fatal: bool,
}

impl Fault {
    #[cold]
    pub(crate) fn new(span: Option<Span>, message: impl Into<String>) -> Self {
        // It may quote the source, which can be long and can hold a terminal's controls.
        let (severity, message) = (Severity::Error, message.into());
        let message =
            printable(&message.as_bytes()[..message.floor_char_boundary(limits::MESSAGE_SIZE)]);
        Self(Box::new(Details { severity, span, message, help: None, notes: vec![], fatal: false }))
    }

    #[cold]
    pub(crate) fn at(span: Span, message: impl Into<String>) -> Self {
        Self::new(Some(span), message)
    }

    /// For text that other assemblers read in different ways, in a program that may be foreign.
    pub(crate) fn ambiguous(span: Span, what: &str, ours: &str) -> Self {
        Self::at(span, format!("assemblers disagree on {what}")).with_help(format!(
            "name the assembler that this source was written for with `--dialect`, \
             or add the line `dialect native`, in which {ours}"
        ))
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the candidate that `word` is most likely a slip for.
    pub(crate) fn with_nearest<'a>(
        self,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        // Comparing costs the product of two lengths, and nobody types a name this long.
        const LONGEST: usize = 80;
        match (word.len() <= LONGEST).then(|| ron_file::nearest(word, candidates)).flatten() {
            Some(near) if near.eq_ignore_ascii_case(word) => {
                self.with_help(format!("did you mean `{near}`? Letter case matters in names"))
            }
            Some(near) => self.with_help(format!("did you mean `{near}`?")),
            None => self,
        }
    }

    pub(crate) fn with_note(
        mut self,
        span: impl Into<Option<Span>>,
        note: impl Into<String>,
    ) -> Self {
        self.0.notes.extend(span.into().map(|span| (span, note.into())));
        self
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn fatal(mut self) -> Self {
        self.0.fatal = true;
        self
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }
}

#[cold]
pub(crate) fn too_long(span: Span, what: &str, limit: usize) -> Fault {
    Fault::at(span, format!("this {what} is longer than {limit} bytes"))
}

/// The start of a word of the source, for messages.
pub(crate) fn brief(word: &[u8]) -> String {
    printable(&word[..word.len().min(80)])
}

/// A number in both bases, for messages.
pub(crate) fn number(value: i64) -> String {
    if (0..10).contains(&value) || value < 0 {
        value.to_string()
    } else {
        format!("{value} ({})", hex(value))
    }
}

/// A number as an Intel source would write it.
pub(crate) fn hex(value: i64) -> String {
    let digits = format!("{value:02X}");
    let zero = if digits.starts_with(|digit: char| digit.is_ascii_digit()) { "" } else { "0" };
    format!("{zero}{digits}h")
}
