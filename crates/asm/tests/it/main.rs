//! The assembler through its public interface.

mod cases;
mod debugging;
mod files;
mod hex;
mod limits;
mod outputs;
mod properties;

use asm::{Errors, MemoryFiles, Options, Program};

fn assemble(source: impl Into<Vec<u8>>, options: &Options) -> Result<Program, Errors> {
    asm::assemble("main.asm", &MemoryFiles::default().with("main.asm", source), options)
}

fn program(source: impl Into<Vec<u8>>) -> Program {
    assemble(source, &Options { lines: true, ..Options::default() }).unwrap()
}
