use std::sync::Arc;

use debugger::{Motion, Notice, OnFault, Pause, SourceMap, Watcher};
use hardware::CLOCK_HZ;

use crate::{debugger, go, lines, session};

/// In `source`, ` | ` parts the lines.
fn faults(source: &str) -> Vec<String> {
    let mut session = session(&format!(" {}", source.replace(" | ", "\n ")));
    let map = Arc::new(SourceMap::new(session.debug_info().clone()));
    let mut watcher = Watcher::new(map, OnFault::Warn);
    let _end = watcher.play(&mut session, CLOCK_HZ / 10);
    let text = |notice| match notice {
        Notice::Fault(fault) => format!("{fault}; {}", fault.help).replace("src/a.asm:", "line "),
        Notice::Log(text) => text,
    };
    watcher.take_notices().into_iter().map(text).collect()
}

#[test]
fn each_fault_is_named_once_with_its_line() {
    for (source, expected) in [
        ("org 0 | go: lda n | inr a | jmp go | n: ds 1", "line 2: reads n (0007h), which nothing"),
        ("section a, at 0 | sta n | lhld n | hlt | section b | n: ds 2", "line 3: reads n+1"),
        (
            "org 0 | lxi h, t | go: add m | inx h | dcr b | jnz go | hlt | t: ds 256",
            "line 3: reads t",
        ),
        (
            "org 0 | call f | hlt | f: lxi b, g + 1 | push b | nop | ret | g: nop | nop | hlt",
            "line 7: returns to g+1 (000Bh), where no call came from; that word was pushed at line 5",
        ),
        ("org 0 | start: call f | hlt | f: push b | ret", "line 5: returns to start"),
        (
            "org 0 | lxi sp, top | call f | hlt | f: pop b | ret | ds 8 | top: dw 1234h",
            "line 6: returns to 1234h",
        ),
        (
            "org 0 | lxi sp, top | f: call f | n: db 0 | ds 8 | top:",
            "line 3: the stack grows into the section `org.0000`, over n",
        ),
        (
            "section code, at 0 | go: push h | jmp go | section v, at 7000h | n: ds 2",
            "line 2: the stack grows into the section `v`, over n+1",
        ),
        ("org 0 | lxi sp, top | go: push h | jmp go | top: ds 8", "line 3: the stack grows"),
        (
            "org 0 | call f | hlt | f: nop | text: db 'Hi'",
            "line 4: runs into data: text (0005h), from line 5; is a `ret`",
        ),
        ("org 0 | sta n | n: db 0 | hlt", "line 2: runs into data: n"),
        ("org 0 | lxi h, table | pchl | table: dw 0", "line 3: runs into data: table"),
        ("org 0 | nop", "line 2: runs into empty memory at 0001h"),
    ] {
        let found = faults(source);
        assert!(matches!(&found[..], [only] if only.starts_with(expected)), "{source}: {found:?}");
    }
}

#[test]
fn the_habits_of_8080_code_are_no_faults() {
    for (habit, source) in [
        ("a return to the monitor", "org 0 | ret"),
        ("a gap holds zero", "org 0 | lda n | hlt | n: ds 1 | db 0"),
        ("a byte by LHLD", "org 0 | sta n | lhld n | hlt | n: ds 1 | o: ds 1"),
        (
            "a copy",
            "org 0 | lxi h, n | lxi d, o | mov a, m | inx h | stax d | hlt | n: ds 1 | o: ds 1",
        ),
        ("a continuation", "org 0 | lxi h, on | push h | jmp f | on: hlt | f: ret"),
        ("a jump table", "org 0 | lxi h, t + 3 | push h | ret | t: jmp 0 | jmp on | on: hlt"),
        (
            "arguments",
            "org 0 | call f | db 1, 2 | hlt | f: pop d | call g | push d | ret | g: inx d | inx d | ret",
        ),
        ("a skipped exit", "org 0 | call f | nop | hlt | f: xthl | inx h | xthl | ret"),
        ("a dropped return", "org 0 | call f | hlt | f: call g | nop | g: pop h | ret"),
        ("a skip", "org 0 | nop | db 0FEh | xra a | hlt"),
        ("made code", "org 0 | mvi a, 0C9h | sta made | call made | hlt | made: ds 1"),
        (
            "SP clears variables",
            "org 0 | call f | hlt | f: lxi h, 0 | dad sp | lxi sp, o + 2 | push b | push b | sphl | ret | n: ds 2 | o: ds 2",
        ),
        ("SP reads ahead", "org 0 | lxi sp, t | pop b | pop b | hlt | t: dw 1 | ds 2"),
        (
            "a full stack",
            "org 0 | lxi sp, top | call f | hlt | f: push b | pop b | ret | ds 4 | top:",
        ),
    ] {
        assert_eq!(faults(source), [""; 0], "{habit}");
    }
}

#[test]
fn a_debugger_stops_before_the_fault_in_both_directions_and_can_go_on() {
    let mut debugger = debugger(" org 0\n nop\n lda n\n nop\n hlt\nn: ds 1");
    for motion in [Motion::Continue, Motion::RunBack(None)] {
        assert!(matches!(go(&mut debugger, motion), Pause::Fault(_)));
        assert_eq!(lines(&debugger), [3]);
        assert!(matches!(go(&mut debugger, Motion::Continue), Pause::End(_)));
    }
}
