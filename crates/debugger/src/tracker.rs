//! Runs a session under a [`Lookout`], and turns its pauses into hits, faults and messages.

use std::collections::BTreeMap;
use std::sync::Arc;

use emulator::{CallStack, Machine, Stop};
use runner::Session;

use crate::breakpoints::{Breakpoints, Entry, ON_ARRIVAL};
use crate::faults::Checks;
use crate::lookout::{Call, Lookout, Seen, Trail};
use crate::{BreakpointId, Fault, Hit, SourceMap};

/// What is known of a run besides the machine's state. It goes back in time with that.
#[derive(Clone)]
pub(crate) struct Tracker {
    pub(crate) calls: CallStack<Call>,
    pub(crate) checks: Checks,
    /// The address of the last instruction.
    pub(crate) last: u16,
    /// Of the breakpoints that count their hits.
    hits: BTreeMap<BreakpointId, u64>,
}

/// What the user looks for, and what has been found. It stays when the time goes back.
#[derive(Clone)]
pub(crate) struct Watch {
    pub(crate) map: Arc<SourceMap>,
    pub(crate) breakpoints: Breakpoints,
    pub(crate) trail: Trail,
    /// A run ends after each instruction that leaves fewer calls under way than this.
    pub(crate) pause_depths: usize,
    /// Each with the clock before the instruction that it is about.
    pub(crate) events: Vec<(u64, Event)>,
}

#[derive(Clone)]
pub(crate) enum Event {
    Hit(Hit),
    Fault(Fault),
    Log(String),
}

impl Watch {
    pub(crate) fn new(map: Arc<SourceMap>) -> Self {
        let (trail, pause_depths, events) = Default::default();
        Self { map, breakpoints: Breakpoints::new(), trail, pause_depths, events }
    }
}

impl Tracker {
    pub(crate) fn new(checks: Checks) -> Self {
        Self { calls: CallStack::default(), checks, last: 0, hits: BTreeMap::new() }
    }

    pub(crate) fn depth(&self) -> usize {
        self.calls.frames().len()
    }

    /// Runs for up to `clocks`, to `goal`, or to the first instruction that may matter.
    pub(crate) fn run(
        &mut self,
        session: &mut Session,
        clocks: u64,
        goal: Option<u16>,
        tick: usize,
        watch: &mut Watch,
    ) -> Result<(), Stop> {
        let started = session.machine.clock();
        let mut lookout = Lookout {
            calls: &mut self.calls,
            checks: &mut self.checks,
            marks: &watch.breakpoints.marks,
            trail: &mut watch.trail,
            pause_depths: watch.pause_depths,
            goal,
            clock: started,
            seen: Seen::default(),
        };
        let end = session.play_observed(clocks, &mut lookout);
        let (seen, machine) = (lookout.seen, &session.machine);
        if lookout.clock > started {
            self.last = seen.address;
        }
        let judge = |it| self.checks.judge(it, seen.address, machine, &watch.map);
        watch
            .events
            .extend(seen.suspicion.and_then(judge).map(|it| (seen.clock, Event::Fault(it))));
        for entry in watch.breakpoints.entries.iter().filter(|_| !seen.accesses.is_empty()) {
            let trigger = &entry.breakpoint.trigger;
            if let Some(&access) = seen.accesses.iter().find(|&&it| trigger.is_touched_by(it)) {
                let hit = Hit { breakpoint: entry.id, access: Some(access), hidden: 0 };
                watch
                    .events
                    .extend(self.weigh(entry, hit, machine, tick).map(|it| (seen.clock, it)));
            }
        }
        end.or_else(|stop| if matches!(stop, Stop::Paused { .. }) { Ok(()) } else { Err(stop) })
    }

    /// Tries the breakpoints at the instruction that is next.
    pub(crate) fn arrive(&mut self, machine: &Machine, tick: usize, watch: &mut Watch) {
        let pc = machine.registers.pc;
        if watch.breakpoints.marks[usize::from(pc)] & ON_ARRIVAL == 0 {
            return;
        }
        for entry in &watch.breakpoints.entries {
            let is_there = |index| watch.map.index_at(pc, machine) == Some(index);
            let mut spots = entry.breakpoint.trigger.spots.iter();
            if let Some(spot) =
                spots.find(|it| it.address == pc && it.statement.is_none_or(is_there))
            {
                let hit = Hit { breakpoint: entry.id, access: None, hidden: spot.hidden };
                let event = self.weigh(entry, hit, machine, tick);
                watch.events.extend(event.map(|it| (machine.clock(), it)));
            }
        }
    }

    /// Notes a call that the host has begun.
    pub(crate) fn enter(&mut self, machine: &Machine) {
        let call =
            Call { address: Machine::CALLER, returns_to: Machine::CALLER, clock: machine.clock() };
        self.calls.enter(machine.registers.sp, call);
    }

    /// What comes of a hit. A condition that has no value stops, so that it can be looked into.
    fn weigh(&mut self, entry: &Entry, hit: Hit, machine: &Machine, tick: usize) -> Option<Event> {
        let breakpoint = &entry.breakpoint;
        if breakpoint
            .condition
            .as_ref()
            .is_some_and(|it| matches!(it.evaluate(machine, tick), Ok(0)))
        {
            return None;
        }
        if let Some(count) = breakpoint.count {
            let hits = self.hits.entry(entry.id).or_default();
            *hits += u64::from(machine.clock() >= entry.counts_from);
            if *hits == 0 || !count.stops_at(*hits) {
                return None;
            }
        }
        Some(
            breakpoint
                .message
                .as_ref()
                .map_or(Event::Hit(hit), |it| Event::Log(it.fill_in(machine, tick))),
        )
    }
}
