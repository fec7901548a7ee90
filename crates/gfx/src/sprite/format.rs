//! The numbers of the sprite format, whose layout `asm/lib/sprite.asm` spells out.

use std::ops::RangeInclusive;

use include_file::IncludeFile;

use crate::{PIXELS_PER_CELL, compact};

/// The name under which the library includes [`sprite_format`].
pub const SPRITE_FORMAT_NAME: &str = "lib/sprite_format.inc";

/// Added to a sprite's top and left, to keep them unsigned.
pub(super) const BIAS: isize = 128;
/// Sprites move in steps of this many pixels.
pub(super) const STEP: isize = 2;
pub(super) const MAX_COLUMNS: usize = 64;
pub(super) const MAX_LINES: usize = 256;

/// The head of a strip: two flags and a count. A head of 0 ends the sprite.
pub(super) const PACKED: u8 = 0x80;
pub(super) const NEXT_COLUMN: u8 = 0x40;
pub(crate) const STRIP_LINES: usize = 63;
pub(super) const END: u8 = 0;

/// Tokens take the codes that the book of outlined cells leaves free.
pub(super) const FIRST_REPEAT: u8 = 239;
pub(super) const FIRST_CALL: u8 = 246;
pub(super) const REPEAT_LENGTHS: RangeInclusive<usize> = 2..=8;
pub(super) const CALL_LENGTHS: RangeInclusive<usize> = CALL_SIZE + 1..=13;
pub(super) const CALL_SIZE: usize = 3;
/// How deep calls nest at most.
pub(super) const MAX_DEPTH: u8 = 6;

const _: () = assert!(repeat_length(FIRST_CALL - 1) == *REPEAT_LENGTHS.start());
const _: () = assert!(call_length(u8::MAX) == *CALL_LENGTHS.start());

pub(super) const BOOK_END: u8 = 0xFF;

/// Tokens count down, so that the 8080 gets a length as a negative number to add.
pub(super) const fn repeat_length(token: u8) -> usize {
    *REPEAT_LENGTHS.end() - (token - FIRST_REPEAT) as usize
}

pub(super) const fn call_length(token: u8) -> usize {
    *CALL_LENGTHS.end() - (token - FIRST_CALL) as usize
}

pub(super) fn repeat_token(length: usize) -> u8 {
    FIRST_REPEAT + (REPEAT_LENGTHS.end() - length) as u8
}

pub(super) fn call_token(length: usize) -> u8 {
    FIRST_CALL + (CALL_LENGTHS.end() - length) as u8
}

/// Whether the cells of this sprite need no shift where its origin is at the start of a byte.
pub(crate) fn is_byte_aligned(sprite: &[u8]) -> bool {
    let left = (isize::from(sprite[1]) - BIAS) * STEP;
    left % PIXELS_PER_CELL as isize == 0
}

/// The text of `lib/sprite_format.inc`.
pub fn sprite_format() -> String {
    IncludeFile::once("The numbers of the sprite format.")
        .constant("SPRITE_BIAS", BIAS)
        .constant("SPRITE_PACKED", PACKED)
        .constant("SPRITE_NEXT_COLUMN", NEXT_COLUMN)
        .constant("SPRITE_STRIP_LINES", STRIP_LINES)
        .constant("SPRITE_FIRST_REPEAT", FIRST_REPEAT)
        .constant("SPRITE_FIRST_CALL", FIRST_CALL)
        .constant("SPRITE_LONGEST_REPEAT", *REPEAT_LENGTHS.end())
        .constant("SPRITE_LONGEST_CALL", *CALL_LENGTHS.end())
        .constant("SPRITE_BOOK_END", BOOK_END)
        .comment("How deep calls nest.")
        .constant("SPRITE_MAX_DEPTH", MAX_DEPTH)
        .heading("For compact sprites.")
        .constants(compact::CONSTANTS)
        .finish()
}
