//! Tapes as sound.
//!
//! A recording is read in four steps, a file each: `decode` gets the samples, `channel` holds them,
//! `clock` finds the leaders and follows the half bits after each, and `frames` makes bytes of those.

mod channel;
mod clock;
#[cfg(feature = "recordings")]
mod decode;
mod frames;
mod write;

use std::ops::Range;

use channel::Channel;
#[cfg(feature = "recordings")]
use decode::channels;
pub use write::Sound;

use crate::{Format, ReadError, Reading, Tape, timestamp};

/// One side of the longest cassette, and some more.
pub(crate) const MOST_MINUTES: u32 = 70;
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
    let mut channels = channels(file)?;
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
fn channels(_: &[u8]) -> Result<Vec<Channel>, ReadError> {
    Err(ReadError::Sound("this build has no decoder for sound".to_owned()))
}

fn nothing() -> Reading {
    Reading { tape: Tape::default(), format: Format::Wav, starts: vec![], damage: vec![] }
}

fn sound_bytes(reading: &Reading) -> usize {
    let damaged: usize = reading.damage.iter().map(|damage| damage.bytes.len()).sum();
    reading.tape.blocks.iter().map(Vec::len).sum::<usize>() - damaged
}

fn read_channel(channel: &Channel) -> Reading {
    let mut reading = nothing();
    let leaders = clock::leaders(channel);
    for (index, leader) in leaders.iter().enumerate() {
        let halves = clock::halves(channel, leader, leaders.get(index + 1));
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
