//! `pmd85 dap` on the demo's tour, with history and the checks for faults.
//!
//! Each session does what the one before it did and one thing more, so their difference is the cost
//! of that thing.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, ensure};
use serde_json::{Value, json};

use super::cost::Cost;
use super::{Bench, RECORD, print_row};
use crate::tool;

const CLOCK_HZ: u64 = 2_048_000;
/// The moments of the history from which it steps back, and the steps from each.
const MOMENTS: u64 = 20;
const STEPS: u32 = 10;

struct Editor {
    requests: ChildStdin,
    messages: BufReader<ChildStdout>,
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    bench.prepare(bench.pmd85(["check".as_ref(), "-C".as_ref(), tool::root().as_os_str()]))?;
    let launch = session(bench, |_| Ok(()))?;
    print_row("dap, to the entry", "pmd85", launch, launch.time);
    for seconds in [60, 600] {
        let played = session(bench, |editor| editor.play(seconds).map(drop))?;
        let play = Cost { time: played.time.saturating_sub(launch.time), ..played };
        let case = format!("dap, {seconds} s of play");
        print_row(&case, "pmd85", play, play.time);
        print_row(
            &case,
            "a PMD 85",
            Cost { time: Duration::from_secs(seconds), memory: 0 },
            play.time,
        );

        let mut slowest = Duration::ZERO;
        let all = session(bench, |editor| {
            let end = editor.play(seconds)?;
            for moment in 1..MOMENTS {
                editor.go_to(
                    "reverseContinue",
                    &format!("cpu.clock < {}", end - moment * seconds * CLOCK_HZ / MOMENTS),
                )?;
                for _ in 0..STEPS {
                    let started = Instant::now();
                    editor.go("stepBack")?;
                    slowest = slowest.max(started.elapsed());
                }
            }
            Ok(())
        })?;
        let back = Cost { time: all.time.saturating_sub(played.time), ..all };
        print_row("dap, back through all of it", "pmd85", back, back.time);
        print_row(
            "dap, the slowest step back, by the wall clock",
            "pmd85",
            Cost { time: slowest, ..all },
            slowest,
        );
    }
    Ok(())
}

fn session(bench: &Bench, work: impl FnOnce(&mut Editor) -> Result<()>) -> Result<Cost> {
    let mut command = bench.pmd85(["dap"]);
    let mut adapter =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().into_diagnostic()?;
    let (requests, messages) =
        adapter.stdin.take().zip(adapter.stdout.take()).expect("both are pipes");
    let mut editor = Editor { requests, messages: BufReader::new(messages) };
    editor.ask("launch", json!({ "project": tool::root(), "programName": "demo", "stopOnEntry": true, "headless": true }))?;
    editor.go("configurationDone")?;
    work(&mut editor)?;
    drop(editor);
    adapter.wait().into_diagnostic()?;
    Cost::read(&bench.path(RECORD))
}

impl Editor {
    /// Gives the clock at which the time is up.
    fn play(&mut self, seconds: u64) -> Result<u64> {
        let clock = self.ask("evaluate", json!({ "expression": "cpu.clock" }))?;
        let digits =
            clock["result"].as_str().and_then(|it| it.split(' ').next()).unwrap_or_default();
        let end = digits.parse::<u64>().into_diagnostic()? + seconds * CLOCK_HZ;
        self.go_to("continue", &format!("cpu.clock > {end}")).map(|()| end)
    }

    /// Runs to a look at the keys at which `condition` holds.
    fn go_to(&mut self, command: &str, condition: &str) -> Result<()> {
        self.ask(
            "setFunctionBreakpoints",
            json!({ "breakpoints": [{ "name": "key_poll", "condition": condition }] }),
        )?;
        let stop = self.go(command)?;
        ensure!(stop["reason"] == "breakpoint", "the demo has stopped too soon: {stop}");
        Ok(())
    }

    fn go(&mut self, command: &str) -> Result<Value> {
        self.ask(command, json!({}))?;
        Ok(self.wait_for("event", "stopped").into_diagnostic()?["body"].take())
    }

    fn ask(&mut self, command: &str, arguments: Value) -> Result<Value> {
        let body =
            json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments })
                .to_string();
        write!(self.requests, "Content-Length: {}\r\n\r\n{body}", body.len()).into_diagnostic()?;
        let mut response = self.wait_for("type", "response").into_diagnostic()?;
        ensure!(response["success"] == true, "`{command}` has failed: {}", response["message"]);
        Ok(response["body"].take())
    }

    fn wait_for(&mut self, key: &str, value: &str) -> io::Result<Value> {
        loop {
            let mut header = String::new();
            self.messages.read_line(&mut header)?;
            let length = header.trim_start_matches("Content-Length:").trim().parse::<u64>();
            let body =
                (&mut self.messages).take("\r\n".len() as u64 + length.map_err(io::Error::other)?);
            let message: Value = serde_json::from_reader(body)?;
            if message[key] == value {
                return Ok(message);
            }
        }
    }
}
