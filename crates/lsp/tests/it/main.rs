//! The server, driven through its protocol.

mod editing;
mod odd_files;
mod protocol;

use std::io::{self, BufReader, PipeWriter};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{iter, thread};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

const MAIN: &str = "        include \"hw/pmd85.inc\"
        include \"část a.inc\"
        section main, at 0
; Where it starts.
start:  lxi     h, SCREEN
.again: db      \"žluť\", COUNT
        clear
        jnz     .again
        ret
";
const PART: &str = "COUNT   equ     10\nclear   macro\n        xra     a\n        endm\n";

struct Editor {
    output: PipeWriter,
    input: Receiver<Message>,
    folder: TempDir,
}

impl Editor {
    fn start(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::with_prefix("moje hra č. ").unwrap();
        for (name, text) in files {
            project::disk::write(
                folder.path().join(name),
                text.as_bytes(),
                project::disk::NO_INPUTS,
            )
            .unwrap();
        }
        let [(server_input, output), (reader, server_output)] =
            [(); 2].map(|_| io::pipe().unwrap());
        thread::spawn(|| {
            lsp::serve(server_input, server_output, project::AssetKinds(&[graphics::KIND]))
        });
        let (sender, input) = mpsc::channel();
        thread::spawn(move || {
            let mut reader = BufReader::new(reader);
            iter::from_fn(|| Message::read(&mut reader).unwrap()).all(|it| sender.send(it).is_ok())
        });
        let editor = Self { output, input, folder };
        let capabilities = json!({ "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        }});
        editor.ask("initialize", json!({ "capabilities": capabilities }));
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        url::Url::from_file_path(self.folder.path().join(name)).unwrap().into()
    }

    fn tell(&self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params))
            .write(&mut &self.output)
            .unwrap();
    }

    fn wait<T>(&self, wanted: impl FnMut(Message) -> Option<T>) -> T {
        iter::repeat_with(|| self.input.recv_timeout(Duration::from_secs(120)).unwrap())
            .find_map(wanted)
            .unwrap()
    }

    fn ask(&self, method: &str, params: Value) -> Value {
        let request = Request::new(1.into(), method.to_owned(), params);
        Message::from(request).write(&mut &self.output).unwrap();
        self.wait(|message| {
            matches!(message, Message::Response(_))
                .then(|| serde_json::to_value(message).unwrap()["result"].clone())
        })
    }

    fn at(&self, method: &str, line: u32, character: u32) -> Value {
        let (document, position) = (
            json!({ "uri": self.uri("main.asm") }),
            json!({ "line": line, "character": character }),
        );
        self.ask(&format!("textDocument/{method}"), json!({ "textDocument": document, "position": position, "context": { "includeDeclaration": true, "triggerKind": 1 }, "newName": "nový" }))
    }

    /// Gives the diagnostics that follow.
    fn open(&self, name: &str, text: &str) -> Value {
        self.tell("textDocument/didOpen", json!({ "textDocument": { "uri": self.uri(name), "languageId": "asm", "version": 1, "text": text } }));
        self.diagnostics(name)
    }

    fn change(&self, name: &str, text: &str) -> Value {
        self.tell("textDocument/didChange", json!({ "textDocument": { "uri": self.uri(name), "version": 2 }, "contentChanges": [{ "text": text }] }));
        self.diagnostics(name)
    }

    fn diagnostics(&self, name: &str) -> Value {
        self.wait(|message| match message {
            Message::Notification(note) if note.params["uri"] == self.uri(name) => {
                Some(note.params["diagnostics"].clone())
            }
            _ => None,
        })
    }
}

fn editor() -> Editor {
    let editor = Editor::start(&[("main.asm", MAIN), ("část a.inc", PART)]);
    assert_eq!(editor.open("main.asm", MAIN), json!([]));
    editor
}

