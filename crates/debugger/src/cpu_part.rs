//! The registers and flags, by name.

use emulator::{Flag, Register, Registers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CpuPart {
    Byte(Register),
    Bc,
    De,
    Hl,
    Sp,
    Pc,
    Psw,
    Flag(Flag),
}

impl CpuPart {
    pub const ALL: [(&str, Self); 18] = [
        ("a", Self::Byte(Register::A)),
        ("bc", Self::Bc),
        ("de", Self::De),
        ("hl", Self::Hl),
        ("sp", Self::Sp),
        ("pc", Self::Pc),
        ("b", Self::Byte(Register::B)),
        ("c", Self::Byte(Register::C)),
        ("d", Self::Byte(Register::D)),
        ("e", Self::Byte(Register::E)),
        ("h", Self::Byte(Register::H)),
        ("l", Self::Byte(Register::L)),
        ("psw", Self::Psw),
        ("zero", Self::Flag(Flag::Zero)),
        ("carry", Self::Flag(Flag::Carry)),
        ("sign", Self::Flag(Flag::Sign)),
        ("parity", Self::Flag(Flag::Parity)),
        ("aux_carry", Self::Flag(Flag::AuxCarry)),
    ];

    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find_map(|(own, part)| own.eq_ignore_ascii_case(name).then_some(part))
    }

    pub fn bits(self) -> usize {
        match self {
            Self::Flag(_) => 1,
            Self::Byte(_) => 8,
            _ => 16,
        }
    }

    pub fn get(self, registers: &Registers) -> u16 {
        match self {
            Self::Byte(register) => registers.get(register).into(),
            Self::Bc => registers.bc,
            Self::De => registers.de,
            Self::Hl => registers.hl,
            Self::Sp => registers.sp,
            Self::Pc => registers.pc,
            Self::Psw => registers.psw(),
            Self::Flag(flag) => registers.flag(flag).into(),
        }
    }

    pub(crate) fn set(self, registers: &mut Registers, value: u16) {
        match self {
            Self::Byte(register) => registers.set(register, value as u8),
            Self::Bc => registers.bc = value,
            Self::De => registers.de = value,
            Self::Hl => registers.hl = value,
            Self::Sp => registers.sp = value,
            Self::Pc => registers.pc = value,
            Self::Psw => registers.set_psw(value),
            Self::Flag(flag) => registers.set_flag(flag, value != 0),
        }
    }
}
