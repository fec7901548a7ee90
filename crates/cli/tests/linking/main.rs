//! A program does the same whatever the linker drops and moves, and in every form of output.

mod large;
mod random;

use emulator::{Machine, Model, Stop};
use hardware::{CLOCK_HZ, screen};
use project::LIBRARY;
use runner::{Medium, Session, Setup};
use tape::{Format, Options, Output};

use self::random::LOG;

const PTP: Output = Output::Tape(Format::Ptp);

#[derive(Clone, Copy, Debug)]
enum Form {
    InMemory,
    Tape {
        packed: bool,
        autostart: bool,
    },
    WithPicture,
    /// Through Intel HEX, which does not tell where the variables are.
    HexWithPicture,
    Module,
    Snapshot,
}

const TAPES: [Form; 4] = [
    Form::Tape { packed: false, autostart: false },
    Form::Tape { packed: true, autostart: false },
    Form::Tape { packed: false, autostart: true },
    Form::Tape { packed: true, autostart: true },
];

fn assemble(source: &str, models: &[Model]) -> Result<asm::Program, asm::Errors> {
    let mut files = asm::MemoryFiles::default();
    files.insert("main.asm", source);
    asm::assemble("main.asm", &(files, &LIBRARY), &asm::Options::for_models(models))
}

/// What the program has written at [`LOG`] when it halts.
fn log(program: &asm::Program, form: Form, models: &[Model], model: Model) -> Vec<u8> {
    let mut machine = start(program, form, models, model);
    let end = machine.run(600 * CLOCK_HZ);
    assert!(matches!(end, Err(Stop::Halted { .. })), "{form:?} on model {model}: {end:?}");
    machine.ram()[LOG.into()..usize::from(machine.registers.de)].to_vec()
}

fn start(program: &asm::Program, form: Form, models: &[Model], model: Model) -> Machine {
    let picture: Vec<u8> =
        (0..screen::COLUMNS * screen::HEIGHT).map(|it| (it % 7 + 1) as u8).collect();
    let whole = tape::Program { name: "test", ..project::loadable(program, models) };
    let publish = |program: &tape::Program, options: Options, output| {
        tape::publish(program, &options, &[output], &LIBRARY).unwrap().remove(0)
    };
    let load = |medium| Session::new(Machine::new(model), &medium).unwrap().machine;
    let product = match form {
        Form::InMemory => return load(Medium::of_program(program, None)),
        Form::Module => {
            let program = tape::Program { models: &[model], ..whole };
            let module = publish(&program, Options::default(), Output::Module);
            return load(Medium::Module(module.bytes));
        }
        Form::Snapshot => {
            let snapshot = publish(&whole, Options::default(), Output::Snapshot);
            let medium = Medium::read("psn", &snapshot.bytes, None).unwrap();
            let machine = Setup::default().machine_for(&medium).unwrap();
            return Session::new(machine, &medium).unwrap().machine;
        }
        Form::Tape { packed, autostart } => {
            publish(&whole, Options { packed, autostart, ..Options::default() }, PTP)
        }
        Form::WithPicture => {
            publish(&tape::Program { picture: Some(&picture), ..whole }, Options::default(), PTP)
        }
        Form::HexWithPicture => {
            let hex = asm::Hex::read(program.intel_hex().as_bytes()).unwrap();
            let runs = hex.runs.iter().map(|(address, bytes)| (*address, &bytes[..])).collect();
            let program = tape::Program {
                runs,
                entry: hex.entry,
                picture: Some(&picture),
                variables: Vec::new(),
                ..whole
            };
            publish(&program, Options::default(), PTP)
        }
    };
    load(Medium::read("ptp", &product.bytes, product.jump()).unwrap())
}

/// Holds each seeded program in each of `forms` to its plain text. Tells how many were not refused.
fn check(seeds: std::ops::Range<u64>, forms: &[Form]) -> usize {
    let is_linked = |&seed: &u64| {
        let sources = random::program(seed);
        let expected =
            log(&assemble(&sources.plain, &[]).unwrap(), Form::InMemory, &[], Model::Two);
        let Ok(program) = assemble(&sources.sections, &[]) else { return false };
        for &form in forms {
            // Model 1 boots no module.
            let model = Model::ALL[seed as usize % 4].max(if let Form::Module = form {
                Model::Two
            } else {
                Model::One
            });
            assert_eq!(
                log(&program, form, &[], model),
                expected,
                "seed {seed}, {form:?}\n{}",
                sources.sections
            );
        }
        true
    };
    seeds.filter(is_linked).count()
}

#[test]
fn dropping_and_placing_change_nothing() {
    let linked = check(0..1000, &[Form::InMemory]);
    assert!(linked > 800, "only {linked} programs were linked");
}

#[test]
fn every_form_of_output_does_the_same() {
    let others = [Form::WithPicture, Form::HexWithPicture, Form::Module, Form::Snapshot];
    assert!(check(1000..1016, &[TAPES, others].concat()) > 10);
}

#[test]
fn the_stack_of_an_autostarting_program_is_not_in_its_variables() {
    let source = "
        section main
start:  lxi     h, buffer
        lxi     d, 0D000h
.fill:  call    put
        mov     a, h
        cpi     high(last)
        jnz     .fill
        lda     last
        stax    d
        inx     d
        hlt
put:    mvi     m, 0
        inx     h
        ret
        section buffer, at 100h
buffer: ds      7D00h
        section last, at 7E00h
last:   ds      230, 5";
    let program = assemble(source, &[]).unwrap();
    for model in [Model::Two, Model::Three] {
        assert_eq!(log(&program, TAPES[2], &[], model), [5]);
    }
}

#[test]
fn a_program_that_reads_the_screen_of_model_3_must_hide_its_rom() {
    let unpack = "lxi b, SCREEN\n lxi d, picture.packed\n call zx0_unpack";
    for code in ["call screen_save", "call screen_move", "call zx0_unpack_screen", unpack] {
        let source = |opening: &str| {
            format!(
                r#"
        include "lib/screen.asm"
        include "lib/system.asm"
        include "lib/zx0.asm"
        section main
start:  {opening}
        {code}
        hlt
        section picture, packed
        ds      200 * LINE_STRIDE, 7"#
            )
        };
        let refusal = format!("{:?}", assemble(&source(""), &[]).unwrap_err());
        assert!(refusal.contains("call system_init"), "{refusal}");
        assemble(&source(""), &[Model::One, Model::TwoA]).unwrap();
        assemble(&source("call system_init"), &[]).unwrap();
    }
}

#[test]
fn a_variable_in_the_hidden_columns_keeps_clear_of_a_packed_picture() {
    let source = |lines: usize, attribute: &str| {
        format!(
            r#"
        include "lib/zx0.asm"
        include "lib/system.asm"
        section main
start:  call    system_init
        mvi     a, 3
        sta     lives
        lxi     b, SCREEN
        lxi     d, picture.packed
        call    zx0_unpack
        lxi     d, 0D001h
        lda     lives
        sta     0D000h
        hlt
        section picture, packed
        ds      {lines} * LINE_STRIDE, 7
        section lives, in hidden{attribute}
lives:  ds      1"#
        )
    };
    let run =
        |source: &str| log(&assemble(source, &[]).unwrap(), Form::InMemory, &[], Model::Three);
    assert_eq!(run(&source(100, "")), [3]);
    assert_eq!(run(&source(256, ", scratch")), [7]);
    let refusal = format!("{:?}", assemble(&source(256, ""), &[]).unwrap_err());
    assert!(refusal.contains("unpacks a picture"), "{refusal}");
}
