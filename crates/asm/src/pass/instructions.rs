//! Instructions, in Intel's and in Zilog's spelling.

use isa::{Flow, OPCODES};

use super::expressions::{Operand, Purpose, Top};
use super::{Pass, Word};
use crate::dialect::{Dialect, Spellings};
use crate::encoding::{Forms, INSTRUCTIONS, Mnemonic, Register, Shape};
use crate::fault::{Fault, Outcome};
use crate::object::Instruction;
use crate::source::Span;
use crate::syntax::Cursor;

/// `jp` and `cp` mean one thing to Intel and another to Zilog.
#[derive(Default)]
pub(super) struct Clash {
    first: Option<Span>,
    /// The program has a mnemonic that only Intel has.
    is_intel: bool,
}

impl Clash {
    pub(super) fn fault(&self) -> Option<Fault> {
        let span = self.first.filter(|_| !self.is_intel)?;
        Some(Fault::ambiguous(span, "`jp` and `cp`", "they are Intel's jump and call if positive"))
    }
}

/// An instruction that has been read but not written.
#[derive(Clone, Copy)]
struct Encoded {
    opcode: u8,
    immediate: Option<Operand>,
    /// Its only operand is a value.
    is_plain: bool,
}

/// The operands of one instruction.
struct Operands {
    shapes: [Shape; 2],
    value: Option<Operand>,
    /// Square brackets mean memory and nothing else.
    is_square: bool,
}

