//! What `sprite_draw` takes at worst, wait states included. The tests hold these to the emulator.

use super::format::Run;

pub(super) const SPRITE: u32 = 1700;
/// For a strip of a packed sprite, besides its nibbles.
pub(super) const PACKED_STRIP: u32 = 220;
pub(super) const NIBBLE: u32 = 122;
/// On top of that, for an escape, an empty cell or the end.
pub(super) const SPECIAL: u32 = 64;

/// Cropping a run and drawing it, shifted. The end stands for all else that a strip takes.
pub(super) fn run(run: Run) -> u32 {
    const CROP: u32 = 82;
    if run == Run::END { 1000 } else { CROP + [146, 276, 416, 540][run.lines() - 1] }
}
