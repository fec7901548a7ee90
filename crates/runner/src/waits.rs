//! How long a program keeps a routine waiting.

use emulator::{Observer, Step};

/// Watches a routine that must be called often, such as one that reads the keys.
pub struct Waits {
    routine: u16,
    since_call: u64,
    longest: u64,
}

impl Waits {
    pub fn of(routine: u16) -> Self {
        Self { routine, since_call: 0, longest: 0 }
    }

    /// The most clocks that have passed without a call.
    pub fn longest(&self) -> u64 {
        self.longest
    }
}

impl Observer for Waits {
    fn instruction(&mut self, step: &Step) {
        let is_called = step.address == self.routine;
        self.since_call = if is_called { 0 } else { self.since_call + step.clocks };
        self.longest = self.longest.max(self.since_call);
    }
}
