//! What a manifest says under `page`. `docs/web.md` is its reference.

use emulator::Palette;
use hardware::Key;
use serde::{Deserialize, Deserializer, de};

/// So many fit beside the pad on a phone, and lie under a thumb on a gamepad.
const MOST_BUTTONS: usize = 4;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub title: Option<String>,
    /// Keys, and what they do.
    pub help: Vec<(String, String)>,
    pub pad: Pad,
    #[serde(deserialize_with = "buttons")]
    pub buttons: Vec<Button>,
    #[serde(with = "PaletteName")]
    pub palette: Palette,
}

/// What the cursor keys, a gamepad and the pad on a touch screen press.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pad {
    #[serde(deserialize_with = "key")]
    pub left: Key,
    #[serde(deserialize_with = "key")]
    pub right: Key,
    #[serde(deserialize_with = "key")]
    pub up: Key,
    #[serde(deserialize_with = "key")]
    pub down: Key,
}

/// A button of a touch screen and of a gamepad: its label, and what it presses.
#[derive(Clone, Debug, Deserialize)]
pub struct Button(pub String, #[serde(deserialize_with = "key")] pub Key);

#[derive(Deserialize)]
#[serde(remote = "Palette", rename = "Palette")]
enum PaletteName {
    Tv,
    Rgb,
    ColorAce,
}

impl Default for Options {
    fn default() -> Self {
        let buttons = vec![Button("Space".into(), Key::SPACE), Button("EOL".into(), Key::EOL)];
        let (title, help, pad, palette) = Default::default();
        Self { title, help, pad, buttons, palette }
    }
}

impl Default for Pad {
    fn default() -> Self {
        Self { left: Key::LEFT, right: Key::RIGHT, up: Key::HOME, down: Key::END }
    }
}

impl Pad {
    /// Each key after the name of its direction.
    pub(crate) fn directions(&self) -> [(&'static str, Key); 4] {
        [("Left", self.left), ("Right", self.right), ("Up", self.up), ("Down", self.down)]
    }
}

fn key<'de, D: Deserializer<'de>>(text: D) -> Result<Key, D::Error> {
    String::deserialize(text)?.parse().map_err(de::Error::custom)
}

fn buttons<'de, D: Deserializer<'de>>(text: D) -> Result<Vec<Button>, D::Error> {
    let buttons = Vec::deserialize(text)?;
    if buttons.len() > MOST_BUTTONS {
        return Err(de::Error::custom(format!("a page has at most {MOST_BUTTONS} buttons")));
    }
    Ok(buttons)
}
