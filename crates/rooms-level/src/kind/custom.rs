//! Kinds that a project declares in its manifest.

use heck::ToSnakeCase;
use serde::Deserialize;

use super::{Barrier, Kind, KindInfo, Kinds, Motion, Traits};
use crate::{ram, source};

/// The renderer ends a row of its window with the next number.
const MAX_KINDS: usize = 48;
/// The mover counts them in seven bits.
const MAX_FRAMES: u8 = 127;

/// An entry of `tile_kinds`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CustomKind {
    glyph: Option<char>,
    /// Without it, all but a solid kind have a floor.
    floor: Option<bool>,
    barrier: Barrier,
    fragile: bool,
    item: bool,
    animation: Option<Animation>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
enum Animation {
    Cycle { states: u8, frames: u8 },
    Routine(String),
}

/// What is wrong with a [`CustomKind`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct CustomKindError {
    /// The key at fault, unless it is the kind's name.
    pub key: Option<&'static str>,
    message: String,
}

impl Kinds {
    /// Adds a kind under the next number.
    pub fn add(&mut self, name: &str, custom: &CustomKind) -> Result<Kind, CustomKindError> {
        let info = custom.info(name);
        self.check_name(&info).map_err(|message| CustomKindError { key: None, message })?;
        let at = |key| move |message| CustomKindError { key: Some(key), message };
        info.glyph.map_or(Ok(()), |glyph| self.check_glyph(glyph)).map_err(at("glyph"))?;
        check_motion(&info.motion).map_err(at("animation"))?;
        check_traits(info.traits).map_err(at("floor"))?;
        self.0.push(info);
        Ok(Kind::Custom((self.0.len() - 1 - Kind::BUILT_IN.len()) as u8))
    }

    fn check_name(&self, info: &KindInfo) -> Result<(), String> {
        let symbol = info.symbol();
        if self.0.len() == MAX_KINDS {
            Err(format!("a project can add {} kinds at most", MAX_KINDS - Kind::BUILT_IN.len()))
        } else if !info.name.starts_with(|first: char| first.is_ascii_uppercase())
            || !info.name.chars().all(|sign| sign.is_ascii_alphanumeric())
        {
            Err("a kind is named like `GoldCoin`: a capital, then letters and digits".to_owned())
        } else if symbol == ram::KIND_COUNT || self.0.iter().any(|other| other.symbol() == symbol) {
            Err(format!("the name `{}` is taken: there is a {symbol} already", info.name))
        } else {
            Ok(())
        }
    }

    fn check_glyph(&self, glyph: char) -> Result<(), String> {
        if let Some(tile) = source::glyphs::tile(glyph, self) {
            Err(format!("{glyph:?} stands for the {} already", self[tile.kind].noun))
        } else if glyph.is_whitespace() || glyph.is_control() || matches!(glyph, '"' | '\\') {
            Err(format!("{glyph:?} cannot be written plainly in the row of a room"))
        } else {
            Ok(())
        }
    }
}

impl CustomKind {
    fn info(&self, name: &str) -> KindInfo {
        let Self { glyph, floor, barrier, fragile, item, .. } = *self;
        let floor = floor.unwrap_or(barrier != Barrier::Solid);
        let (motion, activity) = match self.animation.clone() {
            None => (Motion::Still, 0),
            Some(Animation::Routine(routine)) => (Motion::Scenery { routine }, 100),
            Some(Animation::Cycle { states, frames }) => {
                (Motion::Cycle { states, frames }, 100_u8.div_ceil(frames.max(1)))
            }
        };
        let noun = name.to_snake_case().replace('_', " ");
        let still = KindInfo::still(name, &noun, Traits { floor, barrier, fragile, item });
        KindInfo { motion, activity, glyph, ..still }
    }
}

fn check_motion(motion: &Motion) -> Result<(), String> {
    match motion {
        Motion::Cycle { states: ..2, .. } => Err("a cycle has 2 states or more".to_owned()),
        Motion::Cycle { frames, .. } if !(1..=MAX_FRAMES).contains(frames) => {
            Err(format!("a state of a cycle lasts 1 to {MAX_FRAMES} frames"))
        }
        Motion::Scenery { routine } if include_file::identifier(routine) != *routine => {
            Err(format!("`{routine}` is not a global label"))
        }
        _ => Ok(()),
    }
}

fn check_traits(traits: Traits) -> Result<(), String> {
    if traits.floor && traits.barrier == Barrier::Solid {
        Err("a solid kind has no floor to stand on".to_owned())
    } else if traits.fragile && traits.is_open() {
        Err("slabs fall through a kind without a floor, so it cannot be fragile".to_owned())
    } else {
        Ok(())
    }
}
