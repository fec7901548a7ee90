//! Numbered blocks on a fast tape. `asm/lib/boot/fast.asm` reads them, and has their layout.
//!
//! A tape keeps no speeds: a block plays fast if it is one of these.

use crate::Numbered;
use crate::numbered::{BOOT_SYNC, FIELDS_SIZE, FILLER, Found, PROGRAM_SYNC};

/// Five times the usual rate. A half bit is four samples at 48,000 Hz.
pub(crate) const BAUD: u64 = 6000;
pub(crate) const BYTES_PER_SECOND: f64 = BAUD as f64 / 8.0;
/// The low terms of x^16 + x^5 + x^3 + x^2 + 1. It is primitive, and needs only one `xra`.
pub(crate) const POLYNOMIAL: u16 = 0x002D;

/// Enough to outlast a false header at the end of a block that is passed over.
pub(crate) const LEAST_FILLER: usize = 24;
/// Its last bit ends a leader.
pub(crate) const START: u8 = 0xFE;
/// The fields, the seed of the data's CRC, and the header's own check.
const HEADER_SIZE: usize = FIELDS_SIZE + 4;
/// Gives a program the time to choose where the data goes.
const GAP: [u8; 5] = [FILLER, FILLER, FILLER, FILLER, START];
/// What lies between [`START`] and the data.
pub(crate) const PREAMBLE_SIZE: usize = HEADER_SIZE + GAP.len();

pub(crate) fn frame(block: &Numbered, sync: u16) -> Vec<u8> {
    let mut header = [&block.fields()[..], &seed(block.data).to_le_bytes()].concat();
    header.extend(crc(crc(sync, &header), &[0, 0]).to_be_bytes());
    let filler = vec![FILLER; LEAST_FILLER + (block.pause * BYTES_PER_SECOND).ceil() as usize];
    [&filler, &[START][..], &header, &GAP, block.data].concat()
}

/// What a sound header says.
pub(crate) struct Preamble {
    fields: [u8; FIELDS_SIZE],
    seed: u16,
    sync: u16,
    has_gap: bool,
}

impl Preamble {
    /// Reads the bytes that follow [`START`].
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let (header, rest) = bytes.split_first_chunk::<HEADER_SIZE>()?;
        let sync = [PROGRAM_SYNC, BOOT_SYNC].into_iter().find(|&sync| crc(sync, header) == 0)?;
        let (&fields, seed) = header.split_first_chunk()?;
        let seed = u16::from_le_bytes(*seed.first_chunk()?);
        Some(Self { fields, seed, sync, has_gap: rest.starts_with(&GAP) })
    }

    pub(crate) fn length(&self) -> usize {
        Numbered::length_in(self.fields)
    }

    pub(crate) fn admits(&self, data: &[u8]) -> bool {
        self.has_gap && crc(self.seed, data) == 0
    }
}

/// Whether `block` is for a fast tape. Its data may be damaged.
pub(crate) fn is_fast(block: &[u8]) -> bool {
    split(block).is_some()
}

pub(crate) fn read(block: &[u8]) -> Option<Found<'_>> {
    let (filler, preamble, data) = split(block)?;
    let pause = (filler - LEAST_FILLER) as f64 / BYTES_PER_SECOND;
    Some(Found {
        block: Numbered::with_fields(preamble.fields, data, pause),
        boot: preamble.sync == BOOT_SYNC,
        sound: preamble.admits(data),
    })
}

/// The length of the filler, the header and the data.
fn split(block: &[u8]) -> Option<(usize, Preamble, &[u8])> {
    let filler = block.iter().take_while(|&&byte| byte == FILLER).count();
    let rest = block[filler..].strip_prefix(&[START]).filter(|_| filler >= LEAST_FILLER)?;
    let (preamble, data) = (Preamble::parse(rest)?, rest.get(PREAMBLE_SIZE..)?);
    (data.len() == preamble.length()).then_some((filler, preamble, data))
}

fn crc(seed: u16, bytes: &[u8]) -> u16 {
    let step = |crc: u16, _| crc << 1 ^ ((crc >> 15) * POLYNOMIAL);
    bytes.iter().fold(seed, |crc, &byte| (0..8).fold(crc, step) ^ u16::from(byte))
}

/// The start from which the CRC of `bytes` comes to 0, so that no check need follow them.
fn seed(bytes: &[u8]) -> u16 {
    let step_back = |crc: u16, _| (crc ^ ((crc & 1) * POLYNOMIAL)) >> 1 | crc << 15;
    bytes.iter().rfold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), step_back))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_two_wrong_bits_are_noticed() {
        let data = *b"twenty bytes of data";
        let block = frame(&Numbered { data: &data, ..Numbered::default() }, PROGRAM_SYNC);
        assert!(read(&block).is_some_and(|found| found.sound && found.block.data == data));
        let bits = 8 * LEAST_FILLER..8 * block.len();
        let pairs = bits.clone().flat_map(|first| (first + 1..bits.end).map(move |it| (first, it)));
        for (first, second) in pairs {
            let mut damaged = block.clone();
            damaged[first / 8] ^= 1 << (first % 8);
            damaged[second / 8] ^= 1 << (second % 8);
            assert!(read(&damaged).is_none_or(|found| !found.sound), "{first} and {second}");
        }
    }
}
