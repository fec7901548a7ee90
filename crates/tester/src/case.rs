//! The form of a test file.

use emulator::{Flag, Register, Registers};
use hardware::Model;
use indexmap::IndexMap;
use serde::Deserialize;

use crate::picture::Patch;
use crate::value::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    pub(crate) source: Option<String>,
    pub(crate) program: Option<String>,
    /// Without one, all 64 KiB are RAM.
    pub(crate) model: Option<Model>,
    #[serde(default)]
    pub(crate) prepare: Vec<Step>,
    pub(crate) tests: Vec<Step>,
}

/// A test, or a part of preparing one.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Step {
    pub(crate) name: String,
    pub(crate) prepare: Vec<Step>,
    pub(crate) before: State,
    pub(crate) call: Option<Value>,
    pub(crate) until: Option<Value>,
    pub(crate) seconds: Option<f64>,
    /// The keys that are down in each of many runs, as in `"RIGHT*3 - UP+SPACE"`.
    pub(crate) press: Option<String>,
    pub(crate) after: State,
    pub(crate) keeps: Vec<RegisterName>,
    pub(crate) writes: Option<Vec<Area>>,
    pub(crate) clocks: Option<Value>,
    pub(crate) max_clocks: Option<Value>,
    pub(crate) max_stack: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct State {
    a: Option<Value>,
    b: Option<Value>,
    c: Option<Value>,
    d: Option<Value>,
    e: Option<Value>,
    h: Option<Value>,
    l: Option<Value>,
    bc: Option<Value>,
    de: Option<Value>,
    hl: Option<Value>,
    pub(crate) sp: Option<Value>,
    pc: Option<Value>,
    sign: Option<bool>,
    zero: Option<bool>,
    aux_carry: Option<bool>,
    parity: Option<bool>,
    carry: Option<bool>,
    pub(crate) memory: IndexMap<Value, Data>,
    pub(crate) picture: Option<Patch>,
    /// A tape file to put into the recorder.
    pub(crate) tape: Option<String>,
    /// The keys that are held down; all others are let go.
    pub(crate) keys: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub(crate) enum Data {
    Bytes(Vec<Value>),
    Words(Vec<Value>),
    Text(String),
    /// A byte and a count.
    Fill(Value, Value),
    File(String),
}

/// A start and a length, then perhaps the distance between such runs and their number.
#[derive(Deserialize)]
pub(crate) struct Area(
    pub(crate) Value,
    pub(crate) Value,
    #[serde(default)] pub(crate) Option<Value>,
    #[serde(default)] pub(crate) Option<Value>,
);

/// A register or a pair.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RegisterName {
    A,
    B,
    C,
    D,
    E,
    H,
    L,
    Flags,
    Bc,
    De,
    Hl,
    Sp,
    Pc,
}

impl Step {
    /// Whether it expects something that would hold of any code, if that code is never run.
    pub(crate) fn measures_a_run(&self) -> bool {
        !self.keeps.is_empty()
            || self.press.is_some()
            || self.writes.is_some()
            || self.max_clocks.is_some()
            || self.max_stack.is_some()
    }

    pub(crate) fn values(&self) -> Vec<&Value> {
        let own = [&self.call, &self.until, &self.clocks, &self.max_clocks, &self.max_stack];
        let mut values: Vec<_> = own.into_iter().flatten().collect();
        for Area(start, length, stride, runs) in self.writes.iter().flatten() {
            values.extend([start, length].into_iter().chain(stride).chain(runs));
        }
        for state in [&self.before, &self.after] {
            values.extend(state.registers().map(|(_, value)| value));
            for (address, data) in &state.memory {
                values.push(address);
                match data {
                    Data::Bytes(items) | Data::Words(items) => values.extend(items),
                    Data::Fill(byte, count) => values.extend([byte, count]),
                    Data::Text(_) | Data::File(_) => {}
                }
            }
        }
        values.extend(self.prepare.iter().flat_map(Self::values));
        values
    }
}

impl State {
    /// Pairs come first, so that a half given with its pair wins.
    pub(crate) fn registers(&self) -> impl Iterator<Item = (RegisterName, &Value)> {
        use RegisterName::{A, B, Bc, C, D, De, E, H, Hl, L, Pc, Sp};
        let Self { a, b, c, d, e, h, l, bc, de, hl, sp, pc, .. } = self;
        let registers = [Bc, De, Hl, Sp, Pc, A, B, C, D, E, H, L].into_iter();
        let given = registers.zip([bc, de, hl, sp, pc, a, b, c, d, e, h, l]);
        given.filter_map(|(register, value)| Some((register, value.as_ref()?)))
    }

    pub(crate) fn flags(&self) -> impl Iterator<Item = (&'static str, Flag, bool)> {
        let flags = [
            ("sign", Flag::Sign, self.sign),
            ("zero", Flag::Zero, self.zero),
            ("aux_carry", Flag::AuxCarry, self.aux_carry),
            ("parity", Flag::Parity, self.parity),
            ("carry", Flag::Carry, self.carry),
        ];
        flags.into_iter().filter_map(|(name, flag, on)| Some((name, flag, on?)))
    }
}

impl RegisterName {
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(crate) fn bytes(self) -> usize {
        if self as u8 >= Self::Bc as u8 { 2 } else { 1 }
    }

    pub(crate) fn get(self, registers: &Registers) -> u16 {
        match self {
            Self::Flags => registers.flags.into(),
            Self::Bc => registers.bc,
            Self::De => registers.de,
            Self::Hl => registers.hl,
            Self::Sp => registers.sp,
            Self::Pc => registers.pc,
            single => registers.get(SINGLES[single as usize]).into(),
        }
    }

    pub(crate) fn set(self, registers: &mut Registers, value: u16) {
        match self {
            Self::Flags => registers.flags = value as u8,
            Self::Bc => registers.bc = value,
            Self::De => registers.de = value,
            Self::Hl => registers.hl = value,
            Self::Sp => registers.sp = value,
            Self::Pc => registers.pc = value,
            single => registers.set(SINGLES[single as usize], value as u8),
        }
    }
}

/// In the order of [`RegisterName`].
const SINGLES: [Register; 7] = {
    use Register::{A, B, C, D, E, H, L};
    [A, B, C, D, E, H, L]
};
