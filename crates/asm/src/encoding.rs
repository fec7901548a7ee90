//! The opcode table read backwards: from a mnemonic and the shapes of its operands to a byte.

use std::sync::LazyLock;

use isa::{Mnemonics, OPCODES, Operand, Spelling};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) static INSTRUCTIONS: LazyLock<Instructions> = LazyLock::new(Instructions::new);

/// Mnemonics of other processors, which deserve a better answer than "unknown".
pub(crate) const FOREIGN_MNEMONICS: [(&str, &str); 2] = [
    (
        "Z80",
        "jr djnz exx exa neg im reti retn bit res set rl rr rlc rrc sla sra sll sli srl rld rrd ldi
         ldir ldd lddr cpi cpir cpd cpdr ini inir ind indr outi otir outd otdr",
    ),
    ("8085", "rim sim"),
];

/// The first eight are in the order of their numbers in an opcode.
const REGISTERS: [&str; 28] = [
    "b", "c", "d", "e", "h", "l", "m", "a", "sp", "psw", "bc", "de", "hl", "af", "nz", "z", "nc",
    "po", "pe", "p", "ix", "iy", "i", "r", "ixh", "ixl", "iyh", "iyl",
];

/// A register, a pair or a condition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Register(u8);

impl Register {
    pub(crate) const A: Self = Self(7);
    pub(crate) const DE: Self = Self(11);
    pub(crate) const HL: Self = Self(12);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..REGISTERS.len() as u8).map(Self)
    }

    pub(crate) fn name(self) -> &'static str {
        REGISTERS[usize::from(self.0)]
    }

    /// Its value where registers are numbers.
    pub(crate) fn number(self) -> Option<u8> {
        match self.0 {
            0..8 => Some(self.0),
            _ => matches!(self.name(), "sp" | "psw").then_some(6),
        }
    }

    pub(crate) fn is_condition(self) -> bool {
        self.is_in(const { set_of(&["nz", "z", "nc", "c", "po", "pe", "p", "m"]) })
    }

    pub(crate) fn is_pair(self) -> bool {
        self.is_in(const { set_of(&["bc", "de", "hl", "sp", "af"]) })
    }

    pub(crate) fn is_z80_only(self) -> bool {
        self.is_in(const { set_of(&["ix", "iy", "i", "r", "ixh", "ixl", "iyh", "iyl"]) })
    }

    fn is_in(self, set: u32) -> bool {
        set >> self.0 & 1 == 1
    }

    pub(crate) fn is_zilog_register(self) -> bool {
        self.0 < 6 || self == Self::A || self.is_pair() || self.is_z80_only()
    }
}

/// A bit for each of the [`REGISTERS`] that is in `names`.
const fn set_of(names: &[&str]) -> u32 {
    let [name, others @ ..] = names else { return 0 };
    let mut index = 0;
    while !REGISTERS[index].as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        index += 1;
    }
    1 << index | set_of(others)
}

/// An operand without its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    None,
    Register(Register),
    Pointer(Register),
    Value,
    Address,
    Restart(u8),
}

impl Shape {
    fn of(operand: Operand, registers: &FxHashMap<&str, Register>) -> Self {
        match operand {
            Operand::Name(name) => Self::Register(registers[name]),
            Operand::Pointer(name) => Self::Pointer(registers[name]),
            Operand::Value => Self::Value,
            Operand::Address => Self::Address,
            Operand::Restart(number) => Self::Restart(number),
        }
    }

    #[inline(always)]
    fn key(self) -> u16 {
        match self {
            Self::None => 0,
            Self::Value => 1,
            Self::Address => 2,
            Self::Register(Register(index)) => 0x100 | u16::from(index),
            Self::Pointer(Register(index)) => 0x200 | u16::from(index),
            Self::Restart(number) => 0x300 | u16::from(number),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mnemonic(u8);

/// All the instructions of one mnemonic.
pub(crate) struct Forms {
    pub(crate) name: &'static str,
    pub(crate) mnemonics: Mnemonics,
    pub(crate) first_opcode: u8,
    /// The operands of that opcode. In Intel's spelling, all forms have the same kinds.
    pub(crate) first_shapes: [Shape; 2],
}

impl Forms {
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static Spelling> {
        let documented = OPCODES.iter().filter(|opcode| opcode.documented);
        documented
            .map(|opcode| opcode.spelling(self.mnemonics))
            .filter(|it| it.mnemonic == self.name)
    }
}

pub(crate) struct Instructions {
    forms: Vec<Forms>,
    opcodes: FxHashMap<u32, u8>,
}

impl Instructions {
    fn new() -> Self {
        let mut table = Self { forms: Vec::new(), opcodes: FxHashMap::default() };
        table.opcodes.reserve(2 * OPCODES.len());
        let registers = Register::all().map(|register| (register.name(), register)).collect();
        for mnemonics in [Mnemonics::Intel, Mnemonics::Zilog] {
            let mut known = FxHashMap::with_capacity_and_hasher(OPCODES.len() / 3, FxBuildHasher);
            for (byte, opcode) in (0..=u8::MAX).zip(&OPCODES).filter(|(_, it)| it.documented) {
                let spelling = opcode.spelling(mnemonics);
                let mut operands =
                    spelling.operands().map(|operand| Shape::of(operand, &registers));
                let shapes = [(); 2].map(|()| operands.next().unwrap_or(Shape::None));
                let mnemonic = *known.entry(spelling.mnemonic).or_insert_with(|| {
                    let name = spelling.mnemonic;
                    table.forms.push(Forms {
                        name,
                        mnemonics,
                        first_opcode: byte,
                        first_shapes: shapes,
                    });
                    Mnemonic(table.forms.len() as u8 - 1)
                });
                table.opcodes.insert(key(mnemonic, shapes), byte);
            }
        }
        table
    }

    pub(crate) fn mnemonics(&self) -> impl Iterator<Item = (Mnemonic, &Forms)> {
        (0..).map(Mnemonic).zip(&self.forms)
    }

    #[inline]
    pub(crate) fn forms(&self, mnemonic: Mnemonic) -> &Forms {
        &self.forms[usize::from(mnemonic.0)]
    }

    #[inline(always)]
    pub(crate) fn opcode(&self, mnemonic: Mnemonic, shapes: [Shape; 2]) -> Option<u8> {
        self.opcodes.get(&key(mnemonic, shapes)).copied()
    }
}

#[inline]
fn key(mnemonic: Mnemonic, [first, second]: [Shape; 2]) -> u32 {
    u32::from(mnemonic.0) << 24 | u32::from(first.key()) << 12 | u32::from(second.key())
}

/// An undocumented opcode is named after the mnemonic that it acts as, then its own hex digits.
pub(crate) fn undocumented_opcode(name: &[u8]) -> Option<u8> {
    let (mnemonic, digits) = name.split_last_chunk::<2>()?;
    let byte = u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
    let opcode = &OPCODES[usize::from(byte)];
    (!opcode.documented && mnemonic.eq_ignore_ascii_case(opcode.intel.mnemonic.as_bytes()))
        .then_some(byte)
}
