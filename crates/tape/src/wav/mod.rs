//! Tapes as sound.
//!
//! A recording is read in four steps, a file each: `decode` gets the samples, `channel` holds them,
//! `clock` finds the leaders and follows the half bits after each, and `frames` makes bytes of those.
//! If there are fast blocks, `fast` reads them first, and they are silenced for the rest.

mod channel;
mod clock;
#[cfg(feature = "recordings")]
mod decode;
mod fast;
mod frames;
mod write;

use std::ops::Range;

use channel::Channel;
use clock::Tone;
#[cfg(feature = "recordings")]
use decode::channels;
pub use write::Sound;

use crate::{Format, ReadError, Reading, Tape, timestamp};

/// One side of the longest cassette, and some more.
pub(crate) const MOST_MINUTES: u32 = 70;
const TONE: Tone = Tone { hertz: hardware::BAUD as f64, halves_per_wave: 2, speeds: 0.7..2.2 };
/// The samples a second that are worth keeping for the usual speed, and for a fast tape.
const USUAL_RATE: u32 = 14_400;
const FAST_RATE: u32 = 44_100;
/// A recorder shifts the phase of the signal's two tones, 600 and 1200 Hz, against each other.
/// Where that does damage, filters with these corners undo about 90, 45 and 135 degrees of it.
const PHASE_CORNERS: [Option<f64>; 4] = [None, Some(350.0), Some(700.0), Some(150.0)];

/// A place where a recording is no valid signal.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "block {} is damaged at {} of the recording, from byte {} to byte {}",
    block + 1, timestamp(*seconds), bytes.start, bytes.end - 1
)]
pub struct Damage {
    /// An index into the tape's blocks.
    pub block: usize,
    pub bytes: Range<usize>,
    pub seconds: f64,
}

pub(crate) fn read(file: &[u8]) -> Result<Reading, ReadError> {
    // Channels are never mixed: one may be silent, worn, or the other's opposite.
    let mut coarse = channels(file, USUAL_RATE)?;
    if !coarse.iter().any(fast::is_in) {
        return read_usual(coarse);
    }
    let fine =
        channels(file, FAST_RATE)?.into_iter().map(|channel| (fast::read(&channel), channel));
    let best = fine.max_by_key(|(found, _)| (found.sound_bytes(), found.blocks.len()));
    let Some((found, channel)) = best.filter(|(found, _)| !found.blocks.is_empty()) else {
        return read_usual(coarse);
    };
    coarse.iter_mut().for_each(|channel| channel.silence(&found.spans));
    let mut reading = read_usual(coarse).unwrap_or_else(|_| nothing());
    found.blocks.into_iter().for_each(|block| insert(&mut reading, block));
    reading.damage.sort_by_key(|damage| damage.block);
    Ok(Reading { signal: Some(channel.squared()), ..reading })
}

fn insert(reading: &mut Reading, fast::Block { bytes, start, damage }: fast::Block) {
    let block = reading.starts.partition_point(|&earlier| earlier <= start);
    reading.starts.insert(block, start);
    reading.tape.blocks.insert(block, bytes);
    reading.damage.iter_mut().filter(|it| it.block >= block).for_each(|it| it.block += 1);
    reading.damage.extend(damage.map(|(bytes, seconds)| Damage { block, bytes, seconds }));
}

fn read_usual(mut channels: Vec<Channel>) -> Result<Reading, ReadError> {
    let mut best = nothing();
    for corner in PHASE_CORNERS {
        let mut chosen = None;
        for (index, channel) in channels.iter().enumerate() {
            let reading = match corner {
                Some(corner) => read_channel(&channel.with_phase_turned(corner)),
                None => read_channel(channel),
            };
            if best.tape.blocks.is_empty() || sound_bytes(&reading) > sound_bytes(&best) {
                chosen = (!reading.tape.blocks.is_empty()).then_some(index);
                best = reading;
            }
        }
        if let Some(index) = chosen {
            channels = vec![channels.swap_remove(index)];
        }
        match (best.tape.blocks.is_empty(), corner) {
            (true, Some(_)) => return Err(ReadError::NoSignal),
            (false, _) if best.damage.is_empty() => break,
            _ => {}
        }
    }
    Ok(best)
}

#[cfg(not(feature = "recordings"))]
fn channels(_: &[u8], _: u32) -> Result<Vec<Channel>, ReadError> {
    Err(ReadError::Sound("this build has no decoder for sound".to_owned()))
}

fn nothing() -> Reading {
    Reading {
        tape: Tape::default(),
        format: Format::Wav,
        starts: vec![],
        damage: vec![],
        signal: None,
    }
}

fn sound_bytes(reading: &Reading) -> usize {
    let damaged: usize = reading.damage.iter().map(|damage| damage.bytes.len()).sum();
    reading.tape.blocks.iter().map(Vec::len).sum::<usize>() - damaged
}

fn read_channel(channel: &Channel) -> Reading {
    let mut reading = nothing();
    let leaders = clock::leaders(channel, &TONE, 0..channel.len());
    for (index, leader) in leaders.iter().enumerate() {
        let end = leaders.get(index + 1).map_or(channel.len() as f64, |next| next.proven);
        let halves = Vec::from_iter(clock::halves(channel, leader, end));
        let frames = frames::read(&halves);
        let Some(first) = frames.first() else { continue };
        let block = reading.tape.blocks.len();
        reading.starts.push(first.seconds);
        reading.tape.blocks.push(frames.iter().map(|frame| frame.byte).collect());
        reading.damage.extend(frames::damaged(&frames).into_iter().map(|bytes| Damage {
            block,
            seconds: frames[bytes.start].seconds,
            bytes,
        }));
    }
    forgive_checked_blocks(&mut reading);
    reading
}

/// A faint bit was read right if the block's own check agrees. One byte of sum could agree by
/// chance after real damage, so this goes only for a byte or two.
fn forgive_checked_blocks(reading: &mut Reading) {
    const MOST_FORGIVEN: usize = 2;
    let mut checked = vec![false; reading.tape.blocks.len()];
    let items = reading.tape.items();
    for item in &items {
        checked[item.blocks.clone()].fill(item.content.address().is_some());
    }
    for item in items.iter().filter(|item| item.flaw.is_some()) {
        checked[item.blocks.clone()].fill(false);
    }
    reading.damage.retain(|damage| !checked[damage.block] || damage.bytes.len() > MOST_FORGIVEN);
}
