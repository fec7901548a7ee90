//! Flattens the nested steps of a plane into a script: a list of slots that each show one piece.

use std::collections::HashMap;

use itertools::Itertools;
use rooms_level::Kind;
use rooms_tileset::{BARS_PERIOD, Step, TileSet};

use super::frames::Frames;
use super::pieces::{Catalogue, NOTHING, Piece, PieceId};
use crate::format::{OWN_GROUPS, op};

const STATES: usize = 256;

#[derive(Clone)]
pub(super) enum Slot {
    /// The piece of the tile's state, if the cell is in all `groups`.
    Show { groups: u8, by_state: Vec<PieceId> },
    /// Lifts what follows, up to the end of the `Bars`.
    Raise { travel: u8 },
    /// Repeats one period of bars, from `line` to the top of the cell.
    Bars { line: usize, period: Piece },
}

#[derive(Clone, Default)]
pub(super) struct Script(pub(super) Vec<Slot>);

/// The groups that conditions ask about. Each has one bit of a byte.
#[derive(Default)]
pub(super) struct Groups<'a> {
    own: Vec<&'a str>,
    left: Vec<&'a str>,
}

impl<'a> Groups<'a> {
    /// The bits of the groups that hold `kind`.
    pub(super) fn of(&self, set: &TileSet, kind: Kind) -> u8 {
        let bits = |groups: &[&str]| {
            groups.iter().rfold(0, |bits, group| bits << 1 | u8::from(set.is_in(kind, group)))
        };
        bits(&self.own) | bits(&self.left) << OWN_GROUPS.count_ones()
    }

    fn bit(&mut self, group: &'a str, is_left: bool) -> u8 {
        let (groups, first) = match is_left {
            true => (&mut self.left, OWN_GROUPS + 1),
            false => (&mut self.own, 1),
        };
        if !groups.contains(&group) {
            groups.push(group);
        }
        first << groups.iter().take_while(|&&other| other != group).count()
    }
}

pub(super) struct Flattener<'a, 'b> {
    pub(super) catalogue: &'b mut Catalogue<'a>,
    pub(super) groups: &'b mut Groups<'a>,
}

impl<'a> Flattener<'a, '_> {
    pub(super) fn script(&mut self, steps: impl IntoIterator<Item = &'a Step>) -> Script {
        Script(steps.into_iter().flat_map(|step| self.step(step, 0, 0)).collect())
    }

    fn steps(&mut self, steps: &'a [Step], groups: u8, travel: usize) -> Vec<Slot> {
        steps.iter().flat_map(|step| self.step(step, groups, travel)).collect()
    }

    fn step(&mut self, step: &'a Step, groups: u8, travel: usize) -> Vec<Slot> {
        let set = self.catalogue.set;
        match step {
            Step::Draw(name, x, y) => {
                let piece = Piece::new(set.picture(name), *x, [*y], set.cell_height());
                if piece.size() == 0 {
                    return vec![];
                }
                let piece = self.catalogue.add(Piece { travel, ..piece }, name);
                vec![Slot::Show { groups, by_state: vec![piece; STATES] }]
            }
            Step::IfOwn(group, steps) | Step::IfLeft(group, steps) => {
                let bit = self.groups.bit(group, matches!(step, Step::IfLeft(..)));
                self.steps(steps, groups | bit, travel)
            }
            Step::ByState(cases) | Step::ByBits(_, cases) => {
                let mut slots = Vec::new();
                for (_, case) in cases {
                    let is_chosen = |&state: &u8| std::ptr::eq(step.chosen(state), &case[..]);
                    let states = (0..=u8::MAX).filter(is_chosen).collect_vec();
                    if !states.is_empty() {
                        interleave(&mut slots, self.steps(case, groups, travel), &states);
                    }
                }
                slots
            }
            Step::Slide { travel, foot, bars: (name, x, y) } => {
                let foot = self.steps(foot, groups, usize::from(*travel));
                let picture = set.picture(name);
                let lines = (0..BARS_PERIOD).step_by(picture.height());
                let bars =
                    Slot::Bars { line: *y, period: Piece::new(picture, *x, lines, BARS_PERIOD) };
                [vec![Slot::Raise { travel: *travel }], foot, vec![bars]].concat()
            }
        }
    }
}

/// Puts the slots of one case into those of the cases before it, which never hold in `states`.
fn interleave(slots: &mut Vec<Slot>, case: Vec<Slot>, states: &[u8]) {
    let mut next = 0;
    for slot in case {
        let Slot::Show { groups, by_state } = slot else { continue };
        let fits = |slot: &Slot| matches!(slot, Slot::Show { groups: it, .. } if *it == groups);
        next += slots[next..].iter().position(fits).unwrap_or(slots.len() - next);
        if next == slots.len() {
            slots.push(Slot::Show { groups, by_state: vec![NOTHING; STATES] });
        }
        if let Slot::Show { by_state: shared, .. } = &mut slots[next] {
            states.iter().map(|&it| usize::from(it)).for_each(|it| shared[it] = by_state[it]);
        }
        next += 1;
    }
}

impl Slot {
    pub(super) fn groups(&self) -> u8 {
        if let Self::Show { groups, .. } = self { *groups } else { 0 }
    }

    /// Every piece that it can draw.
    pub(super) fn pieces(&self) -> impl Iterator<Item = PieceId> {
        let pieces: &[PieceId] = match self {
            Self::Show { by_state, .. } => by_state,
            Self::Raise { .. } | Self::Bars { .. } => &[],
        };
        pieces.iter().copied().unique()
    }
}

