//! A best-first search over gestures, for a way that forgives a slip of one tick.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use rooms_level::RoomCell;

use super::distances::RUN;
use super::gesture::{Gesture, Stance};
use super::trial::Trial;

/// Each holds a copy of the machine for every slip, so this bounds the memory too.
const MOST_NODES: usize = 2000;
/// A tick that is left counts for so many that have passed. More is faster, and less direct.
const GREED: u32 = 2;
/// The detours, in ticks, that are better than a wound and a jump. Else he would hop everywhere.
const WOUND: u32 = 200;
const JUMP: u32 = 40;
/// The ticks that a slip may set him back.
const SETBACK: u32 = 4 * RUN;

/// The gestures from one rest to the next, and the situation that they lead to.
pub(super) struct Phrase {
    pub(super) gestures: Vec<&'static Gesture>,
    pub(super) situation: u64,
}

/// How far a search got that found no way.
pub(super) struct Stuck {
    pub(super) passed: usize,
    pub(super) place: RoomCell,
}

struct Node<'a> {
    trial: Trial<'a>,
    /// The same with one slip since his last rest, for each slip.
    slipped: Vec<Trial<'a>>,
    /// The node before, and the gesture.
    from: Option<(usize, &'static Gesture)>,
}

/// Roughly where a trial stands. In a fight, that is how both hold their swords.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Spot {
    ticks_left: u32,
    place: RoomCell,
    gates: u64,
    fight: Option<[u8; 2]>,
}

/// A gesture that has been tried without slips. The fields are in the order in which it is ranked.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// It includes the toll for each of the `visits`.
    cost: u32,
    node: usize,
    choice: usize,
    situation: u64,
    spot: Spot,
    /// The nodes that the spot had when the cost was worked out.
    visits: u32,
}

/// Finds a way from `start` to a rest at which he has passed `goal` waypoints.
pub(super) fn search(start: &Trial, goal: usize) -> Result<Vec<Phrase>, Stuck> {
    let mut nodes = vec![Node { trial: start.clone(), slipped: Vec::new(), from: None }];
    let mut seen = HashSet::from([start.situation()]);
    let (mut pending, mut visits) = (BinaryHeap::new(), HashMap::new());
    let mut expanded = 0;
    while nodes.len() < MOST_NODES {
        if let Some(Node { trial, .. }) = nodes.get(expanded) {
            if trial.passed >= goal && trial.is_at_rest() {
                return Ok(phrases(&nodes));
            }
            pending.extend(candidates(trial, expanded).map(Reverse));
            expanded += 1;
        }
        let Some(Reverse(next)) = pending.pop() else { break };
        let visits = visits.entry(next.spot).or_insert(0);
        if seen.contains(&next.situation) {
            continue;
        } else if *visits > next.visits {
            let cost = next.cost + next.spot.toll() * (*visits - next.visits);
            pending.push(Reverse(Candidate { cost, visits: *visits, ..next }));
        } else if let Some(node) = nodes[next.node].follow(next.node, next.choice) {
            seen.insert(next.situation);
            *visits += 1;
            nodes.push(node);
        }
    }
    let trials = nodes.iter().map(|node| &node.trial);
    let best = trials.min_by_key(|it| (Reverse(it.passed), it.ticks_left())).unwrap_or(start);
    Err(Stuck { passed: best.passed.min(goal - 1), place: best.place })
}

impl Spot {
    /// It gets so much dearer each time that it is tried, so that the search does not linger.
    fn toll(self) -> u32 {
        if self.fight.is_some() { 12 } else { 4 }
    }
}

impl<'a> Node<'a> {
    /// `None` if the gesture does not forgive some slip, its own or an earlier one.
    fn follow(&self, index: usize, choice: usize) -> Option<Node<'a>> {
        let gesture = &self.trial.gestures()[choice];
        let trial = self.trial.after(gesture, None)?;
        let earlier = self.slipped.iter().map(|slipped| slipped.after(gesture, None));
        // In a fight any tick is as good as the guard's next throw of the dice.
        let slips = gesture.slips().filter(|_| self.trial.stance != Stance::Fencing);
        let own = slips.map(|slip| self.trial.after(gesture, Some(slip)));
        let slipped = earlier.chain(own).map(|it| it.filter(|it| is_forgiven(it, &trial)));
        let mut slipped: Vec<Trial> = slipped.collect::<Option<_>>()?;
        let when = |it: &Trial| (it.inputs.len(), it.situation());
        slipped.retain(|it| !trial.is_at_rest() && when(it) != when(&trial));
        Some(Node { trial, slipped, from: Some((index, gesture)) })
    }
}

fn is_forgiven(slipped: &Trial, meant: &Trial) -> bool {
    let is_alike = slipped.stance == meant.stance || meant.stance == Stance::Fencing;
    let is_near = !meant.is_at_rest() || slipped.ticks_left() <= meant.ticks_left() + SETBACK;
    is_alike && is_near && slipped.wounds <= meant.wounds
}

fn candidates(from: &Trial, node: usize) -> impl Iterator<Item = Candidate> {
    from.gestures().iter().enumerate().filter_map(move |(choice, gesture)| {
        let trial = from.after(gesture, None)?;
        let (effort, left) = (WOUND * trial.wounds + JUMP * trial.jumps, trial.ticks_left());
        let cost = trial.inputs.len() as u32 + effort + GREED * left;
        let (gates, fight) = (trial.gates(), trial.fencing_frames());
        let spot = Spot { ticks_left: left, place: trial.place, gates, fight };
        Some(Candidate { cost, node, choice, situation: trial.situation(), spot, visits: 0 })
    })
}

/// The way to the last node.
fn phrases(nodes: &[Node]) -> Vec<Phrase> {
    let (mut phrases, mut node) = (Vec::new(), &nodes[nodes.len() - 1]);
    while let Some((before, gesture)) = node.from {
        if node.trial.is_at_rest() {
            phrases.insert(0, Phrase { gestures: Vec::new(), situation: node.trial.situation() });
        }
        phrases[0].gestures.insert(0, gesture);
        node = &nodes[before];
    }
    phrases
}
