//! The numbers that are the same for every set.

use heck::ToShoutySnakeCase;
use include_file::IncludeFile;
use project::names_of;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, U32Deserializer};

use super::frames::{
    IN_OPPONENT, LONG_RECORD, NOT_REPLACED, RAISED_RECORD, SHORT_RECORD, SPRITE_TOP, USUAL_HEIGHT,
};
use crate::{Action, Frame, Mark, Noise, Role};

pub(crate) const CONSTANTS_NAME: &str = "moves/constants.inc";

pub(crate) fn constants() -> String {
    let mut file = IncludeFile::once("The numbers of roles, marks, actions and noises.");
    file.heading("Character.role");
    file.constants(variants::<Role>().map(|(name, it)| (format!("ROLE_{name}"), it as u8)));
    file.heading("Character.marks and Character.traits");
    file.constants([("MARK_FALLS", Mark::FALLS), ("FALLS_PLAIN", 0)]);
    file.constants(variants::<Mark>().map(|(name, mark)| match mark.bits() {
        [kind, _] if mark.is_fall() => (name, kind),
        [0, bit] => (format!("TRAIT_{name}"), bit),
        [bit, _] => (format!("MARK_{name}"), bit),
    }));
    file.heading("Character.action");
    file.constants(variants::<Action>().map(|(name, it)| (format!("ACTION_{name}"), it as u8)));
    file.heading("What on_noise is told");
    file.constants(variants::<Noise>().map(|(name, it)| (format!("NOISE_{name}"), it as u8)));
    file.heading("The records of frames")
        .constants([("RECORD_LONG", LONG_RECORD), ("RECORD_RAISED", RAISED_RECORD)])
        .constants([("RECORD_SHORT", SHORT_RECORD), ("RECORD_SPRITE_TOP", SPRITE_TOP)])
        .constant("RECORD_IN_OPPONENT", IN_OPPONENT)
        .constants([
            ("RECORD_NOT_REPLACED", NOT_REPLACED),
            ("RECORD_USUAL_HEIGHT", USUAL_HEIGHT),
            ("RECORD_FOOT_MASK", *Frame::FOOT.end()),
        ])
        .constant("RECORD_REACH_MASK", *Frame::LENGTH.end())
        .constant("RECORD_DX_MASK", Frame::DX.len() - 1)
        .constant("RECORD_LEAST_DX", *Frame::DX.start())
        .finish()
}

/// Each value of an enum, with its name as that of a constant.
fn variants<T: DeserializeOwned>() -> impl Iterator<Item = (String, T)> {
    names_of::<T>().iter().zip(0..).map(|(name, index)| {
        let value = T::deserialize(U32Deserializer::<Error>::new(index));
        (name.to_shouty_snake_case(), value.expect("the enum has plain variants"))
    })
}
