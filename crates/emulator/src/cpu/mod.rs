//! The 8080, with the clocks that it takes beside the PMD 85's video.
//!
//! Not emulated: interrupts, for which the stock machine has no source.

mod alu;
mod execute;
mod registers;

use hardware::Routine;
use isa::OPCODES;
pub use registers::{Flag, Register, Registers};

use crate::RomRead;
use crate::board::Board;
use crate::stand_in::FILLER;
use crate::{Observer, Step};

/// The clocks of each opcode, packed closely because every instruction reads them.
static CLOCKS: [u8; 256] = {
    let mut table = [0; 256];
    let mut opcode = 0;
    while opcode < table.len() {
        table[opcode] = OPCODES[opcode].pmd85.plain;
        opcode += 1;
    }
    table
};

/// The CPU for the length of one run, wired to a board and an observer.
pub(crate) struct Cpu<'a, O> {
    pub(crate) registers: Registers,
    pub(crate) clock: u64,
    pub(crate) board: &'a mut Board,
    pub(crate) observer: &'a mut O,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Running,
    /// PC is still at the HLT.
    Halted,
}

#[derive(Clone, Copy)]
enum Operand {
    Register(Register),
    Memory,
    Immediate,
}

macro_rules! accumulator_operations {
    ($($name:ident)+) => {$(
        #[inline(always)]
        fn $name(&mut self, operand: Operand) {
            let value = self.get(operand);
            self.registers.$name(value);
        }
    )+};
}

impl<O: Observer> Cpu<'_, O> {
    /// Executes at least one instruction, and goes on until `deadline`, `goal` or a pause.
    #[inline(always)]
    pub(crate) fn run(&mut self, deadline: u64, goal: Option<u16>) -> State {
        // Opaque, or the compiler turns it back into an option and tests both its parts.
        let goal = std::hint::black_box(goal.map_or(u32::MAX, u32::from));
        loop {
            let (address, started) = (self.registers.pc, self.clock);
            let opcode = self.fetch();
            let memory = &self.board.memory;
            let operand =
                [memory.read(address.wrapping_add(1)), memory.read(address.wrapping_add(2))];
            self.clock = started.wrapping_add(CLOCKS[usize::from(opcode)].into());
            if self.execute(opcode) == State::Halted {
                (self.registers.pc, self.clock) = (address, started);
                return State::Halted;
            }
            let clocks = self.clock.wrapping_sub(started);
            let (operand, after) = (Some(u16::from_le_bytes(operand)), self.registers);
            self.observer.instruction(&Step { address, opcode, operand, clocks, after });
            let arrived = u32::from(self.registers.pc) == goal;
            if self.clock >= deadline || arrived || self.observer.wants_pause() {
                std::hint::cold_path();
                return State::Running;
            }
        }
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let byte = self.board.memory.read(self.registers.pc);
        self.registers.pc = self.registers.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    fn fetch_word(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        self.observer.read(address);
        let value = self.board.memory.read(address);
        if value == FILLER && self.board.memory.is_covered(address) {
            std::hint::cold_path();
            // Our loader writes to this byte and reads it back, to tell ROM from RAM.
            if address != Routine::ReadByte.address(self.board.model) {
                let instruction = self.registers.pc.wrapping_sub(1);
                self.board.first_filler_read.get_or_insert(RomRead { address, instruction });
            }
        }
        value
    }

    #[inline(always)]
    pub(crate) fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        self.observer.write(address, value);
        self.board.memory.write(address, value);
    }

    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(address, low);
        self.write(address.wrapping_add(1), high);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: u16) {
        self.registers.sp = self.registers.sp.wrapping_sub(2);
        self.write_word(self.registers.sp, value);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> u16 {
        let value = self.read_word(self.registers.sp);
        self.registers.sp = self.registers.sp.wrapping_add(2);
        value
    }

    #[inline(always)]
    fn get(&mut self, operand: Operand) -> u8 {
        match operand {
            Operand::Register(register) => self.registers.get(register),
            Operand::Memory => self.read(self.registers.hl),
            Operand::Immediate => self.fetch(),
        }
    }

    #[inline(always)]
    fn set(&mut self, operand: Operand, value: u8) {
        match operand {
            Operand::Register(register) => self.registers.set(register, value),
            _ => self.write(self.registers.hl, value),
        }
    }

    #[inline(always)]
    fn mov(&mut self, to: Operand, from: Operand) {
        let value = self.get(from);
        self.set(to, value);
    }

    accumulator_operations!(add adc sub sbb ana xra ora cmp);

    #[inline(always)]
    fn count(&mut self, operand: Operand, by: u8) {
        let value = self.get(operand);
        let value = self.registers.count(value, by);
        self.set(operand, value);
    }

    #[inline(always)]
    fn inr(&mut self, operand: Operand) {
        self.count(operand, 0x01);
    }

    #[inline(always)]
    fn dcr(&mut self, operand: Operand) {
        self.count(operand, 0xFF);
    }

    /// Looks ahead for an ANI, which tells the board what the program wants to know.
    #[inline(always)]
    fn input(&mut self) {
        const ANI: u8 = 0xE6;
        let port = self.fetch();
        let [next, mask] =
            [0, 1].map(|at| self.board.memory.read(self.registers.pc.wrapping_add(at)));
        self.registers.a =
            self.board.input(port, if next == ANI { mask } else { 0xFF }, self.clock);
    }

    #[inline(always)]
    fn call(&mut self, target: u16) {
        self.push(self.registers.pc);
        self.registers.pc = target;
    }

    #[inline(always)]
    fn jump_if(&mut self, flag: Flag, wanted: bool) {
        let target = self.fetch_word();
        if self.registers.flag(flag) == wanted {
            self.registers.pc = target;
        } else {
            // Keeps this a branch, which the host predicts, and not a conditional move.
            std::hint::cold_path();
        }
    }

    #[inline(always)]
    fn call_if(&mut self, flag: Flag, wanted: bool, opcode: u8) {
        let target = self.fetch_word();
        if self.takes(flag, wanted, opcode) {
            self.call(target);
        }
    }

    #[inline(always)]
    fn return_if(&mut self, flag: Flag, wanted: bool, opcode: u8) {
        if self.takes(flag, wanted, opcode) {
            self.registers.pc = self.pop();
        }
    }

    /// Tests the condition of a call or return, and pays for taking it.
    #[inline(always)]
    fn takes(&mut self, flag: Flag, wanted: bool, opcode: u8) -> bool {
        let taken = self.registers.flag(flag) == wanted;
        if taken {
            let clocks = OPCODES[usize::from(opcode)].pmd85;
            self.clock += u64::from(clocks.taken - clocks.plain);
        }
        taken
    }
}
