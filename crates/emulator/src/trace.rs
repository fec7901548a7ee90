//! Breakpoints, and what led up to them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use hardware::MEMORY_SIZE;

use crate::calls::CallStack;
use crate::{Observer, Step};

/// An observer that remembers the last instructions and the calls, and pauses at breakpoints.
#[derive(Clone)]
pub struct Tracer {
    marks: Vec<u8>,
    history: VecDeque<Step>,
    length: usize,
    /// Each frame notes the address of its CALL.
    stack: CallStack<u16>,
    /// The hits still to be passed over.
    skips: u64,
    hit: Option<Hit>,
}

const ON_ARRIVAL: u8 = 1;
const ON_WRITE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    /// The instruction there is next.
    Arrived(u16),
    /// The last instruction did it.
    Wrote { address: u16, value: u8 },
}

impl Tracer {
    /// Remembers `length` instructions, and pauses at the hit that comes after `skips` others.
    pub fn new(length: usize, skips: u64) -> Self {
        let (marks, history) = (vec![0; MEMORY_SIZE], VecDeque::new());
        Self { marks, history, length, stack: CallStack::new(), skips, hit: None }
    }

    pub fn break_at(&mut self, address: u16) {
        self.marks[usize::from(address)] |= ON_ARRIVAL;
    }

    pub fn break_on_write(&mut self, addresses: RangeInclusive<u16>) {
        addresses.for_each(|address| self.marks[usize::from(address)] |= ON_WRITE);
    }

    /// Tells it that the instruction at `address` is next. A run does so after each instruction.
    #[inline]
    pub fn arrive(&mut self, address: u16) {
        if self.marks[usize::from(address)] & ON_ARRIVAL != 0 {
            self.count(Hit::Arrived(address));
        }
    }

    pub fn hit(&self) -> Option<Hit> {
        self.hit
    }

    /// Forgets the hit, so that the run can go on to the next.
    pub fn resume(&mut self) {
        self.hit = None;
    }

    /// The last instructions, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = &Step> {
        self.history.iter()
    }

    /// Where each call that is under way was made, innermost first.
    pub fn calls(&self) -> impl Iterator<Item = u16> {
        self.stack.frames().iter().rev().map(|frame| frame.note)
    }

    #[cold]
    fn count(&mut self, hit: Hit) {
        match self.skips.checked_sub(1) {
            Some(rest) => self.skips = rest,
            None => self.hit = self.hit.or(Some(hit)),
        }
    }
}

impl Observer for Tracer {
    #[inline]
    fn instruction(&mut self, step: &Step) {
        if self.length > 0 {
            if self.history.len() == self.length {
                self.history.pop_front();
            }
            self.history.push_back(*step);
        }
        if step.called() {
            self.stack.enter(step.after.sp, step.address);
        } else {
            self.stack.leave(step);
        }
        self.arrive(step.after.pc);
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        if self.marks[usize::from(address)] & ON_WRITE != 0 {
            self.count(Hit::Wrote { address, value });
        }
    }

    #[inline]
    fn wants_pause(&self) -> bool {
        self.hit.is_some()
    }
}
