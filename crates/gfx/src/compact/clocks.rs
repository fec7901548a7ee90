//! What `sprite_draw` takes at worst, wait states included. The tests hold these to the emulator.

use itertools::Itertools;

use super::format::Run;
use super::grid::LitGrid;

/// For a strip of a packed sprite, besides its nibbles.
pub(super) const PACKED_STRIP: u32 = 210;
pub(super) const NIBBLE: u32 = 122;
/// On top of that, for an escape, an empty cell or the end.
pub(super) const SPECIAL: u32 = 64;

/// All that does not depend on the runs.
pub(super) fn sprite(grid: &LitGrid) -> u32 {
    const SET_UP: usize = 1750;
    const CROPPED_STRIP: usize = 770;
    /// On top of that, for a strip on the left or right edge of the rectangle.
    const EDGE: usize = 520;
    let columns = grid.strips.split_inclusive(|strip| strip.head.is_last);
    let on_edges: usize = columns.map(<[_]>::len).k_largest(2).sum();
    (SET_UP + CROPPED_STRIP * grid.strips.len() + EDGE * on_edges) as u32
}

/// Cropping a run and drawing it.
pub(super) fn run(run: Run) -> u32 {
    const CROP: u32 = 76;
    if run == Run::END { 0 } else { CROP + [154, 276, 434, 552][run.lines() - 1] }
}
