//! What is known in advance about the pixels under each piece and over it.
//!
//! Where nothing can lie under a piece it is stored rather than ORed, and needs no mask. What a
//! later piece of the same tile always covers is left out.

use gfx::Cell;

use super::kind::{C, FlatKind, OWN, opaque_in};
use super::pieces::{Area, Catalogue, PieceId};
use super::script::{Script, Slot};

/// For each piece, the pixels that may be lit before it is drawn.
pub(super) fn under(kinds: &[FlatKind], catalogue: &Catalogue) -> Vec<Area> {
    let height = catalogue.set.cell_height();
    let mut under = vec![Area::empty(height); catalogue.pieces.len()];
    let under_b = under_b(kinds, catalogue);
    for kind in kinds {
        // A and FRONT are also drawn over figures.
        let full = Area::full(height);
        let starts = [Area::empty(height), under_b.clone(), full.clone(), full.clone()];
        for (script, lit) in kind.scripts.iter().zip(starts) {
            follow(script, lit, catalogue, |id, lit| under[id].add(lit));
        }
        kind.direct_pieces().for_each(|id| under[id].add(&full));
    }
    under
}

/// The pixels that the C of any kind may light.
pub(super) fn under_b(kinds: &[FlatKind], catalogue: &Catalogue) -> Area {
    let blank = Area::empty(catalogue.set.cell_height());
    kinds.iter().fold(blank, |lit, kind| follow(&kind.scripts[C], lit, catalogue, |_, _| {}))
}

/// Adds to `lit` what `script` may light. `before` gets each piece with what may be under it.
fn follow(
    script: &Script,
    mut lit: Area,
    catalogue: &Catalogue,
    mut before: impl FnMut(PieceId, &Area),
) -> Area {
    let height = catalogue.set.cell_height();
    let full = Area::full(height);
    for slot in &script.0 {
        slot.pieces()
            .for_each(|id| before(id, if catalogue.get(id).travel == 0 { &lit } else { &full }));
        for piece in slot.pieces().map(|id| catalogue.get(id)) {
            let area = piece.area(Cell::or_mask);
            lit.add(&if piece.travel == 0 { area } else { area.smeared_up(height) });
        }
        if let Slot::Bars { period, .. } = slot {
            let columns = period.area(Cell::or_mask).smeared_up(height).0[height - 1];
            lit.add(&Area(vec![columns; height]));
        }
    }
    lit
}

/// For each piece, the pixels that are covered wherever it is drawn.
pub(super) fn hidden(kinds: &[FlatKind], catalogue: &Catalogue) -> Vec<Area> {
    let height = catalogue.set.cell_height();
    let mut hidden = vec![Area::full(height); catalogue.pieces.len()];
    for kind in kinds {
        let outside = kind.scripts[..OWN].iter().flat_map(|script| &script.0);
        outside.flat_map(Slot::pieces).for_each(|id| hidden[id] = Area::empty(height));
        for (index, slot) in kind.own_slots().enumerate() {
            let Slot::Show { by_state, .. } = slot else {
                slot.pieces().for_each(|id| hidden[id] = Area::empty(height));
                continue;
            };
            for state in kind.frames.samples() {
                let id = by_state[usize::from(state)];
                let later = kind.own_slots().skip(index + 1);
                let is_fixed = catalogue.get(id).travel == 0;
                hidden[id].keep(&opaque_in(later.filter(|_| is_fixed), state, catalogue));
            }
        }
    }
    hidden
}
