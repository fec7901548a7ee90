//! The ROM module: an 8255 whose ports B and C address the ROM that port A reads.

use std::sync::Arc;

use super::ppi::{self, Ppi};
use crate::memory::FLOATING;

#[derive(Clone, Default)]
pub(crate) struct Module {
    pub(crate) rom: Arc<[u8]>,
    pub(crate) ppi: Ppi,
}

impl Module {
    pub(crate) fn read(&self, register: u8) -> u8 {
        let address =
            u16::from_le_bytes([ppi::B, ppi::C].map(|port| self.ppi.pins(port, FLOATING)));
        let data = self.rom.get(usize::from(address)).filter(|_| register == ppi::A);
        self.ppi.pins(register, data.copied().unwrap_or(FLOATING))
    }
}
