//! Wires the chips to the ports.
//!
//! Not emulated: the LEDs, and anything but joysticks on the GPIO, IMS-2 and serial connectors.

use std::sync::Arc;

use hardware::{Key, Model, port};

use crate::RomRead;
use crate::devices::joysticks::Joysticks;
use crate::devices::keyboard::Keyboard;
use crate::devices::module::Module;
use crate::devices::ppi::{self, Ppi};
use crate::devices::speaker::Speaker;
use crate::devices::timer::Timer;
use crate::devices::usart::Usart;
use crate::memory::{FLOATING, Memory, Paging};

#[derive(Clone)]
pub(crate) struct Board {
    pub(crate) model: Model,
    pub(crate) memory: Memory,
    pub(crate) keyboard: Keyboard,
    pub(crate) speaker: Speaker,
    pub(crate) usart: Usart,
    pub(crate) module: Module,
    /// Where the CPU first read, as data from the ROM, the byte that a missing one is full of.
    pub(crate) first_filler_read: Option<RomRead>,
    system: Ppi,
    gpio: Ppi,
    joysticks: Joysticks,
    ims2: Ppi,
    timer: Timer,
}

enum Chip {
    System,
    Module,
    ModulePage,
    Usart,
    Gpio,
    Timer,
    Ims2,
}

/// The chip at a port, and its register. Most chips answer at several ports.
fn decode(port: u8) -> Option<(Chip, u8)> {
    let chip = match (port & 0x8C, port & 0xFC) {
        _ if port == port::MODULE_PAGE => Chip::ModulePage,
        (0x84, _) => Chip::System,
        (0x88, _) => Chip::Module,
        (_, 0x1C) => return Some((Chip::Usart, port & 1)),
        (_, 0x4C) => Chip::Gpio,
        (_, 0x5C) => Chip::Timer,
        (_, 0x7C) => Chip::Ims2,
        _ => return None,
    };
    Some((chip, port & 3))
}

impl Board {
    pub(crate) fn new(model: Model, rom: Arc<[u8]>) -> Self {
        let mut board = Self {
            model,
            memory: Memory::new(model, rom),
            keyboard: Keyboard::default(),
            speaker: Speaker::default(),
            usart: Usart::default(),
            module: Module::default(),
            first_filler_read: None,
            system: Ppi::default(),
            gpio: Ppi::default(),
            joysticks: Joysticks::default(),
            ims2: Ppi::default(),
            timer: Timer::default(),
        };
        board.reset(0);
        board
    }

    pub(crate) fn reset(&mut self, now: u64) {
        [self.system, self.module.ppi, self.gpio, self.ims2] = Default::default();
        self.module.page = 0;
        self.usart.reset();
        self.speaker.set(0, now);
        self.memory.page(Paging::Startup);
    }

    pub(crate) fn set_key(&mut self, key: Key, down: bool) {
        match key.stick() {
            Some(stick) => self.joysticks.set(stick, key.mask(), down),
            None => self.keyboard.set(key, down),
        }
    }

    /// `wanted` holds the bits that the program will look at.
    pub(crate) fn input(&mut self, port: u8, wanted: u8, now: u64) -> u8 {
        match decode(port) {
            Some((Chip::System, ppi::B)) => {
                self.keyboard.was_read = true;
                self.system.pins(ppi::B, self.keyboard.rows(self.system.pins(ppi::A, FLOATING)))
            }
            Some((Chip::System, register)) => self.system.pins(register, FLOATING),
            Some((Chip::Module, register)) => self.module.read(register),
            Some((Chip::Usart, 0)) => self.usart.fetch(self.model, now),
            Some((Chip::Usart, _)) => self.usart.status(self.model, wanted, now),
            Some((Chip::Gpio, register)) => {
                let stick = self.joysticks.pins(register.into(), self.gpio.pins(ppi::C, 0));
                self.keyboard.was_read |= stick.is_some();
                self.gpio.pins(register, stick.unwrap_or(FLOATING))
            }
            Some((Chip::Timer, register)) => self.timer.read(register, now),
            Some((Chip::Ims2, register)) => self.ims2.pins(register, FLOATING),
            Some((Chip::ModulePage, _)) | None => FLOATING,
        }
    }

    pub(crate) fn output(&mut self, port: u8, value: u8, now: u64) {
        match decode(port) {
            Some((Chip::System, register)) => {
                self.system.write(register, value);
                self.speaker.set(self.system.pins(ppi::C, 0), now);
            }
            Some((Chip::Module, register)) => self.module.ppi.write(register, value),
            Some((Chip::ModulePage, _)) => self.module.page = value,
            Some((Chip::Usart, 0)) => self.usart.send(value, now),
            Some((Chip::Usart, _)) => self.usart.control(value),
            Some((Chip::Gpio, register)) => self.gpio.write(register, value),
            Some((Chip::Timer, register)) => self.timer.write(register, value, now),
            Some((Chip::Ims2, register)) => self.ims2.write(register, value),
            None => {}
        }
        // Any OUT ends the mapping that a reset made.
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
