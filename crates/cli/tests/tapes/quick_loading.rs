//! Ordinary tapes in an emulator that stops before each header, and answers for the monitor's
//! byte reader at once, as GPMD85Emulator does.

use emulator::{Flag, Machine, Model, Motor};
use hardware::{CLOCK_HZ, Routine};
use tape::{Content, Format, Header, Output, Tape};

use crate::customer::{CUSTOMER, Customer};

/// The blocks of the first files come before it.
const PIECES: usize = 4;

fn tape() -> Tape {
    Tape::read(&CUSTOMER.publish(&[], Output::Tape(Format::Ptp)).unwrap().bytes).unwrap()
}

/// Runs to the loader's first call of the monitor, and gives it `bytes` with no tape in the recorder.
fn fed(model: Model, tape: &Tape, bytes: &[u8]) -> Machine {
    let mut machine = Machine::new(model);
    machine.start_tape(tape, None).unwrap();
    for &byte in bytes {
        machine.run_to(Routine::ReadByte.address(model), 30 * CLOCK_HZ).unwrap();
        machine.set_motor(Motor::Stopped);
        machine.registers.a = byte;
        machine.registers.set_flag(Flag::Carry, false);
        machine.registers.pc = machine.read_word(machine.registers.sp);
        machine.registers.sp += 2;
    }
    machine
}

#[test]
fn only_the_first_header_is_a_block_of_a_headers_size() {
    let tape = tape();
    let headers = tape.blocks.iter().filter(|block| Header::parse(block).is_some());
    assert_eq!(Vec::from_iter(headers.map(Vec::len)), [Header::SIZE, Header::SIZE + 1]);
}

#[test]
fn all_pieces_come_through_the_monitor_while_it_answers_at_once() {
    let tape = tape();
    let last_byte = tape.blocks[PIECES].iter().rposition(|&byte| byte != 0xFF).unwrap();
    for model in [Model::Two, Model::TwoA, Model::Three] {
        let mut machine = fed(model, &tape, &tape.blocks[PIECES][..=last_byte]);
        machine.run_to(CUSTOMER.linked.start(), CLOCK_HZ).unwrap();
        machine.seek_tape(tape.block_times()[PIECES].end);
        machine.set_motor(Motor::Playing);
        assert!(CUSTOMER.finishes(&mut machine, 20.0));
    }
}

#[test]
fn the_signal_is_read_once_the_monitor_really_runs() {
    let tape = tape();
    let mut machine = fed(Model::TwoA, &tape, &tape.blocks[PIECES][..3]);
    machine.set_motor(Motor::Playing);
    assert!(CUSTOMER.finishes(&mut machine, 40.0));
}

#[test]
fn the_time_to_unpack_passes_before_the_first_block_is_offered() {
    let tape = tape();
    let items = tape.items();
    let first = items.iter().position(|item| item.blocks.start > PIECES).unwrap();
    assert!(matches!(items[first].content, Content::Numbered(block) if block.pause == 0.0));
    assert!(matches!(items[first - 1].content, Content::Piece(_)));
    assert!(items[first - 1].time.end + 0.05 < tape.block_times()[PIECES].end);
}

#[test]
fn a_reader_under_the_rom_passes_for_the_monitors() {
    const PUSH_B: u8 = 0xC5;
    const RET: u8 = 0xC9;
    let customer = Customer::new("TAPE_UNDER_ROM equ 1");
    let at = usize::from(Routine::ReadByte.address(Model::TwoA));
    for model in [Model::TwoA, Model::Three] {
        let product = customer.publish(&[model], Output::Tape(Format::Ptp)).unwrap();
        let mut machine = Machine::new(model);
        machine.start_tape(&Tape::read(&product.bytes).unwrap(), None).unwrap();
        assert!(customer.finishes(&mut machine, 60.0));
        assert_eq!([machine.ram()[at], machine.ram()[at + 0x2F]], [PUSH_B, RET]);
    }
}
