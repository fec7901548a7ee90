use emulator::{Machine, Model, Stop};
use hardware::CLOCK_HZ;
use runner::{Error, Medium, Session, Setup, scramble};

use crate::{assemble, in_ram, on_tape};

#[test]
fn a_program_starts_from_ram_as_it_does_from_its_tape() {
    let info = assemble(" org 100h\n db 1\n org 180h\nstart: ret\n end start");
    for model in Model::ALL {
        let media = [on_tape(info.program()), Medium::of_program(info.program(), None)];
        let [from_tape, from_ram] = media.map(|medium| {
            let mut session = Session::new(scramble(Machine::new(model), 1), &medium).unwrap();
            session.skip_loading().unwrap();
            let machine = session.machine.clone();
            assert_eq!(session.machine.run(CLOCK_HZ), Err(Stop::Returned));
            let has_rom = machine.is_rom(model.rom().start as u16);
            (machine.registers.pc, machine.registers.sp, has_rom, machine.ram()[..0x7000].to_vec())
        });
        assert_eq!(from_ram.0, 0x180);
        assert!(from_tape == from_ram, "model {model}");
    }
}

#[test]
fn bytes_are_not_lost_where_the_model_has_no_ram() {
    let medium = Medium::read("BIN", &[1, 2], Some(0x7FFF)).unwrap();
    let error = Session::new(Machine::new(Model::Two), &medium).err().unwrap();
    assert_eq!(error.to_string(), "model 2 has no RAM at 8000h");
}

#[test]
fn what_would_be_ignored_is_refused() {
    assert!(Medium::read("rmm", &[0xCD; 14], Some(0x100)).is_err());
    let setup = Setup { module: Some(vec![0]), ..Setup::default() };
    assert!(matches!(setup.machine_for(&Medium::Module(vec![0])), Err(Error::TwoModules)));
}

#[test]
fn the_model_is_the_users_or_the_roms_or_the_programs() {
    use Model::{One, Three, Two, TwoA};
    let model = |model, rom: Option<&[u8]>, program_models: &[Model]| {
        let (rom, program_models) = (rom.map(<[u8]>::to_vec), program_models.to_vec());
        let setup = Setup { model, rom, program_models, module: None };
        setup.machine_for(&Medium::Monitor).map(|machine| machine.model())
    };
    let mut monitor_2 = [0xCD; 0x1000];
    monitor_2[..3].copy_from_slice(&[0x31, 0x00, 0x80]);
    assert_eq!(model(None, None, &[]).unwrap(), TwoA);
    assert_eq!(model(None, None, &[Three, One]).unwrap(), Three);
    assert_eq!(model(None, Some(&monitor_2), &Model::ALL).unwrap(), Two);
    assert_eq!(model(Some(TwoA), Some(&monitor_2), &[TwoA]).unwrap(), TwoA);
    assert!(matches!(model(None, Some(&monitor_2), &[TwoA, Three]), Err(Error::OlderRom { .. })));
}

#[test]
fn the_first_key_waits_for_a_program_that_sets_itself_up() {
    let source = r#" include "hw/pmd85.inc"
        org     0
set_up: dcx     b
        mov     a, b
        ora     c
        jnz     set_up
scan:   mvi     a, high(KEY_SPACE)
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        ani     low(KEY_SPACE)
        jnz     scan
pressed: hlt"#;
    let keys = || "{SPACE}".parse().unwrap();
    in_ram(source).with_keys(keys()).skip_to("pressed").unwrap();

    let mut deaf = in_ram(" org 0\nspin: jmp spin").with_keys(keys());
    deaf.play(11 * CLOCK_HZ).unwrap();
    assert!(deaf.is_done());
}
