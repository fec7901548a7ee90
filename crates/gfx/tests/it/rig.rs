//! Assembles routines of the library and calls them in the emulator.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::{fs, io};

use emulator::{Machine, Register};
use hardware::screen;
use itertools::Itertools;
use runner::Harness;

struct Library;

impl asm::Files for Library {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../asm").join(path))
    }
}

/// The program, or all that is said against it.
pub(crate) fn assemble(source: &str, keep: &str) -> Result<asm::Program, String> {
    let files = asm::MemoryFiles::default()
        .with("test.asm", source)
        .with(gfx::SPRITE_FORMAT_NAME, gfx::sprite_format())
        .with(hardware::INCLUDE_NAME, hardware::include());
    let keep = keep.split(' ').map(String::from).collect();
    let options = asm::Options { keep, ..Default::default() };
    asm::assemble("test.asm", &(files, Library), &options)
        .map_err(|errors| errors.diagnostics.iter().join("\n"))
}

/// A harness with short ways to set and read the registers that the library uses.
pub(crate) struct Rig(Harness);

impl Deref for Rig {
    type Target = Harness;

    fn deref(&self) -> &Harness {
        &self.0
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Harness {
        &mut self.0
    }
}

impl Rig {
    /// Links `source` for the sake of the symbols in `keep`, and loads it over random memory.
    pub(crate) fn new(source: &str, keep: &str) -> Self {
        Self::on(Machine::all_ram(), source, keep)
    }

    pub(crate) fn on(machine: Machine, source: &str, keep: &str) -> Self {
        let program = assemble(source, keep).unwrap_or_else(|errors| panic!("{errors}"));
        Self(Harness::new(runner::scramble(machine, 85), program).unwrap())
    }

    pub(crate) fn value(&self, name: &str) -> i64 {
        self.program().symbol(name).unwrap_or_else(|| panic!("no symbol {name}"))
    }

    pub(crate) fn address(&self, name: &str) -> u16 {
        self.value(name) as u16
    }

    /// Calls a routine with A and `[BC, DE, HL]`, and returns its clocks.
    pub(crate) fn call(&mut self, routine: &str, a: u8, pairs: [u16; 3]) -> u64 {
        let registers = &mut self.machine.registers;
        registers.set(Register::A, a);
        [registers.bc, registers.de, registers.hl] = pairs;
        self.0.call(routine).unwrap()
    }

    pub(crate) fn a(&self) -> u8 {
        self.machine.registers.get(Register::A)
    }

    pub(crate) fn pairs(&self) -> [u16; 3] {
        let registers = &self.machine.registers;
        [registers.bc, registers.de, registers.hl]
    }

    pub(crate) fn video(&self) -> Vec<u8> {
        self.machine.ram()[screen::BASE.into()..].to_vec()
    }
}

/// The index of a byte in [`Rig::video`].
pub(crate) fn at(column: usize, line: usize) -> usize {
    line * screen::LINE_STRIDE + column
}

/// B and C as one pair.
pub(crate) fn pair(high: usize, low: usize) -> u16 {
    u16::from_be_bytes([high as u8, low as u8])
}
