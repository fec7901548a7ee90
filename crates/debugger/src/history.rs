//! A run that can be wound to any moment of its past. A moment is named by the machine's clock.

use emulator::{Key, Machine, Script};
use hardware::CLOCK_HZ;

use crate::faults::Checks;
use crate::subject::set_key;
use crate::tracker::{Tracker, Watch};
use crate::{CpuPart, Ending, SourceMap, Subject};

/// The time between two checkpoints, until there are too many.
pub(crate) const SPACING: u64 = CLOCK_HZ / 2;
/// Each takes about 200 KB. Past this number they are thinned out, so a history has no end.
const MOST_CHECKPOINTS: usize = 320;
/// Those this near to the present are never thinned out.
const NEAR: u64 = 4 * SPACING;

/// What a user does to the machine.
#[derive(Clone, Debug)]
pub enum Change {
    Key {
        key: Key,
        is_down: bool,
    },
    /// Keys to press, after those that are still waiting.
    Keys(Script),
    Memory {
        address: u16,
        bytes: Vec<u8>,
    },
    Cpu {
        part: CpuPart,
        value: u16,
    },
}

/// All that is wound back.
#[derive(Clone)]
pub(crate) struct World {
    pub(crate) subject: Subject,
    pub(crate) tracker: Tracker,
    /// The keys that the user holds.
    pub(crate) held: Vec<Key>,
    /// How many of the changes have been made.
    changes: usize,
}

pub(crate) struct History {
    pub(crate) now: World,
    /// By clock. The first is the start, and the others only save time.
    checkpoints: Vec<World>,
    /// Each with its clock, in order.
    changes: Vec<(u64, Change)>,
    /// The latest moment that the run has reached.
    end: u64,
}

impl World {
    pub(crate) fn machine(&self) -> &Machine {
        &self.subject.session.machine
    }

    pub(crate) fn clock(&self) -> u64 {
        self.machine().clock()
    }

    fn apply(&mut self, change: &Change) {
        let session = &mut self.subject.session;
        match *change {
            Change::Key { key, is_down } => {
                set_key(&mut session.machine, key, is_down);
                self.held.retain(|&held| held != key);
                self.held.extend(is_down.then_some(key));
            }
            Change::Keys(ref script) => session.keys.append(script.clone()),
            Change::Memory { address, ref bytes } => {
                session.machine.load(address, bytes);
                let addresses = (0..bytes.len()).map(|offset| address.wrapping_add(offset as u16));
                addresses.for_each(|address| self.tracker.checks.write(address));
            }
            Change::Cpu { part, value } => {
                part.set(&mut session.machine.registers, value);
                if part == CpuPart::Sp {
                    self.tracker.checks.load_sp(value);
                }
            }
        }
        self.changes += 1;
    }
}

impl History {
    pub(crate) fn new(mut subject: Subject, map: &SourceMap) -> Self {
        let mut tracker =
            Tracker::new(Checks::new(map, &subject.session.machine, subject.is_at_entry));
        if subject.begin_call() {
            tracker.enter(&subject.session.machine);
        }
        let now = World { subject, tracker, held: Vec::new(), changes: 0 };
        Self { checkpoints: vec![now.clone()], changes: Vec::new(), end: now.clock(), now }
    }

    pub(crate) fn start(&self) -> u64 {
        self.checkpoints[0].clock()
    }

    pub(crate) fn is_in_past(&self) -> bool {
        self.now.clock() < self.end
    }

    /// Tries the breakpoints at the very first instruction, to which no other has led.
    pub(crate) fn arrive_at_start(&mut self, watch: &mut Watch) {
        let World { subject, tracker, .. } = &mut self.now;
        tracker.arrive(&subject.session.machine, subject.tick, watch);
        self.checkpoints[0] = self.now.clone();
    }

    /// Makes a change now. If that is in the past, what came after it no longer happens.
    pub(crate) fn change(&mut self, change: Change) {
        self.end = self.now.clock();
        self.changes.truncate(self.now.changes);
        self.forget_later_checkpoints();
        self.now.apply(&change);
        self.changes.push((self.end, change));
    }

    pub(crate) fn forget_later_checkpoints(&mut self) {
        self.checkpoints.truncate(self.index_at(self.now.clock()) + 1);
    }

    /// Runs towards `deadline`. It ends early wherever `watch` may have found something.
    pub(crate) fn advance(&mut self, deadline: u64, watch: &mut Watch) -> Result<(), Ending> {
        self.now.subject.check()?;
        let started = self.now.clock();
        let checkpoint = self.checkpoints[self.index_at(started)].clock() + SPACING;
        let change = self.changes.get(self.now.changes).map_or(u64::MAX, |&(clock, _)| clock);
        let World { subject, tracker, .. } = &mut self.now;
        let clocks =
            deadline.min(checkpoint).min(change).min(subject.deadline).saturating_sub(started);
        let end = tracker.run(&mut subject.session, clocks, subject.goal, subject.tick, watch);
        if subject.session.machine.clock() > started {
            if subject.go_on() {
                tracker.enter(&subject.session.machine);
            }
            tracker.arrive(&subject.session.machine, subject.tick, watch);
        }
        self.make_due_changes();
        self.end = self.end.max(self.now.clock());
        if self.now.clock() >= checkpoint {
            self.keep_checkpoint();
        }
        end.map_err(Ending::Stopped)
    }

    /// Goes to the last checkpoint before `clock`, unless there is none.
    pub(crate) fn rewind_before(&mut self, clock: u64) -> bool {
        let is_possible = clock > self.start();
        if is_possible {
            self.restore(self.index_at(clock - 1));
        }
        is_possible
    }

    /// Goes to the last checkpoint in a tick before `tick`, or else to the start.
    pub(crate) fn rewind_before_tick(&mut self, tick: usize) {
        self.restore(
            self.checkpoints.partition_point(|it| it.subject.tick < tick).saturating_sub(1),
        );
    }

    /// Goes to a moment that the run has passed, or to the first one after `clock`.
    pub(crate) fn seek(&mut self, clock: u64, watch: &mut Watch) {
        let index = self.index_at(clock);
        if !(self.checkpoints[index].clock()..=clock).contains(&self.now.clock()) {
            self.restore(index);
        }
        while self.now.clock() < clock && self.advance(clock, watch).is_ok() {
            watch.events.clear();
        }
    }

    fn restore(&mut self, index: usize) {
        self.now.clone_from(&self.checkpoints[index]);
        self.make_due_changes();
    }

    fn make_due_changes(&mut self) {
        while let Some((clock, change)) = self.changes.get(self.now.changes)
            && *clock <= self.now.clock()
        {
            self.now.apply(change);
        }
    }

    /// Of the last checkpoint at or before `clock`.
    fn index_at(&self, clock: u64) -> usize {
        self.checkpoints.partition_point(|it| it.clock() <= clock).saturating_sub(1)
    }

    fn keep_checkpoint(&mut self) {
        let (now, index) = (self.now.clock(), self.index_at(self.now.clock()));
        if self.checkpoints[index].clock() == now {
            return;
        }
        self.checkpoints.insert(index + 1, self.now.clone());
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            // The one that leaves the smallest gap goes, which keeps the rest evenly spread.
            let clock = |index: usize| self.checkpoints[index].clock();
            let far = (1..MOST_CHECKPOINTS).filter(|&index| clock(index).abs_diff(now) > NEAR);
            if let Some(index) = far.min_by_key(|&index| clock(index + 1) - clock(index - 1)) {
                self.checkpoints.remove(index);
            }
        }
    }
}
