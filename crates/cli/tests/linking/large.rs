//! Programs that need more than the 32 KiB of models 1 and 2.

use emulator::Model;

use crate::{Form, TAPES, assemble, log};

const MODELS: &[Model] = &[Model::TwoA, Model::Three];

/// After `opening`, it fills each section of variables, then logs the last byte of every section.
fn source(opening: &str, tables: &[usize], variables: &[usize]) -> String {
    let (mut fills, mut reads, mut sections) = (String::new(), String::new(), String::new());
    for (number, size) in (1..).zip(tables.iter().chain(variables)) {
        let is_table = number <= tables.len();
        let content = if is_table { format!(", {number}") } else { String::new() };
        sections += &format!(" section part{number}\npart{number}: ds {size}{content}\n");
        reads += &format!(" lda part{number} + {}\n call note\n", size - 1);
        if !is_table {
            fills +=
                &format!(" lxi h, part{number}\n lxi b, {size}\n mvi e, {number}\n call fill\n");
        }
    }
    format!(
        r#"
        include "lib/system.asm"
        section main
start:
{opening}
{fills}
        lxi     d, 0D000h
{reads}
        hlt
{sections}
        section note
note:   stax    d
        inx     d
        ret
        section fill
fill:   mov     m, e
        inx     h
        dcx     b
        mov     a, b
        ora     c
        jnz     fill
        ret
        end     start"#
    )
}

fn check(opening: &str, tables: &[usize], variables: &[usize], forms: &[Form]) -> asm::Program {
    let program = assemble(&source(opening, tables, variables), MODELS).unwrap();
    let expected: Vec<u8> = (1..=(tables.len() + variables.len()) as u8).collect();
    for (&form, &model) in itertools::iproduct!(forms, MODELS) {
        assert_eq!(log(&program, form, MODELS, model), expected, "{form:?} on model {model}");
    }
    program
}

fn refusal(opening: &str, tables: &[usize], variables: &[usize]) -> String {
    format!("{:?}", assemble(&source(opening, tables, variables), MODELS).unwrap_err())
}

#[test]
fn a_program_that_hides_the_rom_gets_all_48_kib() {
    let forms = [Form::InMemory, TAPES[1], TAPES[3], Form::Snapshot];
    check(" call system_init", &[300], &[48_000], &forms);
    check(" call system_init", &[20_000, 15_000], &[7000, 6000], &forms);
    let by_hand = " lxi sp, 0C400h\n mvi a, 82h\n out 0F7h";
    let program = check(by_hand, &[100], &[48_900], &[Form::InMemory, TAPES[0]]);
    assert!(program.sections.iter().all(|section| !section.name.starts_with("linker")));
}

#[test]
fn a_program_that_leaves_the_rom_gets_the_ram_beside_it() {
    check("", &[100], &[30_000, 4000, 3000], &[Form::InMemory, TAPES[0]]);
    assert!(refusal("", &[], &[40_000]).contains("call system_init"));
}

#[test]
fn what_runs_with_the_rom_paged_in_is_not_under_it() {
    let parts = [2000; 22];
    let opening = " lda early\n call system_init\n call system_model\n call later\n jmp .on
        section early
early:  db      1
        section later
later:  call    system_show_rom
        lda     meanwhile
        jmp     system_hide_rom
        section meanwhile
meanwhile: db   2
        section main
start.on:";
    let program = check(opening, &parts, &[], &[Form::InMemory]);
    let is_under_rom = |address| Model::TwoA.is_rom(address);
    for label in ["start", "early", "later", "meanwhile", "system_init", "system_model"] {
        assert!(!is_under_rom(program.address(label).unwrap()), "{label}");
    }
    assert!(program.sections.iter().any(|section| is_under_rom(section.address)));
}

#[test]
fn a_program_that_calls_the_monitor_leaves_it_its_memory() {
    assert!(
        refusal(" call 8DC2h\n call system_init", &[], &[30_000, 10_000])
            .contains("ROM is paged in")
    );
}

#[test]
fn a_small_program_lies_as_it_does_for_all_models() {
    let source = source(" call system_init", &[500], &[9000]);
    assert_eq!(assemble(&source, MODELS).unwrap().image, assemble(&source, &[]).unwrap().image);
}
