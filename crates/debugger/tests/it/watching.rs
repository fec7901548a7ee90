use std::sync::Arc;

use debugger::{Breakpoint, Notice, OnFault, SourceMap, Touch, Watcher};
use hardware::CLOCK_HZ;
use miette::Diagnostic;

use crate::session;

const COUNTER: &str = "\
        org     100h
start:  mvi     a, 5
        inr     a
        sta     start + 1
        jmp     start
        section unused
        ret
        db      0
";

/// The messages and the report, with single spaces.
fn watch(source: &str, text: &str, touch: Option<Touch>, skip: u64) -> String {
    let mut session = session(source);
    let map = Arc::new(SourceMap::new(session.debug_info().clone()));
    let mut watcher = Watcher::new(map.clone(), OnFault::Warn);
    match Breakpoint::parse(text, touch, &map) {
        Ok(breakpoint) => watcher.add(breakpoint),
        Err(error) => return format!("{error} {:?}", error.help().map(|it| it.to_string())),
    }
    watcher.skip(skip);
    watcher.trace(9, true);
    let end = watcher.play(&mut session, CLOCK_HZ / 1000);
    let logged = watcher.take_notices().into_iter().map(|notice| match notice {
        Notice::Log(text) => text + " ",
        Notice::Fault(fault) => panic!("{fault}"),
    });
    let text = String::from_iter(logged) + &watcher.report(&session, &end);
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn places_conditions_and_messages() {
    for (place, expected) in [
        ("start", "break at start (0100h) A=00"),
        ("A.ASM:1", "break at start (0100h) A=00"),
        ("src\\a.asm:4 if a == 9", "break at start+3 (0103h) A=09"),
        ("start+3 if word[$ + 1] == start + 1 && [start + 1] > 6 && !zero", "A=08"),
        ("103 if a < 8 log {{a} is {a}.", "{a} is 6. {a} is 7. after 0.001 s: the time is up"),
        ("a.asm:7", "the linker has dropped"),
        ("a.asm:8", "is data"),
        ("a.asm:99", "has no code"),
        ("b.asm:1", "no source file"),
        ("start if start == 5", "write `[label]`"),
        ("start if [strat]", "did you mean `start`"),
        ("start if [hl", "expected `]`"),
        ("start log {a", "without its `}`"),
    ] {
        let text = watch(COUNTER, place, None, 0);
        assert!(text.contains(expected), "{place}: {text}");
    }
}

#[test]
fn a_variable_is_watched_in_all_its_bytes() {
    let source = "\
        struct  Point
x:      db
y:      dw
        endstruct
        org     100h
        sta     path + Point.y + 1
        sta     path + Point.size
        hlt
path:   ds      2 * Point.size, 0";
    for (place, expected) in [
        ("path", "written to path+2 "),
        ("path[0].y", "written to path+2 "),
        ("path[1]", "written to path+3 "),
        ("path+Point.size", "written to path+3 "),
        ("path+0", "halted"),
    ] {
        let text = watch(source, place, Some(Touch::Write), 0);
        assert!(text.contains(expected), "{place}: {text}");
    }
}

#[test]
fn a_trace_shows_patched_code_as_it_ran() {
    let text = watch(COUNTER, "start+1", Some(Touch::Write), 1);
    assert!(text.contains("07h was written to start+1 (0101h)"), "{text}");
    assert!(text.contains("0100 mvi a, 05h") && text.contains("0100 mvi a, 06h"), "{text}");
}

#[test]
fn a_stop_in_a_macro_shows_its_line_and_each_call() {
    let source = "\
get     macro
        mov     a, m
        endm
get_two macro
        inx     h
        get
        nop
        endm
        org     100h
        get_two
        hlt";
    let text = watch(source, "1", Some(Touch::Read), 0);
    assert!(text.contains("0001h was read"), "{text}");
    assert!(text.contains("src/a.asm:7: nop <- get_two at src/a.asm:10"), "{text}");
    assert!(text.ends_with("mov a, m <- get at src/a.asm:6 <- get_two at src/a.asm:10"), "{text}");
}
