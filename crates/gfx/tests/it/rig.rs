//! Assembles routines of the library and calls them in the emulator.

use std::path::Path;
use std::{fs, io};

use emulator::{Machine, Register};
use fastrand::Rng;
use hardware::screen;
use itertools::Itertools;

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

pub(crate) struct Rig {
    pub(crate) program: asm::Program,
    pub(crate) machine: Machine,
}

impl Rig {
    /// Links `source` for the sake of the symbols in `keep`, and loads it over random memory.
    pub(crate) fn new(source: &str, keep: &str) -> Self {
        Self::on(Machine::all_ram(), source, keep)
    }

    pub(crate) fn on(mut machine: Machine, source: &str, keep: &str) -> Self {
        let program = assemble(source, keep).unwrap_or_else(|errors| panic!("{errors}"));
        let mut rng = Rng::with_seed(85);
        machine.load(0, &Vec::from_iter((0..0x10000).map(|_| rng.u8(..))));
        for (address, bytes) in program.runs() {
            machine.load(address, bytes);
        }
        Self { program, machine }
    }

    pub(crate) fn value(&self, name: &str) -> i64 {
        self.program.symbol(name).unwrap_or_else(|| panic!("no symbol {name}"))
    }

    pub(crate) fn address(&self, name: &str) -> u16 {
        self.value(name) as u16
    }

    /// Calls a routine with A and `[BC, DE, HL]`, and returns its clocks.
    pub(crate) fn call(&mut self, routine: &str, a: u8, pairs: [u16; 3]) -> u64 {
        let registers = &mut self.machine.registers;
        registers.set(Register::A, a);
        [registers.bc, registers.de, registers.hl] = pairs;
        let stack = registers.sp;
        let clocks = self.machine.call(self.address(routine), 20_000_000).unwrap();
        assert_eq!(self.machine.registers.sp, stack);
        clocks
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
