//! Each kind of output, started in the emulator on each model that it claims.

use emulator::{Machine, Model, Motor, Stop};
use hardware::{CLOCK_HZ, port, screen};
use miette::Diagnostic;
use project::LIBRARY;
use tape::{Format, Options, Output, Product, Program, Snapshot, Sound, Tape};

use crate::sample;

const HLT: u8 = 0x76;
const PTP: Output = Output::Tape(Format::Ptp);
const PLAIN: Options =
    Options { name: None, number: 0, packed: false, autostart: false, sound: Sound::USUAL };
const PACKED: Options = Options { packed: true, ..PLAIN };
const AUTOSTART: Options = Options { autostart: true, ..PLAIN };
const BOTH: Options = Options { packed: true, ..AUTOSTART };

/// Bytes that pack well, so that tapes are short, with a HLT as the fourth.
fn bytes(length: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = sample(1, 200).into_iter().cycle().take(length).collect();
    bytes[length - 4..].copy_from_slice(&sample(length as u64, 4));
    bytes[3] = HLT;
    bytes
}

fn program<'a>(runs: &[(u16, &'a [u8])]) -> Program<'a> {
    Program { name: "test", runs: runs.to_vec(), entry: Some(runs[0].0 + 3), ..Program::default() }
}

fn publish(program: &Program, options: &Options, output: Output) -> Product {
    tape::publish(program, options, &[output], &LIBRARY).unwrap().remove(0)
}

fn check_started(machine: &mut Machine, program: &Program) {
    let model = machine.model();
    let address = program.entry.unwrap();
    assert_eq!(machine.run(400 * CLOCK_HZ), Err(Stop::Halted { address }), "model {model}");
    for &(address, bytes) in &program.runs {
        assert!(machine.ram()[address.into()..].starts_with(bytes), "{address:04X} on {model}");
    }
}

fn started(model: Model, medium: runner::Medium) -> Machine {
    runner::Session::new(Machine::new(model), &medium).unwrap().machine
}

/// Loads the tape as its product says, and holds it to the stated time.
fn check_tape(program: &Program, options: &Options) -> Vec<Machine> {
    let product = publish(program, options, PTP);
    let tape = Tape::read(&product.bytes).unwrap();
    let mut machines = Vec::new();
    for start in &product.starts {
        for &model in &start.models {
            let mut machine =
                started(model, runner::Medium::Tape { tape: tape.clone(), jump: product.jump() });
            machine.set_motor(Motor::Playing);
            check_started(&mut machine, program);
            let spare = product.seconds - hardware::seconds(machine.clock());
            assert!((0.0..0.25).contains(&spare), "{spare} s on model {model}");
            machines.push(machine);
        }
    }
    assert_eq!(machines.len(), if program.models.is_empty() { 4 } else { program.models.len() });
    machines
}

fn refusal(program: &Program, options: &Options, output: Output) -> String {
    let refusal = tape::publish(program, options, &[output], &LIBRARY).unwrap_err();
    format!("{refusal}; {}", refusal.help().map(|help| help.to_string()).unwrap_or_default())
}

#[test]
fn a_program_with_a_gap_starts_with_every_choice_of_options() {
    let bytes = bytes(700);
    for options in [PLAIN, PACKED, AUTOSTART, BOTH] {
        check_tape(&program(&[(0x100, &bytes), (0x400, &bytes[..50])]), &options);
    }
}

#[test]
fn the_keys_and_the_time_are_told() {
    let bytes = bytes(2000);
    let told = |options| publish(&program(&[(0, &bytes)]), &options, PTP).to_string();
    assert_eq!(told(PLAIN), "type MGLD 00, then JUMP 0003; loads in 0:21.7");
    assert!(told(PACKED).starts_with("type MGLD 00, then JUMP 0000; loads in 0:0"));
    assert!(told(BOTH).starts_with("type MGLD 00 on models 1, 2, 2A; type MGLD 01 on model 3;"));
}