fn column(list: &Value, pointer: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn errors_come_and_go_with_unsaved_text() {
    let editor = editor();
    let errors = editor.change("main.asm", &MAIN.replace("COUNT", "CUONT"));
    assert_eq!(column(&errors, "/message"), ["`CUONT` is not defined\ndid you mean `COUNT`?"]);
    assert_eq!(errors[0]["range"]["start"], json!({ "line": 5, "character": 24 }));
    assert_eq!(editor.change("main.asm", MAIN), json!([]));
}

#[test]
fn definitions_lead_into_includes_and_the_library() {
    let editor = editor();
    assert_eq!(column(&editor.at("definition", 5, 24), "/uri"), [editor.uri("část a.inc")]);
    assert_eq!(column(&editor.at("definition", 6, 9), "/range/start/line"), [1]);
    let library = editor.at("definition", 4, 20);
    assert!(library[0]["uri"].as_str().unwrap().ends_with("hw/pmd85.inc"));
    assert_eq!(column(&editor.at("references", 5, 2), "/range/start/line"), [5, 7]);
}

#[test]
fn hover_shows_values_bytes_and_clocks() {
    let editor = editor();
    let hover = |line, character| {
        editor.at("hover", line, character)["contents"]["value"].as_str().unwrap().to_owned()
    };
    assert!(hover(5, 25).contains("COUNT: 10 = 0Ah"));
    assert!(hover(4, 1).contains("start: at 0000h\n; Where it starts."));
    assert!(hover(4, 9).contains("0000  21 00 C0        12"));
    assert!(hover(6, 9).contains("AF               4"));
}

#[test]
fn completion_and_outline() {
    let editor = editor();
    assert_eq!(
        column(&editor.at("completion", 7, 17), "/label")
            .iter()
            .filter(|&it| it == ".again")
            .count(),
        1
    );
    let operations = column(&editor.at("completion", 6, 10), "/label");
    assert!(
        operations.contains(&json!("clear"))
            && operations.contains(&json!("call"))
            && !operations.contains(&json!("COUNT"))
    );
    let outline = editor.at("documentSymbol", 0, 0);
    assert_eq!(column(&outline, "/name"), ["main", "start"]);
    assert_eq!(outline[1]["children"][0]["name"], ".again");
}

#[test]
fn a_place_outside_the_text_is_answered() {
    let editor = editor();
    for method in ["hover", "definition", "references", "completion"] {
        editor.at(method, 5, u32::MAX);
        editor.at(method, 1000, 1);
        assert_eq!(editor.at(method, u32::MAX, 0), json!(null));
    }
}

#[test]
fn an_included_file_is_read_as_part_of_its_program() {
    let editor = Editor::start(&[
        ("main.asm", "SIZE equ 1\n include \"sub/part.inc\"\n"),
        ("sub/part.inc", ""),
    ]);
    assert_eq!(editor.open("sub/part.inc", " db SIZE\n"), json!([]));
}

#[test]
fn a_manifest_gives_the_defines() {
    let manifest = r#"(programs: { "game": (source: "main.asm", defines: { "SIZE": 1 }) })"#;
    let editor = Editor::start(&[("build/project.ron", manifest), ("main.asm", "")]);
    assert_eq!(editor.open("main.asm", " db SIZE\n"), json!([]));

    let path = editor.folder.path().join("build/project.ron");
    std::fs::write(path, manifest.replace("SIZE", "LENGTH")).unwrap();
    assert_eq!(column(&editor.change("main.asm", " db SIZE\n"), "/message").len(), 1);
}

#[test]
fn a_manifest_that_is_mended_is_read_again() {
    let manifest = r#"(programs: { "game": (source: "main.asm", defines: { "SIZE": 1 }) })"#;
    let broken = manifest.replace("defines", "define");
    let editor = Editor::start(&[("build/project.ron", &broken), ("main.asm", "")]);
    assert_ne!(editor.open("main.asm", " db SIZE\n"), json!([]));

    std::fs::write(editor.folder.path().join("build/project.ron"), manifest).unwrap();
    assert_eq!(editor.change("main.asm", " db SIZE\n"), json!([]));
}

#[test]
fn a_foreign_dialect_is_recognised() {
    let editor = Editor::start(&[]);
    assert_eq!(editor.open("main.asm", "start ld a,1 : jp start\n"), json!([]));
}

#[test]
fn a_name_in_a_macro_that_nothing_calls_is_found() {
    let editor = Editor::start(&[]);
    editor.open("main.asm", "SIZE equ 1\nidle macro\n db SIZE\n endm\n");
    assert_eq!(column(&editor.at("definition", 2, 5), "/range/start/line"), [0]);
}
