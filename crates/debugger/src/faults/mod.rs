//! The faults that are looked for without being asked for.
//!
//! Good 8080 code uses SP as a pointer, jumps through RET, writes its own instructions and hides one
//! in another. So each check first knows these habits, from the [`Survey`] of the program. While the
//! program runs, [`Checks`] only raises a [`Suspicion`]; `verdict` then looks at the whole machine.

mod survey;
mod verdict;

use std::sync::Arc;

use emulator::Machine;

use self::survey::Survey;
use crate::{SourceMap, Table, table};

/// A variable that nothing has written.
const UNSET: u8 = 1;
/// Data, or memory in no section, that nothing has written. What is written may be code.
const DATA: u8 = 2;
/// The first byte of data that has a name of its own, which no code is meant to run on into.
const NAMED_DATA: u8 = 4;
/// The first byte of an instruction of the source.
const CODE: u8 = 8;
/// A place to return to: a call has left it on the stack, or it is code that can be jumped to.
const LANDING: u8 = 16;

/// How far behind its call a routine may return, to skip its arguments or an exit for errors.
const LONGEST_SKIP: u16 = 256;
/// How many words of the stack remember the instruction that pushed them.
const REMEMBERED_PUSHES: usize = 64;

#[derive(Clone, Debug, thiserror::Error, miette::Diagnostic)]
#[error("{place}: {what}")]
#[diagnostic(severity(Warning))]
pub struct Fault {
    /// Of the instruction at fault.
    pub address: u16,
    /// Its file and line, or else its routine.
    pub place: String,
    pub what: String,
    #[help]
    pub help: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Suspicion {
    Unset { address: u16 },
    Return { slot: u16 },
    Overflow { floor: u16 },
    Data { is_written: bool },
}

#[derive(Clone)]
pub(crate) struct Checks {
    /// The flags above.
    memory: Table<u8>,
    /// For each address, the lowest that a stack which starts there may use.
    floors: Arc<Table<u16>>,
    /// The lowest and the highest SP of the stack.
    stack: (u16, u16),
    /// The lowest SP that a push may leave. It is 0 while SP serves as a pointer.
    floor: u16,
    /// Whether the program has yet to use or to save the SP that it was started with.
    is_fresh: bool,
    /// A return from there goes back to the monitor.
    entry_sp: u16,
    /// The stack slot and the instruction of the last pushes.
    pushes: [(u16, u16); REMEMBERED_PUSHES],
    is_on: bool,
}

impl Checks {
    /// For a program with sources. Variables are checked only if `machine` is at its entry.
    pub(crate) fn new(map: &SourceMap, machine: &Machine, is_at_entry: bool) -> Self {
        if !map.has_sources() {
            return Self::off();
        }
        let Survey { memory, floors } = Survey::of(map, is_at_entry.then_some(machine));
        let (floors, entry_sp) = (Arc::new(floors), machine.registers.sp);
        let mut checks = Self { memory, floors, entry_sp, is_on: true, ..Self::off() };
        checks.take_as_stack(entry_sp);
        checks
    }

    pub(crate) fn off() -> Self {
        Self {
            memory: table(0),
            floors: Arc::new(table(0)),
            stack: (0, 0),
            floor: 0,
            is_fresh: true,
            entry_sp: 0,
            pushes: [(0, 0); REMEMBERED_PUSHES],
            is_on: false,
        }
    }

    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> Option<Suspicion> {
        self.has(address, UNSET).then_some(Suspicion::Unset { address })
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, address: u16) {
        self.memory[usize::from(address)] &= !(UNSET | DATA);
    }

    /// The instruction at `from` leads to the one at `to`.
    #[inline(always)]
    pub(crate) fn go(&self, from: u16, to: u16) -> Option<Suspicion> {
        (self.has(to, DATA | NAMED_DATA) && self.has(from, CODE))
            .then(|| Suspicion::Data { is_written: !self.has(to, DATA) })
    }

    /// Whatever SP was for, a call shows that it is now a stack.
    #[inline]
    pub(crate) fn call(&mut self, sp: u16, returns_to: u16) -> Option<Suspicion> {
        self.memory[usize::from(returns_to)] |= LANDING;
        self.is_fresh = false;
        if self.floor == 0 {
            self.take_as_stack(sp.wrapping_add(2));
        }
        self.pushes[push_index(sp)] = (0, 0);
        self.grow(sp)
    }

    #[inline]
    pub(crate) fn push(&mut self, sp: u16, instruction: u16) -> Option<Suspicion> {
        self.pushes[push_index(sp)] = (sp, instruction);
        self.grow(sp)
    }

    /// `expected` is what a call has put into the stack's `slot`, if one has.
    #[inline]
    pub(crate) fn return_to(
        &self,
        target: u16,
        slot: u16,
        expected: Option<u16>,
    ) -> Option<Suspicion> {
        let skips =
            |expected: u16| target.wrapping_sub(expected) < LONGEST_SKIP && self.has(target, CODE);
        let is_meant = expected == Some(target)
            || self.has(target, LANDING)
            || expected.is_some_and(skips)
            || slot == self.entry_sp;
        (self.is_on && !is_meant).then_some(Suspicion::Return { slot })
    }

    pub(crate) fn load_sp(&mut self, sp: u16) {
        let (floor, top) = self.stack;
        if std::mem::take(&mut self.is_fresh) {
            self.take_as_stack(sp);
        } else {
            self.floor = if floor < sp && sp <= top { floor } else { 0 };
        }
    }

    pub(crate) fn save_sp(&mut self) {
        self.is_fresh = false;
    }

    fn take_as_stack(&mut self, top: u16) {
        self.floor = self.floors[usize::from(top.wrapping_sub(1))];
        self.stack = (self.floor, if top == 0 { u16::MAX } else { top });
    }

    #[inline]
    fn grow(&self, sp: u16) -> Option<Suspicion> {
        (self.is_on && sp < self.floor).then_some(Suspicion::Overflow { floor: self.floor })
    }

    #[inline(always)]
    fn has(&self, address: u16, flags: u8) -> bool {
        self.memory[usize::from(address)] & flags != 0
    }
}

fn push_index(slot: u16) -> usize {
    usize::from(slot / 2) % REMEMBERED_PUSHES
}
