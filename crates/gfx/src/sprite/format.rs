//! The numbers of the sprite format, whose layout `asm/lib/sprite.asm` spells out.
//!
//! The library must assemble without this crate, so those that both need are read from its source.

use std::ops::RangeInclusive;

/// Added to a sprite's top and left, to keep them unsigned.
pub(super) const BIAS: isize = shared("BIAS") as isize;
/// Sprites move in steps of this many pixels.
pub(super) const STEP: isize = 2;
pub(super) const MAX_COLUMNS: usize = 64;
pub(super) const MAX_LINES: usize = 256;

/// The head of a strip: two flags and a count. A head of 0 ends the sprite.
pub(super) const PACKED: u8 = shared("PACKED");
pub(super) const NEXT_COLUMN: u8 = shared("NEXT_COLUMN");
pub(super) const STRIP_LINES: usize = shared("STRIP_LINES") as usize;
pub(super) const END: u8 = 0;

/// Tokens take the codes that the book of outlined cells leaves free.
pub(super) const FIRST_REPEAT: u8 = shared("FIRST_REPEAT");
pub(super) const FIRST_CALL: u8 = shared("FIRST_CALL");
pub(super) const REPEAT_LENGTHS: RangeInclusive<usize> = 2..=shared("LONGEST_REPEAT") as usize;
pub(super) const CALL_LENGTHS: RangeInclusive<usize> =
    CALL_SIZE + 1..=shared("LONGEST_CALL") as usize;
pub(super) const CALL_SIZE: usize = 3;
/// How deep calls nest at most.
pub(super) const MAX_DEPTH: u8 = shared("MAX_DEPTH");

const _: () = assert!(repeat_length(FIRST_CALL - 1) == *REPEAT_LENGTHS.start());
const _: () = assert!(call_length(u8::MAX) == *CALL_LENGTHS.start());

pub(super) const BOOK_END: u8 = shared("BOOK_END");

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

/// The decimal number after `name` in the library's file, found while compiling.
const fn shared(name: &str) -> u8 {
    let text = include_bytes!("../../../../asm/lib/sprite_format.inc");
    let (mut at, mut matched, mut number) = (0, 0, 0);
    while matched < name.len() {
        matched = if text[at] == name.as_bytes()[matched] { matched + 1 } else { 0 };
        at += 1;
    }
    while !text[at].is_ascii_digit() {
        at += 1;
    }
    while text[at].is_ascii_digit() {
        number = 10 * number + (text[at] - b'0');
        at += 1;
    }
    number
}
