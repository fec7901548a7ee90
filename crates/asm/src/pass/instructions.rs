//! Instructions, and their operands in Intel's spelling.

use isa::{Flow, OPCODES};

use super::operands::Operand;
use super::{Pass, Word};
use crate::dialect::{Quirk, Spellings};
use crate::encoding::{Forms, INSTRUCTIONS, Mnemonic, Register, Shape, undocumented_opcode};
use crate::fault::{Fault, Outcome};
use crate::object::Instruction;
use crate::source::Span;
use crate::syntax::Cursor;

/// `jp` and `cp` mean one thing to Intel and another to Zilog.
#[derive(Default)]
pub(super) struct Clash {
    first: Option<Span>,
    /// The program has a mnemonic that only Intel has.
    pub(super) is_intel: bool,
}

impl Clash {
    pub(super) fn fault(&self) -> Option<Fault> {
        let span = self.first.filter(|_| !self.is_intel)?;
        Some(Fault::ambiguous(span, "`jp` and `cp`", "they are Intel's jump and call if positive"))
    }
}

/// An instruction that has been read but not written.
#[derive(Clone, Copy)]
pub(super) struct Encoded {
    pub(super) opcode: u8,
    pub(super) immediate: Option<Operand>,
    /// Its only operand is a value.
    pub(super) is_plain: bool,
}

impl Pass<'_> {
    /// Assembles the instruction `word`, if it is one.
    #[inline(always)]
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
            _ => match self.undocumented(word, cursor)? {
                Some(encoded) => encoded,
                None => return Ok(false),
            },
        };
        self.write(encoded, cursor.since(word.span.start));
        Ok(true)
    }

    #[inline(always)]
    fn write(&mut self, encoded: Encoded, span: Span) {
        let opcode = &OPCODES[usize::from(encoded.opcode)];
        self.current().bytes.push(encoded.opcode);
        if let Some(immediate) = encoded.immediate {
            self.emit(immediate, opcode.size - 1, opcode.flow != Flow::Next);
        }
        let section = self.current();
        section.last_instruction =
            Some(Instruction { span, opcode: encoded.opcode, end: section.bytes.len() });
    }

    #[inline(always)]
    pub(super) fn intel(
        &mut self,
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

    #[inline(always)]
    fn intel_register(
        &mut self,
        forms: &Forms,
        index: usize,
        cursor: &mut Cursor,
    ) -> Outcome<Register> {
        let (start, numeric) = (*cursor, |pass: &Self| pass.language.has(Quirk::NumericKeywords));
        if let Some(register) = self.register(cursor)
            && (self.ends_operand(cursor) || !numeric(self))
        {
            return Ok(register);
        }
        *cursor = start;
        if numeric(self) {
            let number = self.constant_in(0..=7, "a register number", cursor)?;
            return Ok(Register::all().nth(number as usize).unwrap_or(Register::A));
        }
        Err(cursor.expected(&format!("one of the registers {}", register_list(forms, index))))
    }

    /// Where registers are numbers, M, SP and PSW are all 6. To AS, `ldax h` is `mov a, m`.
    fn other_register_name(&self, mnemonic: Mnemonic, [first, second]: [Shape; 2]) -> Option<u8> {
        let Shape::Register(register) = first else { return None };
        if self.language.has(Quirk::PairHIsMemory) {
            let (a, m) = (isa::Operand::Name("a"), isa::Operand::Name("m"));
            let operands = match (INSTRUCTIONS.forms(mnemonic).name, register.name()) {
                ("ldax", "h") => [a, m],
                ("stax", "h") => [m, a],
                _ => return None,
            };
            return (0..=u8::MAX)
                .find(|&byte| OPCODES[usize::from(byte)].intel.operands().eq(operands));
        }
        let number = register.number().filter(|_| self.language.has(Quirk::NumericKeywords))?;
        let mut alike = Register::all().filter(|other| other.number() == Some(number));
        alike.find_map(|other| INSTRUCTIONS.opcode(mnemonic, [Shape::Register(other), second]))
    }

    #[inline(always)]
    pub(super) fn register(&mut self, cursor: &mut Cursor) -> Option<Register> {
        let word = self.word(cursor)?;
        self.language.meaning(word.folded).register
    }

    #[inline]
    pub(super) fn ends_operand(&self, cursor: &Cursor) -> bool {
        cursor.peek() == b',' || self.language.at_end(cursor)
    }

    /// `nop08`, `jmpcb` and so on, where they are allowed.
    fn undocumented(&mut self, word: Word, cursor: &mut Cursor) -> Outcome<Option<Encoded>> {
        let opcode = undocumented_opcode(word.text).filter(|_| self.language.mode.undocumented);
        let Some(opcode) = opcode else { return Ok(None) };
        let immediate =
            (OPCODES[usize::from(opcode)].size > 1).then(|| self.expression(cursor)).transpose()?;
        Ok(Some(Encoded { opcode, immediate, is_plain: false }))
    }
}

#[cold]
pub(super) fn no_such_form(forms: &Forms, span: Span) -> Fault {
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