impl Pass<'_> {
    /// Assembles the instruction `word`, if it is one.
    #[inline]
    pub(super) fn instruction(&mut self, word: Word, cursor: &mut Cursor) -> Outcome<bool> {
        let meaning = self.language.meaning(word.folded);
        let (intel, zilog) = (meaning.intel, meaning.zilog);
        let encoded = match (self.language.mode.spellings, intel, zilog) {
            (Spellings::Both, Some(intel), Some(zilog)) => {
                self.either(intel, zilog, word.span, cursor)?
            }
            (Spellings::Intel | Spellings::Both, Some(mnemonic), _) => {
                self.clash.is_intel |= zilog.is_none();
                if self.language.rules.cautious
                    && !self.clash.is_intel
                    && matches!(INSTRUCTIONS.forms(mnemonic).name, "jp" | "cp")
                {
                    self.clash.first.get_or_insert(word.span);
                }
                self.intel(mnemonic, word.span, cursor)?
            }
            (Spellings::Zilog | Spellings::Both, _, Some(mnemonic)) => {
                let mut encoded = self.zilog(mnemonic, word.span, cursor)?;
                while self.language.mode.operand_lists && (cursor.eat_all(",,") || cursor.eat(b','))
                {
                    self.write(encoded, word.span);
                    self.start_statement();
                    encoded = self.zilog(mnemonic, word.span, cursor)?;
                }
                encoded
            }
            _ => match self
                .language
                .mode
                .undocumented
                .then(|| self.undocumented(word, cursor))
                .transpose()?
                .flatten()
            {
                Some(encoded) => encoded,
                None => return Ok(false),
            },
        };
        self.write(encoded, cursor.since(word.span.start));
        Ok(true)
    }

    #[inline]
    fn write(&mut self, encoded: Encoded, span: Span) {
        let opcode = &OPCODES[usize::from(encoded.opcode)];
        self.current().bytes.push(encoded.opcode);
        if let Some(immediate) = encoded.immediate {
            self.emit(immediate, opcode.size - 1, opcode.flow != Flow::Next);
        }
        let section = self.current();
        section.last_instruction =
            Some(Instruction { span, flow: opcode.flow, end: section.bytes.len() });
    }

    #[inline]
    fn intel(&mut self, mnemonic: Mnemonic, start: Span, cursor: &mut Cursor) -> Outcome<Encoded> {
        let forms = INSTRUCTIONS.forms(mnemonic);
        let (mut shapes, mut immediate) = (forms.first_shapes, None);
        for (index, shape) in shapes.iter_mut().enumerate() {
            if index > 0 && *shape != Shape::None {
                cursor.expect(b',')?;
            }
            match shape {
                Shape::Register(register) => {
                    *register = self.intel_register(forms, index, cursor)?
                }
                Shape::Restart(number) => {
                    *number = self.constant_in(0..=7, "a restart number", cursor)? as u8
                }
                Shape::Value => immediate = Some(self.expression(cursor)?),
                _ => {}
            }
        }
        let opcode = match shapes {
            [Shape::None | Shape::Value, _] => Some(forms.first_opcode),
            _ => INSTRUCTIONS
                .opcode(mnemonic, shapes)
                .or_else(|| self.other_register_name(mnemonic, shapes)),
        };
        let opcode = opcode.ok_or_else(|| no_such_form(forms, cursor.since(start.start)))?;
        Ok(Encoded { opcode, immediate, is_plain: false })
    }

    #[inline]
    fn intel_register(
        &mut self,
        forms: &Forms,
        index: usize,
        cursor: &mut Cursor,
    ) -> Outcome<Register> {
        let (start, numeric) = (*cursor, self.language.rules.numeric_keywords);
        if let Some(register) = self.register(cursor)
            && (!numeric || self.ends_operand(cursor))
        {
            return Ok(register);
        }
        *cursor = start;
        if numeric {
            let number = self.constant_in(0..=7, "a register number", cursor)?;
            return Ok(Register::all().nth(number as usize).unwrap_or(Register::A));
        }
        Err(cursor.expected(&format!("one of the registers {}", register_list(forms, index))))
    }

    /// Where registers are numbers, M, SP and PSW are all 6. To AS, `ldax h` is `mov a, m`.
    fn other_register_name(&self, mnemonic: Mnemonic, [first, second]: [Shape; 2]) -> Option<u8> {
        let Shape::Register(register) = first else { return None };
        if self.language.rules.dialect == Dialect::As {
            let (a, m) = (isa::Operand::Name("a"), isa::Operand::Name("m"));
            let operands = match (INSTRUCTIONS.forms(mnemonic).name, register.name()) {
                ("ldax", "h") => [a, m],
                ("stax", "h") => [m, a],
                _ => return None,
            };
            return (0..=u8::MAX)
                .find(|&byte| OPCODES[usize::from(byte)].intel.operands().eq(operands));
        }
        let number = register.number().filter(|_| self.language.rules.numeric_keywords)?;
        let mut alike = Register::all().filter(|other| other.number() == Some(number));
        alike.find_map(|other| INSTRUCTIONS.opcode(mnemonic, [Shape::Register(other), second]))
    }

    #[inline]
    fn register(&mut self, cursor: &mut Cursor) -> Option<Register> {
        let word = self.word(cursor)?;
        self.language.meaning(word.folded).register
    }

    #[inline]
    fn ends_operand(&self, cursor: &Cursor) -> bool {
        cursor.peek() == b',' || self.language.at_end(cursor)
    }

    fn zilog(&mut self, mnemonic: Mnemonic, start: Span, cursor: &mut Cursor) -> Outcome<Encoded> {
        let forms = INSTRUCTIONS.forms(mnemonic);
        let mut operands = Operands { shapes: [Shape::None; 2], value: None, is_square: false };
        if !self.language.at_end(cursor) {
            operands.shapes[0] = self.zilog_operand(forms, true, &mut operands, cursor)?;
            if cursor.peek() == b','
                && cursor.peek_at(1) != b','
                && self.takes_second(forms, operands.shapes[0])
            {
                cursor.advance(1);
                operands.shapes[1] = self.zilog_operand(forms, false, &mut operands, cursor)?;
            }
        }
        let span = cursor.since(start.start);
        let is_plain = matches!(operands.shapes, [Shape::Value | Shape::Address, Shape::None]);
        if let (Shape::Restart(_), Some(value), true) =
            (forms.first_shapes[0], operands.value, is_plain)
        {
            let address = u8::try_from(self.need(value)).unwrap_or(u8::MAX);
            (operands.shapes[0], operands.value) = (Shape::Restart(address), None);
        }
        let opcode = INSTRUCTIONS
            .opcode(mnemonic, operands.shapes)
            .or_else(|| self.loose_zilog(mnemonic, &operands));
        let opcode = opcode.ok_or_else(|| no_such_form(forms, span))?;
        Ok(Encoded { opcode, immediate: operands.value, is_plain })
    }

    fn takes_second(&self, forms: &Forms, first: Shape) -> bool {
        match (forms.name, first) {
            ("ld" | "ex" | "in" | "out", _) => true,
            ("jp" | "call", Shape::Register(condition)) => condition.is_condition(),
            ("add" | "adc" | "sbc", Shape::Register(register)) => {
                register == Register::A || register.is_pair()
            }
            ("sub" | "and" | "xor" | "or" | "cp", Shape::Register(Register::A)) => {
                self.language.mode.may_name_accumulator
            }
            _ => false,
        }
    }

    /// The opcode for a spelling that Zilog did not use but most assemblers accept.
    fn loose_zilog(&self, mnemonic: Mnemonic, operands: &Operands) -> Option<u8> {
        const A: Shape = Shape::Register(Register::A);
        let name = INSTRUCTIONS.forms(mnemonic).name;
        let is_load = name == "ld";
        let may_be_value = !operands.is_square
            && match operands.shapes[0] {
                Shape::Register(target) if is_load => {
                    !target.is_pair() && !self.language.rules.is_native()
                }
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
            (
                "ex",
                [first @ Shape::Register(Register::HL), second @ Shape::Register(Register::DE)],
            ) => [second, first],
            _ => shapes,
        };
        INSTRUCTIONS.opcode(mnemonic, other)
    }

    fn zilog_operand(
        &mut self,
        forms: &Forms,
        is_first: bool,
        operands: &mut Operands,
        cursor: &mut Cursor,
    ) -> Outcome<Shape> {
        let (start, mut ahead) = (cursor.position(), *cursor);
        let close = if ahead.eat(b'(') { Some(b')') } else { ahead.eat(b'[').then_some(b']') };
        let is_jump = matches!(forms.name, "jp" | "call");
        if let Some(register) = self.register(&mut ahead) {
            let is_condition = is_first
                && close.is_none()
                && (forms.name == "ret" || is_jump && ahead.peek() == b',');
            let is_whole = close.is_none_or(|close| ahead.eat(close)) && self.ends_operand(&ahead);
            if register.is_z80_only()
                && (is_whole || register.name().len() == 2)
                && !self.is_symbol(register, operands.shapes[0])
            {
                let message =
                    format!("`{}` is a register of the Z80, not of the 8080", register.name());
                return Err(Fault::at(ahead.since(start), message));
            }
            if is_whole && (register.is_zilog_register() && !register.is_z80_only() || is_condition)
            {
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
            self.expression_for(if is_jump { Purpose::Target } else { Purpose::Value }, cursor)?;
        operands.value = Some(value);
        if operands.is_square {
            cursor.expect(b']')?;
        }
        Ok(if top == Top::Brackets || operands.is_square { Shape::Address } else { Shape::Value })
    }

    /// The 8080 has no register `i`, so a source may use the name, except as a Z80 would after `ld a,`.
    fn is_symbol(&mut self, register: Register, first: Shape) -> bool {
        let name = self.intern(register.name().as_bytes());
        let could_be_z80 = first == Shape::Register(Register::A) || register.name().len() > 1;
        self.session.symbols[name].is_defined()
            && (self.language.rules.is_native() || !could_be_z80)
    }

    /// A mnemonic that both makers use. With a plain value it is Intel's.
    fn either(
        &mut self,
        intel: Mnemonic,
        zilog: Mnemonic,
        start: Span,
        cursor: &mut Cursor,
    ) -> Outcome<Encoded> {
        let mut other = *cursor;
        let as_zilog = self.zilog(zilog, start, cursor);
        if as_zilog.as_ref().is_ok_and(|it| !it.is_plain) && self.language.at_end(cursor) {
            return as_zilog;
        }
        match self.intel(intel, start, &mut other) {
            Ok(encoded) if self.language.at_end(&other) => {
                *cursor = other;
                Ok(encoded)
            }
            _ => as_zilog,
        }
    }

    /// `nop08`, `jmpcb` and so on: the mnemonic that an undocumented opcode acts as, then its hex digits.
    fn undocumented(&mut self, word: Word, cursor: &mut Cursor) -> Outcome<Option<Encoded>> {
        let is_spelled = |&byte: &u8| {
            crate::encoding::undocumented_name(byte)
                .is_some_and(|it| it.as_bytes().eq_ignore_ascii_case(word.text))
        };
        let Some(opcode) = (0..=u8::MAX).find(is_spelled) else { return Ok(None) };
        let immediate =
            (OPCODES[usize::from(opcode)].size > 1).then(|| self.expression(cursor)).transpose()?;
        Ok(Some(Encoded { opcode, immediate, is_plain: false }))
    }
}

#[cold]
fn no_such_form(forms: &Forms, span: Span) -> Fault {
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
