//! The blocks that `asm/lib/tape.asm` loads. `asm/lib/tape/usual.asm` has their layout.

use crate::fast;
use crate::signal::{self, BLOCK_LEADER, BYTES_PER_SECOND};

/// Starts the blocks that a program loads for itself.
pub(crate) const PROGRAM_SYNC: u16 = 0x4E96;
/// Starts the pieces of an autostarting program.
pub(crate) const BOOT_SYNC: u16 = 0x4296;

/// Its only 0 is the start bit, so a reader falls into step on it.
pub(crate) const FILLER: u8 = 0xFF;
/// Enough to outlast a false header at the end of a block that is passed over.
const LEAST_FILLER: usize = 8;
/// The number, the address and the length.
pub(crate) const FIELDS_SIZE: usize = 5;

/// A block with a number and strong checks, which can be found from anywhere on the tape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Numbered<'a> {
    pub number: u8,
    /// What `tape_find` returns in HL. `tape_load` ignores it.
    pub address: u16,
    /// 1 to 65,535 bytes, less the framing if it is to fit a PTP block.
    pub data: &'a [u8],
    /// Seconds of filler before the block, in which to work or to stop the recorder. Unlike a
    /// longer leader, it survives in a PTP file.
    pub pause: f64,
}

impl<'a> Numbered<'a> {
    /// The bytes on tape.
    pub fn to_block(&self) -> Vec<u8> {
        self.framed(PROGRAM_SYNC)
    }

    /// The same on a fast tape, where the half second before a block is filler too.
    pub fn to_fast_block(&self) -> Vec<u8> {
        let pause = self.pause + signal::seconds(BLOCK_LEADER);
        fast::frame(&Self { pause, ..*self }, PROGRAM_SYNC)
    }

    pub(crate) fn fields(&self) -> [u8; FIELDS_SIZE] {
        let [address, length] = [self.address, self.data.len() as u16].map(u16::to_le_bytes);
        [self.number, address[0], address[1], length[0], length[1]]
    }

    pub(crate) fn length_in([.., low, high]: [u8; FIELDS_SIZE]) -> usize {
        u16::from_le_bytes([low, high]).into()
    }

    pub(crate) fn with_fields(fields: [u8; FIELDS_SIZE], data: &'a [u8], pause: f64) -> Self {
        let [number, low, high, ..] = fields;
        Self { number, address: u16::from_le_bytes([low, high]), data, pause }
    }

    pub(crate) fn framed(&self, sync: u16) -> Vec<u8> {
        let mut block = vec![FILLER; LEAST_FILLER + filler_for(self.pause)];
        block.extend(sync.to_le_bytes());
        for part in [&self.fields()[..], self.data] {
            block.extend(part);
            block.extend(check(part, sync));
        }
        block
    }

    /// Takes one off the front of `bytes`, if its header is sound.
    pub(crate) fn take(bytes: &mut &'a [u8]) -> Option<Found<'a>> {
        let filler = bytes.iter().take_while(|&&byte| byte == FILLER).count();
        let (&sync, rest) = bytes[filler..].split_first_chunk()?;
        let sync = u16::from_le_bytes(sync);
        let (header, rest) = rest.split_first_chunk::<FIELDS_SIZE>()?;
        let mut rest = rest.strip_prefix(&check(header, sync))?;
        if ![PROGRAM_SYNC, BOOT_SYNC].contains(&sync) {
            return None;
        }
        let data = rest.split_off(..Self::length_in(*header))?;
        let sound = rest.split_off(..2)? == check(data, sync);
        *bytes = rest;
        let pause = filler.saturating_sub(LEAST_FILLER) as f64 / BYTES_PER_SECOND;
        let block = Self::with_fields(*header, data, pause);
        Some(Found { block, boot: sync == BOOT_SYNC, sound })
    }
}

pub(crate) struct Found<'a> {
    pub(crate) block: Numbered<'a>,
    pub(crate) boot: bool,
    pub(crate) sound: bool,
}

/// The bytes that play for `seconds` at the usual speed.
pub(crate) fn filler_for(seconds: f64) -> usize {
    (seconds * BYTES_PER_SECOND).ceil() as usize
}

fn check(bytes: &[u8], sync: u16) -> [u8; 2] {
    bytes.iter().fold(sync.to_le_bytes(), |[sum, sums], &byte| {
        let sum = sum.wrapping_add(byte);
        [sum, sums.wrapping_add(sum)]
    })
}
