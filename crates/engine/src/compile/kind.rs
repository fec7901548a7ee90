//! One kind, flattened, and what follows from its pieces: what it changes and what it covers.

use itertools::Itertools;
use level::Kind;
use tileset::Plane;

use super::CompileError;
use super::bands::Bands;
use super::frames::Frames;
use super::pieces::{Area, Catalogue, PieceId};
use super::script::{Flattener, Script, Slot};
use crate::format::OWN_GROUPS;

/// The scripts of a kind, in the order in which a cell runs them. D and A are one script.
pub(super) const C: usize = 0;
pub(super) const B: usize = 1;
pub(super) const OWN: usize = 2;
pub(super) const FRONT: usize = 3;
pub(super) const SCRIPT_NAMES: [&str; 4] = ["c", "b", "d and a", "front"];

pub(super) struct FlatKind {
    pub(super) scripts: [Script; 4],
    pub(super) frames: Frames,
    pub(super) still_next_door: bool,
}

impl FlatKind {
    pub(super) fn new(kind: Kind, flattener: &mut Flattener) -> Result<Self, CompileError> {
        let set = flattener.catalogue.set;
        let planes: [&[Plane]; 4] =
            [&[Plane::C], &[Plane::B], &[Plane::D, Plane::A], &[Plane::Front]];
        let scripts =
            planes.map(|it| flattener.script(it.iter().flat_map(|&plane| set.steps(kind, plane))));
        let frames = Frames::of(&scripts).map_err(|_| CompileError::Sliding(kind))?;
        let still_next_door = set.source().kinds.get(&kind).is_some_and(|it| it.still_next_door);
        Ok(Self { scripts, frames, still_next_door })
    }

    /// Whether it may draw above the cell on its right.
    pub(super) fn overshoots(&self) -> bool {
        self.scripts[B].0.iter().any(|slot| matches!(slot, Slot::Repeat { .. }))
    }

    /// The slots of its own cell, back to front.
    pub(super) fn own_slots(&self) -> impl Iterator<Item = &Slot> {
        self.scripts[OWN..].iter().flat_map(|script| &script.0)
    }

    /// The lines that may differ between `states`: of its own cell, the right one, the one above.
    pub(super) fn changing_lines(&self, states: &[u8], catalogue: &Catalogue) -> [Vec<usize>; 3] {
        let lines = |scripts: &[Script]| {
            let lines = scripts.iter().flat_map(|it| changing_lines(it, states, catalogue));
            lines.sorted().dedup().collect()
        };
        [&self.scripts[OWN..], &self.scripts[B..OWN], &self.scripts[..B]].map(lines)
    }

    /// The groups that the cell above and to the right must be in to show any change.
    pub(super) fn above_groups(&self) -> u8 {
        let groups = self.scripts[C].0.iter().map(|slot| match slot {
            Slot::Show { by_state, .. } if by_state.iter().all_equal() => OWN_GROUPS,
            Slot::Show { groups, .. } => *groups,
            _ => 0,
        });
        groups.fold(OWN_GROUPS, |all, groups| all & groups)
    }

    /// The bands of its cell in which no neighbour makes any difference.
    pub(super) fn covered_bands(&self, catalogue: &Catalogue, bands: &Bands) -> u8 {
        let height = catalogue.set.cell_height();
        let mut covered = Area::full(height);
        for state in self.frames.samples() {
            covered.keep(&opaque_in(self.own_slots(), state, catalogue));
        }
        let full = Area::full(height);
        let open_lines = (0..height).filter(|&line| covered.0[line] != full.0[line]);
        let conditional =
            self.own_slots().filter(|it| matches!(it, Slot::Show { groups: 1.., .. }));
        let pieces = conditional.flat_map(Slot::pieces);
        !bands.of(open_lines.chain(pieces.flat_map(|id| catalogue.get(id).drawn_lines())))
    }
}

/// The pixels that `slots` are sure to set in `state`.
pub(super) fn opaque_in<'a>(
    slots: impl Iterator<Item = &'a Slot>,
    state: u8,
    catalogue: &Catalogue,
) -> Area {
    let mut area = Area::empty(catalogue.set.cell_height());
    for slot in slots {
        if let Slot::Show { groups: 0, by_state } = slot {
            let piece = catalogue.get(by_state[usize::from(state)]);
            if piece.travel == 0 {
                area.add(&piece.opaque());
            }
        }
    }
    area
}

fn changing_lines(script: &Script, states: &[u8], catalogue: &Catalogue) -> Vec<usize> {
    let height = catalogue.set.cell_height();
    let (mut lines, mut lowest_lift) = (Vec::new(), None);
    for slot in &script.0 {
        let pieces: Vec<PieceId> = match slot {
            Slot::Show { by_state, .. } => {
                states.iter().map(|&state| by_state[usize::from(state)]).unique().collect()
            }
            Slot::Repeat { piece, .. } => vec![*piece],
            Slot::Raise { travel } => {
                lowest_lift = states.iter().map(|&it| tileset::Step::lift(it, *travel)).min();
                continue;
            }
        };
        let pieces = || pieces.iter().map(|&id| catalogue.get(id));
        if let Some(lift) = lowest_lift {
            let lowest = pieces().flat_map(|piece| piece.drawn_lines()).min().unwrap_or(height);
            lines.extend(lowest + usize::from(lift)..height);
        } else {
            lines.extend((0..height).filter(|&y| !pieces().map(|it| it.lines[y]).all_equal()));
        }
        if matches!(slot, Slot::Repeat { .. }) {
            lowest_lift = None;
        }
    }
    lines
}
