//! The ROM module: an 8255 whose ports B and C address the ROM that port A reads.
//!
//! A MEGA module has many such ROMs as pages, and a latch that chooses one.

use std::sync::Arc;

use hardware::MODULE_SIZE;

use super::ppi::{self, Ppi};
use crate::memory::FLOATING;

#[derive(Clone, Default)]
pub(crate) struct Module {
    pub(crate) rom: Arc<[u8]>,
    pub(crate) ppi: Ppi,
    pub(crate) page: u8,
}

impl Module {
    pub(crate) fn read(&self, register: u8) -> u8 {
        let address =
            u16::from_le_bytes([ppi::B, ppi::C].map(|port| self.ppi.pins(port, FLOATING)));
        // A plain module has no latch.
        let page = if self.rom.len() > MODULE_SIZE { usize::from(self.page) } else { 0 };
        let is_selected = register == ppi::A && usize::from(address) < MODULE_SIZE;
        let data = self.rom.get(page * MODULE_SIZE + usize::from(address)).filter(|_| is_selected);
        self.ppi.pins(register, data.copied().unwrap_or(FLOATING))
    }
}
