//! Works out whether the hook is called often enough for a set without calls inside its pieces.
//!
//! A redraw calls it after C, after B, after each cover and after each cell. The reckoning errs on
//! the slow side: a whole cell is drawn, with the slowest piece of each slot.

use gfx::coder::Packed;
use itertools::{Itertools, iproduct};
use rooms_tileset::BARS_PERIOD;

use super::flat::FlatSet;
use super::kind::FlatKind;
use super::script::{Script, Slot};

/// The promised 25 ms.
const HOOK_PERIOD: u64 = 25 * hardware::CLOCK_HZ / 1000;
/// Taking in a change and clearing a cell, which come before C, or before D if C and B are hidden.
const START_CLOCKS: u64 = 7500;
/// Copying a cell to the screen.
const COPY_CLOCKS: u64 = 7500;
/// An XOR before or after a ledge.
const LEDGE_CLOCKS: u64 = 7000;
/// From the hook to a script, and from there to the start of a piece's image.
const SCRIPT_CLOCKS: u64 = 1500;
const PIECE_CLOCKS: u64 = 450;
const BARS_CLOCKS: u64 = 5500;

/// Whether a plane, or what covers a figure, can take longer than the hook may wait.
pub(super) fn has_slow_planes(set: &FlatSet, images: &Packed, covers: &Packed) -> bool {
    let piece = |images: &Packed, id: usize| PIECE_CLOCKS + u64::from(images.image_clocks[id]);
    let lines = set.catalogue.set.cell_height() - set.covers.bars.bars_line(0).unwrap_or(0);
    let repeated_bars = lines.div_ceil(BARS_PERIOD) as u64 * piece(covers, set.covers.bars_piece);
    // A tile is drawn directly in the same turn of the scan as its own cell.
    let start = |kind: &FlatKind| {
        START_CLOCKS + kind.direct_pieces().map(|id| piece(images, id)).max().unwrap_or(0)
    };
    let latest_start = set.kinds.iter().map(start).max().unwrap_or(0);

    let kinds = 0..set.kinds.len();
    let groups = iproduct!(kinds.clone(), kinds).map(|(own, left)| set.cell_groups(own, left));
    iproduct!(groups.unique(), &set.kinds).any(|(groups, kind)| {
        let [c, b, own, front] =
            kind.scripts.each_ref().map(|it| slowest(it, groups, images, BARS_CLOCKS));
        let cover = |script| slowest(script, groups, covers, repeated_bars);
        let waits = [
            latest_start + c,
            SCRIPT_CLOCKS + b,
            start(kind) + own + front + COPY_CLOCKS,
            SCRIPT_CLOCKS + cover(&set.covers.bars),
            LEDGE_CLOCKS + cover(&set.covers.ledge).max(own),
            START_CLOCKS + own + set.covers.slab.iter().map(cover).max().unwrap_or(0),
        ];
        waits.into_iter().any(|clocks| clocks > HOOK_PERIOD)
    })
}

/// The most that `script` takes in a cell that is in `groups`.
fn slowest(script: &Script, groups: u8, images: &Packed, bars_clocks: u64) -> u64 {
    let slots = script.0.iter().filter(|slot| slot.groups() & !groups == 0);
    let clocks = slots.map(|slot| match slot {
        Slot::Bars { .. } => bars_clocks,
        _ => {
            PIECE_CLOCKS
                + slot.pieces().map(|id| images.image_clocks[id]).max().map_or(0, u64::from)
        }
    });
    clocks.sum()
}
