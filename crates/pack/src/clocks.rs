//! The running time of `zx0_unpack` in `asm/lib/zx0.asm`, wait states included.
//!
//! A tape must leave room for it, and it is part of the loading time. A test holds these figures to
//! the emulator's, clock for clock.

use crate::format::{END_PAGE, Step, page};

const START_AND_END: usize = 120;
const LITERALS: usize = 134;
const REPEAT: usize = 188;
const COPY: usize = 332;
/// A copy of more than two bytes has to read on for its length.
const LONGER_COPY: usize = 14;
const BYTE_WRITTEN: usize = 56;
const BYTE_OF_BITS: usize = 18;
const DIGIT: usize = 48;
const SET_DIGIT: usize = 18;

pub(crate) fn of(steps: &[Step], stream_size: usize) -> u64 {
    let mut clocks = START_AND_END + page_digits(END_PAGE);
    let mut bytes_of_bits = stream_size;
    for &step in steps {
        clocks += match step {
            Step::Literals { length } => {
                bytes_of_bits -= length;
                LITERALS + digits(length) + length * BYTE_WRITTEN
            }
            Step::Repeat { length } => REPEAT + digits(length) + length * BYTE_WRITTEN,
            Step::Copy { offset, length } => {
                bytes_of_bits -= 1;
                let numbers = page_digits(page(offset)) + digits(length - 1);
                COPY + numbers + usize::from(length > 2) * LONGER_COPY + length * BYTE_WRITTEN
            }
        };
    }
    (clocks + bytes_of_bits * BYTE_OF_BITS) as u64
}

fn digits(number: usize) -> usize {
    number.ilog2() as usize * DIGIT + (number.count_ones() as usize - 1) * SET_DIGIT
}

fn page_digits(page: usize) -> usize {
    let all_digits = (1 << page.ilog2()) - 1;
    digits(page ^ all_digits)
}
