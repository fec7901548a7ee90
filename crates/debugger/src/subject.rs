//! What is debugged: a program that runs by itself, a test, or the ticks of a recording.

use std::fmt;
use std::sync::Arc;

use emulator::{Key, Machine, Stop};
use runner::{Errand, Harness, Session};

/// A session, and what the host does with it.
#[derive(Clone)]
pub struct Subject {
    pub(crate) session: Session,
    /// The address at which a call or the whole run is over.
    pub(crate) goal: Option<u16>,
    calls: Arc<[HostCall]>,
    /// How many of the calls have begun.
    pub(crate) tick: usize,
    /// The clocks that the run or each call may take, and the clock at which they are up.
    limit: u64,
    pub(crate) deadline: u64,
    is_finished: bool,
    pub(crate) is_at_entry: bool,
}

struct HostCall {
    routine: u16,
    /// Each is down or up from now on.
    keys: Vec<(Key, bool)>,
}

/// Why a subject cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Stopped(Stop),
    /// The test or the recording is over.
    Finished,
}

impl Subject {
    /// Loads the program of `session`, and stands at its entry.
    pub fn program(mut session: Session) -> Result<Self, runner::Error> {
        session.skip_loading()?;
        Ok(Self { is_at_entry: true, ..Self::new(session, None, Vec::new(), u64::MAX) })
    }

    pub fn test(harness: Harness, errand: Errand) -> Self {
        let session = harness.into_session();
        match errand {
            Errand::Call { routine, limit } => {
                let call = HostCall { routine, keys: Vec::new() };
                Self::new(session, Some(Machine::CALLER), vec![call], limit)
            }
            Errand::Reach { goal, limit } => Self::new(session, Some(goal), Vec::new(), limit),
            Errand::Run(clocks) => Self::new(session, None, Vec::new(), clocks),
        }
    }

    /// Calls `routine` once for each of `ticks`, which tell the keys that are down or up.
    pub fn recording(harness: Harness, routine: u16, ticks: Vec<Vec<(Key, bool)>>) -> Self {
        let (limit, is_finished) = (harness.limit, ticks.is_empty());
        let calls = ticks.into_iter().map(|keys| HostCall { routine, keys }).collect();
        Self {
            is_finished,
            ..Self::new(harness.into_session(), Some(Machine::CALLER), calls, limit)
        }
    }

    fn new(session: Session, goal: Option<u16>, calls: Vec<HostCall>, limit: u64) -> Self {
        let (calls, deadline) = (calls.into(), session.machine.clock().saturating_add(limit));
        Self {
            session,
            goal,
            calls,
            tick: 0,
            limit,
            deadline,
            is_finished: false,
            is_at_entry: false,
        }
    }

    pub(crate) fn last_tick(&self) -> usize {
        self.calls.len()
    }

    /// Begins the next call, and tells whether there was one.
    pub(crate) fn begin_call(&mut self) -> bool {
        let (Some(call), machine) = (self.calls.get(self.tick), &mut self.session.machine) else {
            return false;
        };
        call.keys.iter().for_each(|&(key, is_down)| set_key(machine, key, is_down));
        machine.begin_call(call.routine);
        (self.tick, self.deadline) = (self.tick + 1, machine.clock().saturating_add(self.limit));
        true
    }

    /// Does what is due after an instruction, and tells whether that was to begin a call.
    pub(crate) fn go_on(&mut self) -> bool {
        let is_at_goal = self.goal == Some(self.session.machine.registers.pc);
        let has_begun = is_at_goal && self.begin_call();
        self.is_finished = is_at_goal && !has_begun;
        has_begun
    }

    pub(crate) fn check(&self) -> Result<(), Ending> {
        let machine = &self.session.machine;
        match (self.is_finished, machine.clock() >= self.deadline, self.goal) {
            (true, ..) | (_, true, None) => Err(Ending::Finished),
            (_, true, Some(_)) => Err(Ending::Stopped(Stop::TimedOut {
                limit: self.limit,
                address: machine.registers.pc,
            })),
            _ => Ok(()),
        }
    }
}

pub(crate) fn set_key(machine: &mut Machine, key: Key, is_down: bool) {
    if is_down { machine.press(key) } else { machine.release(key) }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stop) => stop.fmt(f),
            Self::Finished => f.write_str("the run is over"),
        }
    }
}
