//! One kind, flattened, and what follows from its pieces: what it changes and what it covers.

use itertools::Itertools;
use rooms_level::Kind;
use rooms_tileset::Plane;

use super::CompileError;
use super::bands::Bands;
use super::frames::Frames;
use super::pieces::{Area, Catalogue, PieceId};
use super::script::{Flattener, Script, Slot};
use crate::format::{FAMILY_BIT, FRAMES_PER_REACH, OWN_GROUPS};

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
    /// Whether the last slot of its B can be drawn straight on the screen.
    pub(super) is_direct: bool,
}

impl FlatKind {
    pub(super) fn new(kind: Kind, flattener: &mut Flattener) -> Result<Self, CompileError> {
        let set = flattener.catalogue.set;
        let planes: [&[Plane]; 4] =
            [&[Plane::C], &[Plane::B], &[Plane::D, Plane::A], &[Plane::Front]];
        let scripts =
            planes.map(|it| flattener.script(it.iter().flat_map(|&plane| set.steps(kind, plane))));
        let frames = Frames::of(&scripts)
            .map_err(|_| CompileError::ManyLooks(set.kinds()[kind].name.to_string()))?;
        let still_next_door = set.source().kinds.get(&kind).is_some_and(|it| it.still_next_door);
        Ok(Self { scripts, frames, still_next_door, is_direct: false })
    }

    /// The pieces that can be drawn straight on the screen.
    pub(super) fn direct_pieces(&self) -> impl Iterator<Item = PieceId> {
        self.scripts[B].0.last().filter(|_| self.is_direct).into_iter().flat_map(Slot::pieces)
    }

    /// The slots of its own cell, back to front.
    pub(super) fn own_slots(&self) -> impl Iterator<Item = &Slot> {
        self.scripts[OWN..].iter().flat_map(|script| &script.0)
    }

    /// Whether its own cell can have a pixel of it in `area`.
    pub(super) fn reaches_into(&self, area: &Area, catalogue: &Catalogue) -> bool {
        self.own_slots().flat_map(Slot::pieces).any(|id| catalogue.get(id).opaque().meets(area))
    }

    /// The lines that differ between frames from `lowest_frame` on, within one family: of its own
    /// cell, of the one on its right, and of the one above that.
    pub(super) fn changing_lines(
        &self,
        lowest_frame: u8,
        catalogue: &Catalogue,
    ) -> [Vec<usize>; 3] {
        let states = self.frames.samples().into_iter();
        let states = states.filter(|&state| self.frames.frame(state) & !FAMILY_BIT >= lowest_frame);
        let families = states.into_group_map_by(|&state| self.frames.frame(state) & FAMILY_BIT);
        let of_script = |script: &Script| {
            let cases = script.contexts().cartesian_product(families.values());
            let lines = cases.flat_map(|(groups, states)| {
                let pictures = states.iter().map(|&it| script.picture(it, groups, catalogue));
                let pictures = pictures.collect_vec();
                let differs = move |&y: &usize| !pictures.iter().map(|it| it.lines[y]).all_equal();
                (0..catalogue.set.cell_height()).filter(differs)
            });
            lines.collect_vec()
        };
        let lines =
            |scripts: &[Script]| scripts.iter().flat_map(of_script).sorted().dedup().collect();
        [&self.scripts[OWN..], &self.scripts[B..OWN], &self.scripts[..B]].map(lines)
    }

    /// The lowest frame of each group of frames that share their bands for the cell on the right.
    pub(super) fn reaches(&self) -> impl DoubleEndedIterator<Item = u8> {
        let frames =
            self.frames.samples().into_iter().map(|it| self.frames.frame(it) & !FAMILY_BIT);
        (0..=frames.max().unwrap_or(0) / FRAMES_PER_REACH).map(|reach| reach * FRAMES_PER_REACH)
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
