//! Wires the chips to the ports.

use std::sync::Arc;

use model::{Model, port};

use crate::devices::keyboard::Keyboard;
use crate::devices::ppi::{self, Ppi};
use crate::memory::{FLOATING, Memory, Paging};

#[derive(Clone)]
pub(crate) struct Board {
    pub(crate) model: Model,
    pub(crate) memory: Memory,
    pub(crate) keyboard: Keyboard,
    system: Ppi,
}

impl Board {
    pub(crate) fn new(model: Model, rom: Arc<[u8]>) -> Self {
        let mut memory = Memory::new(model, rom);
        memory.page(Paging::Startup);
        Self { model, memory, keyboard: Keyboard::default(), system: Ppi::default() }
    }

    pub(crate) fn input(&mut self, port: u8, _now: u64) -> u8 {
        match (port & 0x8C, port & 3) {
            (0x84, ppi::B) => {
                self.system.pins(ppi::B, self.keyboard.rows(self.system.pins(ppi::A, FLOATING)))
            }
            (0x84, register) => self.system.pins(register, FLOATING),
            _ => FLOATING,
        }
    }

    pub(crate) fn output(&mut self, port: u8, value: u8, _now: u64) {
        if port & 0x8C == 0x84 {
            self.system.write(port & 3, value);
        }
        self.memory.page(self.paging());
    }

    fn paging(&self) -> Paging {
        let pins = self.system.pins(ppi::C, port::ROM_VISIBLE);
        if self.model == Model::Three && pins & port::ROM_EVERYWHERE != 0 {
            Paging::Startup
        } else if self.model.has_all_ram() && pins & port::ROM_VISIBLE == 0 {
            Paging::AllRam
        } else {
            Paging::Rom
        }
    }
}
