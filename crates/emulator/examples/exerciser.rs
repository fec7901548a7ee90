//! Runs a CPU test that was written for CP/M, such as 8080EXM.COM, and copies out what it prints.

use std::io::{self, Write};
use std::{env, fs};

use emulator::{Machine, Register};

const START: u16 = 0x0100;
const SYSTEM_CALL: u16 = 0x0005;
const PRINT_CHARACTER: u8 = 2;
/// HLT for the end of the program at 0000, and a jump at 0005 whose target is the top of memory.
const PAGE_ZERO: [u8; 8] = [0x76, 0, 0, 0, 0, 0xC3, 0x00, 0xF0];
const SYSTEM: u16 = 0xF000;
const RET: u8 = 0xC9;

fn main() -> io::Result<()> {
    let path = env::args_os().nth(1).ok_or_else(|| io::Error::other("name a .COM file"))?;
    let mut machine = Machine::all_ram();
    machine.load(0, &PAGE_ZERO);
    machine.write(SYSTEM, RET);
    machine.load(START, &fs::read(path)?);
    (machine.registers.pc, machine.registers.sp) = (START, SYSTEM);
    while machine.run_to(SYSTEM_CALL, u64::MAX).is_ok() {
        let registers = machine.registers;
        let text = match registers.get(Register::C) {
            PRINT_CHARACTER => vec![registers.get(Register::E)],
            _ => (registers.de..).map(|at| machine.read(at)).take_while(|&it| it != b'$').collect(),
        };
        io::stdout().write_all(&text)?;
    }
    Ok(())
}
