//! Instructions, and their operands in Intel's spelling.

use isa::{Flow, OPCODES};

use super::zilog;
use crate::dialect::{Language, Quirk, Spellings};
use crate::encoding::{Forms, INSTRUCTIONS, Mnemonic, Register, Shape, undocumented_opcode};
use crate::fault::{Fault, Outcome};
use crate::object::Instruction;
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::emitter::Operand;
use crate::pass::evaluator::lexer::Word;
use crate::source::Span;
use crate::syntax::Cursor;

/// `jp` and `cp` mean one thing to Intel and another to Zilog.
#[derive(Default)]
pub(crate) struct Clash {
    first: Option<Span>,
    /// The program has a mnemonic that only Intel has.
    is_intel: bool,
}

impl Clash {
    pub(crate) fn settle_as_intel(&mut self) {
        self.is_intel = true;
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        let span = self.first.filter(|_| !self.is_intel)?;
        Some(Fault::ambiguous(span, "`jp` and `cp`", "they are Intel's jump and call if positive"))
    }
}

/// An instruction that has been read but not written.
#[derive(Clone, Copy)]
pub(crate) struct Encoded {
    pub(crate) opcode: u8,
    pub(crate) immediate: Option<Operand>,
    /// Its only operand is a value.
    pub(crate) is_plain: bool,
}

/// Assembles the instruction `word`, if it is one.
#[inline(always)]
pub(crate) fn instruction(
    eval: &mut Evaluator,
    clash: &mut Clash,
    word: Word,
    cursor: &mut Cursor,
) -> Outcome<bool> {
    let meaning = eval.language.meaning(word.folded);
    let (intel, zilog) = (meaning.intel, meaning.zilog);
    let encoded = match (eval.language.mode.spellings, intel, zilog) {
        (Spellings::Both, Some(intel), Some(zilog)) => {
            zilog::either(eval, intel, zilog, word.span, cursor)?
        }
        (Spellings::Intel | Spellings::Both, Some(mnemonic), _) => {
            clash.is_intel |= zilog.is_none();
            if eval.language.rules.cautious
                && !clash.is_intel
                && matches!(INSTRUCTIONS.forms(mnemonic).name, "jp" | "cp")
            {
                clash.first.get_or_insert(word.span);
            }
            intel_operands(eval, mnemonic, word.span, cursor)?
        }
        (Spellings::Zilog | Spellings::Both, _, Some(mnemonic)) => {
            let mut encoded = zilog::operands(eval, mnemonic, word.span, cursor)?;
            while eval.language.mode.operand_lists && (cursor.eat_all(",,") || cursor.eat(b',')) {
                write(eval, encoded, word.span);
                eval.emitter.start_statement();
                encoded = zilog::operands(eval, mnemonic, word.span, cursor)?;
            }
            encoded
        }
        _ => match undocumented(eval, word, cursor)? {
            Some(encoded) => encoded,
            None => return Ok(false),
        },
    };
    write(eval, encoded, cursor.since(word.span.start));
    Ok(true)
}

#[inline(always)]
fn write(eval: &mut Evaluator, encoded: Encoded, span: Span) {
    let opcode = &OPCODES[usize::from(encoded.opcode)];
    eval.emitter.current().bytes.push(encoded.opcode);
    if let Some(immediate) = encoded.immediate {
        eval.emitter.emit(
            eval.language.rules,
            immediate,
            opcode.size - 1,
            opcode.flow != Flow::Next,
        );
    }
    let section = eval.emitter.current();
    section.last_instruction =
        Some(Instruction { span, opcode: encoded.opcode, end: section.bytes.len() });
}

