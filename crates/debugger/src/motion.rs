//! Running and stepping, forwards and backwards.
//!
//! A macro is stepped like a routine. At its first instruction the user may be at the call or in the
//! body, so a position is a clock and a number of innermost macro levels that are still *hidden*.

use std::mem;

use crate::history::SPACING;
use crate::lookout::{Footstep, Trail};
use crate::source_map::{Expansion, shared_length};
use crate::tracker::Event;
use crate::{BreakpointId, Debugger, Ending, Error, Fault, Hit, Notice, Statement};

/// How much of the past is first searched for the step before.
const FIRST_LOOK_BACK: u64 = SPACING / 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Continue,
    StepIn(Stride),
    StepOver(Stride),
    StepOut,
    StepBack(Stride),
    /// To the last breakpoint or fault, or to the last hit of only this breakpoint.
    RunBack(Option<BreakpointId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Line,
    Instruction,
}

/// Why a motion has ended.
#[derive(Clone, Debug)]
pub enum Pause {
    Step,
    /// After an access to data when going forwards, and else before the instruction.
    Hit(Hit),
    /// Before the instruction.
    Fault(Fault),
    /// There is no earlier moment.
    Start,
    End(Ending),
}

#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) clock: u64,
    pub(crate) hidden: usize,
}

/// A motion that is under way.
pub(crate) enum Journey {
    /// It needs no running.
    Arrived(Pause),
    Forward(Option<Stepping>),
    /// What lies from `before` on has been searched.
    StepBack {
        from: Stepping,
        before: u64,
        reach: u64,
    },
    RunBack {
        origin: u64,
        before: u64,
        only: Option<BreakpointId>,
    },
}

/// What a step passes over.
pub(crate) struct Stepping {
    origin: Position,
    /// It ends only in fewer calls than this.
    depths: usize,
    /// Forwards, it does not end in the last of these. Backwards, the user is in all of them.
    expansions: Vec<Expansion>,
    needs_source: bool,
}

impl Debugger {
    /// Sets out. [`Self::advance`] then does the work, piece by piece.
    pub fn start(&mut self, motion: Motion) -> Result<(), Error> {
        self.interrupt();
        let (origin, depth) = (self.position(), self.history.now.tracker.depth());
        let statement = self.statement();
        let expansions = statement.map_or(&[][..], |it| &it.expansions);
        let shown = expansions.len().saturating_sub(origin.hidden);
        let stepping = |stride, depths, levels: usize| Stepping {
            origin,
            depths,
            expansions: expansions.get(..levels).unwrap_or_default().to_vec(),
            needs_source: stride == Stride::Line && statement.is_some(),
        };
        let forward =
            |stride, depths, levels| Journey::Forward(Some(stepping(stride, depths, levels)));
        let back = |from| Journey::StepBack { from, before: origin.clock, reach: FIRST_LOOK_BACK };
        let journey = match motion {
            Motion::Continue => Journey::Forward(None),
            Motion::StepIn(Stride::Line) if origin.hidden > 0 => {
                self.steps.push(origin);
                self.hidden -= 1;
                Journey::Arrived(Pause::Step)
            }
            Motion::StepIn(stride) => forward(stride, usize::MAX, 0),
            Motion::StepOver(Stride::Line) => forward(Stride::Line, depth + 1, shown + 1),
            Motion::StepOver(stride) => forward(stride, depth + 1, 0),
            Motion::StepOut if shown > 0 => forward(Stride::Line, depth + 1, shown),
            Motion::StepOut if depth == 0 => return Err(Error::Outermost),
            Motion::StepOut => forward(Stride::Line, depth, 0),
            Motion::StepBack(Stride::Instruction) => {
                back(stepping(Stride::Instruction, usize::MAX, 0))
            }
            Motion::StepBack(Stride::Line) => {
                let journey = back(stepping(Stride::Line, depth + 1, shown));
                self.undo_step().map_or(journey, Journey::Arrived)
            }
            Motion::RunBack(only) => {
                Journey::RunBack { origin: origin.clock, before: origin.clock, only }
            }
        };
        self.shown_fault.take_if(|&mut clock| clock != origin.clock);
        (self.last_stop, self.journey) = (origin.clock, Some(journey));
        if !mem::replace(&mut self.has_set_out, true) && motion == Motion::Continue {
            self.history.arrive_at_start(&mut self.watch);
        }
        Ok(())
    }

