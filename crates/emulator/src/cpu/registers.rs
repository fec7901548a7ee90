//! What the 8080 holds.

use std::fmt;

/// The registers. Pairs are kept whole; [`Self::get`] and [`Self::set`] reach their halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub a: u8,
    /// The bits of [`Flag`].
    pub flags: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub sp: u16,
    pub pc: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    A,
    B,
    C,
    D,
    E,
    H,
    L,
}

/// Each flag's bit in the byte that `PUSH PSW` stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Sign = 0x80,
    Zero = 0x40,
    AuxCarry = 0x10,
    Parity = 0x04,
    Carry = 0x01,
}

impl Registers {
    #[inline(always)]
    pub fn get(&self, register: Register) -> u8 {
        match register {
            Register::A => self.a,
            Register::B => (self.bc >> 8) as u8,
            Register::C => self.bc as u8,
            Register::D => (self.de >> 8) as u8,
            Register::E => self.de as u8,
            Register::H => (self.hl >> 8) as u8,
            Register::L => self.hl as u8,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: u8) {
        let wide = u16::from(value);
        match register {
            Register::A => self.a = value,
            Register::B => self.bc = self.bc & 0x00FF | wide << 8,
            Register::C => self.bc = self.bc & 0xFF00 | wide,
            Register::D => self.de = self.de & 0x00FF | wide << 8,
            Register::E => self.de = self.de & 0xFF00 | wide,
            Register::H => self.hl = self.hl & 0x00FF | wide << 8,
            Register::L => self.hl = self.hl & 0xFF00 | wide,
        }
    }

    #[inline(always)]
    pub fn flag(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    #[inline(always)]
    pub fn set_flag(&mut self, flag: Flag, on: bool) {
        self.flags = self.flags & !(flag as u8) | if on { flag as u8 } else { 0 };
    }

    /// A and the flags as `PUSH PSW` stores them: bit 1 is always set.
    #[inline(always)]
    pub fn psw(&self) -> u16 {
        u16::from_le_bytes([self.flags | 0x02, self.a])
    }

    #[inline(always)]
    pub fn set_psw(&mut self, psw: u16) {
        [self.flags, self.a] = (psw & 0xFFD5).to_le_bytes();
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Flag::{AuxCarry, Carry, Parity, Sign, Zero};
        let Self { a, bc, de, hl, sp, .. } = self;
        let letters = [(Sign, 'S'), (Zero, 'Z'), (AuxCarry, 'A'), (Parity, 'P'), (Carry, 'C')];
        let flags = letters.map(|(flag, letter)| if self.flag(flag) { letter } else { '-' });
        let flags = String::from_iter(flags);
        write!(f, "A={a:02X} BC={bc:04X} DE={de:04X} HL={hl:04X} SP={sp:04X} {flags}")
    }
}
