//! The directives that set addresses: `org`, `phase`, `align` and the entry point.

use crate::dialect::Quirk;
use crate::fault::{Fault, Outcome};
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::resolver::Label;
use crate::source::Span;
use crate::symbols::Definition;
use crate::syntax::Cursor;

pub(crate) fn optional_entry(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    if !eval.language.at_end(cursor) {
        let entry = eval.expression(cursor)?;
        eval.emitter.object.entry = Some(eval.emitter.pin(entry));
    }
    Ok(())
}

pub(crate) fn align(eval: &mut Evaluator, span: Span, cursor: &mut Cursor) -> Outcome {
    let step = eval.alignment(cursor)?;
    let fill = eval.fill(cursor)?;
    let address = match eval.emitter.address(0) {
        Definition::Offset(_, offset) if step.is_power_of_two() => {
            let align = &mut eval.emitter.current().placement.align;
            *align = (*align).max(Some(step));
            offset.into()
        }
        Definition::Number(address) => address,
        _ => {
            return Err(Fault::at(
                span,
                "a section that floats can only be aligned to a power of two",
            ));
        }
    };
    let size = (-address).rem_euclid(step.into()) as usize;
    // Even where it writes zeros, `align` steps over the bytes that an earlier block has written.
    if fill.is_none() && eval.language.has(Quirk::ReservesZeros) {
        eval.emitter.spend(size + eval.emitter.object.sections.len(), span)?;
        if eval.emitter.object.fixed_place(address).is_some() {
            eval.emitter.leave_gap(size);
            return Ok(());
        }
    }
    eval.emitter.reserve(eval.language.rules, size, fill, span)
}

pub(crate) fn org(
    eval: &mut Evaluator,
    label: Option<Label>,
    span: Span,
    cursor: &mut Cursor,
) -> Outcome {
    let rules = eval.language.rules;
    eval.resolver().place_label(label.filter(|_| !rules.has(Quirk::OrgMovesLabel)));
    let address = eval.expect_address(cursor)?;
    eval.emitter.start_block(eval.language.rules, address.into(), cursor.since(span.start))?;
    eval.resolver().place_label(label.filter(|_| rules.has(Quirk::OrgMovesLabel)));
    match label {
        Some(label) if rules.cautious => Err(Fault::ambiguous(
            label.word.span,
            "a label on an `org` line",
            "it has the address before",
        )),
        _ => Ok(()),
    }
}

pub(crate) fn relative_org(eval: &mut Evaluator, span: Span, cursor: &mut Cursor) -> Outcome {
    eval.emitter.refuse_in_phase(span)?;
    let here = eval.emitter.estimate_of(eval.emitter.address(0)).unwrap_or(0);
    let step = eval.constant_in(-here..=i64::from(u16::MAX) - here, "a step", cursor)?;
    eval.emitter.start_block(eval.language.rules, here + step, span)
}

pub(crate) fn phase(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    let address = eval.expect_address(cursor)?;
    eval.emitter.enter_phase(address);
    Ok(())
}

pub(crate) fn dephase(eval: &mut Evaluator, span: Span) -> Outcome {
    if !eval.emitter.leave_phase() && eval.language.rules.is_native() {
        return Err(Fault::at(span, "no phase is open"));
    }
    Ok(())
}
