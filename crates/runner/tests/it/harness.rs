use emulator::{Machine, Model};
use runner::{Harness, Session, scramble};

use crate::{assemble, on_tape};

const SOURCE: &str = "\
        org     0
start:  call    count
.tick:  jmp     start
count:  lxi     h, counter
        inr     m
        ret
leak:   pop     h
        push    h
        pchl
counter: db     0
";

fn harness(machine: Machine, source: &str) -> Harness {
    Harness::new(machine, assemble(source).program().clone()).unwrap()
}

#[test]
fn a_program_is_driven_by_its_labels_from_ram_and_from_tape() {
    let info = assemble(SOURCE);
    let session = Session::new(Machine::new(Model::One), &on_tape(info.program())).unwrap();
    let loaded = Harness::after_loading(session.with_debug_info(info).with_entry(0)).unwrap();
    for mut harness in [loaded, harness(scramble(Machine::all_ram(), 1), SOURCE)] {
        assert_eq!(harness.call("count").unwrap(), 34);
        harness.run_to("start.tick").unwrap();
        assert_eq!(harness.byte("counter").unwrap(), 2);
    }
}

#[test]
fn a_failure_names_the_routine() {
    let failure = |routine| harness(Machine::all_ram(), SOURCE).call(routine).unwrap_err();
    assert_eq!(failure("cuont").to_string(), "the program has no symbol `cuont`");
    assert_eq!(failure("leak").to_string(), "`leak` returned with SP changed");
    assert!(failure("start").to_string().starts_with("`start` did not return, and stopped at "));
}

#[test]
fn the_stack_keeps_out_of_the_program_and_the_rom() {
    let stack = |machine, source| harness(machine, source).machine.registers.sp;
    assert_eq!(stack(Machine::all_ram(), SOURCE), Model::TwoA.monitor().entry_sp);
    assert_eq!(stack(Machine::all_ram(), " org 100h\n ds 8000h, 0"), 0xC000);
    assert_eq!(stack(Machine::new(Model::Two), " org 100h\n ds 7F00h, 0"), 0x100);
}
