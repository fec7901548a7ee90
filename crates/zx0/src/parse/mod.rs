//! Chooses the literals and copies that take the fewest bits.
//!
//! One pass finds the cheapest way to reach each position. That alone would miss the gain of ZX0:
//! a copy that costs more may pay later, when its offset is repeated. So each offset has a *chain*:
//! one copy that names the offset, then literals and repeats through every later run of it. A chain
//! sleeps between the ends of its runs, and is dropped once it falls too far behind.
//!
//! Runs are listed, followed and repeated each within an [`Allowance`], so the time keeps in step
//! with the input whatever it holds.

mod allowance;
mod runs;
mod sieve;
mod starts;

use std::collections::VecDeque;

use self::allowance::Allowance;
use self::runs::{Runs, SIGHT};
use self::starts::RunStarts;
use crate::format::{
    CLASSES, FIRST_OFFSET, MAX_OFFSET, Step, class, literal_bits, number_bits, offset_bits,
    repeat_bits,
};

/// How many short runs are followed from a position, and how many chains repeat there, on average.
const FOLLOWED: usize = 64;
/// While a copy that is already paid for has this far to go, only runs that outlast it count.
const LONG_COPY: usize = 256;
/// How many bits a chain may cost beyond naming its offset afresh. Only repeats of one byte can
/// win these back.
const SLACK: u32 = 32;
/// A run that ends this far short of a copy that is already paid for starts no chain: it would
/// lose all its slack before that copy ends.
const HOPELESS_BYTES: usize = 6;
const UNREACHED: u32 = u32::MAX / 2;

pub(super) fn steps(data: &[u8]) -> Vec<Step> {
    let (mut starts, mut offsets) = (RunStarts::new(data), Vec::new());
    let mut parser = Parser::new(data);
    for at in 1..data.len() {
        parser.arrive(at);
        parser.follow_paid_run(at);
        parser.wake_chains(at);
        starts.list(at, &mut offsets);
        parser.start_runs(at, &mut offsets);
    }
    parser.arrive(data.len());
    parser.trace_back()
}

/// A way to reach a position with a copy as the last step.
#[derive(Clone, Copy)]
struct Arrival {
    bits: u32,
    offset: u16,
    /// Where the copy that named the offset ended. Any steps since are those of its chain.
    named_at: u32,
}

impl Arrival {
    const NONE: Self = Self { bits: UNREACHED, offset: 0, named_at: 0 };

