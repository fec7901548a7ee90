//! Pauses a run at any of some addresses.

use hardware::MEMORY_SIZE;

use crate::{Observer, Step};

/// An observer that pauses each time that PC comes to one of its addresses.
#[derive(Clone)]
pub struct Tripwire {
    is_wired: Vec<bool>,
    is_tripped: bool,
}

impl Tripwire {
    pub fn at(addresses: impl IntoIterator<Item = u16>) -> Self {
        let mut is_wired = vec![false; MEMORY_SIZE];
        addresses.into_iter().for_each(|address| is_wired[usize::from(address)] = true);
        Self { is_wired, is_tripped: false }
    }
}

impl Observer for Tripwire {
    #[inline]
    fn instruction(&mut self, step: &Step) {
        self.is_tripped = self.is_wired[usize::from(step.after.pc)];
    }

    #[inline]
    fn wants_pause(&self) -> bool {
        self.is_tripped
    }
}
