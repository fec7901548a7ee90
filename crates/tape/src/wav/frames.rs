//! Half bits to the bytes of one block.

use std::ops::Range;

use super::clock::Half;
use crate::signal::BITS_PER_BYTE;

/// A bit weaker than this part of a clean one is in doubt.
const FAINT: f32 = 0.2;
/// A bit stronger than this is no noise.
const CLEAR: f32 = 0.6;
/// The 1s that show that no byte was lost before or after a block. A byte has a 0 in fewer.
const TONE_BITS: usize = BITS_PER_BYTE;
/// A silence of this many bits after a whole byte is a pause, and no dropout.
const PAUSE_BITS: usize = 300;
/// So many sound bytes in a row are data, and not noise or speech.
const SURE_BYTES: usize = 6;
/// Damaged bytes nearer than this are reported as one place.
const ONE_PLACE: usize = 100;

pub(super) struct Frame {
    pub(super) byte: u8,
    pub(super) seconds: f64,
    /// The half at which it starts.
    at: usize,
    sound: bool,
}

/// Reads the block that follows the leader with which `halves` begin. Empty if there is none.
pub(super) fn read(halves: &[Half]) -> Vec<Frame> {
    let Some(at) = first_change(halves) else { return Vec::new() };
    let tone_before = |bits: &Bits| Bits { at: bits.at - 2 * TONE_BITS, ..*bits }.is_tone();
    let ways_up = [1.0, -1.0].map(|sign| Bits { halves, at, sign }.back_to_first_byte());
    let start = ways_up.into_iter().find(tone_before).unwrap_or_else(|| {
        let [upright, inverted] = ways_up.map(|bits| count_sound(&every_frame(bits)));
        ways_up[usize::from(inverted > upright)]
    });
    let after = |frame: &Frame| Bits { at: frame.at + 2 * BITS_PER_BYTE, ..start };

    // What follows the block up to the next leader may be silence, hiss or speech.
    let mut frames = every_frame(start);
    let sure = frames.windows(SURE_BYTES).rposition(|run| count_sound(run) == SURE_BYTES);
    let unsure = &frames[sure.map_or(0, |start| start + SURE_BYTES)..];
    let unsure_data = unsure.iter().rposition(|frame| frame.sound).map_or(0, |last| last + 1);
    let is_data = 2 * count_sound(unsure) > unsure_data
        && (unsure_data > SURE_BYTES || after(&unsure[unsure_data - 1]).is_tone());
    frames.truncate(frames.len() - unsure.len() + if is_data { unsure_data } else { 0 });

    if let Some(first) = frames.first_mut() {
        first.sound &= tone_before(&start);
    }
    if let Some(last) = frames.last_mut() {
        last.sound &= after(last).is_tone() || after(last).is_pause();
    }
    frames
}

fn count_sound(frames: &[Frame]) -> usize {
    frames.iter().filter(|frame| frame.sound).count()
}

fn every_frame(mut bits: Bits) -> Vec<Frame> {
    let mut frames = Vec::new();
    let mut in_step = true;
    while bits.has(BITS_PER_BYTE - 1) {
        // While the signal is gone, bytes are counted on, so that those after it keep their places.
        if bits.strength(0) > if in_step { FAINT } else { CLEAR } {
            bits.at += 2;
            continue;
        }
        let frame = bits.frame();
        in_step = frame.sound;
        frames.push(frame);
        // A writer may leave out the second stop bit.
        let one_stop_bit = in_step && bits.strength(BITS_PER_BYTE - 1) < -CLEAR;
        bits.at += 2 * (BITS_PER_BYTE - usize::from(one_stop_bit));
        if !in_step {
            bits = bits.back_in_step();
        }
    }
    frames
}

/// Where the bytes of `frames` are in doubt.
pub(super) fn damaged(frames: &[Frame]) -> Vec<Range<usize>> {
    let mut places: Vec<Range<usize>> = Vec::new();
    for at in (0..frames.len()).filter(|&at| !frames[at].sound) {
        match places.last_mut() {
            Some(place) if at - place.end < ONE_PLACE => place.end = at + 1,
            _ => places.push(at..at + 1),
        }
    }
    places
}

/// A reading position, and which way up the signal is.
#[derive(Clone, Copy)]
struct Bits<'a> {
    halves: &'a [Half],
    at: usize,
    sign: f32,
}

impl Bits<'_> {
    fn has(&self, count: usize) -> bool {
        self.at + 2 * count <= self.halves.len()
    }

    /// About 1 for a 1 and -1 for a 0.
    fn strength(&self, bit: usize) -> f32 {
        match self.halves.get(self.at + 2 * bit..) {
            Some([first, second, ..]) => self.sign * (second.level - first.level) / 2.0,
            _ => 0.0,
        }
    }

    /// The end of the recording counts as tone.
    fn is_tone(&self) -> bool {
        (0..TONE_BITS).all(|bit| self.strength(bit) > FAINT || !self.has(bit + 1))
    }

    fn is_pause(&self) -> bool {
        let tone = (0..TONE_BITS).take_while(|&bit| self.strength(bit) > FAINT).count();
        self.has(PAUSE_BITS) && (tone..PAUSE_BITS).all(|bit| self.strength(bit).abs() < CLEAR)
    }

    /// A byte such as FFh has only two changes, and is passed over if noise hides one of them.
    fn back_to_first_byte(mut self) -> Self {
        while self.at >= 2 * (TONE_BITS + BITS_PER_BYTE) {
            let earlier = Self { at: self.at - 2 * BITS_PER_BYTE, ..self };
            if earlier.strength(0) > -2.0 * FAINT || !earlier.frame().sound {
                break;
            }
            self = earlier;
        }
        self
    }

    /// The nearest place at which whole bytes follow, in case the clock has slipped; else here.
    fn back_in_step(self) -> Self {
        let is_byte = |bits: Self| bits.strength(0) < -CLEAR && bits.frame().sound;
        (0..=BITS_PER_BYTE)
            .flat_map(|slip| [self.at + slip, self.at - slip])
            .find(|at| {
                (0..SURE_BYTES)
                    .all(|byte| is_byte(Self { at: at + 2 * BITS_PER_BYTE * byte, ..self }))
            })
            .map_or(self, |at| Self { at, ..self })
    }

    fn frame(&self) -> Frame {
        let byte = (1..=8).rfold(0, |byte, bit| byte << 1 | u8::from(self.strength(bit) > 0.0));
        let sound = self.strength(0) < 0.0
            && self.strength(9) > 0.0
            && (1..=8).all(|bit| self.strength(bit).abs() > FAINT);
        Frame { byte, seconds: self.halves[self.at].seconds.into(), at: self.at, sound }
    }
}

/// A tone does not tell where its bits begin. The first change of bit does, since only there are
/// two halves alike. A byte has two such changes or more, all a whole number of bits apart, and a
/// click in the tone does not.
fn first_change(halves: &[Half]) -> Option<usize> {
    let alike = |at: usize| matches!(halves.get(at - 1..), Some([before, after, ..]) if before.level * after.level > FAINT);
    let changes = |from: usize| (0..BITS_PER_BYTE).filter(|bit| alike(from + 2 * bit)).count();
    (2 * TONE_BITS..halves.len()).find(|&at| alike(at) && changes(at) >= 2 + changes(at + 1))
}
