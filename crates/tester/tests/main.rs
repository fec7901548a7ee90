use std::io::ErrorKind;

use tester::{Outcome, Subject, Suite};

const SOURCE: &str = "
WIDTH   equ     64
        section fill
fill:   lxi     d, WIDTH
.line:  mov     m, a
        dad     d
        dcr     b
        jnz     .line
        ret
        section bump
bump:   lxi     h, counter
        inr     m
        ret
        section spin
spin:   jmp     spin
        section leak
leak:   pop     h
        push    h
        pchl
        section keys
keys:   xra     a
        out     0F4h
        in      0F5h
        ret
        section wipe
wipe:   lxi     h, 0
        dad     sp
        lxi     sp, 2002h
        push    h
        sphl
        sta     4000h
        ret
        section vars
counter: ds     2
";

fn run(file: &str) -> Vec<Outcome> {
    let suite = Suite::parse("test.ron", file.as_bytes()).unwrap();
    let keep = suite.symbols().into_iter().filter(|name| SOURCE.contains(name)).collect();
    let files = asm::MemoryFiles::default().with("test.asm", SOURCE);
    let program = asm::assemble(
        "test.asm",
        &files,
        &asm::Options { keep, start: asm::Start::Nowhere, ..Default::default() },
    );
    let read = |path: &str| {
        if path == "two.bin" { Ok(vec![1, 2]) } else { Err(ErrorKind::NotFound.into()) }
    };
    suite.run(&program.unwrap(), &read, &|_| true)
}

/// Runs one test, and compares its message and the text that it points at.
#[track_caller]
fn check(test: &str, expected: Option<(&str, &str)>) {
    let file = format!(r#"(tests: [(name: "it", {test})])"#);
    let failure = run(&file).remove(0).failure;
    let found = failure.map(|error| (error.to_string(), &file[error.span()]));
    assert_eq!(found, expected.map(|(message, at)| (message.to_owned(), at)));
}

const FILL: &str = r#"before: (hl: 0xC000, a: 0x03, b: 2), call: "fill""#;

#[track_caller]
fn check_fill(expectation: &str, message: &str, at: &str) {
    check(&format!("{FILL}, {expectation}"), Some((message, at)));
}

#[test]
fn a_true_statement_passes() {
    let all = r###"after: (hl: "0C000h + (5 * WIDTH) / 2 - 32", zero: true,
        memory: {0xC040: Bytes([3, 0])}, picture: (y: 1, rows: ["##.-", "...."])),
        keeps: [a, c], writes: [(0xC000, 1, "WIDTH", 2)], clocks: 96, max_stack: 2"###;
    check(&format!("{FILL}, {all}"), None);
}

#[test]
fn each_false_statement_is_named() {
    check_fill("after: (b: -1)", "b is 00h (0), not FFh (255)", "b");
    check_fill("after: (zero: false)", "zero is true", "zero");
    check_fill("keeps: [c, de]", "de changed", "de");
    check_fill("clocks: 98", "it took 96 clocks, 2 fewer than 98", "clocks");
    check_fill("max_clocks: 90", "it took 96 clocks, 6 more than 90", "max_clocks");
    check_fill("max_stack: 0", "it took 2 bytes of stack, 2 more than 0", "max_stack");
    check_fill("writes: [(0xC000, 64)]", "it wrote to C040h; bytes written outside: 1", "writes");
    check_fill(
        "after: (memory: {49152: Fill(3, 3)})",
        "the byte at C001h (offset 1) is 00h, not 03h; wrong bytes: 2 of 3",
        "49152",
    );
    check_fill(
        r##"after: (picture: (rows: ["#."]))"##,
        "the pixel at (1, 0) is lit; wrong pixels: 1",
        "picture",
    );
}

