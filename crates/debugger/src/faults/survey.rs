//! What each byte of memory is for, as far as the source tells.

use std::collections::HashSet;
use std::ops::Range;

use asm::{OriginKind, SectionKind};
use emulator::Machine;
use hardware::MEMORY_SIZE;
use hardware::screen::HIDDEN_COLUMNS;
use isa::{Flow, OPCODES};
use itertools::Itertools;

use super::{CODE, DATA, LANDING, NAMED_DATA, UNSET};
use crate::{SourceMap, Statement, Table, table};

/// From here on, a monitor may have left code of its own in RAM.
const MONITOR_MEMORY: usize = 0x7F00;
const JMP: u8 = 0xC3;
const CALL: u8 = 0xCD;

pub(super) struct Survey {
    pub(super) memory: Table<u8>,
    pub(super) floors: Table<u16>,
}

struct Surveyor<'a> {
    map: &'a SourceMap,
    labelled: HashSet<u16>,
    is_free: Table<bool>,
    memory: Table<u8>,
}

impl Survey {
    /// `at_entry` is the machine, if it is about to run the program's first instruction.
    pub(super) fn of(map: &SourceMap, at_entry: Option<&Machine>) -> Self {
        let program = map.info().program();
        let mut is_free = table(true);
        let taken = program.sections.iter().flat_map(asm::Section::addresses);
        taken.filter(|&it| it < MEMORY_SIZE).for_each(|address| is_free[address] = false);
        let labelled = program.labelled_addresses().collect();
        let mut surveyor = Surveyor { map, labelled, is_free, memory: table(0) };
        surveyor.mark_data();
        surveyor.mark_code();
        if let Some(machine) = at_entry {
            surveyor.mark_unset();
            surveyor.forget_replaced(machine);
        }
        Self { floors: surveyor.floors(), memory: surveyor.memory }
    }
}

