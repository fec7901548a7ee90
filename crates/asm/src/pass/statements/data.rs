//! The directives that write or reserve data.

use hardware::MEMORY_SIZE;

use crate::dialect::{Characters, Ending, Quirk};
use crate::expression::{Arithmetic, Binary, Expr, Node};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::pass::evaluator::emitter::Operand;
use crate::pass::evaluator::{Evaluator, Purpose};
use crate::source::Span;
use crate::syntax::{Cursor, arguments, is_blank};

/// How the items of a list are written.
#[derive(Clone, Copy)]
struct List {
    width: u8,
    ending: Ending,
    /// Added to every byte.
    shift: i64,
    /// How many `dup`s it lies in.
    depth: u16,
}

pub(crate) fn data(
    eval: &mut Evaluator,
    width: u8,
    ending: Ending,
    shift: i64,
    cursor: &mut Cursor,
) -> Outcome {
    items(eval, List { width, ending, shift, depth: 0 }, cursor)?;
    if ending == Ending::Zero {
        eval.emitter.current().bytes.push(0);
    }
    Ok(())
}

pub(crate) fn shifted_text(eval: &mut Evaluator, ending: Ending, cursor: &mut Cursor) -> Outcome {
    let (shift, _) = eval.constant(cursor)?;
    data(eval, 1, ending, shift, cursor)
}

fn items(eval: &mut Evaluator, list: List, cursor: &mut Cursor) -> Outcome {
    loop {
        item(eval, list, cursor)?;
        if !cursor.eat(b',') {
            return Ok(());
        }
    }
}

#[inline]
fn item(eval: &mut Evaluator, list: List, cursor: &mut Cursor) -> Outcome {
    let (start, rules) = (*cursor, &eval.language.rules.expressions);
    if cursor.peek() == b'?' && eval.language.has(Quirk::Duplicates) && cursor.eat(b'?') {
        return eval.emitter.reserve(
            eval.language.rules,
            list.width.into(),
            None,
            cursor.since(start.position()),
        );
    }
    let spells_out = list.width == 1 || rules.characters == Characters::FirstIsHighOrEach;
    if spells_out && text_item(eval, list, cursor)? {
        return Ok(());
    }
    let (operand, top) = eval.expression_for(Purpose::Value, cursor)?;
    if list.width == 1
        && !rules.string_values
        && matches!(start.peek(), b'\'' | b'"')
        && eval.text(0, &mut { start })?.is_some_and(|text| text.len() > 1)
    {
        return Err(Fault::at(
            operand.span(),
            "a string of several bytes cannot be part of a byte",
        ));
    }
    if eval.language.has(Quirk::Duplicates) && cursor.eat_word("dup", eval.language.alphabet()) {
        return duplicates(eval, operand, list, cursor);
    }
    if let Some(text) = eval.sum_as_text(operand, top) {
        return emit_text(eval, &text, list, operand.span());
    }
    let operand = if list.shift == 0 { operand } else { shifted(eval, operand, list.shift) };
    eval.emitter.emit(eval.language.rules, operand, list.width, false);
    Ok(())
}

/// Writes the item at `cursor` if it is a string, not a number that is spelled as one.
#[inline]
fn text_item(eval: &mut Evaluator, list: List, cursor: &mut Cursor) -> Outcome<bool> {
    let mut after = *cursor;
    let Some(text) = eval.whole_text(&mut after)? else { return Ok(false) };
    let (span, fits) = (after.since(cursor.position()), text.len() <= list.width.into());
    let first = cursor.rest().iter().find(|&&byte| byte != b'(' && !is_blank(byte));
    match first.copied().unwrap_or_default() {
        b'\'' if fits && (list.width > 1 || eval.language.has(Quirk::CharacterIsNoString)) => {
            return Ok(false);
        }
        b'\'' | b'"' => {}
        // What AS makes of it depends on the quotes in its definition.
        _ if fits && text.len() > 1 => {
            return Err(eval.language.unsupported(span, "a named string as a number"));
        }
        _ => {}
    }
    *cursor = after;
    emit_text(eval, &text, list, span).map(|()| true)
}

