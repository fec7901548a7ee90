use debugger::Motion::{Continue, RunBack, StepBack, StepIn, StepOut, StepOver};
use debugger::Stride::{Instruction, Line};
use debugger::{Breakpoint, Motion, Pause, Trigger};

use crate::{debugger, go, lines, set, value};

const SOURCE: &str = "\
bump    macro
        inr     b
        call    leaf
        endm
        org     0
start:  mvi     b, 0
        bump
        rept    2
        bump
        endm
        call    wait
        hlt
leaf:   inr     c
        ret
wait:   lxi     d, 0
.spin:  dcx     d
        mov     a, d
        ora     e
        jnz     .spin
        ret
";

fn check(start: &str, steps: &[(Motion, &[u32])]) {
    let mut debugger = debugger(SOURCE);
    let id = set(&mut debugger, start, None);
    go(&mut debugger, Continue);
    debugger.remove(id);
    for (index, &(motion, expected)) in steps.iter().enumerate() {
        go(&mut debugger, motion);
        assert_eq!(lines(&debugger), expected, "step {index}, {motion:?}");
    }
}

#[test]
fn a_macro_is_stepped_like_a_routine() {
    let over = StepOver(Line);
    check("start", &[(over, &[7]), (over, &[9]), (over, &[9]), (over, &[11]), (over, &[12])]);
    let into = StepIn(Line);
    check("a.asm:7", &[(into, &[2, 7]), (into, &[3, 7]), (into, &[13, 3, 7]), (StepOut, &[9])]);
    check(
        "a.asm:2",
        &[(StepOut, &[9]), (StepIn(Instruction), &[3, 9]), (StepOver(Instruction), &[2, 9])],
    );
}

#[test]
fn a_step_back_passes_over_calls_and_macros() {
    let back = StepBack(Line);
    check(
        "a.asm:12",
        &[(back, &[11]), (back, &[9]), (back, &[9]), (back, &[7]), (back, &[6]), (back, &[6])],
    );
    check("a.asm:14", &[(back, &[13, 3, 7]), (back, &[3, 7]), (back, &[2, 7]), (back, &[6])]);
    check("a.asm:12", &[(StepBack(Instruction), &[20, 11]), (StepBack(Instruction), &[19, 11])]);
}

#[test]
fn a_step_back_undoes_a_step() {
    let (into, back) = (StepIn(Line), StepBack(Line));
    check("a.asm:14", &[(into, &[9]), (into, &[2, 9]), (back, &[9]), (back, &[14, 3, 7])]);
}

#[test]
fn a_line_in_a_macro_or_a_loop_is_hit_in_each_copy() {
    for (place, hits) in [("a.asm:2", vec![0, 1, 2]), ("a.asm:8", vec![1, 2])] {
        let mut debugger = debugger(SOURCE);
        set(&mut debugger, place, None);
        let mut seen = Vec::new();
        for motion in [Continue, RunBack(None)] {
            while let Pause::Hit(_) = go(&mut debugger, motion) {
                seen.push(value(&debugger, "b"));
            }
        }
        assert_eq!(seen, Vec::from_iter(hits.iter().chain(hits.iter().rev()).copied()));
    }
}

#[test]
fn hits_are_counted_alike_however_often_the_run_is_repeated() {
    let mut debugger = debugger(SOURCE);
    let (trigger, info) =
        (Trigger::place("wait.spin", debugger.map()).unwrap(), debugger.map().info());
    let breakpoint =
        Breakpoint::new(trigger).with_clauses(Some("e == 0"), Some("% 100"), None, info);
    debugger.add(breakpoint.unwrap());
    let seen = [Continue, Continue, RunBack(None), Continue].map(|motion| {
        go(&mut debugger, motion);
        value(&debugger, "d")
    });
    assert_eq!(seen, [157, 57, 157, 57]);
}

#[test]
fn a_breakpoint_in_an_overlay_waits_for_its_own_code() {
    let source = "\
        section main, at 0
        lxi     h, 0C904h
        shld    first
        call    first
        mvi     a, 0Ch
        sta     second
        call    second
        hlt
        section one, overlay code
first:  inr     b
        ret
        section two, overlay code
second: inr     c
        ret
";
    for (place, expected) in [("a.asm:11", [11, 4]), ("a.asm:14", [14, 7]), ("second", [13, 7])] {
        let mut debugger = debugger(source);
        set(&mut debugger, place, None);
        go(&mut debugger, Continue);
        assert_eq!(lines(&debugger), expected);
        assert!(matches!(go(&mut debugger, Continue), Pause::End(_)));
    }
}

#[test]
fn code_in_a_phase_is_found_where_it_runs() {
    let source =
        " org 0\n lhld from\n shld 2000h\n jmp to\nfrom:\n phase 2000h\nto: nop\n hlt\n dephase";
    let mut debugger = debugger(source);
    set(&mut debugger, "a.asm:8", None);
    assert!(matches!(go(&mut debugger, Continue), Pause::Hit(_)));
    assert_eq!((lines(&debugger), value(&debugger, "pc")), (vec![8], 0x2001));
}
