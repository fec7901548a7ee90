//! A recording as data, for the game to play by itself.

use include_file::IncludeFile;
use itertools::Itertools;
use ron_file::Error;

use crate::{Input, Recording, Start};

pub(crate) const INCLUDE_NAME: &str = "game/attract.inc";

/// A byte has the keys in its low bits, and above them for how many more ticks they are held.
const KEY_BITS: u8 = 5;
const LONGEST_HOLD: usize = 1 << (u8::BITS as u8 - KEY_BITS);
/// No input has all keys.
const END: u8 = u8::MAX;

/// Without a recording it is empty, and so does not define `ATTRACT`.
pub(crate) fn include(recording: Option<&Recording>) -> Result<String, Error> {
    let mut file = IncludeFile::once("The keys of the recording that the game plays by itself.");
    let Some(recording) = recording else { return Ok(file.finish()) };
    if recording.header.level != 1 {
        return Err(recording.error_at_level("only level 1 is in memory while the title shows"));
    }
    let Start::Begin { most_health, seed } = recording.header.start else {
        return Err(recording.error_at_start("the game can play only a recording with `begin`"));
    };
    let constants = [("HEALTH", most_health), ("SEED", seed), ("KEY_BITS", KEY_BITS), ("END", END)];
    Ok(file
        .constant("ATTRACT", 1)
        .constants(constants.map(|(name, value)| (format!("ATTRACT_{name}"), value)))
        .section("attract.keys")
        .label("attract_keys")
        .bytes(&holds(recording.inputs()))
        .finish())
}

fn holds(inputs: impl Iterator<Item = Input>) -> Vec<u8> {
    let bytes = inputs.dedup_with_count().flat_map(|(ticks, input)| {
        let byte = move |done: usize| {
            ((ticks - done).min(LONGEST_HOLD) as u8 - 1) << KEY_BITS | input.bits()
        };
        (0..ticks).step_by(LONGEST_HOLD).map(byte)
    });
    bytes.chain([END]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_holds_keys_for_up_to_eight_ticks() {
        let [right, button] =
            [Input { right: true, ..Input::default() }, Input { button: true, ..Input::default() }];
        let inputs = std::iter::repeat_n(right, 11).chain([button]);
        assert_eq!(holds(inputs), [0xE2, 0x42, 0x10, END]);
    }

    #[test]
    fn a_recording_that_the_game_cannot_start_is_refused() {
        for (text, cause) in
            [("level 2\nbegin 3 0", "level 1"), ("level 1\nstart 1 0 72 R 3 3 1", "`begin`")]
        {
            let recording = Recording::parse("a.txt", text.as_bytes()).unwrap();
            let error = include(Some(&recording)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
