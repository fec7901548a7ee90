//! Follows calls and returns, which the 8080's stack does not tell from data.
//!
//! Programs borrow SP as a pointer, drop return addresses and jump through RET. So a call counts
//! as over only when its stack slot is popped by a jump, or is taken by another call.

use crate::Step;

/// Deeper calls push out the oldest, so that a runaway recursion takes no memory.
pub(crate) const DEEPEST: usize = 256;

#[derive(Clone, Debug)]
pub struct Frame<T> {
    /// Where the return address lies.
    pub slot: u16,
    pub note: T,
}

/// The calls that are under way, outermost first, each with a note of its user's.
#[derive(Clone, Debug)]
pub struct CallStack<T>(Vec<Frame<T>>);

impl<T> Default for CallStack<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> CallStack<T> {
    pub fn frames(&self) -> &[Frame<T>] {
        &self.0
    }

    /// Forgets the call whose return address lay at `slot`, and those inside it.
    pub(crate) fn vacate(&mut self, slot: u16) -> bool {
        let found = self.0.iter().rposition(|frame| frame.slot == slot);
        found.inspect(|&depth| self.0.truncate(depth)).is_some()
    }

    pub fn enter(&mut self, slot: u16, note: T) {
        self.vacate(slot);
        if self.0.len() == DEEPEST {
            self.0.remove(0);
        }
        self.0.push(Frame { slot, note });
    }

    /// Ends the calls from which `step` returned, and tells whether there were any.
    #[inline]
    pub fn leave(&mut self, step: &Step) -> bool {
        const PCHL: u8 = 0xE9;
        let is_return = step.opcode & 0xEF == 0xC9 || step.opcode & 0xC7 == 0xC0;
        let may_return = is_return || step.opcode == PCHL;
        may_return && self.vacate(step.after.sp.wrapping_sub(2))
    }
}