impl Script {
    /// Every piece that it can draw, once for each slot that has it.
    pub(super) fn pieces(&self) -> impl Iterator<Item = PieceId> {
        self.0.iter().flat_map(Slot::pieces)
    }

    /// Gives each of its pieces another number.
    pub(super) fn renumber(&mut self, mut number: impl FnMut(PieceId) -> PieceId) {
        for slot in &mut self.0 {
            let numbers: HashMap<_, _> = slot.pieces().map(|id| (id, number(id))).collect();
            if let Slot::Show { by_state, .. } = slot {
                by_state.iter_mut().for_each(|id| *id = numbers[id]);
            }
        }
    }

    /// One period of its bars, if it slides.
    pub(super) fn bars(&self) -> Option<&Piece> {
        self.0.iter().find_map(|slot| match slot {
            Slot::Bars { period, .. } => Some(period),
            _ => None,
        })
    }

    /// The lowest line of its bars in `state`, if it slides.
    pub(super) fn bars_line(&self, state: u8) -> Option<usize> {
        let lift = self.0.iter().find_map(|slot| match slot {
            Slot::Raise { travel } => Some(usize::from(Step::lift(state, *travel))),
            _ => None,
        })?;
        self.0.iter().find_map(|slot| match slot {
            Slot::Bars { line, .. } => Some(line + lift),
            _ => None,
        })
    }

    /// The same, rounded up so that there are few such lines.
    pub(super) fn rounded_bars_line(&self, state: u8) -> Option<usize> {
        let lines = self.bars_line(0).zip(self.bars_line(state));
        lines.map(|(low, now)| low + (now - low).next_multiple_of(BARS_PERIOD))
    }

    /// The pieces that it draws for a tile in `state`, in a cell that is in `cell_groups`. Each
    /// comes with a line from which bars will cover it.
    pub(super) fn drawn(&self, state: u8, cell_groups: u8) -> Vec<(PieceId, Option<usize>)> {
        let mut bars_line = self.rounded_bars_line(state);
        let mut drawn = Vec::new();
        for slot in &self.0 {
            match slot {
                Slot::Show { groups, by_state } if groups & !cell_groups == 0 => {
                    drawn.push((by_state[usize::from(state)], bars_line));
                }
                Slot::Bars { .. } => bars_line = None,
                _ => {}
            }
        }
        drawn
    }

    /// All that it draws, as one piece.
    pub(super) fn picture(&self, state: u8, cell_groups: u8, catalogue: &Catalogue) -> Piece {
        let (mut picture, mut lift) = (catalogue.get(NOTHING).clone(), 0);
        for slot in &self.0 {
            match slot {
                Slot::Show { groups, .. } if groups & !cell_groups != 0 => {}
                Slot::Show { by_state, .. } => {
                    picture.draw(catalogue.get(by_state[usize::from(state)]), lift);
                }
                Slot::Raise { travel } => lift = usize::from(Step::lift(state, *travel)),
                Slot::Bars { line, period } => {
                    let lines = line + std::mem::take(&mut lift)..picture.lines.len();
                    lines.step_by(BARS_PERIOD).for_each(|line| picture.draw(period, line));
                }
            }
        }
        picture
    }

    /// Every answer that its conditions can get and that makes a difference.
    pub(super) fn contexts(&self) -> impl Iterator<Item = u8> {
        let asked = self.0.iter().fold(0, |asked, slot| asked | slot.groups());
        (0..=asked).filter(move |groups| groups & !asked == 0)
    }

    /// The bytes that `run_script` carries out. `number` gives the operand that stands for bars.
    pub(super) fn encode(&self, frames: &Frames, mut number: impl FnMut(&Piece) -> u8) -> Vec<u8> {
        let mut encode_slot = |slot: &Slot| match slot {
            Slot::Show { by_state, .. } => {
                let (mask, table) = frames.table(by_state);
                let last = table.len() as u8 - 1;
                let pick = if mask == u8::MAX {
                    vec![op::PICK, last]
                } else {
                    vec![op::PICK_BITS, mask, last]
                };
                let pick = pick.into_iter().filter(|_| table.len() > 1);
                pick.chain(table.iter().map(|&piece| piece as u8)).collect()
            }
            Slot::Raise { .. } => vec![op::RAISE],
            Slot::Bars { period, .. } => vec![op::BARS, number(period)],
        };
        let mut bytes = self.bars_line(0).map_or(vec![], |line| vec![op::DOORWAY, line as u8]);
        // A condition that fails also skips what follows under stricter ones.
        let mut tail: Vec<(u8, Vec<u8>)> = Vec::new();
        let chunks = self.0.iter().chunk_by(|slot| slot.groups());
        let chunks = chunks
            .into_iter()
            .map(|(groups, slots)| (groups, slots.map(&mut encode_slot).concat()));
        for (groups, slots) in chunks.collect_vec().into_iter().rev() {
            let stricter = tail.iter().rev().take_while(|(later, _)| later & groups == groups);
            let length = slots.len() + stricter.map(|(_, bytes)| bytes.len()).sum::<usize>();
            let condition = if groups == 0 { vec![] } else { vec![op::IF, groups, length as u8] };
            tail.push((groups, [condition, slots].concat()));
        }
        bytes.extend(tail.into_iter().rev().flat_map(|(_, bytes)| bytes));
        bytes.push(op::END);
        bytes
    }
}
