//! Colours as image files store them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Colours that differ by no more than this in every channel count as one.
pub(crate) const TOLERANCE: u8 = 16;

/// Red, green and blue, written as `#RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a colour such as #FF00FF")]
pub struct NotAColour(String);

impl Colour {
    /// How light the colour looks, 0..=255, by the weights of ITU-R BT.601.
    pub(crate) fn luma(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
    }

    /// The largest difference in any channel.
    pub(crate) fn distance(self, other: Self) -> u8 {
        (0..3).fold(0, |most, channel| most.max(self.0[channel].abs_diff(other.0[channel])))
    }

    pub(crate) fn squared_distance(self, other: Self) -> u32 {
        (0..3).map(|channel| u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2)).sum()
    }

    pub(crate) fn is_near(self, other: Self) -> bool {
        self.distance(other) <= TOLERANCE
    }

    /// Whether a channel is at least half on, so that pure red and blue count as bright.
    pub(crate) fn is_bright(self) -> bool {
        self.0.iter().any(|&channel| channel >= 128)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02X}{green:02X}{blue:02X}")
    }
}

impl FromStr for Colour {
    type Err = NotAColour;

    fn from_str(text: &str) -> Result<Self, NotAColour> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, rgb @ ..]) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self(rgb)),
            _ => Err(NotAColour(text.to_owned())),
        }
    }
}

impl TryFrom<String> for Colour {
    type Error = NotAColour;

    fn try_from(text: String) -> Result<Self, NotAColour> {
        text.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}
