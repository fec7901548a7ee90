//! Follows each routine from its label to the return that ends it, however it was reached.

use std::collections::BTreeSet;
use std::ops::Range;

use emulator::{Observer, Registers, Step};
use hardware::MEMORY_SIZE;

use super::source::{self, Contract, REGISTERS, Variable, VariableKind};
use crate::session::Session;

pub(super) struct Trace {
    pub(super) breaches: BTreeSet<String>,
    program: &'static asm::Program,
    contracts: Vec<Contract>,
    variables: Vec<Variable>,
    /// By address, an index into each of those two.
    contract_at: Vec<Option<usize>>,
    variable_at: Vec<Option<usize>>,
    /// By address, the file of the renderer that has an instruction there.
    file_at: Vec<Option<&'static str>>,
    return_counts: Vec<usize>,
    memory: Vec<u8>,
    stack: Range<u16>,
    calls: Vec<Call>,
    /// Code that the present instruction has changed, and that is not listed as shared.
    unlisted_patch: Option<u16>,
}

/// A routine that has begun and not returned.
struct Call {
    contract: usize,
    registers: Registers,
    return_address: u16,
    /// A bit for each variable: read as the caller left it, and written.
    read: u64,
    written: u64,
    /// The bytes of operands and patch points as they were.
    overwritten: Vec<(u16, u8)>,
}

impl Trace {
    pub(super) fn new(session: &Session) -> Self {
        let program: &'static asm::Program = &session.program.linked;
        let (contracts, variables) = (source::contracts(program), source::shared_state(program));
        let (mut contract_at, mut variable_at) = (vec![None; MEMORY_SIZE], vec![None; MEMORY_SIZE]);
        for (index, contract) in contracts.iter().enumerate() {
            contract_at[usize::from(contract.address)] = Some(index);
        }
        for (index, variable) in variables.iter().enumerate() {
            variable.addresses.iter().for_each(|&it| variable_at[usize::from(it)] = Some(index));
        }
        let mut file_at = vec![None; MEMORY_SIZE];
        for line in program.lines.iter().filter(|it| it.is_code && it.file.contains("background/"))
        {
            file_at[usize::from(line.address)..][..line.size].fill(Some(&*line.file));
        }
        let stacks = ["demo.stack", "game.stack"];
        let stack = program.sections.iter().find(|it| stacks.contains(&&*it.name)).unwrap();
        let (top, size) = (stack.address + stack.size as u16, stack.size as u16);
        Self {
            breaches: BTreeSet::new(),
            program,
            return_counts: vec![0; contracts.len()],
            contracts,
            variables,
            contract_at,
            variable_at,
            file_at,
            memory: session.machine.ram().to_vec(),
            stack: top - size..top,
            calls: Vec::new(),
            unlisted_patch: None,
        }
    }

    /// Each routine, and how often it was seen to return.
    pub(super) fn returns(&self) -> impl Iterator<Item = (&str, usize)> {
        self.contracts.iter().map(|it| &*it.routine).zip(self.return_counts.iter().copied())
    }

    fn begin(&mut self, contract: usize, registers: Registers) {
        let is_a_loop =
            |call: &Call| (call.contract, call.registers.sp) == (contract, registers.sp);
        if self.stack.contains(&registers.sp) && !self.calls.iter().any(is_a_loop) {
            let top = usize::from(registers.sp);
            let return_address = u16::from_le_bytes([self.memory[top], self.memory[top + 1]]);
            let overwritten = Vec::new();
            self.calls.push(Call {
                contract,
                registers,
                return_address,
                read: 0,
                written: 0,
                overwritten,
            });
        }
    }

    /// A routine may return elsewhere than to its caller, as a motion does. Then its registers are
    /// nobody's concern.
    fn end(&mut self, after: &Registers) {
        while let Some(call) = self.calls.pop_if(|call| call.registers.sp < after.sp) {
            if (call.registers.sp + 2, call.return_address) == (after.sp, after.pc) {
                self.return_counts[call.contract] += 1;
                self.check_registers(&call, after);
            }
            self.check_state(&call);
        }
    }

    fn check_registers(&mut self, call: &Call, after: &Registers) {
        let Contract { routine, may_change, .. } = &self.contracts[call.contract];
        let (before, after) = (bytes(&call.registers), bytes(after));
        for index in (0..REGISTERS.len()).filter(|&it| before[it] != after[it] && !may_change[it]) {
            self.breaches.insert(format!("{routine} clobbers {}", REGISTERS[index]));
        }
    }

    fn check_state(&mut self, call: &Call) {
        let Contract { routine, state, .. } = &self.contracts[call.contract];
        let Some([reads, writes]) = state.as_ref().filter(|_| call.read | call.written != 0) else {
            return;
        };
        for (index, variable) in self.variables.iter().enumerate() {
            let differs = |&(address, old): &(u16, u8)| {
                variable.addresses.contains(&address) && self.memory[usize::from(address)] != old
            };
            let is_changed = call.written >> index & 1 == 1
                && (variable.kind == VariableKind::Area || call.overwritten.iter().any(differs));
            let is_read = call.read >> index & 1 == 1;
            for (is_done, verb, names) in
                [(is_read, "reads", reads), (is_changed, "writes", writes)]
            {
                if is_done && !variable.is_among(names) {
                    self.breaches.insert(format!("{routine} {verb} {}", variable.name));
                }
            }
        }
    }
}

impl Observer for Trace {
    fn instruction(&mut self, step: &Step) {
        if let Some(address) = self.unlisted_patch.take()
            && self.file_at[usize::from(address)] != self.file_at[usize::from(step.address)]
        {
            let line = self.program.line_at(address).unwrap();
            self.breaches
                .insert(format!("{}:{} is patched from another file", line.file, line.line));
        }
        let operand = step.address.wrapping_add(1);
        if self.file_at[usize::from(operand)].is_some() {
            self.read(operand);
        }
        let is_return =
            step.opcode == 0xC9 || step.opcode & 0xC7 == 0xC0 && step.after.pc != operand;
        if is_return {
            self.end(&step.after);
        }
        if let Some(contract) = self.contract_at[usize::from(step.after.pc)] {
            self.begin(contract, step.after);
        }
    }

    fn read(&mut self, address: u16) {
        let Some(index) = self.variable_at[usize::from(address)] else { return };
        for call in &mut self.calls {
            call.read |= match self.variables[index].kind {
                VariableKind::Area => 1 << index,
                VariableKind::Operand => 1 << index & !call.written,
                VariableKind::PatchPoint => 0,
            };
        }
    }

    fn write(&mut self, address: u16, value: u8) {
        let old = std::mem::replace(&mut self.memory[usize::from(address)], value);
        let Some(index) = self.variable_at[usize::from(address)] else {
            if self.file_at[usize::from(address)].is_some() {
                self.unlisted_patch = Some(address);
            }
            return;
        };
        for call in &mut self.calls {
            call.written |= 1 << index;
            let is_first = || call.overwritten.iter().all(|it| it.0 != address);
            if self.variables[index].kind != VariableKind::Area && is_first() {
                call.overwritten.push((address, old));
            }
        }
    }
}

/// In the order of [`REGISTERS`].
fn bytes(registers: &Registers) -> [u8; 8] {
    let [[b, c], [d, e], [h, l]] = [registers.bc, registers.de, registers.hl].map(u16::to_be_bytes);
    [registers.a, b, c, d, e, h, l, registers.flags]
}