fn emit_text(eval: &mut Evaluator, text: &[u8], list: List, span: Span) -> Outcome {
    eval.emitter.spend(text.len() * usize::from(list.width), span)?;
    eval.emitter.note_quoted(text);
    let encoded = eval.encode(text, span)?;
    let bytes = &mut eval.emitter.current().bytes;
    for (index, byte) in encoded.iter().enumerate() {
        let is_marked = list.ending == Ending::HighBit && index + 1 == encoded.len();
        bytes.push(byte.wrapping_add(list.shift as u8) | u8::from(is_marked) << 7);
        bytes.resize(bytes.len() + usize::from(list.width) - 1, 0);
    }
    Ok(())
}

fn shifted(eval: &mut Evaluator, operand: Operand, shift: i64) -> Operand {
    let Operand::Pending(expr) = operand else {
        return Operand::Known(eval.need(operand).wrapping_add(shift) & 0xFF, operand.span());
    };
    let sum = eval
        .emitter
        .store(&[Node::Number(shift), Node::Binary(Binary::Add, Arithmetic::Wide)], expr.span);
    Operand::Pending(Expr { end: sum.end, ..expr })
}

/// Reads what follows `count dup`.
fn duplicates(eval: &mut Evaluator, count: Operand, list: List, cursor: &mut Cursor) -> Outcome {
    let (span, start) = (count.span(), *cursor);
    let count = eval.need(count);
    if !(0..=MEMORY_SIZE as i64).contains(&count) || list.depth == limits::BRACKETS {
        return Err(Fault::at(span, format!("cannot repeat data {count} times here")));
    }
    let (list, length) = (
        List { depth: list.depth + 1, ..list },
        arguments::argument(cursor, &eval.language)?.text.len(),
    );
    for _ in 0..count {
        *cursor = start;
        eval.emitter.spend(length + limits::STATEMENT_WORK, span)?;
        if eval.emitter.object.abandoned {
            break;
        } else if cursor.eat(b'(') {
            items(eval, list, cursor)?;
            cursor.expect(b')')?;
        } else {
            item(eval, list, cursor)?;
        }
    }
    Ok(())
}

pub(crate) fn reserve(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    let start = cursor.position();
    let size = eval.size(cursor)?;
    let fill = if eval.language.has(Quirk::ReserveWithoutFill) { None } else { eval.fill(cursor)? };
    eval.emitter.reserve(eval.language.rules, size, fill, cursor.since(start))
}

/// `dh "0123 45"`
pub(crate) fn hex_digits(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    digit_groups(eval, cursor, 2, b",\"", |byte| char::from(byte).to_digit(16))
}

/// `dg ..##..##`
pub(crate) fn graphics(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    digit_groups(eval, cursor, 8, b"", |byte| Some(u32::from(!b".-_".contains(&byte))))
}

fn digit_groups(
    eval: &mut Evaluator,
    cursor: &mut Cursor,
    per_byte: usize,
    ignored: &[u8],
    digit: fn(u8) -> Option<u32>,
) -> Outcome {
    let start = cursor.position();
    let text = arguments::rest_of_statement(cursor, &eval.language);
    let signs =
        text.iter().copied().filter(|byte| !byte.is_ascii_whitespace() && !ignored.contains(byte));
    let digits = signs
        .map(digit)
        .collect::<Option<Vec<_>>>()
        .filter(|it| !it.is_empty() && it.len() % per_byte == 0);
    let digits = digits.ok_or_else(|| {
        Fault::at(cursor.since(start), format!("expected {per_byte} digits for each byte"))
    })?;
    let byte =
        |group: &[u32]| group.iter().fold(0, |byte, digit| byte << (8 / per_byte) | digit) as u8;
    eval.emitter.current().bytes.extend(digits.chunks(per_byte).map(byte));
    Ok(())
}