    /// Goes on for about `clocks`, or backwards for one stretch of the past. At the end of the
    /// motion it tells why that has come.
    pub fn advance(&mut self, clocks: u64) -> Option<Pause> {
        let mut journey = self.journey.take()?;
        let pause = match &mut journey {
            Journey::Arrived(pause) => return Some(pause.clone()),
            Journey::Forward(step) => self.go_forward(clocks, step.as_ref()),
            Journey::StepBack { from, before, reach } => self.step_back(from, before, reach),
            Journey::RunBack { origin, before, only } => self.run_back(*origin, before, *only),
        };
        match (&pause, journey) {
            (None, journey) => self.journey = Some(journey),
            (Some(_), Journey::Forward(Some(step))) => {
                self.steps
                    .extend(Some(step.origin).filter(|it| it.clock < self.history.now.clock()));
            }
            _ => self.steps.clear(),
        }
        pause
    }

    /// Ends the motion where it has got to.
    pub fn interrupt(&mut self) {
        match self.journey.take() {
            None | Some(Journey::Arrived(_)) => return,
            Some(Journey::Forward(_)) => self.hidden = 0,
            Some(Journey::StepBack { before, .. } | Journey::RunBack { before, .. }) => {
                self.go_to(Position { clock: before, hidden: 0 });
            }
        }
        self.steps.clear();
    }

    pub fn is_moving(&self) -> bool {
        self.journey.is_some()
    }

    /// Whether the program is running as a player would see it run.
    pub fn is_playing(&self) -> bool {
        matches!(self.journey, Some(Journey::Forward(_)))
    }

    /// Goes to the start of a tick of a recording, past all breakpoints.
    pub fn go_to_tick(&mut self, wanted: usize) -> Result<Pause, Error> {
        let last = self.history.now.subject.last_tick();
        if wanted > last || last == 0 {
            return Err(Error::NoTick { wanted, last });
        }
        self.interrupt();
        self.steps.clear();
        self.history.rewind_before_tick(wanted);
        let mut pause = Pause::Step;
        while self.tick() < wanted && matches!(pause, Pause::Step) {
            pause = self
                .history
                .advance(u64::MAX, &mut self.watch)
                .map_or_else(Pause::End, |()| Pause::Step);
            self.watch.events.clear();
        }
        (self.hidden, self.last_stop, self.has_set_out) =
            (self.opened_levels(), self.history.now.clock(), true);
        Ok(pause)
    }

    fn go_forward(&mut self, clocks: u64, step: Option<&Stepping>) -> Option<Pause> {
        let deadline = self.history.now.clock().saturating_add(clocks);
        loop {
            let now = self.history.now.clock();
            if let Some(pause) = self.heed_events() {
                return Some(pause);
            } else if step.is_some_and(|step| now > step.origin.clock && self.ends(step)) {
                self.hidden =
                    if step.is_some_and(|it| it.needs_source) { self.opened_levels() } else { 0 };
                return Some(Pause::Step);
            } else if now >= deadline {
                return None;
            }
            self.pass_keys_on();
            self.watch.pause_depths = step.map_or(0, |step| step.depths);
            let end = self.history.advance(deadline, &mut self.watch);
            self.watch.pause_depths = 0;
            if let Err(ending) = end {
                self.hidden = 0;
                return Some(Pause::End(ending));
            }
        }
    }

    fn ends(&self, step: &Stepping) -> bool {
        let (depth, statement) = (self.history.now.tracker.depth(), self.statement());
        let is_inside = |it: &Statement| {
            step.expansions.last().is_some_and(|last| it.expansions.contains(last))
        };
        depth < step.depths
            && statement.map_or(!step.needs_source, |it| depth + 1 < step.depths || !is_inside(it))
    }

    /// Passes on the messages of the last instruction, and gives the first cause to stop.
    fn heed_events(&mut self) -> Option<Pause> {
        let mut stop = None;
        for (clock, event) in self.watch.events.drain(..) {
            match event {
                Event::Log(text) => self.notices.push(Notice::Log(text)),
                Event::Fault(_) if self.shown_fault == Some(clock) => {}
                Event::Fault(fault) if self.stops_at_faults => {
                    stop = Some((clock, Pause::Fault(fault)))
                }
                Event::Fault(fault) => self.notices.push(Notice::Fault(fault)),
                Event::Hit(hit) => {
                    stop = stop.or(Some((self.history.now.clock(), Pause::Hit(hit))))
                }
            }
        }
        stop.map(|(clock, pause)| self.stop_at(clock, pause))
    }

