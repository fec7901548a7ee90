//! `pmd85 dap`, as an editor uses it.

#[path = "../shared/editor.rs"]
mod editor;
mod random;

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use self::editor::Editor;

const MAIN: &str = "\
        include \"lib/system.asm\"
        include \"hw/pmd85.inc\"
        struct  Actor
x:      db      1
y:      db
        endstruct
        section main, at 0
start:  call    system_init
        lxi     h, SCREEN
.loop:  call    fall
        mvi     m, PIXEL_MASK
        inr     l
        jmp     .loop

fall:   lda     man + Actor.y
        inr     a
        sta     man + Actor.y
        ret
man:    Actor   , 0
";
const TESTS: &str = r#"(source: "hra č.asm", tests: [
    (name: "falls", call: "fall", after: (a: 1)),
    (name: "falls far", before: (memory: {"man.y": Bytes([4])}), call: "fall", after: (a: 9)),
])"#;

fn project(source: &str) -> (TempDir, Editor) {
    let folder = TempDir::with_prefix("moje hra č. ").unwrap();
    let manifest = r#"(programs: {"p": (source: "hra č.asm")}, tests: ["fall.ron"])"#;
    fs::create_dir(folder.path().join("build")).unwrap();
    for (name, text) in
        [("hra č.asm", source), ("fall.ron", TESTS), ("build/project.ron", manifest)]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let editor = Editor::start(folder.path());
    (folder, editor)
}

fn break_at(editor: &mut Editor, folder: &TempDir, breakpoints: Value) -> Value {
    let source = json!({ "path": folder.path().join("hra č.asm") });
    editor.ask("setBreakpoints", json!({ "source": source, "breakpoints": breakpoints }))["breakpoints"].take()
}

/// Unfolds a scope and then variables, by their names. Gives the last one and its container.
fn unfold(editor: &mut Editor, names: &[&str]) -> (Value, Value) {
    let named = |list: &Value, name: &str| {
        list.as_array().unwrap().iter().find(|it| it["name"] == name).expect(name).clone()
    };
    let scope = named(&editor.ask("scopes", json!({ "frameId": 1 }))["scopes"], names[0]);
    names[1..].iter().fold((scope, Value::Null), |(outer, _), name| {
        let container = outer["variablesReference"].clone();
        let inner = editor.ask("variables", json!({ "variablesReference": container }));
        (named(&inner["variables"], name), container)
    })
}

#[test]
fn it_stops_on_a_condition_steps_both_ways_and_shows_a_struct() {
    let (folder, mut editor) = project(MAIN);
    let set = break_at(&mut editor, &folder, json!([{ "line": 14, "condition": "[man.y] == 3" }]));
    let stop = editor.launch(json!({ "project": folder.path() }));
    assert_eq!(
        (&stop["reason"], &stop["hitBreakpointIds"][0]),
        (&json!("breakpoint"), &set[0]["id"])
    );
    assert_eq!(Vec::from_iter(editor.frames().iter().map(|it| it["line"].clone())), [15, 10]);
    assert_eq!(unfold(&mut editor, &["Variables", "man"]).0["value"], "{x: 1, y: 3}");

    editor.go("stepOut");
    assert_eq!(editor.place(), "start | mvi m, PIXEL_MASK");
    assert_eq!(
        unfold(&mut editor, &["Time", "clocks since the last stop"]).0["value"],
        "48 (0.023 ms)"
    );
    assert_eq!(
        editor.evaluate("man + Actor.y").split_once(", ").unwrap().1,
        "where man.y is 4 (04h)"
    );
    editor.go("next");
    let screen = json!({ "memoryReference": "0xC000", "offset": 2, "count": 3 });
    assert_eq!(editor.ask("readMemory", screen.clone())["data"], "Pz8A");
    editor.go("stepBack");
    assert_eq!(editor.ask("readMemory", screen)["data"], "PwAA");
    editor.go("reverseContinue");
    assert_eq!(unfold(&mut editor, &["Used here", "man", "y"]).0["value"], "3 (03h)");
    assert_eq!(editor.go("reverseContinue")["reason"], "entry");
}

#[test]
fn it_runs_back_to_the_last_write_and_takes_changes() {
    let (folder, mut editor) = project(MAIN);
    editor.launch(json!({ "program": "hra č.asm", "stopOnEntry": true }));
    let breakpoints = json!([{ "line": 12, "hitCondition": "5" }, { "line": 18, "logMessage": "y={a}" }, { "line": 19 }]);
    assert_eq!(break_at(&mut editor, &folder, breakpoints)[2]["verified"], false);
    editor.go("continue");
    assert!(editor.console.ends_with("y=4\ny=5\n"), "{}", editor.console);

    let container = unfold(&mut editor, &["Variables", "man", "y"]).1;
    let info =
        editor.ask("dataBreakpointInfo", json!({ "variablesReference": container, "name": "y" }));
    editor.ask("setDataBreakpoints", json!({ "breakpoints": [{ "dataId": info["dataId"] }] }));
    assert_eq!(editor.go("reverseContinue")["reason"], "data breakpoint");
    assert_eq!([editor.place(), editor.evaluate("man.y")], ["fall | sta man + Actor.y", "4 (04h)"]);

    let container = unfold(&mut editor, &["Registers", "a"]).1;
    let mut assign = |value| {
        editor.request(
            "setVariable",
            json!({ "variablesReference": container, "name": "a", "value": value }),
        )
    };
    assert_eq!(
        [assign("256")["success"].take(), assign("2 * 50")["success"].take()],
        [false, true]
    );
    editor
        .ask("writeMemory", json!({ "memoryReference": "0x0", "offset": 0x4000, "data": "Bw==" }));
    editor.go("continue");
    assert_eq!(editor.evaluate("[man.y] + [4000h]"), "107 (6Bh)");
}