impl Surveyor<'_> {
    fn mark_data(&mut self) {
        (0..MONITOR_MEMORY).filter(|&it| self.is_free[it]).for_each(|it| self.memory[it] = DATA);
        let targets = self.jump_targets();
        for (_, run) in self.map.runs() {
            for (index, statement) in run.iter().enumerate().filter(|(_, it)| !it.line.is_code) {
                let range = self.extent(statement);
                let is_foreign_code = || {
                    statement.is_any_of(&["incbin", "binclude"])
                        && targets.iter().any(|it| range.contains(it))
                };
                if !self.is_opcode(statement, &run[index + 1..]) && !is_foreign_code() {
                    self.memory[range.start] |=
                        if self.has_name(statement) { NAMED_DATA } else { 0 };
                    self.memory[range].iter_mut().for_each(|flags| *flags |= DATA);
                }
            }
        }
    }

    /// Where code shares its address with data, it is taken for code.
    fn mark_code(&mut self) {
        let (map, entry) = (self.map, self.map.info().program().start());
        let mut last_opcode = None;
        for (index, statement) in
            map.statements().iter().enumerate().filter(|(_, it)| it.line.is_code)
        {
            let (line, opcode) = (&statement.line, map.bytes_of(statement).first().copied());
            let is_unrolled = line.origins().any(|origin| origin.kind == OriginKind::Loop);
            let is_in_jump_table = [last_opcode, opcode] == [Some(JMP); 2];
            let is_after_call =
                last_opcode.is_some_and(|it| OPCODES[usize::from(it)].flow == Flow::Call);
            let follows_arguments = is_after_call && !map.statements()[index - 1].line.is_code;
            // A register that holds 0 is far likelier than a restart through RET.
            let has_label = self.labelled.contains(&line.run_address) && line.run_address != entry;
            let range = self.extent(statement);
            self.memory[range.clone()].iter_mut().for_each(|flags| *flags &= CODE | LANDING);
            self.memory[range.start] |= CODE;
            if has_label || is_unrolled || is_in_jump_table || follows_arguments {
                self.memory[range.start] |= LANDING;
            }
            last_opcode = opcode;
        }
    }

    /// The gaps between the bytes of a program hold zeros, so a `ds` among them is set. A section of
    /// variables lies there only by luck.
    fn mark_unset(&mut self) {
        let program = self.map.info().program();
        let image = usize::from(program.image.start);
        let image = image..image + program.image.bytes.len();
        let outside = program.variables().into_iter().flatten().filter(|it| !image.contains(it));
        let sections = program.sections.iter();
        let floating =
            sections.filter(|it| it.kind == SectionKind::Variables && it.region.is_some());
        let all = outside.chain(floating.flat_map(asm::Section::addresses));
        all.filter(|&it| it < MEMORY_SIZE).for_each(|address| self.memory[address] |= UNSET);
        for (start, bytes) in program.runs() {
            self.memory[start.into()..][..bytes.len()]
                .iter_mut()
                .for_each(|flags| *flags &= !UNSET);
        }
    }

    /// The source tells nothing of a section in whose place the medium has put other bytes.
    fn forget_replaced(&mut self, machine: &Machine) {
        for section in self.map.info().program().sections.iter().filter(|it| it.is_loaded) {
            let addresses = || section.addresses().filter(|&it| it < MEMORY_SIZE);
            let differs =
                |(address, &byte): (usize, &u8)| byte != 0 && machine.ram()[address] != byte;
            if addresses().zip(&section.bytes).any(differs) {
                addresses().for_each(|address| self.memory[address] = 0);
            }
        }
    }

    /// A stack has the room that it starts in, and all free memory below that.
    fn floors(&self) -> Table<u16> {
        // Through free memory alone. It is one above an address that is taken.
        let mut floors = table(0);
        let mut floor = 0;
        for address in 0..MEMORY_SIZE {
            floor = if self.is_free[address] { floor } else { (address as u16).saturating_add(1) };
            floors[address] = floor;
        }
        let through_free = floors.clone();
        for room in self.rooms() {
            let floor = room.start.checked_sub(1).map_or(0, |below| through_free[below]);
            floors[room].iter_mut().for_each(|it| *it = floor.min(*it));
        }
        floors
    }

    /// What may have been set aside for a stack: a section of that name, or a statement of data.
    fn rooms(&self) -> impl Iterator<Item = Range<usize>> {
        let sections = self.map.info().program().sections.iter();
        let stacks =
            sections.filter(|it| it.name.contains("stack") && it.kind == SectionKind::Variables);
        let stacks =
            stacks.map(|it| it.address.into()..MEMORY_SIZE.min(usize::from(it.address) + it.size));
        let data = self.map.statements().iter().filter(|it| !it.line.is_code);
        let data = data.map(|it| (self.extent(it), self.labelled.contains(&it.line.run_address)));
        let joined = data.coalesce(|before, next| match (before, next) {
            ((before, false), (next, false)) if before.end == next.start => {
                Ok((before.start..next.end, false))
            }
            apart => Err(apart),
        });
        stacks.chain(joined.map(|(range, _)| range))
    }

    /// Whether data is an instruction that is written as bytes, such as one that skips the next.
    fn is_opcode(&self, statement: &Statement, following: &[&Statement]) -> bool {
        let bytes = self.map.bytes_of(statement);
        let Some(&opcode) = bytes.first() else { return false };
        let size = usize::from(OPCODES[usize::from(opcode)].size);
        let end = statement.range().start + size.max(bytes.len());
        let ends_at_code =
            following.iter().take(3).any(|it| it.line.is_code && it.range().start == end);
        let is_padding = bytes.iter().all(|&byte| byte == 0);
        matches!(bytes, [JMP | CALL])
            || ends_at_code && (bytes.len() <= size || is_padding) && !self.has_name(statement)
    }

    /// Whether it has a label that is not a local one.
    fn has_name(&self, statement: &Statement) -> bool {
        let address = statement.line.run_address;
        self.map.info().routines().containing(address).is_some_and(|(_, start)| start == address)
    }

    fn jump_targets(&self) -> Vec<usize> {
        let code = self.map.statements().iter().filter(|it| it.line.is_code);
        let targets = code.filter_map(|statement| match *self.map.bytes_of(statement) {
            [opcode, low, high] if OPCODES[usize::from(opcode)].flow != Flow::Next => {
                Some(u16::from_le_bytes([low, high]).into())
            }
            _ => None,
        });
        targets.collect()
    }

    /// Its addresses, as far as they are in one piece.
    fn extent(&self, statement: &Statement) -> Range<usize> {
        let (range, sections) = (statement.range(), &self.map.info().program().sections);
        let is_strided = statement.line.section.is_some_and(|index| sections[index].strided);
        let end = if is_strided {
            (range.start + 1).next_multiple_of(HIDDEN_COLUMNS)
        } else {
            MEMORY_SIZE
        };
        range.start..range.end.min(end)
    }
}
