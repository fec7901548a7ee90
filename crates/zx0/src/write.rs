//! Steps to a stream.

use crate::format::{END_PAGE, Format, PAGE, Step, page};
use crate::{Packed, clocks};

pub(crate) fn stream(data: &[u8], steps: &[Step], format: Format) -> Packed {
    let mut out = Writer { format, ..Writer::default() };
    let mut done = 0;
    // How far the unpacker's output gets ahead of its input.
    let mut lead = 0;
    for &step in steps {
        match step {
            Step::Literals { length } => {
                if done > 0 {
                    out.bit(false);
                }
                out.number(length, false);
                out.bytes.extend(&data[done..][..length]);
                done += length;
            }
            Step::Repeat { length } => {
                out.bit(false);
                out.number(length, false);
                done += length;
            }
            Step::Copy { offset, length } => {
                out.page(page(offset));
                out.low_offset(offset);
                out.number(length - 1, false);
                done += length;
            }
        }
        lead = lead.max(done.saturating_sub(out.bytes.len()));
    }
    out.page(END_PAGE);
    let margin = lead + out.bytes.len() - data.len();
    Packed { bytes: out.bytes, margin, clocks: clocks::of(steps, out.bytes_of_bits) }
}

/// Whole bytes and single bits share one stream: bits go to a byte that is reserved when the first
/// of eight is written.
#[derive(Default)]
struct Writer {
    format: Format,
    bytes: Vec<u8>,
    bit_byte: usize,
    bit_mask: u8,
    /// The next bit goes to bit 0 of the offset byte just written.
    spare_bit: bool,
    /// How many bytes of bits start within a number, and how many at its end.
    bytes_of_bits: [usize; 2],
}

impl Writer {
    fn bit(&mut self, bit: bool) {
        if std::mem::take(&mut self.spare_bit) {
            let last = self.bytes.len() - 1;
            self.bytes[last] |= u8::from(bit);
            return;
        }
        if self.bit_mask == 0 {
            (self.bit_byte, self.bit_mask) = (self.bytes.len(), 0x80);
            self.bytes.push(0);
            self.bytes_of_bits[usize::from(bit == self.format.stop_bit())] += 1;
        }
        self.bytes[self.bit_byte] |= self.bit_mask * u8::from(bit);
        self.bit_mask >>= 1;
    }

    fn number(&mut self, number: usize, inverted: bool) {
        for digit in (0..number.ilog2()).rev() {
            self.bit(!self.format.stop_bit());
            self.bit((number >> digit & 1 == 1) != inverted);
        }
        self.bit(self.format.stop_bit());
    }

    fn page(&mut self, page: usize) {
        self.bit(true);
        self.number(page, self.format.inverts_page());
    }

    fn low_offset(&mut self, offset: usize) {
        self.bytes.push((((offset - 1) % PAGE) as u8 ^ self.format.low_offset_mask()) << 1);
        self.spare_bit = true;
    }
}
