//! What lets the full renderer of figures do less in each tick. `asm/background/figures/full` reads it.

use itertools::{Itertools, iproduct};
use rooms_level::{Kind, Tile};

use super::direct::on_black;
use super::flat::FlatSet;
use super::kind::{B, FRONT, FlatKind, OWN};
use super::pieces::{Area, CELL_BYTES, Catalogue, PieceId};
use super::script::{Script, Slot};
use super::{prediction, tables};
use crate::format::LEDGE_HEIGHT;

/// Flames are copied as pairs of bytes.
const FLAME_WIDTH: usize = 2;
const MOST_FLAME_BYTES: usize = 384;

/// The three parts that come before the covers. A set that does not lend itself to the quick way
/// with flames has no frames of them, and for bubbles it has an empty script.
pub(super) fn encode(set: &FlatSet) -> Vec<u8> {
    let fronts = set.kinds.iter().map(|kind| front_columns(kind, &set.catalogue)).collect();
    let flask = &set.kinds[Kind::Flask.index()];
    let bubbles = bubbles(flask, &set.catalogue).unwrap_or_default().encode(&flask.frames, |_| 0);
    let parts = [fronts, plain_flames(set).unwrap_or(vec![0]), bubbles];
    parts.into_iter().flat_map(tables::with_length).collect()
}

/// The first column of the kind's FRONT, plus 16 times that after its last; or 0 if it has none.
fn front_columns(kind: &FlatKind, catalogue: &Catalogue) -> u8 {
    let area = opaque(kind.scripts[FRONT].pieces(), catalogue);
    let columns =
        (0..CELL_BYTES as u8).filter(|&x| area.0.iter().any(|it| it[usize::from(x)] != 0));
    columns.minmax().into_option().map_or(0, |(first, last)| first + 16 * (last + 1))
}

/// The last step of the flask's own plane, if nothing else changes among the states of one potion,
/// and each of them paints over the others.
fn bubbles(flask: &FlatKind, catalogue: &Catalogue) -> Option<Script> {
    let last @ Slot::Show { groups: 0, by_state } = flask.scripts[OWN].0.last()? else {
        return None;
    };
    let phases = 1 << Tile::POTION_SHIFT;
    let is_still = |slot: &Slot| match slot {
        Slot::Show { by_state, .. } => by_state.chunks(phases).all(|it| it.iter().all_equal()),
        Slot::Raise { .. } | Slot::Bars { .. } => false,
    };
    let mut others =
        flask.scripts.iter().flat_map(|it| &it.0).filter(|&it| !std::ptr::eq(it, last));
    // The floor's edge also shows in the room below.
    let edge = Area::full(catalogue.set.source().edge);
    let paints_over = |(potion, pieces): (usize, &[PieceId])| {
        let front = &flask.scripts[FRONT];
        let state = (potion * phases) as u8;
        let fronts = front.contexts().map(|it| front.picture(state, it, catalogue).opaque());
        let shape = pieces.iter().map(|&id| catalogue.get(id).opaque()).all_equal_value();
        shape.is_ok_and(|shape| fronts.chain([edge.clone()]).all(|it| !it.meets(&shape)))
    };
    let is_quick = others.all(is_still) && by_state.chunks(phases).enumerate().all(paints_over);
    is_quick.then(|| Script(vec![last.clone()]))
}

/// The number of frames, the frame of each state, the flames' height, their left column and the line
/// above them. Then each frame's lines from the top down.
fn plain_flames(set: &FlatSet) -> Option<Vec<u8>> {
    let (torch, catalogue) = (&set.kinds[Kind::Torch.index()], &set.catalogue);
    let mut area = opaque(torch.direct_pieces(), catalogue);
    let bytes = iproduct!(0..CELL_BYTES, 0..area.0.len()).filter(|&(x, y)| area.0[y][x] != 0);
    let (columns, lines): (Vec<_>, Vec<_>) = bytes.unzip();
    let (left, right) = columns.into_iter().minmax().into_option()?;
    let (lowest, highest) = lines.into_iter().minmax().into_option()?;
    let left = left.min(CELL_BYTES - FLAME_WIDTH);
    let places = iproduct!((lowest..=highest).rev(), left..left + FLAME_WIDTH).collect_vec();

    // The whole rectangle is written, so nothing else may show in it, unless it is in the way.
    places.iter().for_each(|&(y, x)| area.0[y][x] = u8::MAX);
    let is_overlooked = |kind: &FlatKind| {
        kind.reaches_into(&area, catalogue) && !kind.reaches_into(&set.direct_area, catalogue)
    };
    let is_clear = right < left + FLAME_WIDTH
        && lowest >= LEDGE_HEIGHT
        && !area.meets(&prediction::under_b(&set.kinds, catalogue))
        && !set.kinds.iter().any(is_overlooked);

    let script = &torch.scripts[B];
    let frame = |state| {
        let pictures = script.contexts().map(|groups| on_black(script, state, groups, catalogue));
        let mut bytes =
            pictures.map(|it| places.iter().map(|&(y, x)| it.lines[y][x].or_mask()).collect());
        bytes.all_equal_value().ok()
    };
    // Frames are numbered as they first come, so those of the flames are the lowest.
    let states = torch.frames.samples().into_iter().filter(|&state| state < Tile::FLAMES);
    let frames: Vec<Vec<u8>> = states.map(frame).collect::<Option<_>>()?;
    let numbers = (0..Tile::FLAMES).map(|state| torch.frames.frame(state)).collect();
    let place = [highest + 1 - lowest, left, highest + 1].map(|it| it as u8).to_vec();
    let bytes = [vec![frames.len() as u8], numbers, place, frames.concat()].concat();
    (is_clear && bytes.len() <= MOST_FLAME_BYTES).then_some(bytes)
}

/// The pixels that any of `pieces` sets.
fn opaque(pieces: impl Iterator<Item = PieceId>, catalogue: &Catalogue) -> Area {
    let mut area = Area::empty(catalogue.set.cell_height());
    pieces.for_each(|id| area.add(&catalogue.get(id).opaque()));
    area
}
