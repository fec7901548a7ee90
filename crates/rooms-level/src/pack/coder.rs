//! A binary arithmetic coder in eight bits, with no multiplication.
//!
//! Before a decision the range is doubled until it is 128 or more. The rare outcome then gets a
//! fixed width at the top of it, whatever the range is, which costs about 1% more than an exact
//! share. Plain bits go into the same stream, at the moment when the decoder wants them.

/// The harmonic mean of the range, and so the width that stands for a probability of 1.
pub(super) const USUAL_RANGE: i64 = 177;
const MIN_RANGE: u8 = 128;

#[derive(Default)]
pub(super) struct Encoder {
    /// The range less 1.
    slack: u8,
    /// The bits of the stream, each with whether it is a digit of the arithmetic code.
    bits: Vec<(bool, bool)>,
}

impl Encoder {
    pub(super) fn decision(&mut self, width: u8, rare: bool) {
        let mut range = self.slack + 1;
        while range < MIN_RANGE {
            range *= 2;
            self.bits.push((false, true));
        }
        let common = range - width;
        self.slack = if rare { width } else { common } - 1;
        if rare {
            self.add(common);
        }
    }

    pub(super) fn plain(&mut self, count: u8, value: u8) {
        self.bits.extend((0..count).rev().map(|bit| (value >> bit & 1 == 1, false)));
    }

    pub(super) fn finish(self) -> Vec<u8> {
        let byte = |bits: &[(bool, bool)]| {
            bits.iter().zip((0..8).rev()).map(|(&(bit, _), place)| u8::from(bit) << place).sum()
        };
        self.bits.chunks(8).map(byte).collect()
    }

    fn add(&mut self, mut carry: u8) {
        for (digit, _) in self.bits.iter_mut().rev().filter(|(_, is_digit)| *is_digit) {
            if carry == 0 {
                break;
            }
            carry += u8::from(*digit);
            *digit = carry & 1 == 1;
            carry >>= 1;
        }
    }
}

pub(super) struct Decoder<'a> {
    bytes: &'a [u8],
    bits_read: usize,
    range: u8,
    /// Where the code lies within the range.
    offset: u8,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Decoder { bytes, bits_read: 0, range: 1, offset: 0 }
    }

    /// Whether the outcome is the rare one.
    pub(super) fn decision(&mut self, width: u8) -> bool {
        while self.range < MIN_RANGE {
            self.range *= 2;
            self.offset = 2 * self.offset + self.plain(1);
        }
        self.range -= width;
        let rare = self.offset >= self.range;
        if rare {
            self.offset -= self.range;
            self.range = width;
        }
        rare
    }

    pub(super) fn plain(&mut self, count: u8) -> u8 {
        let bits = self.bits_read..self.bits_read + usize::from(count);
        self.bits_read = bits.end;
        bits.fold(0, |value, bit| (value << 1) | (self.bytes[bit / 8] >> (7 - bit % 8) & 1))
    }
}