#[test]
fn packing_that_gains_nothing_is_left_out() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut noise: Vec<u8> = (0..300).map(|_| rng.u8(..)).collect();
    noise[3] = HLT;
    let program = program(&[(0, &noise)]);
    assert_eq!(publish(&program, &PACKED, PTP), publish(&program, &PLAIN, PTP));
    assert_eq!(publish(&program, &BOTH, PTP).timeline, publish(&program, &AUTOSTART, PTP).timeline);
}

#[test]
fn a_packed_program_may_reach_into_the_monitors_buffers_or_lie_above_the_rom() {
    check_tape(&program(&[(0, &bytes(0x7F40))]), &PACKED);
    let high = bytes(0x800);
    check_tape(&Program { models: &[Model::TwoA], ..program(&[(0x9000, &high)]) }, &PACKED);
}

#[test]
fn autostart_fills_all_of_low_ram_and_the_hidden_columns() {
    let (low, hidden) = (bytes(0x8000), sample(2, 16));
    let mut runs = vec![(0, &low[..])];
    runs.extend([0, 5, 127, 128, 255].map(|line| (screen::hidden(line).start as u16, &hidden[..])));
    check_tape(&program(&runs), &BOTH);
}

#[test]
fn autostart_fills_the_ram_of_the_larger_models() {
    let bytes = bytes(0xC000);
    check_tape(&Program { models: &[Model::Three], ..program(&[(0, &bytes)]) }, &BOTH);
    let across_the_rom = program(&[(0x7000, &bytes[..0x1100]), (0xBF00, &bytes[..0x180])]);
    check_tape(&Program { models: &[Model::TwoA, Model::Three], ..across_the_rom }, &BOTH);
}

#[test]
fn seeded_layouts_start() {
    let filling = bytes(0x8000);
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let models = [&Model::ALL[..], &Model::ALL[2..], &Model::ALL[3..]][rng.usize(..3)];
        let model = models[rng.usize(..models.len())];
        let mut runs = Vec::new();
        let mut at = rng.usize(..0x200);
        // One long run, and short ones around the places where the rules change.
        let long = rng.usize(0x100..0x7F00);
        runs.push((at as u16, &filling[..long]));
        at += long;
        for edge in [0x7E00, 0x7F00, 0x8000, 0xBE00, 0xC000, 0xC170, 0xE000, 0xFFC0] {
            let (start, length) = (edge - rng.usize(..40), rng.usize(1..=64));
            let stored = |address: usize| models.iter().all(|model| model.stores(address as u16));
            if rng.bool() && start >= at && (start..start + length).all(stored) {
                runs.push((start as u16, &filling[9..][..length]));
                at = start + length;
            }
        }
        let picture = Some(&filling[..screen::SIZE]).filter(|_| rng.bool() && long < 0x7A00);
        let program = Program { models, picture, ..program(&runs) };
        let tape = Tape::read(&publish(&program, &BOTH, PTP).bytes).unwrap();
        let mut machine = started(model, runner::Medium::Tape { tape: tape.clone(), jump: None });
        check_started(&mut machine, &program);
    }
}

#[test]
fn a_loading_picture_is_shown_and_spares_the_hidden_columns() {
    let picture = bytes(screen::COLUMNS * screen::HEIGHT);
    let (small, large) = (bytes(100), bytes(0x7000));
    for (runs, options) in [([(0, &small[..])], PLAIN), ([(0x1000, &large[..])], PACKED)] {
        for machine in check_tape(&Program { picture: Some(&picture), ..program(&runs) }, &options)
        {
            let lines = machine.ram()[screen::BASE.into()..].chunks(screen::LINE_STRIDE);
            for (number, (line, wanted)) in lines.zip(picture.chunks(screen::COLUMNS)).enumerate() {
                assert!(line.starts_with(wanted));
                assert!(number < 8 || line.ends_with(&[0; screen::HIDDEN_COLUMNS]));
            }
        }
    }
}

