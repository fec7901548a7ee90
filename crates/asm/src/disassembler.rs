//! Bytes back to source that assembles to the same bytes.
//!
//! Code is what can be reached from the entry points. The rest is written as data.

use std::fmt::Write;
use std::ops::Range;

use hardware::MEMORY_SIZE;
use isa::{Flow, Mnemonics, OPCODES, Opcode};

use crate::fault::hex;

const NUMBERS_PER_LINE: usize = 8;
const TEXT_PER_LINE: usize = 40;
/// Fewer letters in a row than this are probably not text.
const SHORTEST_TEXT: usize = 5;
const SHORTEST_FILL: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Disassembly<'a> {
    /// Ranges of memory with their addresses. What would pass the end of memory is left out.
    pub runs: Vec<(u16, &'a [u8])>,
    /// Where code starts. The lowest address if empty.
    pub entries: Vec<u16>,
    /// Read all as code that can be, reached or not.
    pub all_code: bool,
    pub mnemonics: Mnemonics,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Absent,
    Data,
    Opcode,
    /// A later byte of an instruction.
    Operand,
}

struct Memory {
    bytes: Vec<u8>,
    roles: Vec<Role>,
    is_labelled: Vec<bool>,
    /// From the lowest byte to the highest.
    extent: Range<usize>,
}

impl Disassembly<'_> {
    pub fn source(&self) -> String {
        let mut memory = Memory::new(&self.runs);
        let entries = self.entries.iter().map(|&entry| entry.into());
        memory.trace(if self.entries.is_empty() {
            vec![memory.extent.start]
        } else {
            entries.collect()
        });
        if self.all_code {
            memory.extent.clone().for_each(|address| memory.trace(vec![address]));
        }
        memory.label_operands();

        let mut text = String::from("        dialect native\n");
        if self.mnemonics == Mnemonics::Zilog {
            text += "        mnemonics zilog\n";
        }
        let (mut address, mut expected) = (memory.extent.start, None);
        while let Some(skipped) =
            memory.roles[address..memory.extent.end].iter().position(|&role| role != Role::Absent)
        {
            address += skipped;
            if expected != Some(address) {
                let _ = writeln!(text, "\n        org     {}", word(address));
            }
            let label = if memory.is_labelled[address] {
                memory.label(address) + ":"
            } else {
                String::new()
            };
            let (statement, size) = memory.statement(address, self.mnemonics);
            let _ = writeln!(text, "{label:8}{statement:39} ; {address:04X}");
            if memory.roles[address] == Role::Opcode && memory.opcode(address).flow == Flow::Leave {
                text.push('\n');
            }
            address += size;
            expected = Some(address);
        }
        text
    }
}

impl Memory {
    fn new(runs: &[(u16, &[u8])]) -> Self {
        let filled = runs.iter().filter(|(_, bytes)| !bytes.is_empty());
        let start = filled.clone().map(|&(start, _)| start.into()).min().unwrap_or(0);
        let end = filled.map(|&(start, bytes)| usize::from(start) + bytes.len()).max().unwrap_or(0);
        let mut memory = Self {
            extent: start..end.min(MEMORY_SIZE),
            bytes: vec![0; MEMORY_SIZE],
            roles: vec![Role::Absent; MEMORY_SIZE],
            is_labelled: vec![false; MEMORY_SIZE],
        };
        for (address, &byte) in
            runs.iter().flat_map(|&(start, bytes)| (start.into()..MEMORY_SIZE).zip(bytes))
        {
            (memory.bytes[address], memory.roles[address]) = (byte, Role::Data);
        }
        memory
    }

