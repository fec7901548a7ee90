//! Sees to it that a gate's bars, drawn again over a figure, change no pixel beside the figure.

use gfx::{Cell, PIXELS_PER_CELL};
use itertools::Itertools;
use rooms_level::Kind;

use super::flat::FlatSet;
use super::kind::{B, FRONT, OWN};
use super::pieces::{Area, Piece};
use super::{CompileError, prediction};

/// The kinds whose D or A hide some of the bars of a gate on their left, and so must follow them.
///
/// Fails if the bars for figures are not a part of the gate's own picture.
pub(super) fn kinds_before(set: &FlatSet) -> Result<Vec<u8>, CompileError> {
    if !set.catalogue.set.has(Kind::Gate) {
        return Ok(vec![]);
    }
    let by_groups =
        (0..set.kinds.len()).into_group_map_by(|&it| set.cell_groups(it, Kind::Gate.index()));
    let mut before = Vec::new();
    for (groups, kinds) in by_groups.into_iter().sorted() {
        let [lit, unlit] = pixels_of_bars(set, groups)?;
        let hides_bars = |&index: &usize| {
            let kind = &set.kinds[index];
            kind.frames.samples().into_iter().any(|state| {
                let [own, front] =
                    [OWN, FRONT].map(|it| kind.scripts[it].picture(state, groups, &set.catalogue));
                [(own.lit(), &unlit), (own.unlit(), &lit)].into_iter().any(|(mut own, bars)| {
                    own.keep(&front.opaque().inverted());
                    own.meets(bars)
                })
            })
        };
        before.extend(kinds.into_iter().filter(hides_bars).map(|index| index as u8));
    }
    before.sort();
    Ok(before)
}

/// The pixels that the bars light in any state of the gate, and those that they clear.
fn pixels_of_bars(set: &FlatSet, groups: u8) -> Result<[Area; 2], CompileError> {
    let gate = &set.kinds[Kind::Gate.index()];
    let under_gate = prediction::under_b(&set.kinds, &set.catalogue);
    let mut all = [(); 2].map(|()| Area::empty(under_gate.0.len()));
    for state in gate.frames.samples() {
        let bars = set.covers.bars.picture(state, groups, &set.covers.catalogue);
        let shown = gate.scripts[B].picture(state, groups, &set.catalogue);
        let mut maybe_lit = shown.area(Cell::and_mask);
        maybe_lit.keep(&under_gate);
        maybe_lit.add(&shown.lit());
        let maybe_unlit = shown.lit().inverted();
        let sides = [(bars.lit(), maybe_unlit), (bars.unlit(), maybe_lit)];
        for (all, (drawn, mut wrong)) in all.iter_mut().zip(sides) {
            wrong.keep(&drawn);
            if let Some((x, y)) = wrong.first_pixel() {
                return Err(CompileError::OtherBars { x, y, state });
            }
            all.add(&drawn);
        }
    }
    Ok(all)
}

impl Piece {
    fn lit(&self) -> Area {
        self.area(Cell::or_mask)
    }

    fn unlit(&self) -> Area {
        let mut area = self.opaque();
        area.keep(&self.lit().inverted());
        area
    }
}

impl Area {
    /// The x and y of its lowest pixel.
    fn first_pixel(&self) -> Option<(usize, usize)> {
        self.0.iter().enumerate().find_map(|(y, line)| {
            let (column, byte) = line.iter().find_position(|&&byte| byte != 0)?;
            Some((column * PIXELS_PER_CELL + byte.trailing_zeros() as usize, y))
        })
    }
}
