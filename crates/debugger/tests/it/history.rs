use debugger::{Change, CpuPart, Debugger, Motion, Pause, Stride, Touch};
use emulator::{Key, Registers};
use hardware::CLOCK_HZ;

use crate::{debugger, go, lines, set, value};

/// Stirs the screen with what it reads from the keys.
const SOURCE: &str = "\
        include \"hw/pmd85.inc\"
        section main, at 0
        sta     once
frame:  lxi     h, SCREEN
.byte:  in      PORT_KEY_ROWS
        add     m
        xra     l
        mov     m, a
        mvi     b, 50
.wait:  dcr     b
        jnz     .wait
        inx     h
        mov     a, h
        ora     a
        jnz     .byte
        jmp     frame
once:   db      1
";

fn state(debugger: &Debugger) -> (u64, Registers, Vec<u8>) {
    let machine = debugger.machine();
    (machine.clock(), machine.registers, machine.ram().to_vec())
}

fn play(debugger: &mut Debugger, clocks: u64) {
    debugger.start(Motion::Continue).unwrap();
    assert!(debugger.advance(clocks).is_none());
    debugger.interrupt();
}

/// Runs to the moment `clock`, which is at the address `pc`.
fn visit(
    debugger: &mut Debugger,
    motion: Motion,
    (clock, registers, _): &(u64, Registers, Vec<u8>),
) {
    let id = set(debugger, &format!("{:X}h if clock == {clock}", registers.pc), None);
    assert!(matches!(go(debugger, motion), Pause::Hit(_)));
    debugger.remove(id);
}

#[test]
fn every_moment_comes_back_with_its_keys_and_edits() {
    let (mut debugger, mut moments) = (debugger(SOURCE), Vec::new());
    debugger.change(Change::Keys("{wait 0.3}{SHIFT 0.7}{STOP}".parse().unwrap()));
    for round in 0..8 {
        debugger.set_key(Key::SHIFT, round % 3 == 2);
        debugger.set_part(CpuPart::De, round).unwrap();
        play(&mut debugger, 1001);
        moments.push(state(&debugger));
        play(&mut debugger, CLOCK_HZ / 3 + 777);
    }
    let forwards = moments[1..].iter().map(|it| (Motion::Continue, it));
    for (motion, moment) in
        moments.iter().rev().map(|it| (Motion::RunBack(None), it)).chain(forwards)
    {
        visit(&mut debugger, motion, moment);
        assert!(state(&debugger) == *moment, "{motion:?} to {}", moment.0);
    }
}

#[test]
fn a_change_in_the_past_starts_another_future() {
    let mut debugger = debugger(SOURCE);
    play(&mut debugger, CLOCK_HZ);
    debugger.set_part(CpuPart::De, 1).unwrap();
    play(&mut debugger, CLOCK_HZ);
    assert!(matches!(go(&mut debugger, Motion::RunBack(None)), Pause::Start));
    debugger.set_part(CpuPart::De, 2).unwrap();
    assert!(!debugger.is_in_past());
    play(&mut debugger, 3 * CLOCK_HZ);
    go(&mut debugger, Motion::StepBack(Stride::Line));
    assert_eq!(value(&debugger, "de"), 2);
}

#[test]
fn the_last_write_is_found_after_the_checkpoints_have_been_thinned_out() {
    let mut debugger = debugger(SOURCE);
    play(&mut debugger, 170 * CLOCK_HZ);
    let id = set(&mut debugger, "once", Some(Touch::Write));
    assert!(matches!(go(&mut debugger, Motion::RunBack(Some(id))), Pause::Hit(_)));
    assert_eq!((lines(&debugger), value(&debugger, "[once]")), (vec![3], 1));
}
