//! The programs that predict a byte from its context. Rules are tried in turn until one gives it.
//!
//! | Bytes                       | Rule                                                        |
//! |-----------------------------|-------------------------------------------------------------|
//! | `PLAIN`, count              | The byte follows in the stream, in so many bits.            |
//! | `CERTAIN`, value            | The byte is the value.                                      |
//! | 2 * width + is_rare, value  | A decision in the stream tells whether it is the value.     |
//! | `TEST` + slot, value, skip  | Unless the context has the value there, skip so many bytes. |
//!
//! A test's first byte is the low byte of the address where the unpacker keeps that slot.

use super::coder::{Decoder, Encoder};
use crate::ram;

pub(super) const PLAIN: u8 = 0;
pub(super) const CERTAIN: u8 = 1;
pub(super) const TEST: u8 = (ram::SCRATCH % 256) as u8;

/// The slots of a context: the byte before this one, and the byte before that.
pub(super) const LAST: usize = 0;
pub(super) const BEFORE_LAST: usize = 1;
/// In a room, the cell above and the one on its left.
pub(super) const ABOVE: usize = 2;
pub(super) const ABOVE_LAST: usize = 3;
/// For a state, the kind of its cell and of the next.
pub(super) const KIND: usize = 4;
pub(super) const NEXT_KIND: usize = 5;
/// The bytes that are left in the row or the header.
pub(super) const REMAINING: usize = 6;
pub(super) const SLOTS: usize = 7;

pub(super) const CONSTANTS: [(&str, usize); 10] = [
    ("RULE_CERTAIN", CERTAIN as usize),
    ("RULE_TEST", TEST as usize),
    ("SLOT_LAST", LAST),
    ("SLOT_BEFORE_LAST", BEFORE_LAST),
    ("SLOT_ABOVE", ABOVE),
    ("SLOT_ABOVE_LAST", ABOVE_LAST),
    ("SLOT_KIND", KIND),
    ("SLOT_NEXT_KIND", NEXT_KIND),
    ("SLOT_REMAINING", REMAINING),
    ("SLOT_COUNT", SLOTS),
];

pub(super) type Context = [u8; SLOTS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sample {
    pub context: Context,
    pub value: u8,
}

/// What answers a program's questions: the stream when unpacking, the byte itself when packing.
pub(super) trait Oracle {
    fn is(&mut self, value: u8, width: u8, is_rare: bool) -> bool;
    fn plain(&mut self, bits: u8) -> u8;
}

pub(super) fn run(mut program: &[u8], context: &Context, oracle: &mut impl Oracle) -> u8 {
    loop {
        program = match *program {
            [PLAIN, bits, ..] => return oracle.plain(bits),
            [CERTAIN, value, ..] => return value,
            [slot @ TEST..=u8::MAX, value, skip, ref rest @ ..] => {
                if context[usize::from(slot - TEST)] == value {
                    rest
                } else {
                    &rest[usize::from(skip)..]
                }
            }
            [odds, value, ..] if oracle.is(value, odds >> 1, odds & 1 == 1) => return value,
            _ => &program[2..],
        };
    }
}

impl Oracle for Decoder<'_> {
    fn is(&mut self, _: u8, width: u8, is_rare: bool) -> bool {
        self.decision(width) == is_rare
    }

    fn plain(&mut self, bits: u8) -> u8 {
        Decoder::plain(self, bits)
    }
}

impl Oracle for (&mut Encoder, u8) {
    fn is(&mut self, value: u8, width: u8, is_rare: bool) -> bool {
        let hit = self.1 == value;
        self.0.decision(width, hit == is_rare);
        hit
    }

    fn plain(&mut self, bits: u8) -> u8 {
        self.0.plain(bits, self.1);
        self.1
    }
}
