//! Moves as bytes.
//!
//! A byte below the number of frames shows that frame. Any other is a code: an index into a table
//! of routines, each with its operand. The commonest steps get a code of their own, and the rest
//! one whose operand is the next byte. Moves that end alike share their ends.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use crate::{Set, Step};

const BYTE_VALUES: usize = 256;
const CODE_SIZE: usize = 3;
/// What a jump takes, and the address of a place that only jumps lead to.
const JUMP_SIZE: usize = 2;
const ENTRY_SIZE: usize = 2;

pub(super) struct Sequences {
    pub(super) bytes: Vec<u8>,
    /// Where each move starts in the bytes, and then each shared end.
    pub(super) entries: Vec<usize>,
    /// The routine of each code, with its operand unless that follows. Those with one come first.
    pub(super) codes: Vec<(Routine, Option<u8>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Routine {
    Goto,
    IfSlowFall,
    Hold,
    Forward,
    Down,
    Turn,
    Row,
    Action,
    Speed,
    SpeedDown,
    Jolt,
    Noise,
    Effect,
    Win,
}

#[derive(Clone, Copy)]
enum Instruction {
    Frame(u8),
    Call(Routine, u8),
}

impl Routine {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Goto => "move_start",
            Self::IfSlowFall => "move_if_slow_fall",
            Self::Hold => "move_hold",
            Self::Forward => "move_forward",
            Self::Down => "move_down",
            Self::Turn => "move_turn",
            Self::Row => "move_change_row",
            Self::Action => "move_set_action",
            Self::Speed => "move_set_speed",
            Self::SpeedDown => "move_set_speed_down",
            Self::Jolt => "on_jolt",
            Self::Noise => "on_noise",
            Self::Effect => "on_effect",
            Self::Win => "on_win",
        }
    }
}

impl Sequences {
    /// `frame_order` and `move_order` list the set's indices in the order of the compiled ones.
    pub(super) fn compile(set: &Set, frame_order: &[usize], move_order: &[usize]) -> Self {
        let mut layout = SequenceLayout::new(set, frame_order, move_order);
        // The longest go first, so that a short move can lie within the end of one.
        for &index in move_order.iter().sorted_by_key(|&&it| Reverse(set.moves[it].len())) {
            layout.add_chain(index);
        }
        let codes = choose_codes(&layout.program, BYTE_VALUES - set.frames.len());
        let code = |wanted| {
            codes.iter().position(|&it| it == wanted).map(|it| (set.frames.len() + it) as u8)
        };
        let (mut bytes, mut offsets) = (Vec::new(), Vec::new());
        for &instruction in &layout.program {
            offsets.push(bytes.len());
            match instruction {
                Instruction::Frame(frame) => bytes.push(frame),
                Instruction::Call(routine, operand) => match code((routine, Some(operand))) {
                    Some(code) => bytes.push(code),
                    None => {
                        bytes.extend([code((routine, None)).expect("each has a code"), operand])
                    }
                },
            }
        }
        let entries = layout.entries.iter().map(|at| offsets[at.expect("every move was added")]);
        Self { entries: entries.collect(), bytes, codes }
    }
}

/// One code for each routine, and the spare ones where they save most.
fn choose_codes(program: &[Instruction], available: usize) -> Vec<(Routine, Option<u8>)> {
    let calls = program.iter().filter_map(|instruction| match *instruction {
        Instruction::Call(routine, operand) => Some((routine, operand)),
        Instruction::Frame(_) => None,
    });
    let (mut codes, mut wishes) = (Vec::new(), Vec::new());
    for (routine, operands) in calls.into_group_map() {
        match operands.iter().all_equal_value() {
            Ok(&operand) => codes.push((routine, Some(operand))),
            Err(_) => {
                codes.push((routine, None));
                let counts = operands.into_iter().counts().into_iter();
                wishes.extend(counts.map(|(operand, uses)| (Reverse(uses), routine, operand)));
            }
        }
    }
    let worthwhile = wishes.into_iter().filter(|&(Reverse(uses), ..)| uses > CODE_SIZE).sorted();
    let granted = worthwhile.take(available - codes.len());
    codes.extend(granted.map(|(_, routine, operand)| (routine, Some(operand))));
    codes.sort_by_key(|&code| (code.1.is_none(), code));
    codes
}

/// Stands for a list of steps up to the end of a move. Equal lists have the same one.
type Tail = usize;