#[test]
fn a_damaged_piece_sounds_the_alarm_until_it_comes_by_again() {
    let bytes = bytes(300);
    let program = program(&[(0, &bytes), (0x2000, &bytes)]);
    let tape = Tape::read(&publish(&program, &AUTOSTART, PTP).bytes).unwrap();
    let pieces = tape.block_times()[4].clone();
    for model in Model::ALL {
        let mut machine = started(model, runner::Medium::Tape { tape: tape.clone(), jump: None });
        machine.set_motor(Motor::Playing);
        machine.run(hardware::clocks(pieces.start + 1.0)).unwrap();
        machine.seek_tape(pieces.start + 1.5);
        machine.run(hardware::clocks(8.0)).unwrap();
        assert_ne!(machine.input(port::SYSTEM) & port::LED, 0);
        machine.seek_tape(0.0);
        machine.set_motor(Motor::Playing);
        check_started(&mut machine, &program);
        assert_eq!(machine.input(port::SYSTEM) & port::LED, 0);
    }
}

#[test]
fn a_module_boots_and_a_snapshot_resumes() {
    let bytes = bytes(1000);
    for model in Model::ALL {
        let program = Program { models: &[model], ..program(&[(0x200, &bytes)]) };
        for options in [PLAIN, PACKED].iter().filter(|_| model != Model::One) {
            let mut machine = started(
                model,
                runner::Medium::Module(publish(&program, options, Output::Module).bytes),
            );
            check_started(&mut machine, &program);
        }
        let snapshot = Snapshot::read(&publish(&program, &PLAIN, Output::Snapshot).bytes).unwrap();
        let mut machine = started(snapshot.model, runner::Medium::Snapshot(snapshot));
        check_started(&mut machine, &program);
    }
    assert_eq!(
        publish(&program(&[(0, &bytes)]), &PLAIN, Output::Module).to_string(),
        "starts at a reset on models 2, 2A; type JOB 000C000BC1B2 on model 3; \
         type JOB 0018010BC1B2 on model 1"
    );
}

#[test]
fn what_would_not_load_is_refused_with_a_remedy() {
    let (small, large) = (bytes(0x100), bytes(0x8000));
    let at = |address| program(&[(address, &small)]);
    let check = |program: Program, options: Options, output, expected: &[&str]| {
        let refusal = refusal(&program, &options, output);
        assert!(expected.iter().all(|part| refusal.contains(part)), "{refusal}");
    };
    check(at(0), Options { number: 64, ..PLAIN }, PTP, &["model 1", "up to 63"]);
    check(at(0x7DF1), PLAIN, PTP, &["7DF1 to 7EF0", "buffers", "autostart"]);
    check(at(0xC100), PLAIN, PTP, &["the monitor's variables", "autostart"]);
    check(at(0xC400), PLAIN, PTP, &["repeat `JUMP`", "model 2", "autostart"]);
    check(Program { models: &[Model::One], ..at(0xFD00) }, PLAIN, PTP, &["command line"]);
    check(at(0x9000), AUTOSTART, PTP, &["9000", "model 1 has no RAM", "2a and 3"]);
    check(at(0xE000), PLAIN, PTP, &["under the ROM of model 3"]);
    check(at(0xFF80), PLAIN, PTP, &["past the end of memory"]);
    check(at(0), AUTOSTART, Output::Tape(Format::Pmd), &["one plain file", "PTP"]);
    check(Program { entry: Some(0x100), ..at(0) }, PLAIN, PTP, &["0100 is not in the program"]);
    check(program(&[(0, &large[..0x7FC0])]), PACKED, PTP, &["autostart"]);
    let picture = Some(&large[..screen::SIZE]);
    check(Program { picture, ..program(&[(0, &large)]) }, PLAIN, PTP, &["no place for the loader"]);
    let too_large = Program { models: &[Model::Three], ..program(&[(0, &large)]) };
    check(too_large, PLAIN, Output::Module, &["32780 bytes", "packed"]);

    let later_models = Program { models: &Model::ALL[1..], ..at(0x7DF0) };
    check_tape(&later_models, &Options { number: 99, ..PLAIN });
}
