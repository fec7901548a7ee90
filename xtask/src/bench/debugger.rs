//! `pmd85 dap` on the demo's tour and the game, with history and the checks for faults.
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
/// Enough for more than ten minutes.
const KEY_REPEATS: usize = 200;

const PROGRAMS: [Program; 2] = [
    Program { name: "demo", routine: "key_poll", keys: "" },
    Program {
        name: "game",
        routine: "game_tick",
        keys: "{SPACE}{RIGHT 1.5}{HOME+RIGHT 0.5}{END}{LEFT 1}{SHIFT+LEFT 0.5}{HOME 0.5}",
    },
];

struct Program {
    name: &'static str,
    /// One that it calls in each frame.
    routine: &'static str,
    /// They are pressed over and over.
    keys: &'static str,
}

struct Editor {
    routine: &'static str,
    requests: ChildStdin,
    messages: BufReader<ChildStdout>,
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    for program in &PROGRAMS {
        // The first launch fills the cache.
        session(bench, program, |_| Ok(()))?;
        let launch = session(bench, program, |_| Ok(()))?;
        print_row(&format!("dap, {}, to the entry", program.name), "pmd85", launch, launch.time);
        for seconds in [60, 600] {
            time_history(bench, program, seconds, launch.time)?;
        }
    }
    Ok(())
}

fn time_history(bench: &Bench, program: &Program, seconds: u64, launch: Duration) -> Result<()> {
    let case = |what: &str| format!("dap, {}, {seconds} s: {what}", program.name);
    let (mut clocks, mut slowest) = (0, Duration::ZERO);
    let played = session(bench, program, |editor| editor.play(seconds).map(|it| clocks = it))?;
    let play = Cost { time: played.time.saturating_sub(launch), ..played };
    let real = Cost { time: Duration::from_secs_f64(clocks as f64 / CLOCK_HZ as f64), memory: 0 };
    print_row(&case("play"), "pmd85", play, play.time);
    print_row(&case("play"), "a PMD 85", real, play.time);

    let all = session(bench, program, |editor| {
        let start = editor.clock()?;
        editor.play(seconds)?;
        for moment in (1..MOMENTS).rev() {
            let clock = start + clocks * moment / MOMENTS;
            editor.go_to("reverseContinue", &format!("cpu.clock < {clock}"))?;
            for _ in 0..STEPS {
                let started = Instant::now();
                editor.go("stepBack")?;
                slowest = slowest.max(started.elapsed());
            }
        }
        Ok(())
    })?;
    let back = Cost { time: all.time.saturating_sub(played.time), ..all };
    print_row(&case("back through all of it"), "pmd85", back, back.time);
    print_row(&case("slowest step back (wall)"), "pmd85", Cost { time: slowest, ..all }, slowest);
    Ok(())
}

fn session(
    bench: &Bench,
    program: &Program,
    work: impl FnOnce(&mut Editor) -> Result<()>,
) -> Result<Cost> {
    let mut command = bench.pmd85(["dap"]);
    let mut adapter =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().into_diagnostic()?;
    let (requests, messages) =
        adapter.stdin.take().zip(adapter.stdout.take()).expect("both are pipes");
    let mut editor =
        Editor { requests, messages: BufReader::new(messages), routine: program.routine };
    let launch = json!({
        "project": tool::root(),
        "programName": program.name,
        "keys": program.keys.repeat(KEY_REPEATS),
        "stopOnEntry": true,
        "headless": true,
    });
    editor.ask("launch", launch)?;
    editor.go("configurationDone")?;
    work(&mut editor)?;
    drop(editor);
    adapter.wait().into_diagnostic()?;
    Cost::read(&bench.path(RECORD))
}

impl Editor {
    /// Gives the clocks that have passed.
    fn play(&mut self, seconds: u64) -> Result<u64> {
        let start = self.clock()?;
        self.go_to("continue", &format!("cpu.clock > {}", start + seconds * CLOCK_HZ))?;
        Ok(self.clock()? - start)
    }

    fn clock(&mut self) -> Result<u64> {
        let clock = self.ask("evaluate", json!({ "expression": "cpu.clock" }))?;
        let digits = clock["result"].as_str().and_then(|it| it.split(' ').next());
        digits.unwrap_or_default().parse().into_diagnostic()
    }

    /// Runs to a call of the routine at which `condition` holds.
    fn go_to(&mut self, command: &str, condition: &str) -> Result<()> {
        self.ask(
            "setFunctionBreakpoints",
            json!({ "breakpoints": [{ "name": self.routine, "condition": condition }] }),
        )?;
        let stop = self.go(command)?;
        let is_wanted = stop["reason"] == "breakpoint" || stop["reason"] == "entry";
        ensure!(is_wanted, "the program has stopped too soon: {stop}");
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
