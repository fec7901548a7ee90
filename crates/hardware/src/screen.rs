//! The screen: 256 lines of 64 bytes, of which the first 48 are shown.
//!
//! A byte shows six pixels, and the leftmost is bit 0. Bits 6 and 7 style the lit ones.

use std::ops::Range;

pub const BASE: u16 = 0xC000;
/// Bytes of video RAM, hidden columns included.
pub const SIZE: usize = LINE_STRIDE * HEIGHT;
pub const WIDTH: usize = COLUMNS * PIXELS_PER_BYTE;
pub const HEIGHT: usize = 256;
pub const PIXELS_PER_BYTE: usize = 6;
pub const PIXEL_MASK: u8 = 0x3F;
/// Bytes shown on a line.
pub const COLUMNS: usize = 48;
/// Bytes of plain RAM at the end of each line.
pub const HIDDEN_COLUMNS: usize = LINE_STRIDE - COLUMNS;
pub const LINE_STRIDE: usize = 64;
/// The attribute bit that dims a byte on a television.
pub const DIM: u8 = 0x40;
/// The attribute bit that makes a byte blink on a television. Model 3 dims it further instead.
pub(crate) const BLINK: u8 = 0x80;
/// How bright a lit pixel is on a television, without and with [`DIM`]. Sources differ on the levels.
pub const BRIGHTNESSES: [u8; 2] = [0xFF, 0xA0];
/// The same on model 3, for each value of the two attribute bits.
pub const GREYS: [u8; 4] = [0xFF, 0xC8, 0x90, 0x58];
/// The first line whose hidden bytes no monitor uses.
pub const FIRST_FREE_HIDDEN_LINE: usize = 15;
/// The first line that model 3 reads as ROM while its ROM is paged in.
pub const FIRST_LINE_UNDER_ROM: usize = 128;
pub const FRAME_CLOCKS: u64 = 40_960;
/// How long blinking pixels stay on, and then off.
pub const BLINK_CLOCKS: u64 = crate::CLOCK_HZ / 2;

pub const fn address(column: usize, line: usize) -> u16 {
    BASE + (line * LINE_STRIDE + column) as u16
}

pub const fn is_visible(address: u16) -> bool {
    address >= BASE && address as usize % LINE_STRIDE < COLUMNS
}

pub const fn is_hidden(address: u16) -> bool {
    address >= BASE && !is_visible(address)
}

/// The hidden bytes of one line.
pub const fn hidden(line: usize) -> Range<u32> {
    let start = address(COLUMNS, line) as u32;
    start..start + HIDDEN_COLUMNS as u32
}
