//! Finds the doors whose bars can be drawn straight on the screen, and the kinds that allow it.
//!
//! Above its foot a door is only bars, which are opaque. Where nothing stands before them, pushing
//! them is the whole redraw of those lines. A jamb may fill one half of the cell, which is then
//! left alone.

use std::ops::Range;

use gfx::Cell;
use itertools::Itertools;

use super::bands::Bands;
use super::flat::FlatSet;
use super::kind::{B, C, FlatKind};
use super::pieces::{CELL_BYTES, NOTHING};
use super::script::Slot;
use crate::format::{ALL_BANDS, FAMILY_BIT, OWN_GROUPS, halves};

const LEFT: Range<usize> = 0..CELL_BYTES / 2;
const RIGHT: Range<usize> = CELL_BYTES / 2..CELL_BYTES;

/// How the bars of a kind are drawn straight on the screen.
pub(super) struct Door {
    pub(super) halves: u8,
    /// They are not, if any of these bands is asked for.
    pub(super) unless: u8,
}

impl Door {
    pub(super) fn of(kind: &FlatKind, set: &FlatSet, bands: &Bands) -> Self {
        let after_bars = kind.scripts[B].0.iter().skip_while(|it| !matches!(it, Slot::Bars { .. }));
        let jamb = after_bars.flat_map(Slot::pieces).map(|id| set.catalogue.get(id)).collect_vec();
        let has_jamb_in = |bytes: Range<usize>| {
            let mut cells = jamb.iter().flat_map(|it| &it.lines).flat_map(|it| &it[bytes.clone()]);
            cells.any(|&cell| cell != Cell::TRANSPARENT)
        };
        // Only other changes ask for these, and those may concern both halves.
        let low_bands = bands.of(0..lowest_bars(set));
        let [_, changing, _] = kind.changing_lines(0, &set.catalogue);
        let is_high = bands.of(changing) & low_bands == 0;
        let can_halve = |still| is_high && is_still(kind, still, set);
        let (halves, unless) = match (has_jamb_in(LEFT), has_jamb_in(RIGHT)) {
            (false, false) => (halves::BOTH, 0),
            (false, true) if can_halve(RIGHT) => (halves::LEFT, low_bands),
            (true, false) if can_halve(LEFT) => (halves::RIGHT, low_bands),
            _ => (halves::BOTH, ALL_BANDS),
        };
        Self { halves, unless }
    }
}

/// Whether a cell of the kind with `index` shows nothing but the door where there can be bars.
pub(super) fn leaves_bars_clear(index: usize, set: &FlatSet, bands: &Bands) -> bool {
    let (kind, lowest) = (&set.kinds[index], lowest_bars(set));
    let tops = set.kinds.iter().flat_map(|it| &it.scripts[C].0);
    let tops = tops.filter(|slot| slot.groups() & OWN_GROUPS & !set.groups[index] == 0);
    let mut pieces = kind.own_slots().chain(tops).flat_map(Slot::pieces);
    // A new kind next door must get to ask for a low band.
    let shows_low = bands.of(0..lowest) & !kind.covered_bands(&set.catalogue, bands) != 0;
    shows_low && pieces.all(|id| id == NOTHING || set.catalogue.get(id).top() < lowest)
}

/// The lowest line on which any kind has bars, or 0.
fn lowest_bars(set: &FlatSet) -> usize {
    set.kinds.iter().filter_map(|kind| kind.scripts[B].bars_line(0)).min().unwrap_or(0)
}

/// Whether `bytes` of each line of B are lit alike in all frames of a family.
fn is_still(kind: &FlatKind, bytes: Range<usize>, set: &FlatSet) -> bool {
    let (script, states) = (&kind.scripts[B], kind.frames.samples().into_iter());
    let families = states.into_group_map_by(|&state| kind.frames.frame(state) & FAMILY_BIT);
    script.contexts().cartesian_product(families.values()).all(|(groups, states)| {
        let lit = |&state: &u8| {
            let lines = script.picture(state, groups, &set.catalogue).area(Cell::or_mask).0;
            lines.iter().flat_map(|line| line[bytes.clone()].to_vec()).collect_vec()
        };
        states.iter().map(lit).all_equal()
    })
}
