//! Sets of states, written as `"1 8"`, `"5 128-255"` or `"else"`.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

const ALL: &str = "else";

/// The states for which one case of a choice holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct States(Vec<RangeInclusive<u8>>);

impl States {
    pub fn contains(&self, state: u8) -> bool {
        self.0.iter().any(|range| range.contains(&state))
    }
}

impl TryFrom<String> for States {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case(ALL) {
            return Ok(Self(vec![0..=u8::MAX]));
        }
        let range = |word: &str| {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            Some(first.parse().ok()?..=last.parse().ok()?).filter(|range| !range.is_empty())
        };
        let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let ranges: Option<Vec<_>> = words.map(range).collect();
        ranges.filter(|ranges| !ranges.is_empty()).map(Self).ok_or_else(|| {
            format!("`{text}` is not a list of states from 0 to 255, like `1 4-6`, or `{ALL}`")
        })
    }
}

impl From<States> for String {
    fn from(states: States) -> String {
        states.to_string()
    }
}

impl fmt::Display for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.0.iter().map(|range| match (*range.start(), *range.end()) {
            (0, u8::MAX) => ALL.to_owned(),
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        write!(f, "{}", words.format(" "))
    }
}
