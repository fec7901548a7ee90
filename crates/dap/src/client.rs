//! Messages to and from the editor.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};

use miette::{IntoDiagnostic, Report, Result, WrapErr};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The one thread that a PMD 85 has.
pub(crate) const THREAD: u8 = 1;
const LONGEST_MESSAGE: usize = 16 << 20;
const LONGEST_HEADER: u64 = 1 << 10;

/// What is no JSON has no command, and is refused as an unknown request.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    pub(crate) seq: u64,
    pub(crate) command: String,
    pub(crate) arguments: Value,
}

/// Gathers what is to be sent.
#[derive(Default)]
pub(crate) struct Client {
    /// Whether it counts from 0.
    pub(crate) lines_start_at_0: bool,
    pub(crate) columns_start_at_0: bool,
    waiting: Vec<Value>,
    sent: u64,
}

/// A thread reads them, so that a running program can be paused.
pub(crate) fn requests(input: impl Read + Send + 'static) -> Receiver<io::Result<Request>> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        iter::from_fn(|| read(&mut input).transpose())
            .try_for_each(|it| sender.send(it).map_err(drop))
    });
    requests
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.take(LONGEST_HEADER).read_line(&mut header)? == 0 {
            return Ok(None);
        }
        match header.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok().filter(|&length| length <= LONGEST_MESSAGE);
            }
            Some(_) => {}
            None => break,
        }
    }
    let unframed = || {
        let limit = LONGEST_MESSAGE >> 20;
        io::Error::new(
            ErrorKind::InvalidData,
            format!("a message needs a `Content-Length` of up to {limit} MiB"),
        )
    };
    let mut body = vec![0; length.ok_or_else(unframed)?];
    input.read_exact(&mut body)?;
    Ok(Some(serde_json::from_slice(&body).unwrap_or_default()))
}

impl Request {
    pub(crate) fn arguments<T: DeserializeOwned>(&self) -> Result<T> {
        let arguments = if self.arguments.is_object() { &self.arguments } else { &json!({}) };
        T::deserialize(arguments)
            .into_diagnostic()
            .wrap_err_with(|| format!("bad arguments for `{}`", self.command))
    }
}

impl Client {
    /// It goes before the events that the request has caused.
    pub(crate) fn respond(&mut self, request: &Request, result: Result<Value>) {
        let mut response = match result {
            Ok(body) => json!({ "success": true, "body": body }),
            Err(error) => {
                let text = explain(&error);
                let shown = json!({ "id": 1, "format": "{text}", "variables": { "text": text }, "showUser": request.command == "launch" });
                json!({ "success": false, "message": text, "body": { "error": shown } })
            }
        };
        response["type"] = json!("response");
        response["request_seq"] = json!(request.seq);
        response["command"] = json!(request.command);
        // A client may close the session at a failure, so what explains that must come first.
        let place = if response["success"] == true { 0 } else { self.waiting.len() };
        self.waiting.insert(place, response);
    }

    pub(crate) fn event(&mut self, event: &str, body: Value) {
        self.waiting.push(json!({ "type": "event", "event": event, "body": body }));
    }

    /// Shows a line in the debug console.
    pub(crate) fn print(&mut self, category: &str, text: &str) {
        self.event(
            "output",
            json!({ "category": category, "output": format!("{}\n", text.trim_end()) }),
        );
    }

    pub(crate) fn flush(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let mut text = String::new();
        for mut message in self.waiting.drain(..) {
            self.sent += 1;
            message["seq"] = json!(self.sent);
            drop_nulls(&mut message);
            let body = message.to_string();
            text += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        }
        output.write_all(text.as_bytes()).and_then(|()| output.flush())
    }

    /// Our number for one of its lines.
    pub(crate) fn our_line(&self, line: u32) -> u32 {
        line.saturating_add(self.lines_start_at_0.into())
    }

    pub(crate) fn line(&self, ours: u32) -> u32 {
        ours.saturating_sub(self.lines_start_at_0.into())
    }

    pub(crate) fn first_column(&self) -> u8 {
        (!self.columns_start_at_0).into()
    }
}

/// The protocol leaves out what has no value. Only `dataId` is null then.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, value| !value.is_null() || name == "dataId");
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// An error in one line, with its causes and its help.
pub(crate) fn explain(error: &Report) -> String {
    let assembly = error.downcast_ref::<asm::Errors>().map_or(&[][..], |it| &it.diagnostics);
    let first = assembly.iter().find(|it| it.severity == asm::Severity::Error);
    let (text, help) = match first.and_then(|it| Some((it, it.location.as_ref()?))) {
        Some((first, at)) => {
            (format!("{}:{}: {}", at.file, at.line, first.message), first.help.clone())
        }
        None => (format!("{error:#}"), error.help().map(|help| help.to_string())),
    };
    help.map_or(text.clone(), |help| format!("{text}; {help}"))
}
