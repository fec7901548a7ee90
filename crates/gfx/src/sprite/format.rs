//! The numbers of the sprite format, whose layout `asm/lib/sprite.asm` spells out.

use std::ops::RangeInclusive;

/// Added to a sprite's top and left, to keep them unsigned.
pub(super) const BIAS: isize = 128;
/// Sprites move in steps of this many pixels.
pub(super) const STEP: isize = 2;
pub(super) const MAX_COLUMNS: usize = 64;
pub(super) const MAX_LINES: usize = 256;

/// The head of a strip: two flags and a count. A head of 0 ends the sprite.
pub(super) const PACKED: u8 = 0x80;
pub(super) const NEXT_COLUMN: u8 = 0x40;
pub(super) const STRIP_LINES: usize = 0x3F;
pub(super) const END: u8 = 0;

/// Tokens take the codes that the book of outlined cells leaves free.
pub(super) const FIRST_REPEAT: u8 = 239;
pub(super) const FIRST_CALL: u8 = 246;
pub(super) const REPEAT_LENGTHS: RangeInclusive<usize> = 2..=repeat_length(FIRST_REPEAT);
pub(super) const CALL_LENGTHS: RangeInclusive<usize> = CALL_SIZE + 1..=call_length(FIRST_CALL);
pub(super) const CALL_SIZE: usize = 3;
/// How deep calls nest at most.
pub(super) const MAX_DEPTH: u8 = 6;

pub(super) const BOOK_END: u8 = 0xFF;

/// Tokens count down, so that the 8080 gets a length as a negative number to add.
pub(super) const fn repeat_length(token: u8) -> usize {
    (FIRST_CALL - token) as usize + 1
}

pub(super) const fn call_length(token: u8) -> usize {
    (u8::MAX - token) as usize + CALL_SIZE + 1
}

pub(super) fn repeat_token(length: usize) -> u8 {
    FIRST_REPEAT + (REPEAT_LENGTHS.end() - length) as u8
}

pub(super) fn call_token(length: usize) -> u8 {
    FIRST_CALL + (CALL_LENGTHS.end() - length) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The library must assemble without this crate, so its copy of the numbers is a file.
    #[test]
    fn the_assembly_library_has_these_numbers() {
        let mut text = "; The numbers of the sprite format. A test of the converter holds this file to its own.\n        once\n\n".to_owned();
        for (name, value) in [
            ("BIAS", BIAS as usize),
            ("PACKED", PACKED.into()),
            ("NEXT_COLUMN", NEXT_COLUMN.into()),
            ("STRIP_LINES", STRIP_LINES),
            ("FIRST_REPEAT", FIRST_REPEAT.into()),
            ("FIRST_CALL", FIRST_CALL.into()),
            ("LONGEST_REPEAT", *REPEAT_LENGTHS.end()),
            ("LONGEST_CALL", *CALL_LENGTHS.end()),
            ("BOOK_END", BOOK_END.into()),
            ("STACK", 6 * (1 + usize::from(MAX_DEPTH))),
        ] {
            text += &format!("SPRITE_{name:16} equ {value}\n");
        }
        assert!(include_str!("../../../../asm/lib/sprite_format.inc") == text, "expected:\n{text}");
    }
}
