//! Telling real monitors apart, and programs that copy a missing one.

use emulator::{Machine, Model, Stop, model_of_rom};
use hardware::{CLOCK_HZ, Routine, port};

/// Runs a program that copies the monitor to `target`, pages the ROM out and calls `routine`.
fn call_in_copy(target: u16, routine: u16) -> (Machine, Result<(), Stop>) {
    let ([low, high], [routine_low, routine_high]) = (target.to_le_bytes(), routine.to_le_bytes());
    let code: [&[u8]; 6] = [
        &[0x21, 0x00, 0x80, 0x11, low, high], // lxi h, 8000h; lxi d, target
        &[0x7E, 0x12, 0x23, 0x13],            // copy a byte
        &[0x3E, 0x90, 0xBC, 0xC2, 0x06, 0x00], // until H is 90h
        &[0x3E, port::ALL_RAM, 0xD3, port::SYSTEM_CONTROL], // page the ROM out
        &[0x21, 0x00, 0x00, 0x11, 0x02, 0x00], // three bytes at 0000
        &[0xCD, routine_low, routine_high, 0x76], // call routine; hlt
    ];
    let mut machine = Machine::new(Model::TwoA);
    machine.load(0, &code.concat());
    let end = machine.run(CLOCK_HZ);
    (machine, end)
}

#[test]
fn a_copy_beneath_the_rom_has_the_routines_that_the_stand_in_has() {
    let (machine, end) = call_in_copy(0x8000, Routine::WriteBlock.address(Model::TwoA));
    assert_eq!(end, Err(Stop::Halted { address: 29 }));
    assert_eq!(machine.saved_tape().blocks, [[0x21, 0x00, 0x80, 0xA1]]);
    let (_, end) = call_in_copy(0x8000, 0x8400);
    assert!(matches!(end, Err(Stop::MissingRom { address: 0x8400, return_address: 29, .. })));
}

#[test]
fn running_a_copy_elsewhere_is_not_taken_for_a_halt() {
    let (_, end) = call_in_copy(0x2000, 0x2400);
    assert!(
        matches!(end, Err(Stop::CopiedRom { address: 0x2400, read }) if read.address == 0x8003)
    );
}

#[test]
fn the_monitors_of_2_and_2a_are_told_apart_and_run_on_either() {
    for (opcode, model) in [(0xCD, Model::Two), (0x16, Model::TwoA)] {
        let mut rom = [0x31, 0x00, 0x80].repeat(0x555);
        rom[0xEBE] = opcode;
        assert_eq!(model_of_rom(&rom), Some(model));
        let runs = Model::ALL.map(|model| Machine::with_rom(model, &rom).is_ok());
        assert_eq!(runs, [false, true, true, false]);
    }
}
