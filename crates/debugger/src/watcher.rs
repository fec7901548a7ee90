//! A run forwards that stops at breakpoints and notices faults, and the report of where it stopped.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Arc;
use std::{iter, mem};

use emulator::{Step, Stop};
use runner::Session;

use crate::disassembly::spell;
use crate::faults::Checks;
use crate::lookout::Trail;
use crate::tracker::{Event, Tracker, Watch};
use crate::{Breakpoint, Hit, Notice, SourceMap};

/// Further faults are passed over.
const MOST_FAULTS: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnFault {
    #[default]
    Warn,
    Stop,
    Ignore,
}

/// It belongs to one run of a session. A clone from before the run serves for another.
#[derive(Clone)]
pub struct Watcher {
    watch: Watch,
    /// From the program's entry on.
    tracker: Option<Tracker>,
    on_fault: OnFault,
    /// The hits that are still to be passed over.
    skips: u64,
    is_tracing: bool,
    /// The trace is shown even if nothing has stopped the run.
    always_shows: bool,
    hit: Option<Hit>,
    /// The instructions whose faults have been told.
    faulty: HashSet<u16>,
    notices: Vec<Notice>,
}

impl Watcher {
    pub fn new(map: Arc<SourceMap>, on_fault: OnFault) -> Self {
        let on_fault = if map.has_sources() { on_fault } else { OnFault::Ignore };
        let (tracker, skips, is_tracing, always_shows, hit, faulty, notices) = Default::default();
        Self {
            watch: Watch::new(map),
            tracker,
            on_fault,
            skips,
            is_tracing,
            always_shows,
            hit,
            faulty,
            notices,
        }
    }

    pub fn add(&mut self, breakpoint: Breakpoint) {
        self.watch.breakpoints.add(breakpoint, 0);
    }

    /// Passes over the first hits, of whichever breakpoint.
    pub fn skip(&mut self, hits: u64) {
        self.skips = hits;
    }

    /// Makes the report show the registers, the calls and the last `length` instructions: after
    /// a stop, or `always`.
    pub fn trace(&mut self, length: usize, always: bool) {
        self.always_shows = always;
        (self.watch.trail, self.is_tracing) = (Trail::new(length, usize::MAX), true);
    }

    /// Does what [`Session::play`] does, but ends with [`Stop::Paused`] at a breakpoint.
    pub fn play(&mut self, session: &mut Session, clocks: u64) -> Result<(), Stop> {
        let is_idle = self.on_fault == OnFault::Ignore
            && !self.is_tracing
            && self.watch.breakpoints.entries.is_empty();
        if is_idle || !session.has_entered() {
            return session.play(clocks);
        }
        self.hit = None;
        let mut tracker = self.tracker.take().unwrap_or_else(|| self.start_tracking(session));
        let end = self.track(&mut tracker, session, clocks);
        self.tracker = Some(tracker);
        end
    }

    /// Forgets the calls and all that was known of memory, as the program is no longer running.
    pub fn reset(&mut self) {
        self.tracker = Some(Tracker::new(Checks::off()));
    }

    /// The faults and the messages since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }

    /// Whether a fault has stopped the run.
    pub fn has_failed(&self) -> bool {
        self.on_fault == OnFault::Stop && !self.faulty.is_empty()
    }

    /// Says in whole lines how a run ended, and when tracing also what led up to that. There is
    /// nothing to say of a run that ended as it was meant to, or with an error.
    pub fn report(&self, session: &Session, end: &Result<(), Stop>) -> String {
        let (machine, info) = (&session.machine, self.watch.map.info());
        let mut text = String::new();
        if let Some(cause) = self.cause(session, end) {
            let _ = writeln!(text, "after {:.3} s: {cause}", hardware::seconds(machine.clock()));
        }
        if !(self.always_shows || self.is_tracing && matches!(end, Err(Stop::Paused { .. }))) {
            return text;
        }
        let line = |address| {
            let statement = self.watch.map.at(address, machine);
            statement.map(|it| info.with_text(&it.line).to_string()).unwrap_or_default()
        };
        let _ = writeln!(text, "\n{}\n\nCall stack, innermost first:", machine.registers);
        let calls = self.tracker.iter().flat_map(|it| it.calls.frames()).rev();
        for address in iter::once(machine.registers.pc).chain(calls.map(|it| it.note.address)) {
            let routine = self.watch.map.describe(address, machine);
            let _ = writeln!(text, "  {address:04X}  {routine:28} {}", line(address));
        }
        let footsteps = &self.watch.trail.footsteps;
        if !footsteps.is_empty() {
            text += "\nLast instructions, with the registers after each:\n";
        }
        for Step { address, opcode, operand, after, .. } in footsteps.iter().map(|it| it.step) {
            let instruction = operand.map_or("(monitor)".to_owned(), |it| spell(opcode, it, None));
            let _ = writeln!(text, "  {address:04X}  {instruction:17} {after}  {}", line(address));
        }
        text
    }

    fn cause(&self, session: &Session, end: &Result<(), Stop>) -> Option<String> {
        let (map, machine) = (&self.watch.map, &session.machine);
        Some(match (end, self.hit) {
            (_, Some(Hit { access: Some(access), .. })) => access.describe(map.info()),
            (_, Some(_)) => format!("break at {}", map.info().name(machine.registers.pc)),
            (Err(Stop::Paused { .. }), _) => "stopped at a fault".to_owned(),
            (Err(stop @ (Stop::Halted { .. } | Stop::Returned)), _) => stop.to_string(),
            (Ok(()), _) if self.always_shows => "the time is up".to_owned(),
            _ => return None,
        })
    }

    fn start_tracking(&mut self, session: &Session) -> Tracker {
        let mut tracker = Tracker::new(match self.on_fault {
            OnFault::Ignore => Checks::off(),
            _ => Checks::new(&self.watch.map, &session.machine, true),
        });
        tracker.arrive(&session.machine, 0, &mut self.watch);
        tracker
    }

    fn track(
        &mut self,
        tracker: &mut Tracker,
        session: &mut Session,
        clocks: u64,
    ) -> Result<(), Stop> {
        let (deadline, was_done) =
            (session.machine.clock().saturating_add(clocks), session.is_done());
        loop {
            if self.is_stopped_by_events() {
                return Err(Stop::Paused { address: session.machine.registers.pc });
            }
            let now = session.machine.clock();
            if now >= deadline || session.is_done() != was_done {
                return Ok(());
            }
            tracker.run(session, deadline - now, None, 0, &mut self.watch)?;
            if session.machine.clock() > now {
                tracker.arrive(&session.machine, 0, &mut self.watch);
            }
        }
    }

    fn is_stopped_by_events(&mut self) -> bool {
        let mut stops = false;
        for (_, event) in self.watch.events.drain(..) {
            match event {
                Event::Log(text) => self.notices.push(Notice::Log(text)),
                Event::Hit(_) if self.skips > 0 => self.skips -= 1,
                Event::Hit(hit) => self.hit = self.hit.or(Some(hit)),
                Event::Fault(fault) => {
                    if self.faulty.len() < MOST_FAULTS && self.faulty.insert(fault.address) {
                        self.notices.push(Notice::Fault(fault));
                        stops |= self.on_fault == OnFault::Stop;
                    }
                }
            }
        }
        stops || self.hit.is_some()
    }
}
