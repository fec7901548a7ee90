//! Finds the kinds whose frames can be drawn straight on the screen, and prepares them.
//!
//! A flame changes a few bytes of B that have only the torch itself under them. With the torch
//! painted in, those bytes are opaque, and storing them is the whole redraw.

use gfx::Cell;
use gfx::coder::token::PIXELS;
use itertools::{Itertools, iproduct};

use super::kind::{B, FlatKind};
use super::pieces::{Area, CELL_BYTES, Catalogue, NOTHING, Piece};
use super::script::{Script, Slot};

/// Makes `kind` direct if it can be. `under_b` is all that C may light. Gives the bytes concerned.
pub(super) fn prepare(
    kind: &mut FlatKind,
    under_b: &Area,
    catalogue: &mut Catalogue,
) -> Option<Area> {
    let [own, _, above] = kind.changing_lines(0, catalogue);
    let script = kind.scripts[B].clone();
    let (Slot::Show { groups: 0, by_state }, still) = script.0.split_last()? else { return None };
    let is_still = |slot: &Slot| matches!(slot, Slot::Show { .. }) && slot.pieces().count() == 1;
    if !own.is_empty() || !above.is_empty() || !still.iter().all(is_still) {
        return None;
    }

    let states = kind.frames.samples();
    let pictures = states.iter().map(|&state| on_black(&script, state, 0, catalogue)).collect_vec();
    let area = changing_bytes(&pictures);
    let is_known = script.contexts().cartesian_product(states.iter().zip(&pictures)).all(
        |(groups, (&state, picture))| {
            on_black(&script, state, groups, catalogue).within(&area) == picture.within(&area)
        },
    );
    // A frame's piece gives way to its part in the area, so it must show nothing new outside.
    let rest = Script(still.to_vec());
    let outside = area.inverted();
    let is_contained = script.contexts().cartesian_product(&states).all(|(groups, &state)| {
        let [with, without] = [&script, &rest].map(|it| it.picture(state, groups, catalogue));
        with.over(under_b).within(&outside) == without.over(under_b).within(&outside)
            && on_black(&script, state, groups, catalogue).within(&outside)
                == on_black(&rest, state, groups, catalogue).within(&outside)
    });
    let edge = catalogue.set.source().edge;
    let is_in_edge = area.0[..edge].as_flattened().iter().any(|&byte| byte != 0);
    if !is_known || !is_contained || is_in_edge || area.meets(under_b) || states.len() == 1 {
        return None;
    }

    let first_piece = by_state.iter().copied().filter(|&piece| piece != NOTHING).min()?;
    let pieces = states.iter().zip(&pictures).map(|(&state, picture)| {
        let name = catalogue.name(by_state[usize::from(state)].max(first_piece));
        (kind.frames.frame(state), catalogue.add(picture.within(&area), name))
    });
    let pieces: std::collections::HashMap<_, _> = pieces.collect();
    let by_state = (0..=u8::MAX).map(|state| pieces[&kind.frames.frame(state)]).collect();
    *kind.scripts[B].0.last_mut()? = Slot::Show { groups: 0, by_state };
    kind.is_direct = true;
    Some(area)
}

pub(super) fn on_black(script: &Script, state: u8, groups: u8, catalogue: &Catalogue) -> Piece {
    let height = catalogue.get(NOTHING).lines.len();
    script.picture(state, groups, catalogue).over(&Area::empty(height))
}

/// In each column, the bytes from the lowest to the highest that differs among `pictures`.
fn changing_bytes(pictures: &[Piece]) -> Area {
    let height = pictures[0].lines.len();
    let mut area = Area::empty(height);
    for x in 0..CELL_BYTES {
        let differs = |&y: &usize| !pictures.iter().map(|picture| picture.lines[y][x]).all_equal();
        let hull = (0..height).filter(differs).minmax().into_option();
        for (x, y) in iproduct!([x], hull.into_iter().flat_map(|(low, high)| low..=high)) {
            area.0[y][x] = PIXELS;
        }
    }
    area
}

impl Piece {
    /// What is seen after drawing it where just `lit` is lit.
    fn over(&self, lit: &Area) -> Self {
        self.with_bytes(lit, |cell, lit| cell.over(Cell::from_masks(0, lit)))
    }

    fn within(&self, area: &Area) -> Self {
        self.with_bytes(area, |cell, byte| if byte == 0 { Cell::TRANSPARENT } else { cell })
    }

    fn with_bytes(&self, area: &Area, change: impl Fn(Cell, u8) -> Cell) -> Self {
        let lines = self.lines.iter().zip(&area.0);
        let lines = lines.map(|(cells, bytes)| std::array::from_fn(|x| change(cells[x], bytes[x])));
        Self { lines: lines.collect(), travel: 0 }
    }
}