    fn improve(&mut self, other: Self) {
        if other.bits < self.bits {
            *self = other;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Chain {
    /// The cost at the end of the run that it is in, or else at the end of the last one.
    bits: u32,
    named_at: u32,
    /// The start of the run that it is in, or else the end of the last one.
    since: u32,
    /// The next offset that wakes at the same position, or zero.
    next: u16,
}

/// The first offsets of the lists of chains that wake at a position.
#[derive(Clone, Copy, Default)]
struct Waking {
    run_starts: u16,
    run_ends: u16,
}

struct Run {
    start: usize,
    end: usize,
    offset: u16,
}

struct Parser {
    runs: Runs,
    /// By position: the fewest bits that reach it.
    best: Vec<u32>,
    /// By position: the least of `best` from there to the last place where a copy could start.
    floor: Vec<u32>,
    by_copy: Vec<Arrival>,
    /// By position: where the cheapest literals that end there start.
    literals_from: Vec<u32>,
    /// The ends of copies after which literals may yet be the cheapest, oldest first.
    literal_starts: Vec<usize>,
    /// By offset class: the runs that reach further than all that started before them.
    longest_runs: [VecDeque<Run>; CLASSES],
    /// By offset class: the end of the last of those.
    reaches: [usize; CLASSES],
    /// How far the cheapest way to the present position could go on with its last copy.
    paid_until: usize,
    paid_offset: u16,
    /// By offset.
    chains: Vec<Chain>,
    waking: Vec<Waking>,
    /// The cheapest chains whose runs start at the present position, by how far beyond `paid_until`
    /// they end. Up to there, going on is cheaper than any repeat.
    repeats: Vec<Arrival>,
    /// The chains that may repeat at the present position, each after its rank.
    rivals: Vec<(u32, u16)>,
    following: Allowance,
    repeating: Allowance,
}

impl Parser {
    fn new(data: &[u8]) -> Self {
        let positions = data.len() + 1;
        let mut parser = Self {
            runs: Runs::new(data),
            best: vec![0; positions],
            floor: vec![0; positions],
            by_copy: vec![Arrival::NONE; positions],
            literals_from: vec![0; positions],
            literal_starts: vec![0],
            longest_runs: Default::default(),
            paid_until: 0,
            paid_offset: 0,
            reaches: [0; CLASSES],
            chains: vec![Chain::default(); positions.min(MAX_OFFSET + 1)],
            waking: vec![Waking::default(); positions],
            repeats: Vec::new(),
            rivals: Vec::new(),
            following: Allowance::new(FOLLOWED),
            repeating: Allowance::new(FOLLOWED),
        };
        parser.by_copy[0].bits = 0;
        parser.sleep_until_run(FIRST_OFFSET, FIRST_OFFSET);
        parser
    }

    /// Settles the cheapest way to reach `at`.
    fn arrive(&mut self, at: usize) {
        if let Some(start) = at.checked_sub(2) {
            let bits = self.best[start];
            self.floor[start] = bits;
            let more_expensive =
                self.floor[..start].iter_mut().rev().take_while(|floor| **floor > bits);
            more_expensive.for_each(|floor| *floor = bits);
        }
        let mut longest = 1;
        for class in 0..CLASSES {
            let runs = &mut self.longest_runs[class];
            runs.pop_front_if(|run| run.end < at);
            if let Some(&Run { start, offset, .. }) = runs.front()
                && at - start > longest
            {
                longest = at - start;
                let bits = self.cheapest_copy(at, longest) + offset_bits(offset.into());
                self.by_copy[at].improve(Arrival { bits, offset, named_at: at as u32 });
            }
        }

        let by_copy = &self.by_copy;
        let by_literals = |start: usize| by_copy[start].bits + literal_bits(at - start);
        let (bits, start) = (self.literal_starts.iter())
            .fold((UNREACHED, 0), |best, &start| best.min((by_literals(start), start)));
        self.literals_from[at] = start as u32;
        self.best[at] = bits.min(by_copy[at].bits);

        // Literals from an older start cost this, and a longer code for their length.
        let carried = |start: usize| by_copy[start].bits + 8 * (at - start) as u32;
        if by_copy[at].bits < bits {
            while self.literal_starts.pop_if(|old| carried(*old) >= by_copy[at].bits).is_some() {}
            self.literal_starts.push(at);
        } else if by_copy[at].bits < carried(start) + number_bits(self.best.len()) {
            self.literal_starts.push(at);
        }
    }

    /// The fewest bits to reach `at` by a copy of two to `longest` bytes, without its offset.
    fn cheapest_copy(&self, at: usize, longest: usize) -> u32 {
        let from = |length: usize| self.floor[at - length] + number_bits(length - 1);
        (1..=(longest - 1).ilog2()).fold(from(longest), |bits, power| bits.min(from(1 << power)))
    }

    fn wake_chains(&mut self, at: usize) {
        let Waking { run_starts, run_ends } = self.waking[at];
        let mut offset = usize::from(run_ends);
        while offset != 0 {
            let next = self.chains[offset].next;
            self.end_run(at, offset);
            offset = next.into();
        }
        self.choose_rivals(at, run_starts.into());
        while let Some((_, offset)) = self.rivals.pop() {
            self.repeat(at, offset.into());
        }
        // A repeat may also stop short of the end of its run.
        let mut cheapest = Arrival::NONE;
        while let Some(repeat) = self.repeats.pop() {
            cheapest.improve(repeat);
            let length = self.paid_until + self.repeats.len() + 1 - at;
            self.by_copy[at + length]
                .improve(Arrival { bits: cheapest.bits + repeat_bits(length), ..cheapest });
        }
    }

    /// Of the list of chains from `offset` on, drops those that have fallen behind, and the most
    /// expensive of the rest if they are too many.
    fn choose_rivals(&mut self, at: usize, mut offset: usize) {
        while offset != 0 {
            let Chain { bits, since, next, .. } = self.chains[offset];
            let bits = bits + literal_bits(at - since as usize);
            let is_lone = u32::from(!self.runs.matches(offset, at + 1));
            if bits < self.best[at] + offset_bits(offset) + is_lone * SLACK {
                self.rivals.push((bits + is_lone * u8::BITS, offset as u16));
            }
            offset = next.into();
        }
        let most = self.repeating.earn();
        if self.rivals.len() > most {
            self.rivals.select_nth_unstable(most);
            self.rivals.truncate(most);
        }
        self.repeating.spend(self.rivals.len());
    }

    /// Takes a chain into the run that starts at `at`.
    #[inline(always)]
    fn repeat(&mut self, at: usize, offset: usize) {
        let Chain { bits, named_at, since, .. } = self.chains[offset];
        let bits = bits + literal_bits(at - since as usize);
        let length = self.runs.end(offset, at) - at;
        if let Some(beyond) = (at + length).checked_sub(self.paid_until + 1) {
            if self.repeats.len() <= beyond {
                self.repeats.resize(beyond + 1, Arrival::NONE);
            }
            self.repeats[beyond].improve(Arrival { bits, offset: offset as u16, named_at });
        }
        self.chains[offset].bits = bits + repeat_bits(length);
        if length == 1 {
            self.chains[offset].since = at as u32 + 1;
            self.sleep_until_run(at + 1, offset);
        } else {
            self.sleep_through_run(at, at + length, offset);
        }
    }

    fn follow_paid_run(&mut self, at: usize) {
        let Arrival { bits, offset, .. } = self.by_copy[at];
        if bits > self.best[at] {
            self.paid_until = at;
        } else if offset != self.paid_offset || self.paid_until < at {
            (self.paid_offset, self.paid_until) = (offset, self.runs.end(offset.into(), at));
        }
    }

    fn start_runs(&mut self, at: usize, offsets: &mut Vec<u16>) {
        let hopeless = self.paid_until.saturating_sub(HOPELESS_BYTES);
        if self.paid_until > at + LONG_COPY {
            offsets.retain(|&offset| self.runs.matches(offset.into(), self.paid_until));
        }
        let most = self.following.earn();
        if offsets.len() > most {
            sieve::sift(offsets, most, &self.runs, at, hopeless, self.reaches);
        }
        for offset in offsets.iter().copied().map(usize::from) {
            let end = self.runs.end(offset, at);
            if end > hopeless {
                // Long runs cannot be told apart at a glance, and only a few can start per position.
                self.following.spend(usize::from(end - at < SIGHT));
                self.start_run(at, end, offset);
            }
        }
    }

    fn start_run(&mut self, at: usize, end: usize, offset: usize) {
        let class = class(offset as u16);
        if end > self.reaches[class] {
            self.reaches[class] = end;
            self.longest_runs[class].push_back(Run { start: at, end, offset: offset as u16 });
        }
        if self.chains[offset].since as usize != at {
            self.chains[offset].bits = UNREACHED;
            self.sleep_through_run(at, end, offset);
        }
    }

    /// Starts the chain afresh if naming its offset in the run that ends at `at` is cheaper.
    fn end_run(&mut self, at: usize, offset: usize) {
        let length = at - self.chains[offset].since as usize;
        let bits = self.cheapest_copy(at, length) + offset_bits(offset);
        let chain = &mut self.chains[offset];
        if bits < chain.bits {
            (chain.bits, chain.named_at) = (bits, at as u32);
        }
        chain.since = at as u32;
        self.sleep_until_run(at, offset);
    }

    fn sleep_through_run(&mut self, start: usize, end: usize, offset: usize) {
        self.chains[offset].since = start as u32;
        self.chains[offset].next = std::mem::replace(&mut self.waking[end].run_ends, offset as u16);
    }

    #[inline(always)]
    fn sleep_until_run(&mut self, from: usize, offset: usize) {
        let start = self.runs.next(offset, from);
        self.chains[offset].next =
            std::mem::replace(&mut self.waking[start].run_starts, offset as u16);
    }

    fn trace_back(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut at = self.best.len() - 1;
        while at > 0 {
            if self.best[at] < self.by_copy[at].bits {
                let start = self.literals_from[at] as usize;
                steps.push(Step::Literals { length: at - start });
                at = start;
            }
            let Arrival { offset, named_at, .. } = self.by_copy[at];
            let (offset, named_at) = (usize::from(offset), named_at as usize);
            steps.extend(self.chain_steps(offset, named_at, at).into_iter().rev());
            at = named_at;
            if at > 0 {
                let length = self.cheapest_length(offset, at);
                steps.push(Step::Copy { offset, length });
                at -= length;
            }
        }
        steps.reverse();
        steps
    }

    fn chain_steps(&self, offset: usize, mut at: usize, end: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        while at < end {
            let start = self.runs.next(offset, at + 1);
            steps.push(Step::Literals { length: start - at });
            at = self.runs.end(offset, start).min(end);
            steps.push(Step::Repeat { length: at - start });
        }
        steps
    }

    /// The length of the cheapest copy from a new `offset` that ends at `end`.
    fn cheapest_length(&self, offset: usize, end: usize) -> usize {
        let starts = (offset..end).rev().take_while(|&at| self.runs.matches(offset, at));
        (2..=starts.count())
            .min_by_key(|&length| self.best[end - length] + number_bits(length - 1))
            .expect("an offset is named only in a run of two bytes or more")
    }
}
