//! A launched program: its running, its stops and its window.

use std::collections::HashSet;
use std::mem;
use std::time::{Duration, Instant};

use debugger::{BreakpointId, Debugger, Ending, Fault, Motion, Notice, Pause, Variables};
use emulator::Stop;
use hardware::screen::FRAME_CLOCKS;
use miette::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::breakpoints::Wanted;
use crate::client::{Client, THREAD, explain};
use crate::memory::reference;
use crate::values::Group;
use crate::{Host, Launch, Sources, Target, Window, Wish};

/// How far a program with no window runs between two looks for a request.
const HEADLESS_CLOCKS: u64 = 25 * FRAME_CLOCKS;

pub(crate) struct Session<'a> {
    pub(crate) host: &'a dyn Host,
    pub(crate) launch: Launch,
    pub(crate) debugger: Debugger,
    pub(crate) sources: Sources,
    pub(crate) variables: Variables,
    /// What each `variablesReference` stands for, until the program moves.
    pub(crate) groups: Vec<Group>,
    /// Those that were set in the console.
    pub(crate) typed_breakpoints: Vec<BreakpointId>,
    /// The one that serves only the motion under way.
    pub(crate) passing_breakpoint: Option<BreakpointId>,
    name: String,
    verdict: Option<String>,
    window: Option<Box<dyn Window>>,
    /// When the window shows its next frame.
    due: Instant,
    state: State,
    /// The instructions whose faults have been printed.
    faulty: HashSet<u16>,
}

enum State {
    Configuring { waits: bool },
    Moving,
    Stopped(Option<Pause>),
    Over,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct StackTrace {
    start_frame: usize,
    levels: usize,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        host: &'a dyn Host,
        launch: Launch,
        target: Target,
        client: &mut Client,
    ) -> Self {
        let Target { name, debugger, sources, verdict, waits } = target;
        verdict.iter().for_each(|verdict| client.print("console", verdict));
        let window = (!launch.headless).then(|| host.open_window(&launch)).transpose();
        let window = window.unwrap_or_else(|error| {
            client.print("important", &format!("{error}. The program runs without one."));
            None
        });
        Self {
            state: State::Configuring {
                waits: (waits || launch.stop_on_entry) && !launch.no_debug,
            },
            variables: Variables::new(debugger.map()),
            groups: Vec::new(),
            typed_breakpoints: Vec::new(),
            passing_breakpoint: None,
            due: Instant::now(),
            faulty: HashSet::new(),
            host,
            launch,
            debugger,
            sources,
            name,
            verdict,
            window,
        }
    }

    /// Lets the program go, unless that has been done.
    pub(crate) fn begin(&mut self, client: &mut Client) {
        match self.state {
            State::Configuring { waits: true } => self.stop(None, "entry", None, None, client),
            State::Configuring { waits: false } => drop(self.go(Motion::Continue, client)),
            _ => {}
        }
    }

    pub(crate) fn go(&mut self, motion: Motion, client: &mut Client) -> Result<Value> {
        match &self.state {
            State::Over => {}
            State::Stopped(Some(Pause::End(_))) if motion == Motion::Continue => self.end(client),
            _ => {
                self.debugger.start(motion)?;
                (self.state, self.due) = (State::Moving, Instant::now());
                self.groups.clear();
            }
        }
        Ok(Value::Null)
    }

    /// The same, for a motion that the client has not asked for.
    pub(crate) fn go_unasked(&mut self, motion: Motion, client: &mut Client) -> Result<Value> {
        client.event("continued", json!({ "threadId": THREAD, "allThreadsContinued": true }));
        self.go(motion, client)
    }

    /// After a change to the machine, a program that had ended may well go on.
    pub(crate) fn note_change(&mut self) {
        if let State::Stopped(pause) = &mut self.state {
            pause.take_if(|pause| matches!(pause, Pause::End(_)));
        }
    }

    pub(crate) fn pause(&mut self, client: &mut Client) -> Value {
        if let State::Moving = self.state {
            self.debugger.interrupt();
            self.stop(None, "pause", None, None, client);
        }
        Value::Null
    }

    pub(crate) fn patience(&self) -> Option<Duration> {
        let next_frame =
            self.window.as_ref().map(|_| self.due.saturating_duration_since(Instant::now()));
        let keeps_time = self.debugger.is_playing() && !self.debugger.machine().is_loading();
        match self.state {
            State::Moving => next_frame.filter(|_| keeps_time).or(Some(Duration::ZERO)),
            _ => next_frame,
        }
    }

    pub(crate) fn work(&mut self, wanted: &Wanted, client: &mut Client) {
        if let State::Moving = self.state {
            let pause = self.debugger.advance(if self.window.is_some() {
                FRAME_CLOCKS
            } else {
                HEADLESS_CLOCKS
            });
            self.debugger.take_notices().into_iter().for_each(|notice| self.tell(notice, client));
            if let Some(pause) = pause {
                let id =
                    if let Pause::Hit(hit) = &pause { wanted.id_of(hit.breakpoint) } else { None };
                self.arrive(pause, id, client);
            }
        }
        let (now, frame) =
            (Instant::now(), Duration::from_secs_f64(hardware::seconds(FRAME_CLOCKS)));
        if now >= self.due {
            self.due = (self.due + frame).max(now);
            self.refresh_window(client);
        }
    }

