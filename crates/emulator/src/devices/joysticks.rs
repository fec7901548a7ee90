//! Two joysticks on the 4004/482 interface: the first on port A of the GPIO, the second on port B.

/// The bit of port C that must be set for each to answer.
const ENABLE: [u8; 2] = [0x10, 0x01];

#[derive(Clone, Default)]
pub(crate) struct Joysticks {
    /// For each, the switches that are closed.
    held: [u8; 2],
}

impl Joysticks {
    pub(crate) fn set(&mut self, stick: usize, switch: u8, closed: bool) {
        self.held[stick] = self.held[stick] & !switch | if closed { switch } else { 0 };
    }

    /// What a stick puts on its port, or `None` while the pins of port C keep it silent.
    pub(crate) fn pins(&self, stick: usize, port_c: u8) -> Option<u8> {
        (port_c & ENABLE.get(stick)? != 0).then(|| !self.held[stick])
    }
}
