//! An editor's end of the Debug Adapter Protocol, talking to the binary.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{iter, thread};

use serde_json::{Value, json};

pub(crate) struct Editor {
    adapter: Child,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    /// All that the debug console has shown.
    pub(crate) console: String,
}

impl Editor {
    pub(crate) fn start(folder: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
        command.arg("dap").current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut adapter = command.spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(adapter.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            iter::from_fn(|| read(&mut output)).all(|it| sender.send(it).is_ok())
        });
        let mut editor =
            Self { adapter, messages, events: VecDeque::new(), console: String::new() };
        editor.ask("initialize", json!({ "adapterID": "pmd85" }));
        editor.event("initialized");
        editor
    }

    /// Launches with no window, and gives the first stop.
    pub(crate) fn launch(&mut self, mut arguments: Value) -> Value {
        arguments["headless"] = json!(true);
        self.ask("launch", arguments);
        self.go("configurationDone")
    }

    /// Gives the whole response.
    pub(crate) fn request(&mut self, command: &str, arguments: Value) -> Value {
        let body =
            json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments })
                .to_string();
        write!(
            self.adapter.stdin.as_ref().unwrap(),
            "Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        loop {
            match self.receive() {
                message if message["type"] == "response" => return message,
                event => self.events.push_back(event),
            }
        }
    }

    /// Gives the body of a response that must be a success.
    pub(crate) fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    /// Gives the body of the next such event.
    pub(crate) fn event(&mut self, name: &str) -> Value {
        loop {
            let mut event = self.events.pop_front().unwrap_or_else(|| self.receive());
            if event["event"] == name {
                return event["body"].take();
            }
        }
    }

    /// Gives the stop that follows.
    pub(crate) fn go(&mut self, command: &str) -> Value {
        self.ask(command, json!({ "threadId": 1 }));
        self.event("stopped")
    }

    /// Types a line into the debug console.
    pub(crate) fn evaluate(&mut self, line: &str) -> String {
        let answer = self.ask("evaluate", json!({ "expression": line, "context": "repl" }));
        answer["result"].as_str().unwrap().to_owned()
    }

    pub(crate) fn frames(&mut self) -> Vec<Value> {
        self.ask("stackTrace", json!({ "threadId": 1 }))["stackFrames"].as_array().unwrap().clone()
    }

    /// The name of the innermost frame and the text of its line, as the editor would read it.
    pub(crate) fn place(&mut self) -> String {
        let frame = self.frames().remove(0);
        let text = std::fs::read_to_string(frame["source"]["path"].as_str().unwrap()).unwrap();
        let line = text.lines().nth(frame["line"].as_u64().unwrap() as usize - 1).unwrap();
        format!(
            "{} | {}",
            frame["name"].as_str().unwrap(),
            Vec::from_iter(line.split_whitespace()).join(" ")
        )
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(300)).unwrap();
        self.console += message["body"]["output"].as_str().unwrap_or_default();
        message
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // The adapter ends with its input, and removes its copies of the library.
        drop(self.adapter.stdin.take());
        let _ = self.adapter.wait();
    }
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let header = output.lines().next()?.ok()?;
    let mut body =
        vec![0; "\r\n".len() + header.strip_prefix("Content-Length: ")?.parse::<usize>().ok()?];
    Read::read_exact(output, &mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