    /// Tells the client of the end of a motion. `id` is its number for the breakpoint that was hit.
    pub(crate) fn arrive(&mut self, pause: Pause, id: Option<u64>, client: &mut Client) {
        let (reason, text) = match &pause {
            Pause::Step => ("step", None),
            Pause::Start => ("entry", Some("this is the start of the history".to_owned())),
            Pause::Hit(hit) => match hit.access {
                Some(access) => {
                    ("data breakpoint", Some(access.describe(self.debugger.map().info())))
                }
                None => ("breakpoint", None),
            },
            Pause::Fault(fault) => ("exception", Some(describe(fault))),
            Pause::End(_) if self.launch.no_debug => return self.end(client),
            Pause::End(
                ending @ (Ending::Finished | Ending::Stopped(Stop::Halted { .. } | Stop::Returned)),
            ) => ("pause", Some(self.verdict.clone().unwrap_or_else(|| ending.to_string()))),
            Pause::End(ending) => ("exception", Some(ending.to_string())),
        };
        text.iter().for_each(|text| client.print("console", text));
        self.stop(Some(pause), reason, text, id, client);
    }

    pub(crate) fn stack_trace(&self, wanted: StackTrace, client: &Client) -> Value {
        let frames = self.debugger.frames();
        let shown = frames.iter().enumerate().skip(wanted.start_frame);
        let shown = shown.take(if wanted.levels == 0 { usize::MAX } else { wanted.levels });
        let shown = shown.map(|(index, frame)| {
            json!({
                "id": index + 1,
                "name": frame.name,
                "source": frame.place.map(|(file, _)| self.sources.describe(file)),
                "line": frame.place.map_or(0, |(_, line)| client.line(line)),
                "column": frame.place.map_or(0, |_| client.first_column()),
                "instructionPointerReference": reference(frame.address),
            })
        });
        json!({ "stackFrames": shown.collect::<Value>(), "totalFrames": frames.len() })
    }

    /// The address whose local names count in a frame. With none, it is the innermost.
    pub(crate) fn place_of(&self, frame_id: Option<usize>) -> u16 {
        let frames = self.debugger.frames();
        frame_id.and_then(|id| frames.get(id.checked_sub(1)?)).unwrap_or(&frames[0]).address
    }

    pub(crate) fn exception_info(&self) -> Result<Value> {
        let found = match &self.state {
            State::Stopped(Some(Pause::Fault(fault))) => Some(("Fault", describe(fault))),
            State::Stopped(Some(Pause::End(Ending::Stopped(stop)))) => {
                Some(("End", explain(&stop.clone().into())))
            }
            _ => None,
        };
        let (id, description) = found.context("the program has not stopped at a fault")?;
        Ok(json!({ "exceptionId": id, "description": description, "breakMode": "always" }))
    }

    fn stop(
        &mut self,
        pause: Option<Pause>,
        reason: &str,
        text: Option<String>,
        id: Option<u64>,
        client: &mut Client,
    ) {
        if let Some(id) = self.passing_breakpoint.take() {
            self.debugger.remove(id);
        }
        self.state = State::Stopped(pause);
        self.groups.clear();
        client.event(
            "stopped",
            json!({
                "reason": reason,
                "threadId": THREAD,
                "allThreadsStopped": true,
                "description": text.as_ref().and_then(|text| text.lines().next()),
                "text": text,
                "hitBreakpointIds": id.map(|id| [id]),
            }),
        );
    }

    fn end(&mut self, client: &mut Client) {
        if !matches!(mem::replace(&mut self.state, State::Over), State::Over) {
            self.window = None;
            client.event("exited", json!({ "exitCode": 0 }));
            client.event("terminated", Value::Null);
        }
    }

    fn tell(&mut self, notice: Notice, client: &mut Client) {
        match notice {
            Notice::Log(text) => client.print("console", &text),
            Notice::Fault(fault) if self.faulty.insert(fault.address) => {
                client.print("stderr", &describe(&fault))
            }
            Notice::Fault(_) => {}
        }
    }

    fn refresh_window(&mut self, client: &mut Client) {
        let Some(window) = &mut self.window else { return };
        let (debugger, is_moving) = (&mut self.debugger, matches!(self.state, State::Moving));
        let seconds = hardware::seconds(debugger.clocks_since_start());
        let status = match (is_moving, debugger.is_playing(), debugger.is_in_past()) {
            (false, ..) => format!(" - stopped at {seconds:.2} s"),
            (_, false, _) => format!(" - going back, at {seconds:.0} s"),
            (.., true) => " - repeating; a key takes over".to_owned(),
            _ => String::new(),
        };
        match window.refresh(
            format!("{} - PMD 85-{}{status}", self.name, debugger.machine().model()),
            debugger,
        ) {
            Some(Wish::Quit) => self.end(client),
            Some(Wish::PauseOrGoOn) if is_moving => drop(self.pause(client)),
            Some(Wish::PauseOrGoOn) => drop(self.go_unasked(Motion::Continue, client)),
            None => {}
        }
    }
}

fn describe(fault: &Fault) -> String {
    format!("{fault}; {}", fault.help)
}
