//! Clocks per address, per routine and per chain of calls.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hardware::MEMORY_SIZE;

use crate::calls::{CallStack, DEEPEST};
use crate::{Observer, Registers, Step, Symbols};

/// An observer that adds up where the time goes, over any number of runs.
///
/// Code that no symbol covers belongs to the address at which it was called.
#[derive(Clone)]
pub struct Profiler {
    symbols: Symbols,
    /// For each address, where its routine starts.
    routines: Vec<Option<u16>>,
    clocks: Vec<u64>,
    /// The tree of calls. A parent comes before its children.
    nodes: Vec<Node>,
    /// Each frame notes the node of the routine that was called.
    stack: CallStack<usize>,
    current: usize,
}

const ROOT: usize = 0;
/// Only a program that has crashed fills the tree. Further calls then count to their callers.
const MOST_NODES: usize = 50_000;

#[derive(Clone, Default)]
struct Node {
    routine: Option<u16>,
    parent: usize,
    depth: usize,
    children: Vec<usize>,
    own: u64,
    calls: u64,
}

/// A row of the profile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoutineCost {
    pub name: String,
    /// How often it was called, or jumped or fallen into at its start.
    pub calls: u64,
    /// Clocks in its own instructions.
    pub own: u64,
    /// Clocks from call to return, with all that it calls or jumps to.
    pub inclusive: u64,
}

/// All calls of a routine that came by one chain of callers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: String,
    /// With those of its callees.
    pub clocks: u64,
    /// The longest first.
    pub callees: Vec<Call>,
}

impl Profiler {
    pub fn new(symbols: Symbols) -> Self {
        let start = |address| symbols.containing(address).map(|(_, start)| start);
        Self {
            routines: (0..=u16::MAX).map(start).collect(),
            symbols,
            clocks: vec![0; MEMORY_SIZE],
            nodes: vec![Node::default()],
            stack: CallStack::default(),
            current: ROOT,
        }
    }

    pub fn total(&self) -> u64 {
        self.clocks.iter().sum()
    }

    /// The clocks of each instruction that ran, in address order.
    pub fn addresses(&self) -> impl Iterator<Item = (u16, u64)> {
        (0..=u16::MAX).zip(self.clocks.iter().copied()).filter(|&(_, clocks)| clocks > 0)
    }

    /// Every routine that ran, those with the most clocks of their own first.
    pub fn routines(&self) -> Vec<RoutineCost> {
        let mut costs = BTreeMap::<Option<u16>, RoutineCost>::new();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.own > 0) {
            let cost = costs.entry(node.routine).or_default();
            cost.own += node.own;
            cost.calls += node.calls;
            // A routine that recurs counts once.
            let mut chain = self.chain(index);
            chain.sort_unstable();
            chain.dedup();
            for routine in chain {
                costs.entry(routine).or_default().inclusive += node.own;
            }
        }
        let named = |(routine, cost)| RoutineCost { name: self.name(routine), ..cost };
        let mut costs: Vec<_> = costs.into_iter().map(named).collect();
        costs.sort_by_key(|cost| Reverse(cost.own));
        costs
    }

    /// The outermost calls, each with those that it made.
    pub fn calls(&self) -> Vec<Call> {
        self.callees(ROOT)
    }

    fn callees(&self, parent: usize) -> Vec<Call> {
        let call = |&index: &usize| {
            let (node, callees) = (&self.nodes[index], self.callees(index));
            let clocks = node.own + callees.iter().map(|callee| callee.clocks).sum::<u64>();
            Call { name: self.name(node.routine), clocks, callees }
        };
        let mut calls: Vec<_> = self.nodes[parent].children.iter().map(call).collect();
        calls.sort_by_key(|call| Reverse(call.clocks));
        calls
    }

    /// The routines from a node up to the root.
    fn chain(&self, mut index: usize) -> Vec<Option<u16>> {
        let mut chain = vec![self.nodes[index].routine];
        while self.nodes[index].parent != ROOT {
            index = self.nodes[index].parent;
            chain.push(self.nodes[index].routine);
        }
        chain
    }

    fn name(&self, routine: Option<u16>) -> String {
        routine.map_or("(top level)".to_owned(), |start| self.symbols.describe(start))
    }

    fn child(&mut self, parent: usize, routine: Option<u16>) -> usize {
        let mut children = self.nodes[parent].children.iter().copied();
        if let Some(child) = children.find(|&child| self.nodes[child].routine == routine) {
            return child;
        }
        let depth = self.nodes[parent].depth + 1;
        if parent != ROOT && (depth > DEEPEST || self.nodes.len() >= MOST_NODES) {
            return parent;
        }
        let child = self.nodes.len();
        self.nodes.push(Node { routine, parent, depth, ..Node::default() });
        self.nodes[parent].children.push(child);
        child
    }

    /// Execution has jumped or fallen into another routine, within the same call.
    fn move_to(&mut self, routine: Option<u16>) {
        let called = self.stack.frames().last().map_or(ROOT, |frame| frame.note);
        let is_back =
            called != ROOT && (routine.is_none() || self.nodes[called].routine == routine);
        self.current = if is_back { called } else { self.child(called, routine) };
    }

    fn call(&mut self, registers: &Registers) {
        let routine = self.routines[usize::from(registers.pc)].or(Some(registers.pc));
        if self.stack.vacate(registers.sp) && self.current != ROOT {
            self.move_to(self.nodes[self.current].routine);
        }
        // Recursion folds into the first call, which bounds the depth of the tree.
        let mut active = self.stack.frames().iter().map(|frame| frame.note);
        let called = active.find(|&node| self.nodes[node].routine == routine);
        let called = called.unwrap_or_else(|| self.child(self.current, routine));
        self.nodes[called].calls += 1;
        self.stack.enter(registers.sp, called);
        self.current = called;
    }
}

impl Observer for Profiler {
    #[inline]
    fn instruction(&mut self, step: &Step) {
        let routine = self.routines[usize::from(step.address)];
        if self.current == ROOT || routine != self.nodes[self.current].routine {
            self.move_to(routine);
            self.nodes[self.current].calls += u64::from(routine == Some(step.address));
        }
        self.clocks[usize::from(step.address)] += step.clocks;
        self.nodes[self.current].own += step.clocks;
        if step.called() {
            self.call(&step.after);
        } else if self.stack.leave(step) {
            self.current = ROOT;
        }
    }

    fn enter(&mut self, registers: &Registers) {
        self.current = ROOT;
        self.call(registers);
    }
}
