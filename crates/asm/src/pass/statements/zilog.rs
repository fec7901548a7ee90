//! Operands in Zilog's spelling, where their shapes choose the instruction.

use super::instructions;
use super::instructions::{Encoded, no_such_form};
use crate::dialect::Language;
use crate::encoding::{Forms, INSTRUCTIONS, Mnemonic, Register, Shape};
use crate::fault::{Fault, Outcome};
use crate::pass::evaluator::emitter::Operand;
use crate::pass::evaluator::{Evaluator, Purpose};
use crate::source::Span;
use crate::syntax::Cursor;

/// The operands of one instruction.
struct Operands {
    shapes: [Shape; 2],
    value: Option<Operand>,
    /// Square brackets mean memory and nothing else.
    is_square: bool,
}

pub(crate) fn operands(
    eval: &mut Evaluator,
    mnemonic: Mnemonic,
    start: Span,
    cursor: &mut Cursor,
) -> Outcome<Encoded> {
    let forms = INSTRUCTIONS.forms(mnemonic);
    let mut operands = Operands { shapes: [Shape::None; 2], value: None, is_square: false };
    if !eval.language.at_end(cursor) {
        operands.shapes[0] = zilog_operand(eval, forms, true, &mut operands, cursor)?;
        if cursor.peek() == b','
            && cursor.peek_at(1) != b','
            && takes_second(&eval.language, forms, operands.shapes[0])
        {
            cursor.advance(1);
            operands.shapes[1] = zilog_operand(eval, forms, false, &mut operands, cursor)?;
        }
    }
    let span = cursor.since(start.start);
    let is_plain = matches!(operands.shapes, [Shape::Value | Shape::Address, Shape::None]);
    if let (Shape::Restart(_), Some(value), true) =
        (forms.first_shapes[0], operands.value, is_plain)
    {
        let address = u8::try_from(eval.need(value)).unwrap_or(u8::MAX);
        (operands.shapes[0], operands.value) = (Shape::Restart(address), None);
    }
    let opcode = INSTRUCTIONS
        .opcode(mnemonic, operands.shapes)
        .or_else(|| loose_zilog(&eval.language, mnemonic, &operands));
    let opcode = opcode.ok_or_else(|| no_such_form(forms, span))?;
    Ok(Encoded { opcode, immediate: operands.value, is_plain })
}

fn takes_second(language: &Language, forms: &Forms, first: Shape) -> bool {
    match (forms.name, first) {
        ("ld" | "ex" | "in" | "out", _) => true,
        ("jp" | "call", Shape::Register(condition)) => condition.is_condition(),
        ("add" | "adc" | "sbc", Shape::Register(register)) => {
            register == Register::A || register.is_pair()
        }
        ("sub" | "and" | "xor" | "or" | "cp", Shape::Register(Register::A)) => {
            language.mode.may_name_accumulator
        }
        _ => false,
    }
}

/// The opcode for a spelling that Zilog did not use but most assemblers accept.
fn loose_zilog(language: &Language, mnemonic: Mnemonic, operands: &Operands) -> Option<u8> {
    const A: Shape = Shape::Register(Register::A);
    let name = INSTRUCTIONS.forms(mnemonic).name;
    let is_load = name == "ld";
    let may_be_value = !operands.is_square
        && match operands.shapes[0] {
            Shape::Register(target) if is_load => !target.is_pair() && !language.rules.is_native(),
            _ => !matches!(name, "in" | "out"),
        };
    let shapes = operands
        .shapes
        .map(|it| if it == Shape::Address && may_be_value { Shape::Value } else { it });
    let other = match (name, shapes) {
        ("add" | "adc" | "sbc", [operand, Shape::None]) => [A, operand],
        ("sub" | "and" | "xor" | "or" | "cp", [A, operand]) => [operand, Shape::None],
        ("in", [A, Shape::Value]) => [A, Shape::Address],
        ("out", [Shape::Value, A]) => [Shape::Address, A],
        ("jp", [Shape::Register(Register::HL), Shape::None]) => {
            [Shape::Pointer(Register::HL), Shape::None]
        }
        ("ex", [first @ Shape::Register(Register::HL), second @ Shape::Register(Register::DE)]) => {
            [second, first]
        }
        _ => shapes,
    };
    INSTRUCTIONS.opcode(mnemonic, other)
}

fn zilog_operand(
    eval: &mut Evaluator,
    forms: &Forms,
    is_first: bool,
    operands: &mut Operands,
    cursor: &mut Cursor,
) -> Outcome<Shape> {
    let (start, mut ahead) = (cursor.position(), *cursor);
    let close = if ahead.eat(b'(') { Some(b')') } else { ahead.eat(b'[').then_some(b']') };
    let is_jump = matches!(forms.name, "jp" | "call");
    if let Some(register) = eval.lexer().register(&mut ahead) {
        let is_condition =
            is_first && close.is_none() && (forms.name == "ret" || is_jump && ahead.peek() == b',');
        let is_whole = close.is_none_or(|close| ahead.eat(close))
            && instructions::ends_operand(&eval.language, &ahead);
        if register.is_z80_only()
            && (is_whole || register.name().len() == 2)
            && !is_symbol(eval, register, operands.shapes[0])
        {
            let message =
                format!("`{}` is a register of the Z80, not of the 8080", register.name());
            return Err(Fault::at(ahead.since(start), message));
        }
        if is_whole && (register.is_zilog_register() && !register.is_z80_only() || is_condition) {
            *cursor = ahead;
            return Ok(if close.is_some() {
                Shape::Pointer(register)
            } else {
                Shape::Register(register)
            });
        }
    }
    operands.is_square = cursor.eat(b'[');
    let (value, top) =
        eval.expression_for(if is_jump { Purpose::Target } else { Purpose::Value }, cursor)?;
    operands.value = Some(value);
    if operands.is_square {
        cursor.expect(b']')?;
    }
    Ok(if top.is_in_brackets() || operands.is_square { Shape::Address } else { Shape::Value })
}

/// The 8080 has no register `i`, so a source may use the name, except as a Z80 would after `ld a,`.
fn is_symbol(eval: &mut Evaluator, register: Register, first: Shape) -> bool {
    let name = eval.resolver().intern(register.name().as_bytes());
    let could_be_z80 = first == Shape::Register(Register::A) || register.name().len() > 1;
    eval.namespace.symbols[name].is_defined() && (eval.language.rules.is_native() || !could_be_z80)
}

/// A mnemonic that both makers use. With a plain value it is Intel's.
pub(crate) fn either(
    eval: &mut Evaluator,
    intel: Mnemonic,
    zilog: Mnemonic,
    start: Span,
    cursor: &mut Cursor,
) -> Outcome<Encoded> {
    let mut other = *cursor;
    let as_zilog = operands(eval, zilog, start, cursor);
    if as_zilog.as_ref().is_ok_and(|it| !it.is_plain) && eval.language.at_end(cursor) {
        return as_zilog;
    }
    match instructions::intel_operands(eval, intel, start, &mut other) {
        Ok(encoded) if eval.language.at_end(&other) => {
            *cursor = other;
            Ok(encoded)
        }
        _ => as_zilog,
    }
}