#[inline(always)]
pub(crate) fn intel_operands(
    eval: &mut Evaluator,
    mnemonic: Mnemonic,
    start: Span,
    cursor: &mut Cursor,
) -> Outcome<Encoded> {
    let forms = INSTRUCTIONS.forms(mnemonic);
    let (mut shapes, mut immediate) = (forms.first_shapes, None);
    for (index, shape) in shapes.iter_mut().enumerate() {
        if index > 0 && *shape != Shape::None {
            cursor.expect(b',')?;
        }
        match shape {
            Shape::Register(register) => *register = intel_register(eval, forms, index, cursor)?,
            Shape::Restart(number) => {
                *number = eval.constant_in(0..=7, "a restart number", cursor)? as u8
            }
            Shape::Value => immediate = Some(eval.expression(cursor)?),
            _ => {}
        }
    }
    let opcode = match shapes {
        [Shape::None | Shape::Value, _] => Some(forms.first_opcode),
        _ => INSTRUCTIONS
            .opcode(mnemonic, shapes)
            .or_else(|| other_register_name(&eval.language, mnemonic, shapes)),
    };
    let opcode = opcode.ok_or_else(|| no_such_form(forms, cursor.since(start.start)))?;
    Ok(Encoded { opcode, immediate, is_plain: false })
}

#[inline(always)]
fn intel_register(
    eval: &mut Evaluator,
    forms: &Forms,
    index: usize,
    cursor: &mut Cursor,
) -> Outcome<Register> {
    let (start, numeric) = (*cursor, eval.language.has(Quirk::NumericKeywords));
    if let Some(register) = eval.lexer().register(cursor)
        && (ends_operand(&eval.language, cursor) || !numeric)
    {
        return Ok(register);
    }
    *cursor = start;
    if numeric {
        let number = eval.constant_in(0..=7, "a register number", cursor)?;
        return Ok(Register::all().nth(number as usize).unwrap_or(Register::A));
    }
    Err(cursor.expected(&format!("one of the registers {}", register_list(forms, index))))
}

/// Where registers are numbers, M, SP and PSW are all 6. To AS, `ldax h` is `mov a, m`.
fn other_register_name(
    language: &Language,
    mnemonic: Mnemonic,
    [first, second]: [Shape; 2],
) -> Option<u8> {
    let Shape::Register(register) = first else { return None };
    if language.has(Quirk::PairHIsMemory) {
        let (a, m) = (isa::Operand::Name("a"), isa::Operand::Name("m"));
        let operands = match (INSTRUCTIONS.forms(mnemonic).name, register.name()) {
            ("ldax", "h") => [a, m],
            ("stax", "h") => [m, a],
            _ => return None,
        };
        return (0..=u8::MAX)
            .find(|&byte| OPCODES[usize::from(byte)].intel.operands().eq(operands));
    }
    let number = register.number().filter(|_| language.has(Quirk::NumericKeywords))?;
    let mut alike = Register::all().filter(|other| other.number() == Some(number));
    alike.find_map(|other| INSTRUCTIONS.opcode(mnemonic, [Shape::Register(other), second]))
}

#[inline]
pub(crate) fn ends_operand(language: &Language, cursor: &Cursor) -> bool {
    cursor.peek() == b',' || language.at_end(cursor)
}

/// `nop08`, `jmpcb` and so on, where they are allowed.
fn undocumented(eval: &mut Evaluator, word: Word, cursor: &mut Cursor) -> Outcome<Option<Encoded>> {
    let opcode = undocumented_opcode(word.text).filter(|_| eval.language.mode.undocumented);
    let Some(opcode) = opcode else { return Ok(None) };
    let immediate =
        (OPCODES[usize::from(opcode)].size > 1).then(|| eval.expression(cursor)).transpose()?;
    Ok(Some(Encoded { opcode, immediate, is_plain: false }))
}

#[cold]
pub(crate) fn no_such_form(forms: &Forms, span: Span) -> Fault {
    let fault = Fault::at(span, format!("the 8080 has no `{}` with these operands", forms.name));
    match (forms.name, forms.mnemonics) {
        ("mov", _) => fault
            .with_help(format!("it takes two of {}, but not `m` twice", register_list(forms, 0))),
        (_, isa::Mnemonics::Intel) => {
            fault.with_help(format!("it takes {}", register_list(forms, 0)))
        }
        ("rst", _) => fault.with_help("Zilog's `rst` takes an address: 0, 8, 10h and so on to 38h"),
        _ => fault,
    }
}

fn register_list(forms: &Forms, index: usize) -> String {
    let mut names = Vec::new();
    for operand in forms.spellings().filter_map(|spelling| spelling.operands().nth(index)) {
        if let isa::Operand::Name(name) = operand
            && !names.contains(&name)
        {
            names.push(name);
        }
    }
    format!("`{}`", names.join("`, `"))
}
