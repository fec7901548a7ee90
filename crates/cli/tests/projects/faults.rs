//! The checks for faults are silent on our own programs, which use SP as a pointer and modify
//! their code.

use std::path::Path;

use serde_json::json;

use crate::Sandbox;
use crate::editor::Editor;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// Five seconds of the keys that the games take.
const GAME_KEYS: &str = "{SPACE}{RIGHT 1.5}{HOME+RIGHT 0.5}{END}{LEFT 1}{SHIFT+LEFT 0.5}{HOME 0.5}";
const LEVELS: usize = 14;

fn assert_silent(folder: &Path, program: &[&str], keys: &str) {
    let sandbox = Sandbox::empty();
    let mut command = sandbox.command("run --headless --faults stop --seconds 20");
    let output = command.args(program).args(["--keys", keys, "-C"]).arg(folder).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && text.is_empty(), "{}: {text}", folder.display());
}

#[test]
fn the_templates_and_the_examples_have_no_fault() {
    let keys = GAME_KEYS.repeat(30);
    for template in ["hello", "rooms", "tiles"] {
        let sandbox = Sandbox::empty();
        sandbox.ok(&format!("new . --template {template}"));
        assert_silent(&sandbox.path(""), &[], &keys);
    }
    for example in ["examples/cave", "examples/windfall"] {
        assert_silent(&Path::new(REPOSITORY).join(example), &[], &keys);
    }
}

#[test]
fn the_demo_has_no_fault() {
    let keys = "{RIGHT}{wait 1}{D 2}{END}{A 1}{SPACE}{wait 1}{K1}{wait 1}".repeat(LEVELS);
    assert_silent(Path::new(REPOSITORY), &["--program", "demo"], &keys);
}

#[test]
fn the_game_has_no_fault_in_any_level() {
    let mut editor = Editor::start(Path::new(REPOSITORY));
    let pause = json!([{ "name": "game_tick", "hitCondition": "% 200" }]);
    editor.ask("setFunctionBreakpoints", json!({ "breakpoints": pause }));
    let keys = GAME_KEYS.repeat(40 * LEVELS);
    editor.launch(json!({ "programName": "game", "keys": keys, "stopOnEntry": true }));
    for level in 1..=LEVELS {
        assert_eq!(editor.go("continue")["reason"], "breakpoint", "{}", editor.console);
        assert_eq!(editor.evaluate(&format!("[level_number] - {level}")), "0 (00h)");
        editor.ask("setExpression", json!({ "expression": "level_won", "value": "1" }));
    }
}
