//! The RON files as they are written.

use std::borrow::Borrow;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::{Mark, Role, Step};

#[derive(Deserialize)]
#[serde(rename = "Moves", deny_unknown_fields)]
pub(crate) struct SetFile {
    /// The game's rules do not play it, so they assume nothing of it.
    #[serde(default)]
    pub(crate) cutscene: bool,
    pub(crate) star: Option<String>,
    #[serde(default)]
    pub(crate) swords: IndexMap<Name, SwordEntry>,
    #[serde(default)]
    pub(crate) opponents: IndexMap<Name, String>,
    #[serde(default)]
    pub(crate) fast: Vec<String>,
    pub(crate) frames: IndexMap<Name, FrameEntry>,
    pub(crate) moves: IndexMap<Name, Vec<Step<String>>>,
}

#[derive(Deserialize)]
#[serde(rename = "Opponent", deny_unknown_fields)]
pub(crate) struct OpponentFile {
    pub(crate) frames: IndexMap<String, FrameEntry>,
}

#[derive(Deserialize)]
#[serde(rename = "Sword", deny_unknown_fields)]
pub(crate) struct SwordEntry {
    pub(crate) picture: String,
    #[serde(default)]
    pub(crate) at: (i8, i8),
}

#[derive(Default, Deserialize)]
#[serde(rename = "Frame", default, deny_unknown_fields)]
pub(crate) struct FrameEntry {
    pub(crate) picture: Option<String>,
    pub(crate) at: (i8, i8),
    pub(crate) foot: u8,
    pub(crate) size: Option<(u8, u8)>,
    pub(crate) sword: Option<String>,
    pub(crate) role: Role,
    pub(crate) marks: Vec<Mark>,
    pub(crate) number: Option<u8>,
}

/// Has no capitals, so that it is still unique as part of a constant.
#[derive(PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Name(pub(crate) String);

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_allowed = |sign: char| matches!(sign, 'a'..='z' | '0'..='9' | '_');
        if text.is_empty() || !text.chars().all(is_allowed) {
            return Err("this becomes a name in assembly: use `a` to `z`, digits and `_`");
        }
        Ok(Self(text))
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}