    /// A step back after a step forward returns to where that began, whichever kind it was.
    fn undo_step(&mut self) -> Option<Pause> {
        let position = self.steps.pop()?;
        self.go_to(position);
        Some(Pause::Step)
    }

    fn step_back(&mut self, from: &Stepping, before: &mut u64, reach: &mut u64) -> Option<Pause> {
        let start = self.history.start();
        if *before <= start {
            return Some(self.stop_at(start, Pause::Start));
        }
        let first = before.saturating_sub(*reach).max(start);
        *reach = SPACING.min(*reach * 8);
        self.history.seek(first, &mut self.watch);
        // All that a call which is stepped over has done by then need not be searched.
        let skipped = self.history.now.tracker.calls.frames().get(from.depths - 1);
        let searched = skipped.map_or(first, |call| first.min(call.note.clock + 1));

        self.watch.trail = Trail::new(usize::MAX, from.depths);
        self.run_to(mem::replace(before, searched), |_, _| {});
        let footsteps = mem::take(&mut self.watch.trail).footsteps;
        let position =
            footsteps.iter().rev().find_map(|footstep| self.end_of_step_back(from, footstep))?;
        self.go_to(position);
        Some(Pause::Step)
    }

    /// Where a step back ends, if it does at this instruction.
    fn end_of_step_back(&self, from: &Stepping, footstep: &Footstep) -> Option<Position> {
        let at = |hidden| Some(Position { clock: footstep.clock, hidden });
        if !from.needs_source {
            return at(0);
        }
        let statement = self.watch.map.at(footstep.step.address, self.machine())?;
        let entered =
            statement.expansions.len() - shared_length(&statement.expansions, &from.expansions);
        match footstep.depth + 1 < from.depths {
            true => at(0),
            false => at(entered).filter(|_| entered <= statement.opens),
        }
    }

    fn run_back(
        &mut self,
        origin: u64,
        before: &mut u64,
        only: Option<BreakpointId>,
    ) -> Option<Pause> {
        if !self.history.rewind_before(*before) {
            return Some(self.stop_at(self.history.start(), Pause::Start));
        }
        let (end, stops_at_faults) =
            (mem::replace(before, self.history.now.clock()), self.stops_at_faults);
        let mut last = None;
        self.run_to(end, |clock, event| match event {
            _ if clock >= origin => {}
            Event::Hit(hit) if only.is_none_or(|id| id == hit.breakpoint) => {
                last = Some((clock, Pause::Hit(hit)))
            }
            Event::Fault(fault) if only.is_none() && stops_at_faults => {
                last = Some((clock, Pause::Fault(fault)))
            }
            _ => {}
        });
        last.map(|(clock, pause)| self.stop_at(clock, pause))
    }

    /// Runs through a stretch of the past, and shows each event to `see`.
    fn run_to(&mut self, end: u64, mut see: impl FnMut(u64, Event)) {
        while self.history.now.clock() < end && self.history.advance(end, &mut self.watch).is_ok() {
            self.watch.events.drain(..).for_each(|(clock, event)| see(clock, event));
        }
    }

    fn stop_at(&mut self, clock: u64, pause: Pause) -> Pause {
        self.go_to(Position { clock, hidden: 0 });
        match &pause {
            Pause::Hit(hit) => self.hidden = hit.hidden,
            Pause::Fault(_) => self.shown_fault = Some(clock),
            Pause::Start => self.hidden = self.opened_levels(),
            _ => {}
        }
        pause
    }

    fn go_to(&mut self, position: Position) {
        self.history.seek(position.clock, &mut self.watch);
        self.hidden = position.hidden;
    }

    fn position(&self) -> Position {
        Position { clock: self.history.now.clock(), hidden: self.hidden }
    }

    /// How many macros start at the next instruction.
    pub(crate) fn opened_levels(&self) -> usize {
        self.statement().map_or(0, |it| it.opens)
    }

    fn statement(&self) -> Option<&Statement> {
        self.watch.map.at(self.machine().registers.pc, self.machine())
    }
}