#[test]
fn it_enters_the_library_and_disassembles() {
    let (_folder, mut editor) = project(MAIN);
    editor.launch(json!({ "stopOnEntry": true }));
    editor.go("stepIn");
    assert!(editor.place().starts_with("system_init | di"));
    let frame = editor.frames().remove(0);
    let line = json!([{ "line": frame["line"].as_u64().unwrap() + 1 }]);
    editor.ask(
        "setBreakpoints",
        json!({ "source": { "path": "/any/copy/lib/system.asm" }, "breakpoints": line }),
    );
    editor.go("continue");
    assert_eq!(editor.place(), "system_hide_rom | mvi a, CONTROL_ALL_RAM");

    let code = editor.ask(
        "disassemble",
        json!({ "memoryReference": "0x0", "instructionOffset": -1, "instructionCount": 4 }),
    );
    let code = &code["instructions"];
    assert_eq!(
        (&code[0]["presentationHint"], &code[1]["symbol"], &code[3]["line"]),
        (&json!("invalid"), &json!("start"), &json!(10))
    );
    let breakpoints = json!([{ "instructionReference": code[3]["address"] }]);
    editor.ask("setInstructionBreakpoints", json!({ "breakpoints": breakpoints }));
    editor.go("continue");
    assert_eq!(editor.place(), "start | .loop: call fall");
}

#[test]
fn it_pauses_and_the_picture_goes_back() {
    let (folder, mut editor) = project(MAIN);
    editor.launch(json!({ "stopOnEntry": true }));
    editor.evaluate("screenshot first.png");
    editor.evaluate("break fall if l == 40");
    editor.go("continue");
    editor.evaluate("clear");
    editor.ask("continue", json!({}));
    assert_eq!(editor.go("pause")["reason"], "pause");
    editor.evaluate("screenshot later.png");
    editor.go("reverseContinue");
    editor.evaluate("screenshot again.png");
    let [first, later, again] =
        ["first.png", "later.png", "again.png"].map(|it| fs::read(folder.path().join(it)).unwrap());
    assert!(first == again && first != later);
}

#[test]
fn it_debugs_the_test_that_fails() {
    let (_folder, mut editor) = project(MAIN);
    editor.launch(json!({ "test": "fall", "stopOnEntry": true }));
    assert!(editor.console.contains("the test \"falls far\" fails"), "{}", editor.console);
    assert_eq!(
        [editor.place(), editor.evaluate("man.y")],
        ["fall | fall: lda man + Actor.y", "4 (04h)"]
    );
    assert!(editor.go("continue")["description"].as_str().unwrap().contains("fails"));
    assert_eq!([editor.place(), editor.evaluate("a")], ["fall | ret", "5 (05h)"]);
    editor.ask("continue", json!({}));
    editor.event("terminated");
}

#[test]
fn a_fault_is_an_exception_at_its_line() {
    let (_folder, mut editor) = project(&MAIN.replace("inr     a", "push    h"));
    assert_eq!(editor.launch(json!({}))["reason"], "exception");
    assert_eq!(editor.place(), "fall | ret");
    let info = editor.ask("exceptionInfo", json!({ "threadId": 1 }));
    assert!(info["description"].as_str().unwrap().contains("pushed at hra č.asm:16"), "{info}");
}

#[test]
fn what_is_wrong_is_refused_and_the_adapter_goes_on() {
    let (folder, mut editor) = project(&MAIN.replace("call    fall", "call    fal"));
    let mut check = |command, arguments, expected: &str| {
        let message = editor.request(command, arguments)["message"].take();
        assert!(message.as_str().unwrap_or("accepted").contains(expected), "{command}: {message}");
    };
    check("next", json!({}), "`launch` one");
    check(
        "launch",
        json!({ "headless": true }),
        "hra č.asm:10: `fal` is not defined; did you mean `fall`?",
    );
    check("launch", json!({ "stopOnEntry": 1 }), "bad arguments");
    check("launch", json!({ "args": ["--model", "9"] }), "--model");
    check("launch", json!({ "project": "nowhere" }), "no build/project.ron");
    fs::write(folder.path().join("hra č.asm"), MAIN).unwrap();
    check("launch", json!({ "headless": true }), "accepted");
    check("stepOut", json!({}), "in no call");
    check("evaluate", json!({ "expression": "1 / a" }), "division by zero");
    check("variables", json!({ "variablesReference": 99 }), "moved on");
    check("writeMemory", json!({ "memoryReference": "0xFFFF", "data": "AAAA" }), "outside memory");
    check(
        "disassemble",
        json!({ "memoryReference": "0", "instructionCount": 1_u64 << 40 }),
        "at most",
    );
    check("fly", json!(null), "not supported");
}

#[test]
fn crlf_tabs_and_a_byte_order_mark_change_nothing() {
    let odd = format!("\u{FEFF}{}", MAIN.replace('\n', "\r\n").replace("     ", "\t"));
    let [clean, odd] = [MAIN, &odd].map(|source| {
        let (folder, mut editor) = project(source);
        break_at(&mut editor, &folder, json!([{ "line": 14, "condition": "[man.y] == 3" }]));
        editor.launch(json!({}));
        let used = unfold(&mut editor, &["Used here", "man"]).0;
        editor.go("stepBack");
        (used, editor.place())
    });
    assert_eq!(clean, odd);
}
