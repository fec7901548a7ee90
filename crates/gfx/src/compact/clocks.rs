//! What `sprite_draw` takes at worst, wait states included. The tests hold these to the emulator.

use itertools::Itertools;

use super::format::Run;
use super::grid::Layer;

/// For a strip of a packed sprite, besides its nibbles.
pub(super) const PACKED_STRIP: u32 = 210;
pub(super) const NIBBLE: u32 = 122;
/// On top of that, for an escape, an empty cell or the end.
pub(super) const SPECIAL: u32 = 64;

/// For a layered sprite, besides its layers.
pub(super) const LAYERED: u32 = 1500;

/// All that does not depend on the runs.
pub(super) fn layer(layer: &Layer, is_underlay: bool) -> u32 {
    const SET_UP: usize = 1800;
    const CROPPED_STRIP: usize = 770;
    /// On top of that, for a strip on the left or right edge of the rectangle.
    const EDGE: usize = 520;
    /// On top of that, for every strip of an underlay.
    const TWO_PARTS: usize = 360;
    let columns = layer.strips.split_inclusive(|strip| strip.head.is_last);
    let on_edges: usize = columns.map(<[_]>::len).k_largest(2).sum();
    let strips = layer.strips.len();
    let more = if is_underlay { (EDGE + TWO_PARTS) * strips } else { EDGE * on_edges };
    (SET_UP + CROPPED_STRIP * strips + more) as u32
}

/// Cropping a run and drawing it.
pub(super) fn run(run: Run, is_underlay: bool) -> u32 {
    const CROP: u32 = 76;
    let by_lines = if is_underlay { [380, 472, 572, 692] } else { [154, 276, 434, 552] };
    if run == Run::END { 0 } else { CROP + by_lines[run.lines() - 1] }
}