#[test]
fn a_routine_must_return_and_balance_its_stack() {
    check(r#"call: "leak""#, Some(("the routine returned with SP changed", "call")));
    check(r#"call: "spin""#, Some(("still running after 122880000 clocks, at 0000h", "call")));
}

#[test]
fn a_push_with_sp_as_a_pointer_is_a_write_and_hides_no_other() {
    let writes = |areas| format!(r#"call: "wipe", writes: [{areas}]"#);
    check(&writes("(0x2000, 2), (0x4000, 1)"), None);
    check(&writes("(0x2000, 2)"), Some(("it wrote to 4000h; bytes written outside: 1", "writes")));
    check(&writes("(0x4000, 1)"), Some(("it wrote to 2000h; bytes written outside: 2", "writes")));
}

#[test]
fn a_test_does_not_pass_for_what_never_happened() {
    let message = |file| run(file).remove(0).failure.unwrap().to_string();
    assert!(message(r#"(tests: [(name: "it", max_clocks: 9)])"#).starts_with("nothing runs"));
    let lost = r#"(model: "2", tests: [(name: "it", before: (memory: {0x9000: Bytes([1])}))])"#;
    assert_eq!(message(lost), "model 2 has no RAM at 9000h");
}

#[test]
fn a_badly_written_test_fails_at_its_place() {
    check(
        r#"call: "fil1""#,
        Some(("the program has no symbol `fil1`; did you mean `fill`?", "fil1")),
    );
    check("before: (a: 256)", Some(("256 does not fit 8 bits", "a")));
    check("seconds: 1e9", Some(("a test runs for 0 to 600 seconds", "seconds")));
    check(
        "before: (memory: {1: Fill(0, 4000000000)})",
        Some(("this reaches from 0001h past FFFFh", "1")),
    );
}

#[test]
fn every_test_starts_from_the_prepared_machine() {
    let outcomes = run(r#"(
        prepare: [(before: (memory: {"counter": File("two.bin")}), call: "bump")],
        tests: [
            (name: "once", call: "bump", after: (memory: {"counter": Words([0x0203])})),
            (name: "twice", prepare: [(call: "bump")], call: "bump",
             after: (memory: {"counter": Bytes([4])})),
        ],
    )"#);
    assert!(outcomes.iter().all(|it| it.failure.is_none() && it.clocks == 34), "{outcomes:?}");
}

#[test]
fn a_failure_points_at_its_own_step() {
    let file = r#"(tests: [
        (name: "last", prepare: [(call: "bump")], call: "leak"),
        (prepare: [(call: "bump"), (call: "leak")], call: "bump", name: "second"),
    ])"#;
    for outcome in run(file) {
        assert!(file[outcome.failure.unwrap().span().start..].starts_with(r#"call: "leak""#));
    }
}

#[test]
fn a_missing_picture_is_offered() {
    let file = r#"(tests: [(name: "it", after: (picture: (x: 280, y: 250, file: "new.png")))])"#;
    let drawn = gfx::Picture::read(&run(file)[0].screen.take().unwrap(), &Default::default());
    assert_eq!(drawn.map(|it| (it.width(), it.height())).unwrap(), (8, 6));
}

#[test]
fn keys_can_be_held() {
    check(r#"before: (keys: ["space", "shift"]), call: "keys", after: (a: 0xCF)"#, None);
}

#[test]
fn the_source_is_the_sibling_unless_named() {
    let subject = |text: &str| Suite::parse("a/b.ron", text.as_bytes()).map(|it| it.subject());
    assert_eq!(subject("(tests: [])").unwrap(), Subject::Source("b.asm".to_owned()));
    assert_eq!(subject(r#"(program: "p", tests: [])"#).unwrap(), Subject::Program("p".to_owned()));
    assert!(subject(r#"(tests: [(name: "x"), (name: "x")])"#).is_err());
}

#[test]
fn a_tape_can_be_read() {
    let file = r#"(model: 2, tests: [(name: "it", before: (tape: "a.ptp", hl: 0x100, de: 0),
        call: 0x8DC2, after: (zero: true, memory: {0x100: Bytes([7])}))])"#;
    let suite = Suite::parse("test.ron", file.as_bytes()).unwrap();
    let outcomes = suite.run(&asm::Program::default(), &|_| Ok(vec![2, 0, 7, 7]), &|_| true);
    assert!(outcomes[0].failure.is_none(), "{outcomes:?}");
}

#[test]
fn damaged_files_give_errors_that_point_into_them() {
    let sound = r###"(model: "3", prepare: [(before: (sp: 0x7000, keys: ["A"]))], tests: [(name: "it",
        before: (hl: "WIDTH * 768 - 1", b: 2, carry: true, picture: (x: 6, rows: ["#-", ".#"]),
            memory: {1: Words(["fill"]), 9: Text("e"), 99: File("two.bin"), "counter": Fill(1, 2)}),
        call: "fill", after: (a: -89, picture: (y: 255, rows: ["."]), memory: {2: Bytes([0])}),
        keeps: [c], writes: [(0xBFFF, 1, 64, 2)], max_clocks: 96, max_stack: 2)])"###;
    let words = ["", "-", "*", "+", "0", "65535", "9223372036854775807", "č", "\"", "(", "fill"];
    let files = asm::MemoryFiles::default().with("test.asm", SOURCE);
    let options =
        asm::Options { keep: vec!["fill".into(), "counter".into()], ..Default::default() };
    let program = asm::assemble("test.asm", &files, &options).unwrap();
    for seed in 0..3000 {
        let (mut random, mut text) = (fastrand::Rng::with_seed(seed), sound.to_owned());
        for _ in 0..random.usize(1..3) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..3));
            text.replace_range(start..end, random.choice(words).unwrap());
        }
        let errors = match Suite::parse("test.ron", text.as_bytes()) {
            Ok(suite) => suite.run(&program, &|_| Ok(vec![1, 2]), &|_| true).remove(0).failure,
            Err(error) => Some(error),
        };
        assert!(errors.is_none_or(|error| text.get(error.span()).is_some()), "{text}");
    }
}

#[test]
fn press_runs_a_step_for_each_word_with_its_keys_down() {
    let bump = |words: &str| format!(r#"call: "bump", press: "{words}""#);
    check(&(bump("A*3 - A+SHIFT\n -*2") + r#", after: (memory: {"counter": Bytes([7])})"#), None);
    check(r#"call: "keys", press: "Q K0*2", after: (a: 0xFE), clocks: 38"#, None);
    check(r#"call: "keys", press: "K0 -", after: (a: 0xFF)"#, None);
    check(&bump("A*0"), Some(("`A*0` has no count from 1 to 65535", "press")));
    check(&bump(" "), Some(("nothing runs: name keys, or `-` for none", "press")));
    check(r#"seconds: 0.001, before: (pc: "spin"), press: "-*2", max_clocks: 2100"#, None);
}
