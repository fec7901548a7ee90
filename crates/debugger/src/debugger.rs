//! A program under a debugger: what can be seen of it, and what can be done to it at a stop.

use std::sync::Arc;
use std::{iter, mem};

use emulator::{Key, Machine};

use crate::expression::fitted;
use crate::history::History;
use crate::motion::{Journey, Position};
use crate::tracker::Watch;
use crate::{
    Breakpoint, BreakpointId, Change, CpuPart, Error, Expression, Notice, SourceMap, Subject,
    Variable,
};

/// Its motions are in [`Self::start`].
pub struct Debugger {
    /// Otherwise a fault is only a [`Notice`].
    pub stops_at_faults: bool,
    pub(crate) history: History,
    pub(crate) watch: Watch,
    pub(crate) journey: Option<Journey>,
    /// How many of the innermost macros at PC the user has yet to step into.
    pub(crate) hidden: usize,
    /// Where each of the steps began that have led here.
    pub(crate) steps: Vec<Position>,
    /// The clock at which the last motion began.
    pub(crate) last_stop: u64,
    /// The clock of the last fault that was stopped at. A run goes on past it.
    pub(crate) shown_fault: Option<u64>,
    pub(crate) has_set_out: bool,
    pub(crate) notices: Vec<Notice>,
    /// The keys that the user holds, whatever moment the machine is at.
    held: Vec<Key>,
}

/// A call or a macro that is under way.
pub struct Frame<'a> {
    pub name: String,
    pub address: u16,
    /// The file and the line.
    pub place: Option<(&'a str, u32)>,
}

impl Debugger {
    pub fn new(subject: Subject) -> Self {
        let map = Arc::new(SourceMap::new(subject.session.debug_info().clone()));
        let history = History::new(subject, &map);
        let mut debugger = Self {
            stops_at_faults: true,
            last_stop: history.start(),
            history,
            watch: Watch::new(map),
            journey: None,
            hidden: 0,
            steps: Vec::new(),
            shown_fault: None,
            has_set_out: false,
            notices: Vec::new(),
            held: Vec::new(),
        };
        debugger.hidden = debugger.opened_levels();
        debugger
    }

    pub fn map(&self) -> &Arc<SourceMap> {
        &self.watch.map
    }

    pub fn machine(&self) -> &Machine {
        self.history.now.machine()
    }

    /// The tick of a recording, from 1. A program that runs by itself has 0.
    pub fn tick(&self) -> usize {
        self.history.now.subject.tick
    }

    pub fn clocks_since_start(&self) -> u64 {
        self.machine().clock() - self.history.start()
    }

    /// Negative after going back.
    pub fn clocks_since_last_stop(&self) -> i64 {
        self.machine().clock() as i64 - self.last_stop as i64
    }

    /// Whether the run has already been further, so that going on repeats it.
    pub fn is_in_past(&self) -> bool {
        self.history.is_in_past()
    }

    /// Its hits count from now.
    pub fn add(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        if breakpoint.count.is_some() {
            // They know nothing of its count.
            self.history.forget_later_checkpoints();
        }
        self.watch.breakpoints.add(breakpoint, self.machine().clock() + u64::from(self.has_set_out))
    }

    pub fn remove(&mut self, id: BreakpointId) {
        self.watch.breakpoints.remove(id);
    }

    /// The faults and the messages since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }

    /// Innermost first.
    pub fn frames(&self) -> Vec<Frame<'_>> {
        let (map, machine, tracker) = (&self.watch.map, self.machine(), &self.history.now.tracker);
        // A routine that has returned to the host is shown at its last instruction.
        let pc =
            Some(machine.registers.pc).filter(|&pc| pc != Machine::CALLER).unwrap_or(tracker.last);
        let calls = tracker.calls.frames().iter().rev().map(|it| it.note.address);
        let calls = calls.filter(|&address| address != Machine::CALLER).map(|address| (address, 0));
        let mut frames = Vec::new();
        for (address, hidden) in iter::once((pc, self.hidden)).chain(calls) {
            let routine = || {
                map.routine(address, machine)
                    .map_or(format!("{address:04X}h"), |it| it.0.to_owned())
            };
            let Some(statement) = map.at(address, machine) else {
                frames.push(Frame { name: map.describe(address, machine), address, place: None });
                continue;
            };
            let levels = statement.levels().skip(hidden.min(statement.expansions.len()));
            frames.extend(levels.map(|(file, line, inside)| Frame {
                name: inside.map_or_else(routine, |name| format!("{name} (macro)")),
                address,
                place: Some((file, line)),
            }));
        }
        frames
    }

    /// The value of an expression, with the local names of the code at `place`.
    pub fn evaluate(&self, text: &str, place: u16) -> Result<i64, Error> {
        Expression::new(text, self.watch.map.info(), place)?.evaluate(self.machine(), self.tick())
    }

    /// If this is in the past, what came after it no longer happens.
    pub fn change(&mut self, change: Change) {
        if matches!(change, Change::Cpu { part: CpuPart::Pc, .. }) {
            self.hidden = 0;
        }
        self.history.change(change);
    }

    pub fn set_part(&mut self, part: CpuPart, value: i64) -> Result<(), Error> {
        self.change(Change::Cpu { part, value: fitted(value, part.bits())? });
        Ok(())
    }

    pub fn set_variable(&mut self, variable: &Variable, value: i64) -> Result<(), Error> {
        let bits = variable.bits().ok_or_else(|| Error::Compound(variable.path.clone()))?;
        let bytes = fitted(value, bits)?.to_le_bytes()[..bits / 8].to_vec();
        self.change(Change::Memory { address: variable.address, bytes });
        Ok(())
    }

    /// Tells of a key of the user's. While the past is being repeated, pressing one takes over.
    pub fn set_key(&mut self, key: Key, is_down: bool) {
        self.held.retain(|&held| held != key);
        self.held.extend(is_down.then_some(key));
        if is_down && self.is_playing() {
            self.history.change(Change::Key { key, is_down });
        }
    }

    /// The speaker's samples since the last call, or since some moment before the present one.
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.history.now.subject.session.machine.take_sound()
    }

    /// Makes the machine's keys those that the user holds, unless it is repeating the past.
    pub(crate) fn pass_keys_on(&mut self) {
        if self.held == self.history.now.held || self.is_in_past() {
            return;
        }
        for key in Key::all() {
            let is_down = self.held.contains(&key);
            if is_down != self.history.now.held.contains(&key) {
                self.history.change(Change::Key { key, is_down });
            }
        }
    }
}
