//! Rename, quick fixes, and the jump to an included file.

use serde_json::{Value, json};

use crate::{Editor, MAIN, PART};

const SOURCE: &str = "\
        include \"hw/pmd85.inc\"
        struct  Point
x:      db
y:      db
        endstruct
        struct  Box
corner: Point
x:      db
        endstruct
twice   macro   routine
.again: call    routine
        jnz     .again
        endm
        section main, at 0
start:  twice   draw
        twice   draw.loop
        lda     hero.x
        lda     box.corner.x
        lda     box.x + Point.x
        lxi     h, SCREEN + Point.size
draw:   nop
.loop:  jmp     .loop
hero:   Point   1, 2
box:    Box
";

/// The lines that a rename at the last letter of `before` changes, or `None` if it is refused.
fn renamed(before: &str, new: &str) -> Option<Vec<String>> {
    let editor = Editor::start(&[("main.asm", SOURCE)]);
    editor.open("main.asm", SOURCE);
    let start = &SOURCE[..SOURCE.find(before).unwrap() + before.len() - 1];
    let position = json!({ "line": start.matches('\n').count(), "character": start.rsplit('\n').next().unwrap().len() });
    let document = json!({ "uri": editor.uri("main.asm") });
    let edit = editor.ask(
        "textDocument/rename",
        json!({ "textDocument": document, "position": position, "newName": new }),
    );
    Some(changed_lines(SOURCE, edit["changes"].get(editor.uri("main.asm"))?))
}

fn changed_lines(text: &str, edits: &Value) -> Vec<String> {
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    for edit in edits.as_array().unwrap().iter().rev() {
        let number = |end: &str, key: &str| edit["range"][end][key].as_u64().unwrap() as usize;
        let range = number("start", "character")..number("end", "character");
        lines[number("start", "line")].replace_range(range, edit["newText"].as_str().unwrap());
    }
    let changed = lines.iter().zip(text.lines()).filter(|(new, old)| new != old);
    changed.map(|(new, _)| Vec::from_iter(new.split_whitespace()).join(" ")).collect()
}

#[test]
fn a_label_is_renamed_in_its_local_names_and_in_macro_arguments() {
    let expected = ["start: twice paint", "twice paint.loop", "paint: nop"];
    assert_eq!(renamed("\ndraw", "paint").unwrap(), expected);
    assert_eq!(renamed("draw.loop", ".spin").unwrap(), ["twice draw.spin", ".spin: jmp .spin"]);
    assert_eq!(renamed("jnz     .again", "more").unwrap(), [".more: call routine", "jnz .more"]);
    assert_eq!(renamed("start:  twice", "both").unwrap().len(), 3);
}

#[test]
fn a_field_is_renamed_in_each_record_of_its_own_struct() {
    let expected = ["u: db", "lda hero.u", "lda box.corner.u", "lda box.x + Point.u"];
    assert_eq!(renamed("hero.x", "u").unwrap(), expected);
    assert_eq!(renamed("lda     hero", "man").unwrap(), ["lda man.x", "man: Point 1, 2"]);
}

#[test]
fn a_rename_that_cannot_be_whole_or_would_do_harm_is_refused() {
    for (place, new) in [
        ("\ndraw", "hero"),
        ("\ndraw", "2 x"),
        ("SCREEN", "VRAM"),
        ("Point.size", "n"),
        ("nop", "x"),
    ] {
        assert_eq!(renamed(place, new), None, "{place} to {new}");
    }
}

#[test]
fn a_rename_reaches_every_program_of_the_project() {
    let (main, other) =
        (" include \"a.inc\"\n org 0\n db N\n", " include \"a.inc\"\n org 0\n dw N\n");
    let manifest = r#"(programs: {"a": (source: "main.asm"), "b": (source: "b.asm")})"#;
    let files = [
        ("main.asm", main),
        ("b.asm", other),
        ("a.inc", "N equ 1\n"),
        ("build/project.ron", manifest),
    ];
    let editor = Editor::start(&files);
    editor.open("main.asm", main);
    let at = json!({ "textDocument": { "uri": editor.uri("main.asm") }, "position": { "line": 2, "character": 4 }, "newName": "M" });
    let edit = editor.ask("textDocument/rename", at);
    let changed = files[..3]
        .iter()
        .flat_map(|(name, text)| changed_lines(text, &edit["changes"][editor.uri(name)]));
    assert_eq!(Vec::from_iter(changed), ["db M", "dw M", "M equ 1"]);
}

#[test]
fn did_you_mean_is_a_quick_fix() {
    let text = " org 0\nstart: jmp strat\n.loop: jmp .lop\n cal start\n";
    let editor = Editor::start(&[("main.asm", text)]);
    editor.open("main.asm", text);
    for (line, fixed) in [(1, "start: jmp start"), (2, ".loop: jmp .loop"), (3, "call start")] {
        let (uri, at) = (editor.uri("main.asm"), json!({ "line": line, "character": 0 }));
        let asked = json!({ "textDocument": { "uri": uri }, "range": { "start": at, "end": at }, "context": { "diagnostics": [] } });
        let actions = editor.ask("textDocument/codeAction", asked);
        assert_eq!(changed_lines(text, &actions[0]["edit"]["changes"][&uri]), [fixed]);
    }
}

#[test]
fn an_include_leads_to_its_file() {
    let editor = Editor::start(&[("main.asm", MAIN), ("část a.inc", PART)]);
    editor.open("main.asm", MAIN);
    assert_eq!(editor.at("definition", 1, 20)[0]["uri"], editor.uri("část a.inc"));
    assert!(editor.at("definition", 0, 20)[0]["uri"].as_str().unwrap().ends_with("/hw/pmd85.inc"));
}
