//! The running time of `zx0_unpack` in `asm/lib/zx0.asm`, wait states included.
//!
//! A tape must leave room for it, and it is part of the loading time. A test holds these figures to
//! the emulator's, clock for clock.

use crate::format::{END_PAGE, Step, page};

const START_AND_END: usize = 134;
const LITERALS: usize = 128;
const REPEAT: usize = 194;
const COPY: usize = 296;
/// A copy of more than two bytes has to read on for its length.
const LONGER_COPY: usize = 20;
const BYTE_WRITTEN: usize = 56;
/// Fetching a byte of bits, by whether its first bit ends a number.
const BYTE_OF_BITS: [usize; 2] = [36, 34];
const DIGIT: usize = 42;
const SET_DIGIT: usize = 6;

pub(crate) fn of(steps: &[Step], bytes_of_bits: [usize; 2]) -> u64 {
    let mut clocks = START_AND_END + page_digits(END_PAGE);
    for &step in steps {
        clocks += match step {
            Step::Literals { length } => LITERALS + digits(length) + length * BYTE_WRITTEN,
            Step::Repeat { length } => REPEAT + digits(length) + length * BYTE_WRITTEN,
            Step::Copy { offset, length } => {
                let numbers = page_digits(page(offset)) + digits(length - 1);
                COPY + numbers + usize::from(length > 2) * LONGER_COPY + length * BYTE_WRITTEN
            }
        };
    }
    (clocks + bytes_of_bits[0] * BYTE_OF_BITS[0] + bytes_of_bits[1] * BYTE_OF_BITS[1]) as u64
}

fn digits(number: usize) -> usize {
    number.ilog2() as usize * DIGIT + (number.count_ones() as usize - 1) * SET_DIGIT
}

fn page_digits(page: usize) -> usize {
    let all_digits = (1 << page.ilog2()) - 1;
    digits(page ^ all_digits)
}
