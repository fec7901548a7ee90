//! The observer that sees every instruction. It only pauses: what that means is decided outside the
//! emulator's loop, where the whole machine can be seen.

use std::collections::VecDeque;

use emulator::{CallStack, Observer, Step};
use isa::{Flow, OPCODES};

use crate::Access;
use crate::breakpoints::{ON_ARRIVAL, ON_READ, ON_WRITE};
use crate::faults::{Checks, Suspicion};

/// A call that is under way.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    /// Of the CALL instruction.
    pub(crate) address: u16,
    pub(crate) returns_to: u16,
    /// Before that instruction.
    pub(crate) clock: u64,
}

/// The last instructions.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    /// Oldest first.
    pub(crate) footsteps: VecDeque<Footstep>,
    length: usize,
    /// Only instructions in fewer calls than this are kept.
    depths: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Footstep {
    pub(crate) step: Step,
    /// The clock and the number of calls before it.
    pub(crate) clock: u64,
    pub(crate) depth: usize,
}

impl Trail {
    pub(crate) fn new(length: usize, depths: usize) -> Self {
        Self { footsteps: VecDeque::new(), length, depths: if length == 0 { 0 } else { depths } }
    }

    #[inline]
    fn add(&mut self, footstep: Footstep) {
        if self.footsteps.len() == self.length {
            self.footsteps.pop_front();
        }
        self.footsteps.push_back(footstep);
    }
}

pub(crate) struct Lookout<'a> {
    pub(crate) calls: &'a mut CallStack<Call>,
    pub(crate) checks: &'a mut Checks,
    pub(crate) marks: &'a [u8; hardware::MEMORY_SIZE],
    pub(crate) trail: &'a mut Trail,
    /// It pauses after each instruction that leaves fewer calls under way than this.
    pub(crate) pause_depths: usize,
    pub(crate) goal: Option<u16>,
    pub(crate) clock: u64,
    pub(crate) seen: Seen,
}

/// What the last instruction did.
#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) address: u16,
    /// Before it.
    pub(crate) clock: u64,
    pub(crate) accesses: Vec<Access>,
    pub(crate) suspicion: Option<Suspicion>,
    wants_pause: bool,
}

/// What an instruction does with the stack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StackUse {
    None,
    Call,
    Return,
    JumpToHl,
    Push,
    Load,
    Save,
}

static STACK_USES: [StackUse; 256] = {
    let mut uses = [StackUse::None; 256];
    let mut opcode = 0;
    while opcode < uses.len() {
        uses[opcode] = match (opcode, OPCODES[opcode].flow, OPCODES[opcode].size) {
            (0xE9, ..) => StackUse::JumpToHl,
            (0xC5 | 0xD5 | 0xE5 | 0xF5, ..) => StackUse::Push,
            (0x31 | 0xF9, ..) => StackUse::Load,
            (0x39, ..) => StackUse::Save,
            (_, Flow::Call, _) => StackUse::Call,
            (_, Flow::Branch | Flow::Leave, 1) => StackUse::Return,
            _ => StackUse::None,
        };
        opcode += 1;
    }
    uses
};

impl Lookout<'_> {
    #[inline(never)]
    fn use_stack(&mut self, stack_use: StackUse, step: Step) {
        let (opcode, sp) = (&OPCODES[usize::from(step.opcode)], step.after.sp);
        let is_taken = step.clocks >= opcode.pmd85.taken.into();
        let suspicion = match stack_use {
            StackUse::Call if is_taken => {
                let returns_to = step.address.wrapping_add(opcode.size.into());
                self.calls.enter(sp, Call { address: step.address, returns_to, clock: self.clock });
                self.checks.call(sp, returns_to)
            }
            StackUse::Return if is_taken => {
                let slot = sp.wrapping_sub(2);
                let call = self.calls.frames().iter().rev().find(|frame| frame.slot == slot);
                let expected = call.map(|frame| frame.note.returns_to);
                self.calls.leave(&step);
                self.checks.return_to(step.after.pc, slot, expected)
            }
            StackUse::Push => self.checks.push(sp, step.address),
            StackUse::JumpToHl => {
                self.calls.leave(&step);
                None
            }
            StackUse::Load => return self.checks.load_sp(sp),
            StackUse::Save => return self.checks.save_sp(),
            _ => None,
        };
        if let Some(suspicion) = suspicion {
            self.suspect(suspicion);
        }
    }

    #[cold]
    fn suspect(&mut self, suspicion: Suspicion) {
        // A wrong return also reads an unset stack, and may lead into data. It says the most.
        if self.seen.suspicion.is_none() || matches!(suspicion, Suspicion::Return { .. }) {
            self.seen.suspicion = Some(suspicion);
        }
        self.seen.wants_pause = true;
    }

    #[cold]
    fn note(&mut self, access: Access) {
        self.seen.accesses.push(access);
        self.seen.wants_pause = true;
    }
}

impl Observer for Lookout<'_> {
    #[inline(always)]
    fn instruction(&mut self, step: &Step) {
        let depth = self.calls.frames().len();
        if depth < self.trail.depths {
            self.trail.add(Footstep { step: *step, clock: self.clock, depth });
        }
        let stack_use = STACK_USES[usize::from(step.opcode)];
        if stack_use != StackUse::None {
            self.use_stack(stack_use, *step);
        }
        let next = step.after.pc;
        if let Some(suspicion) = self.checks.go(step.address, next) {
            self.suspect(suspicion);
        }
        (self.seen.address, self.seen.clock) = (step.address, self.clock);
        self.clock += step.clocks;
        if self.marks[usize::from(next)] & ON_ARRIVAL != 0
            || self.calls.frames().len() < self.pause_depths
            || self.goal == Some(next)
        {
            std::hint::cold_path();
            self.seen.wants_pause = true;
        }
    }

    #[inline(always)]
    fn read(&mut self, address: u16) {
        if self.marks[usize::from(address)] & ON_READ != 0 {
            self.note(Access { address, written: None });
        }
        if let Some(suspicion) = self.checks.read(address) {
            self.suspect(suspicion);
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if self.marks[usize::from(address)] & ON_WRITE != 0 {
            self.note(Access { address, written: Some(value) });
        }
        self.checks.write(address);
    }

    #[inline(always)]
    fn wants_pause(&self) -> bool {
        self.seen.wants_pause
    }
}
