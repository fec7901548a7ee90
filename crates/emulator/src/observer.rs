//! Hooks into a run. One that is not overridden costs nothing.

use hardware::MEMORY_SIZE;
use isa::{Flow, OPCODES};

use crate::Registers;

/// Watches a run. `()` watches nothing, and a pair watches with both its halves.
#[expect(unused_variables)]
pub trait Observer {
    /// An instruction has been executed. Its reads and writes came first.
    #[inline(always)]
    fn instruction(&mut self, step: &Step) {}

    /// The host has called the routine at PC, with no CALL instruction.
    fn enter(&mut self, registers: &Registers) {}

    /// Data is read. Fetches of instructions do not count.
    #[inline(always)]
    fn read(&mut self, address: u16) {}

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {}

    /// Asked after each instruction. True ends the run with [`Stop::Paused`](crate::Stop::Paused).
    #[inline(always)]
    fn wants_pause(&self) -> bool {
        false
    }
}

/// One executed instruction.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub address: u16,
    pub opcode: u8,
    /// The two bytes after the opcode, as they were. A step of the stand-in monitor has none.
    pub operand: Option<u16>,
    pub clocks: u64,
    pub after: Registers,
}

impl Step {
    /// Whether it was a call or restart that pushed a return address.
    #[inline]
    pub fn called(&self) -> bool {
        let opcode = &OPCODES[usize::from(self.opcode)];
        opcode.flow == Flow::Call && self.clocks == u64::from(opcode.pmd85.taken)
    }

    /// Whether it was such a call, or a PUSH.
    #[inline]
    pub fn pushed(&self) -> bool {
        self.opcode & 0xCF == 0xC5 || self.called()
    }
}

impl Observer for () {}

impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline(always)]
    fn instruction(&mut self, step: &Step) {
        self.0.instruction(step);
        self.1.instruction(step);
    }

    fn enter(&mut self, registers: &Registers) {
        self.0.enter(registers);
        self.1.enter(registers);
    }

    #[inline(always)]
    fn read(&mut self, address: u16) {
        self.0.read(address);
        self.1.read(address);
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
        self.1.write(address, value);
    }

    #[inline(always)]
    fn wants_pause(&self) -> bool {
        self.0.wants_pause() || self.1.wants_pause()
    }
}

/// Records which addresses a program touches, and how deep its stack goes.
#[derive(Clone)]
pub struct Footprint {
    uses: Box<[u8; MEMORY_SIZE]>,
    /// The lowest SP after a call or a PUSH.
    lowest_stack: Option<u16>,
}

const READ: u8 = 1;
const WRITTEN: u8 = 2;
const EXECUTED: u8 = 4;
const PUSHED: u8 = 8;

impl Default for Footprint {
    fn default() -> Self {
        Self { uses: Box::new([0; MEMORY_SIZE]), lowest_stack: None }
    }
}

impl Footprint {
    /// The addresses read as data, in order.
    pub fn reads(&self) -> impl Iterator<Item = u16> {
        self.used(READ)
    }

    /// The addresses written, in order, those of the stack included.
    pub fn writes(&self) -> impl Iterator<Item = u16> {
        self.used(WRITTEN)
    }

    /// The addresses at which an instruction began, in order.
    pub fn instructions(&self) -> impl Iterator<Item = u16> {
        self.used(EXECUTED)
    }

    /// Whether a call or a PUSH has written to `address`.
    pub fn was_pushed_to(&self, address: u16) -> bool {
        self.uses[usize::from(address)] & PUSHED != 0
    }

    /// The lowest address to which anything was pushed.
    pub fn lowest_stack(&self) -> Option<u16> {
        self.lowest_stack
    }

    #[inline]
    fn pushed(&mut self, sp: u16) {
        self.uses[usize::from(sp)] |= PUSHED;
        self.uses[usize::from(sp.wrapping_add(1))] |= PUSHED;
        self.lowest_stack = Some(self.lowest_stack.map_or(sp, |lowest| lowest.min(sp)));
    }

    fn used(&self, how: u8) -> impl Iterator<Item = u16> {
        (0..=u16::MAX).filter(move |&address| self.uses[usize::from(address)] & how != 0)
    }
}

impl Observer for Footprint {
    #[inline(always)]
    fn instruction(&mut self, step: &Step) {
        self.uses[usize::from(step.address)] |= EXECUTED;
        if step.pushed() {
            self.pushed(step.after.sp);
        }
    }

    fn enter(&mut self, registers: &Registers) {
        self.pushed(registers.sp);
    }

    #[inline(always)]
    fn read(&mut self, address: u16) {
        self.uses[usize::from(address)] |= READ;
    }

    #[inline(always)]
    fn write(&mut self, address: u16, _: u8) {
        self.uses[usize::from(address)] |= WRITTEN;
    }
}