struct SequenceLayout<'a> {
    set: &'a Set,
    frame_numbers: HashMap<usize, u8>,
    move_numbers: HashMap<usize, u8>,
    tails: HashMap<(Step, Option<Tail>), Tail>,
    /// Where in the program each tail starts.
    placed: HashMap<Tail, usize>,
    entries: Vec<Option<usize>>,
    program: Vec<Instruction>,
}

impl<'a> SequenceLayout<'a> {
    fn new(set: &'a Set, frame_order: &[usize], move_order: &[usize]) -> Self {
        let numbers = |order: &[usize]| order.iter().copied().zip(0..=u8::MAX).collect();
        Self {
            set,
            frame_numbers: numbers(frame_order),
            move_numbers: numbers(move_order),
            tails: HashMap::new(),
            placed: HashMap::new(),
            entries: vec![None; move_order.len()],
            program: Vec::new(),
        }
    }

    /// Adds a move, and behind it the one that it goes on to, which then needs no jump.
    fn add_chain(&mut self, first: usize) {
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| self.start_of(index).is_none()) {
            next = self.add(index);
        }
    }

    /// Gives the move that must follow directly, if any.
    fn add(&mut self, index: usize) -> Option<usize> {
        let (steps, tails) = (&self.set.moves[index], self.tails_of(index));
        self.entries[usize::from(self.move_numbers[&index])] = Some(self.program.len());
        for (at, (&step, tail)) in steps.iter().zip(tails).enumerate() {
            if let Some(&place) = self.placed.get(&tail)
                && self.jump_if_shorter(place, steps.len() - at)
            {
                return None;
            }
            self.placed.entry(tail).or_insert(self.program.len());
            match step {
                Step::Goto(target) if self.start_of(target).is_none() => return Some(target),
                _ => self.push(step),
            }
        }
        None
    }

    /// Where the move is, if it has been added or lies within another.
    fn start_of(&mut self, index: usize) -> Option<usize> {
        let tail = self.tails_of(index)[0];
        let entry = &mut self.entries[usize::from(self.move_numbers[&index])];
        *entry = entry.or(self.placed.get(&tail).copied());
        *entry
    }

    /// Most steps take one byte.
    fn jump_if_shorter(&mut self, place: usize, steps: usize) -> bool {
        let known = self.entries.iter().position(|&entry| entry == Some(place));
        let size = JUMP_SIZE + if known.is_some() { 0 } else { ENTRY_SIZE };
        let entry = u8::try_from(known.unwrap_or(self.entries.len()));
        let Some(entry) = entry.ok().filter(|_| size < steps) else { return false };
        if known.is_none() {
            self.entries.push(Some(place));
        }
        self.program.push(Instruction::Call(Routine::Goto, entry));
        true
    }

    fn tails_of(&mut self, index: usize) -> Vec<Tail> {
        let mut tails = Vec::new();
        for &step in self.set.moves[index].iter().rev() {
            let new = self.tails.len();
            tails.push(*self.tails.entry((step, tails.last().copied())).or_insert(new));
        }
        tails.reverse();
        tails
    }

    fn push(&mut self, step: Step) {
        let call = |routine, operand: i8| Instruction::Call(routine, operand.cast_unsigned());
        let show = |frame| Instruction::Frame(self.frame_numbers[&frame]);
        let jump = |routine, target| Instruction::Call(routine, self.move_numbers[&target]);
        self.program.extend(match step {
            Step::Show(frame) => vec![show(frame)],
            Step::Hold(frame) => vec![show(frame), call(Routine::Hold, 0)],
            Step::Goto(target) => vec![jump(Routine::Goto, target)],
            Step::IfSlowFall(target) => vec![jump(Routine::IfSlowFall, target)],
            Step::Forward(units) => vec![call(Routine::Forward, units)],
            Step::Down(lines) => vec![call(Routine::Down, lines)],
            Step::Turn => vec![call(Routine::Turn, 0)],
            Step::RowUp => vec![call(Routine::Row, -1)],
            Step::RowDown => vec![call(Routine::Row, 1)],
            Step::Action(action) => vec![call(Routine::Action, action as i8)],
            Step::Speed(forward, 0) => vec![call(Routine::Speed, forward)],
            Step::Speed(forward, down) => {
                vec![call(Routine::Speed, forward), call(Routine::SpeedDown, down)]
            }
            Step::Jolt(row) => vec![call(Routine::Jolt, row as i8)],
            Step::Noise(noise) => vec![call(Routine::Noise, noise as i8)],
            Step::Effect => vec![call(Routine::Effect, 0)],
            Step::Win => vec![call(Routine::Win, 0)],
        });
    }
}
