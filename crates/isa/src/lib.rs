//! The one 8080 opcode table: encodings, Intel and Zilog names, and clocks.
//!
//! The assembler, the disassembler and the emulator all read [`OPCODES`].

mod table;

use std::fmt;

/// Every opcode, indexed by its byte.
pub static OPCODES: [Opcode; 256] = table::build();

/// What is known about one opcode byte.
#[derive(Clone, Copy, Debug)]
pub struct Opcode {
    pub intel: Spelling,
    pub zilog: Spelling,
    /// Length of the instruction in bytes, 1 to 3.
    pub size: u8,
    /// Clocks on an 8080 that never waits.
    pub data_sheet: Clocks,
    /// Clocks on the PMD 85, where the video takes every other one.
    pub pmd85: Clocks,
    pub flow: Flow,
    /// False for the twelve bytes that Intel left out. Each acts as, and is spelled as, another.
    pub documented: bool,
}

impl Opcode {
    pub const fn spelling(&self, mnemonics: Mnemonics) -> &Spelling {
        match mnemonics {
            Mnemonics::Intel => &self.intel,
            Mnemonics::Zilog => &self.zilog,
        }
    }
}

/// The two sets of names for the same instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mnemonics {
    #[default]
    Intel,
    Zilog,
}

/// The two figures differ only for conditional calls and returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    /// The cost of an unconditional instruction, or of one whose condition fails.
    pub plain: u8,
    /// The cost when the condition holds.
    pub taken: u8,
}

/// Where execution goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// A conditional jump or return.
    Branch,
    /// A call, conditional or not, or a restart.
    Call,
    /// JMP, RET or PCHL: never to the next instruction.
    Leave,
}

/// How an instruction is written, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    pub mnemonic: &'static str,
    operands: [Option<Operand>; 2],
}

impl Spelling {
    pub fn operands(&self) -> impl Iterator<Item = Operand> + use<> {
        self.operands.into_iter().flatten()
    }

    /// Writes the instruction with `value` standing for its immediate operand.
    pub fn with_value(&self, value: &dyn fmt::Display) -> String {
        let operands = self.operands().map(|operand| match operand {
            Operand::Name(name) => name.to_owned(),
            Operand::Pointer(name) => format!("({name})"),
            Operand::Value => value.to_string(),
            Operand::Address => format!("({value})"),
            Operand::Restart(number) => number.to_string(),
        });
        let operands = operands.collect::<Vec<_>>().join(", ");
        format!("{:7} {operands}", self.mnemonic).trim_end().to_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A register, a pair or a condition.
    Name(&'static str),
    /// A pair in brackets.
    Pointer(&'static str),
    /// The byte or word that follows the opcode.
    Value,
    /// The same in brackets: a memory address or a port.
    Address,
    /// The operand of RST: its number for Intel, its address for Zilog.
    Restart(u8),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn documented_spellings_are_unique() {
        let documented: Vec<_> = OPCODES.iter().filter(|opcode| opcode.documented).collect();
        assert_eq!(documented.len(), 244);
        for (index, a) in documented.iter().enumerate() {
            assert!(documented[..index].iter().all(|b| a.intel != b.intel && a.zilog != b.zilog));
        }
    }

    #[test]
    fn both_spellings_have_a_value_exactly_when_bytes_follow() {
        for opcode in OPCODES {
            for spelling in [opcode.intel, opcode.zilog] {
                let value =
                    spelling.operands().any(|o| o == Operand::Value || o == Operand::Address);
                assert_eq!(value, opcode.size > 1, "{spelling:?}");
            }
        }
    }

    #[test]
    fn sizes_and_clocks_agree_with_an_independent_emulator() {
        use iz80::{Cpu, Machine, PlainMachine, Reg8, Reg16};
        for (byte, opcode) in (0..=255).zip(OPCODES) {
            let mut measured = [0x00, 0xFF].map(|flags| {
                let (mut cpu, mut memory) = (Cpu::new_8080(), PlainMachine::new());
                memory.poke(0x100, byte);
                cpu.registers().set_pc(0x100);
                cpu.registers().set16(Reg16::SP, 0x8000);
                cpu.registers().set8(Reg8::F, flags);
                cpu.execute_instruction(&mut memory);
                if opcode.flow == Flow::Next {
                    assert_eq!(cpu.registers().pc(), 0x100 + u16::from(opcode.size), "{byte:02X}");
                }
                cpu.cycle_count() as u8
            });
            measured.sort_unstable();
            assert_eq!(measured, [opcode.data_sheet.plain, opcode.data_sheet.taken], "{byte:02X}");
        }
    }

    #[test]
    fn waiting_makes_every_cost_even() {
        for Opcode { data_sheet, pmd85, .. } in OPCODES {
            for (sheet, real) in [(data_sheet.plain, pmd85.plain), (data_sheet.taken, pmd85.taken)]
            {
                assert!(real % 2 == 0 && (sheet..=sheet + 4).contains(&real));
            }
        }
    }
}
