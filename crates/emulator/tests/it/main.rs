mod cpu;
mod devices;
mod garbage;
mod monitor;
mod paging;
mod script;
mod tapes;
mod watching;

use emulator::Machine;

/// A machine with 64 KiB of RAM and `code` at 0000.
fn with_code(code: &[u8]) -> Machine {
    let mut machine = Machine::all_ram();
    machine.load(0, code);
    machine
}
