use emulator::{Flag, Machine, Model, Motor, Script, StartError, Stop};
use hardware::{CLOCK_HZ, Routine, port};
use tape::{Header, Name, Tape};

const HLT: u8 = 0x76;

fn file(address: u16, data: &[u8]) -> Tape {
    let name = Name::resembling("test");
    let mut tape = Tape::default();
    tape.push_file(Header { number: 7, kind: Header::CODE, address, length: 0, name }, data);
    tape
}

fn start(model: Model, tape: &Tape) -> (Machine, Stop) {
    let mut machine = Machine::new(model);
    let mut script = machine.start_tape(tape, None).unwrap();
    script.wait(5.0);
    let stop = script.play(&mut machine, u64::MAX, &mut ()).unwrap_err();
    (machine, stop)
}

fn call(routine: Routine, model: Model) -> Vec<u8> {
    [&[0xCD], &routine.address(model).to_le_bytes()[..]].concat()
}

#[test]
fn a_plain_file_loads_in_the_time_of_its_tape_and_starts() {
    let tape = file(0x1000, &[vec![0; 200], vec![HLT]].concat());
    for model in Model::ALL {
        let (machine, stop) = start(model, &tape);
        assert_eq!(stop, Stop::Halted { address: 0x1000 + 200 });
        assert_eq!(machine.registers.sp, model.monitor().entry_sp);
        assert!((hardware::seconds(machine.clock()) - tape.block_times()[1].end).abs() < 0.01);
    }
}

#[test]
fn a_wrong_sum_stops_the_start_and_a_return_ends_the_program() {
    let mut tape = file(0, &[0xC9]);
    assert_eq!(start(Model::Two, &tape).1, Stop::Returned);
    tape.blocks[1][1] ^= 1;
    assert_eq!(start(Model::Two, &tape).1, Stop::LoadFailed);
    assert_eq!(Machine::all_ram().start_tape(&Tape::default(), None), Err(StartError::NoCode));
}

#[test]
fn an_autostarting_loader_reads_a_headerless_block() {
    for model in Model::ALL {
        let address = model.monitor().autostart_word - 0x3B;
        let mut stub =
            [&[0x21, 0, 0x20, 0x11, 2, 0][..], &call(Routine::ReadBlock, model)].concat();
        stub.resize(0x3B, HLT);
        stub.extend(address.to_le_bytes());
        let mut tape = file(address, &stub);
        tape.blocks.push(vec![1, 2, 3, 6]);
        let (machine, stop) = start(model, &tape);
        assert_eq!(stop, Stop::Halted { address: address + 9 });
        assert_eq!(machine.ram()[0x2000..0x2004], [1, 2, 3, 0]);
        let registers = machine.registers;
        let hl = if model == Model::One { 0x2003 } else { 0x2000 };
        assert_eq!((registers.hl, registers.de, registers.bc >> 8), (hl, 0xFFFF, 6));
        assert!(registers.flag(Flag::Zero) && !registers.flag(Flag::Carry));
    }
}

#[test]
fn another_rom_routine_is_reported_with_its_caller() {
    let (_, stop) = start(Model::TwoA, &file(0x100, &[0xCD, 0x00, 0x85]));
    assert_eq!(
        stop,
        Stop::MissingRom { model: Model::TwoA, address: 0x8500, return_address: 0x103 }
    );
}

#[test]
fn a_written_block_is_saved_with_its_sum() {
    let mut machine = Machine::new(Model::Three);
    machine.load(0x100, &[1, 2, 3]);
    (machine.registers.hl, machine.registers.de) = (0x100, 2);
    machine.call(Routine::WriteBlock.address(Model::Three), CLOCK_HZ).unwrap();
    assert_eq!(machine.saved_tape().blocks, [[1, 2, 3, 6]]);
}

#[test]
fn a_module_boots_only_on_its_model() {
    let stub = [&call(Routine::CopyModule, Model::Two)[..], &[14, 0, 1, 0, 0, 0x30, 0xC3, 0, 0x30]];
    let module = [&stub.concat()[..], &[0, 0, 0, HLT]].concat();
    let mut machine = Machine::new(Model::Two);
    machine.start_module(&module).unwrap();
    assert_eq!(machine.run(10_000), Err(Stop::Halted { address: 0x3001 }));
    assert_eq!(
        Machine::new(Model::Three).start_module(&module),
        Err(StartError::NoBoot(Model::Three))
    );
}

#[test]
fn the_tape_moves_by_the_motor_and_waits_for_a_deaf_program() {
    let mut machine = crate::with_code(&[0xC3, 0, 0]);
    machine.insert(&file(0, &[0; 1000]));
    let mut position_after = |listens: bool, text: &str| {
        if listens {
            machine.input(port::TAPE_STATUS);
        }
        text.parse::<Script>().unwrap().play(&mut machine, u64::MAX, &mut ()).unwrap();
        (machine.tape_position() * 10.0).round() / 10.0
    };
    assert_eq!(position_after(false, "{wait 2}"), 0.0);
    assert_eq!(position_after(true, "{wait 0.5}"), 0.5);
    assert_eq!(position_after(true, "{wait 3}"), 0.5);
    assert_eq!(position_after(false, "{play}{wait 3}{pause}{wait 1}"), 3.5);
    assert_eq!(position_after(true, "{seek 2}{wait 0.5}"), 2.0);
    assert_eq!(position_after(false, "{rewind}"), 0.0);
    assert_eq!(position_after(true, "{patient}{wait 0.5}"), 0.0);
}

#[test]
fn the_port_shows_bytes_on_model_1_and_the_signal_on_the_others() {
    let tape = Tape { blocks: vec![vec![0xA5]] };
    for model in Model::ALL {
        let mut machine = Machine::new(model);
        machine.insert(&tape);
        machine.set_motor(Motor::Stopped);
        let mut status_at = |half: f64| {
            machine.seek_tape(tape.block_times()[0].start + half / 2400.0);
            machine.input(port::TAPE_STATUS) & (port::TAPE_LEVEL | port::TAPE_BYTE_READY)
        };
        let expected = if model == Model::One { [0, 0, 0x02] } else { [0x80, 0, 0x80] };
        assert_eq!([status_at(0.5), status_at(1.5), status_at(21.5)], expected);
        assert_eq!(machine.input(port::TAPE_DATA) == 0xA5, model == Model::One);
        assert_eq!(machine.input(port::TAPE_STATUS) & port::TAPE_BYTE_READY, 0);
    }
}

#[test]
fn polling_for_a_terminal_does_not_start_the_tape() {
    for (mask, moves) in [(port::TAPE_BYTE_READY, false), (port::TAPE_LEVEL, true)] {
        let mut machine = crate::with_code(&[0xDB, port::TAPE_STATUS, 0xE6, mask, 0xC3, 0, 0]);
        machine.insert(&file(0, &[0]));
        machine.run(CLOCK_HZ).unwrap();
        assert_eq!(machine.tape_position() > 0.0, moves);
    }
}

#[test]
fn a_tape_that_waited_repeats_no_byte() {
    let mut machine = crate::with_code(&[0xC3, 0, 0]);
    machine.output(port::SYSTEM_CONTROL, port::SHOW_ROM);
    machine.insert(&Tape { blocks: vec![vec![1, 2, 3]] });
    for byte in 1..=3 {
        machine.call(Routine::ReadByte.address(Model::TwoA), 10 * CLOCK_HZ).unwrap();
        assert_eq!(machine.registers.a, byte);
        machine.run(2 * CLOCK_HZ).unwrap();
    }
}