    fn opcode(&self, address: usize) -> &'static Opcode {
        &OPCODES[usize::from(self.bytes[address])]
    }

    fn operand_word(&self, address: usize) -> usize {
        u16::from_le_bytes([self.bytes[address + 1], self.bytes[address + 2]]).into()
    }

    /// Marks as code all that can be reached from `pending`.
    fn trace(&mut self, mut pending: Vec<usize>) {
        while let Some(address) = pending.pop() {
            let Some(opcode) = (address < MEMORY_SIZE).then(|| self.opcode(address)) else {
                continue;
            };
            let end = address + usize::from(opcode.size);
            let is_data = |roles: &&mut [Role]| {
                opcode.documented && roles.iter().all(|&role| role == Role::Data)
            };
            let Some(roles) = self.roles.get_mut(address..end).filter(is_data) else { continue };
            roles.fill(Role::Operand);
            roles[0] = Role::Opcode;
            match opcode.zilog.operands().next() {
                Some(isa::Operand::Restart(target)) => pending.push(target.into()),
                _ if opcode.flow != Flow::Next && opcode.size == 3 => {
                    pending.push(self.operand_word(address))
                }
                _ => {}
            }
            if opcode.flow != Flow::Leave {
                pending.push(end);
            }
        }
    }

    fn label_operands(&mut self) {
        for address in self.extent.clone() {
            if let Some((start, _)) = self.target(address) {
                self.is_labelled[start] = true;
            }
        }
    }

    /// The statement that the instruction at `address` points into, and how far.
    fn target(&self, address: usize) -> Option<(usize, usize)> {
        let opcode = Some(self.opcode(address))
            .filter(|it| self.roles[address] == Role::Opcode && it.size == 3)?;
        let value = self.operand_word(address);
        // A small constant is more likely a count than an address.
        if self.roles[value] == Role::Absent || opcode.intel.mnemonic == "lxi" && value < 0x100 {
            return None;
        }
        let start = self.roles[..=value].iter().rposition(|&role| role != Role::Operand)?;
        Some((start, value - start))
    }

    fn label(&self, address: usize) -> String {
        format!("{}{address:04X}", if self.roles[address] == Role::Opcode { 'L' } else { 'D' })
    }

    /// The text of the statement at `address`, and its size.
    fn statement(&self, address: usize, mnemonics: Mnemonics) -> (String, usize) {
        if self.roles[address] == Role::Data {
            let goes_on = |&at: &usize| {
                at == address || self.roles[at] == Role::Data && !self.is_labelled[at]
            };
            return data((address..MEMORY_SIZE).take_while(goes_on).map(|at| self.bytes[at]));
        }
        let opcode = self.opcode(address);
        let value = match (self.target(address), opcode.size) {
            (Some((start, 0)), _) => self.label(start),
            (Some((start, offset)), _) => format!("{} + {offset}", self.label(start)),
            (None, 3) => word(self.operand_word(address)),
            (None, 2) => hex(self.bytes[address + 1].into()),
            (None, _) => String::new(),
        };
        (opcode.spelling(mnemonics).with_value(&value), opcode.size.into())
    }
}

/// One statement for the first of `bytes`, and how many it covers.
fn data(bytes: impl Iterator<Item = u8> + Clone) -> (String, usize) {
    let first: Vec<_> = bytes.clone().take(TEXT_PER_LINE).collect();
    let same = bytes.take_while(|&byte| byte == first[0]).count();
    let text_length = |bytes: &[u8]| {
        bytes.iter().take_while(|&&it| matches!(it, b' '..=b'~') && it != b'\'').count()
    };
    let starts_fill = |at: usize| {
        first.get(at..at + SHORTEST_FILL).is_some_and(|run| run.iter().all(|&byte| byte == run[0]))
    };
    match text_length(&first) {
        _ if same >= SHORTEST_FILL => (format!("ds      {same}, {}", hex(first[0].into())), same),
        length @ SHORTEST_TEXT.. => {
            (format!("db      '{}'", String::from_utf8_lossy(&first[..length])), length)
        }
        _ => {
            let count = (0..first.len().min(NUMBERS_PER_LINE))
                .take_while(|&at| text_length(&first[at..]) < SHORTEST_TEXT && !starts_fill(at))
                .count();
            let numbers: Vec<_> = first[..count].iter().map(|&byte| hex(byte.into())).collect();
            (format!("db      {}", numbers.join(", ")), count)
        }
    }
}

fn word(value: usize) -> String {
    format!("{}{value:04X}h", if value >= 0xA000 { "0" } else { "" })
}
