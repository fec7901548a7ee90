//! The 8255 parallel interface: three ports and a control register.
//!
//! Not emulated: the handshakes of modes 1 and 2.

use crate::memory::FLOATING;

pub(crate) const A: u8 = 0;
pub(crate) const B: u8 = 1;
pub(crate) const C: u8 = 2;
pub(crate) const CONTROL: u8 = 3;

#[derive(Clone, Default)]
pub(crate) struct Ppi {
    latches: [u8; 3],
    /// The bits of each port that are outputs. After reset there are none.
    outputs: [u8; 3],
}

impl Ppi {
    pub(crate) fn write(&mut self, register: u8, value: u8) {
        let unless = |input: u8, bits: u8| if value & input == 0 { bits } else { 0 };
        match register {
            CONTROL if value & 0x80 != 0 => {
                let port_c = unless(0x08, 0xF0) | unless(0x01, 0x0F);
                self.outputs = [unless(0x10, 0xFF), unless(0x02, 0xFF), port_c];
                self.latches = [0; 3];
            }
            CONTROL => {
                let (bit, latch) = (value >> 1 & 7, &mut self.latches[usize::from(C)]);
                *latch = *latch & !(1 << bit) | (value & 1) << bit;
            }
            port => self.latches[usize::from(port)] = value,
        }
    }

    /// The pins of a port: its latch where it is an output, elsewhere `outside`.
    pub(crate) fn pins(&self, port: u8, outside: u8) -> u8 {
        match self.outputs.get(usize::from(port)) {
            Some(outputs) => self.latches[usize::from(port)] & outputs | outside & !outputs,
            None => FLOATING,
        }
    }
}
