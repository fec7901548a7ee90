//! Assertions, and what a source has to say. The linker evaluates both.

use super::Pass;
use super::expressions::Purpose;
use crate::dialect::Quirk;
use crate::fault::Outcome;
use crate::object::{Message, Part};
use crate::source::Span;
use crate::syntax::{Cursor, arguments};
use crate::{Severity, limits};

impl Pass<'_> {
    pub(super) fn assert(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        let (condition, _) = self.expression_for(Purpose::Assertion, cursor)?;
        let unless = Some(self.pin(condition));
        let parts = match cursor.eat(b',') {
            true if self.language.rules.is_native() => self.parts(cursor)?,
            true => vec![Part::Text(arguments::rest_of_statement(cursor, &self.language).to_vec())],
            false => Vec::new(),
        };
        self.object.messages.push(Message {
            span: condition.span(),
            severity: Severity::Error,
            unless,
            parts,
        });
        self.spend(limits::RECORD_WORK, span)
    }

    pub(super) fn message(
        &mut self,
        severity: Severity,
        span: Span,
        cursor: &mut Cursor,
    ) -> Outcome {
        let parts = if self.language.at_end(cursor) { Vec::new() } else { self.parts(cursor)? };
        self.object.messages.push(Message {
            span: cursor.since(span.start),
            severity,
            unless: None,
            parts,
        });
        self.spend(limits::RECORD_WORK, span)
    }

    fn parts(&mut self, cursor: &mut Cursor) -> Outcome<Vec<Part>> {
        let mut parts = Vec::new();
        loop {
            let start = cursor.position();
            if self.language.has(Quirk::RadixInMessages) && cursor.eat(b'/') {
                // It chooses a radix, and we show both.
                self.word(cursor);
            } else if let Some(text) = self.whole_text(cursor)? {
                parts.push(Part::Text(text));
            } else {
                let value = self.expression(cursor)?;
                parts.push(Part::Value(self.pin(value)));
            }
            self.spend(limits::RECORD_WORK, cursor.since(start))?;
            if !cursor.eat(b',') {
                return Ok(parts);
            }
        }
    }
}
