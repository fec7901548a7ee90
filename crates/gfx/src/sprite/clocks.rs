//! What `sprite_draw` takes at worst, wait states included. The tests hold these to the emulator.

pub(super) const SPRITE: u32 = 1090;
/// Besides drawing it, for a code in a packed strip.
pub(super) const CODE: u32 = 66;
/// For a packed strip, besides its tokens.
pub(super) const PACKED: u32 = 80;
pub(super) const REPEAT: u32 = 116;
/// For each code of a repeat.
pub(super) const REPEATED: u32 = 36;
/// Besides the tokens that it replays.
pub(super) const CALL: u32 = 256;

/// Clipping a strip and drawing it, shifted.
pub(super) const fn strip(lines: usize) -> u32 {
    (826 + 225 * lines / 2 + 24 * lines.div_ceil(4)) as u32
}
