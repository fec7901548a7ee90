//! Files as other systems and hasty fingers leave them.

use serde_json::{Value, json};

use crate::{Editor, MAIN, PART};

const METHODS: [&str; 6] =
    ["hover", "definition", "references", "completion", "prepareRename", "rename"];

/// What each request gives at each place of `text`, which is open as `main.asm`.
fn all_answers(editor: &Editor, text: &str) -> Vec<String> {
    let mut answers = Vec::new();
    for (line, letters) in (0..).zip(text.lines()) {
        for character in 0..=letters.encode_utf16().count() as u32 {
            for method in METHODS {
                let answer = editor.at(method, line, character).to_string();
                let answer = answer.replace(&editor.uri(""), "");
                // Each server has its own folder for copies of the library.
                if !answer.contains("hw/pmd85.inc") {
                    answers.push(format!("{method} at {line}:{character}: {answer}"));
                }
            }
        }
    }
    answers
}

#[test]
fn crlf_and_a_byte_order_mark_change_no_answer() {
    let [clean, odd] = [("", "\n"), ("\u{FEFF}", "\r\n")].map(|(mark, end)| {
        let [main, part] = [MAIN, PART].map(|text| text.replace('\n', end));
        let [main_file, part_file] = [&main, &part].map(|text| format!("{mark}{text}"));
        let editor = Editor::start(&[("main.asm", &main_file), ("část a.inc", &part_file)]);
        // An editor keeps the mark to itself.
        assert_eq!(editor.open("main.asm", &main), json!([]));
        all_answers(&editor, &main)
    });
    assert!(clean.iter().any(|answer| answer.contains("newText") && answer.contains("a.inc")));
    assert_eq!(clean.len(), odd.len());
    clean.iter().zip(&odd).for_each(|(clean, odd)| assert_eq!(clean, odd));
}

#[test]
fn half_typed_text_is_answered_at_every_place() {
    const SLIPS: [&str; 12] =
        ["ž", "😀", ".", "\"", "\t", "\r", "\n", ":", ";", "(", " macro ", ""];
    let editor = Editor::start(&[("main.asm", MAIN), ("část a.inc", PART)]);
    editor.open("main.asm", MAIN);
    for seed in 0..10 {
        let (mut text, mut rng) = (MAIN.to_owned(), fastrand::Rng::with_seed(seed));
        for _ in 0..6 {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..4));
            text.replace_range(start..end, rng.choice(SLIPS).unwrap());
        }
        let document = json!({ "uri": editor.uri("main.asm"), "version": 2 });
        let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        editor.tell("textDocument/didChange", change);
        all_answers(&editor, &text);
        assert_ne!(editor.at("documentSymbol", 0, 0), Value::Null, "seed {seed}");
    }
}
