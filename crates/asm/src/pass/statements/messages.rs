//! Assertions, and what a source has to say. The linker evaluates both.

use crate::dialect::Quirk;
use crate::fault::Outcome;
use crate::object::{Message, Part};
use crate::pass::evaluator::{Evaluator, Purpose};
use crate::source::Span;
use crate::syntax::{Cursor, arguments};
use crate::{Severity, limits};

pub(crate) fn assert(eval: &mut Evaluator, span: Span, cursor: &mut Cursor) -> Outcome {
    let (condition, _) = eval.expression_for(Purpose::Assertion, cursor)?;
    let unless = Some(eval.emitter.pin(condition));
    let parts = match cursor.eat(b',') {
        true if eval.language.rules.is_native() => parts(eval, cursor)?,
        true => vec![Part::Text(arguments::rest_of_statement(cursor, &eval.language).to_vec())],
        false => Vec::new(),
    };
    eval.emitter.object.messages.push(Message {
        span: condition.span(),
        severity: Severity::Error,
        unless,
        parts,
    });
    eval.emitter.spend(limits::RECORD_WORK, span)
}

pub(crate) fn message(
    eval: &mut Evaluator,
    severity: Severity,
    span: Span,
    cursor: &mut Cursor,
) -> Outcome {
    let parts = if eval.language.at_end(cursor) { Vec::new() } else { parts(eval, cursor)? };
    eval.emitter.object.messages.push(Message {
        span: cursor.since(span.start),
        severity,
        unless: None,
        parts,
    });
    eval.emitter.spend(limits::RECORD_WORK, span)
}

fn parts(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome<Vec<Part>> {
    let mut parts = Vec::new();
    loop {
        let start = cursor.position();
        if eval.language.has(Quirk::RadixInMessages) && cursor.eat(b'/') {
            // It chooses a radix, and we show both.
            eval.lexer().word(cursor);
        } else if let Some(text) = eval.whole_text(cursor)? {
            parts.push(Part::Text(text));
        } else {
            let value = eval.expression(cursor)?;
            parts.push(Part::Value(eval.emitter.pin(value)));
        }
        eval.emitter.spend(limits::RECORD_WORK, cursor.since(start))?;
        if !cursor.eat(b',') {
            return Ok(parts);
        }
    }
}
