//! Flattens the nested steps of a plane into a script: a list of slots that each show one piece.

use itertools::Itertools;
use level::Kind;
use tileset::{Step, TileSet};

use super::frames::Frames;
use super::pieces::{Catalogue, NOTHING, PieceId};
use crate::format::{OWN_GROUPS, op};

const STATES: usize = 256;
/// Short bars are stacked up to this height, since each piece takes a while to start.
const REPEATED_LINES: usize = 8;

#[derive(Clone)]
pub(super) enum Slot {
    /// The piece of the tile's state, if the cell is in all `groups`.
    Show { groups: u8, by_state: Vec<PieceId> },
    /// Lifts what follows, up to the end of the next `Repeat`.
    Raise { travel: u8 },
    /// Draws `piece` every `period` lines until `lines`, less the lift, are filled.
    Repeat { lines: usize, period: usize, piece: PieceId },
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
                let piece = self.catalogue.add((name, *x, *y), 1, travel);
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
                let lines = set.cell_height().saturating_sub(*y);
                let height = set.picture(name).height();
                let copies = (REPEATED_LINES.min(lines) / height).max(1);
                let piece = self.catalogue.add((name, *x, *y), copies, lines);
                let repeat = Slot::Repeat { lines, period: copies * height, piece };
                [vec![Slot::Raise { travel: *travel }], foot, vec![repeat]].concat()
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
    /// Every piece that it can draw.
    pub(super) fn pieces(&self) -> impl Iterator<Item = PieceId> {
        let pieces: &[PieceId] = match self {
            Self::Show { by_state, .. } => by_state,
            Self::Repeat { piece, .. } => std::slice::from_ref(piece),
            Self::Raise { .. } => &[],
        };
        pieces.iter().copied().unique()
    }
}

impl Script {
    /// What it draws for a tile in `state`, in a cell that is in `groups`.
    pub(super) fn drawn(&self, state: u8, cell_groups: u8) -> Vec<PieceId> {
        let (mut drawn, mut lift) = (Vec::new(), 0);
        for slot in &self.0 {
            match slot {
                Slot::Show { groups, .. } if groups & !cell_groups != 0 => {}
                Slot::Show { by_state, .. } => drawn.push(by_state[usize::from(state)]),
                Slot::Raise { travel } => lift = usize::from(Step::lift(state, *travel)),
                Slot::Repeat { lines, period, piece } => {
                    drawn.extend((lift..*lines).step_by(*period).map(|_| *piece));
                }
            }
        }
        drawn
    }

    /// The bytes that `run_script` carries out.
    pub(super) fn encode(&self, frames: &Frames) -> Vec<u8> {
        let groups_of = |slot: &&Slot| match slot {
            Slot::Show { groups, .. } => *groups,
            _ => 0,
        };
        let mut bytes = Vec::new();
        for (groups, slots) in &self.0.iter().chunk_by(groups_of) {
            let mut slots = slots.map(|slot| encode_slot(slot, frames)).concat();
            if groups != 0 {
                bytes.extend([op::IF, groups, slots.len() as u8]);
            }
            bytes.append(&mut slots);
        }
        bytes.push(op::END);
        bytes
    }
}

fn encode_slot(slot: &Slot, frames: &Frames) -> Vec<u8> {
    let ids = |pieces: &[PieceId]| pieces.iter().map(|&piece| piece as u8).collect_vec();
    match slot {
        Slot::Show { by_state, .. } => match frames.table(by_state) {
            (_, table) if table.len() == 1 => ids(&table),
            (mask, table) => [vec![op::PICK, mask, table.len() as u8 - 1], ids(&table)].concat(),
        },
        Slot::Raise { .. } => vec![op::RAISE],
        Slot::Repeat { lines, period, piece } => {
            vec![op::REPEAT, *lines as u8, *period as u8, *piece as u8]
        }
    }
}
