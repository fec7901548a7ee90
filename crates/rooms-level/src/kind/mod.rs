//! The one table of what each kind of tile is.

mod built_in;
mod custom;
mod name;

use std::ops::Index;

use heck::ToShoutySnakeCase;
use serde::Deserialize;

pub use built_in::Kind;
pub use custom::{CustomKind, CustomKindError};
pub use name::KindName;

/// All kinds of a project: the built-in ones, which are the default, then its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kinds(Vec<KindInfo>);

/// A row of [`Kinds`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KindInfo {
    /// As level and tile set files spell it.
    pub name: String,
    /// As messages call it.
    pub noun: String,
    pub traits: Traits,
    pub motion: Motion,
    /// In how many frames of a hundred it gets a new picture while everything moves.
    pub activity: u8,
    /// The character of a custom kind. The built-in ones have one for each usual state.
    pub(crate) glyph: Option<char>,
}

/// What a kind means to those who walk or fall through a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traits {
    /// It can be stood on. A wall has no floor.
    pub floor: bool,
    pub barrier: Barrier,
    /// A falling slab turns it into rubble.
    pub fragile: bool,
    /// It can be picked up, and leaves a floor.
    pub item: bool,
}

/// Where a tile can stop a figure. Whether it does may depend on its state, as with a gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Barrier {
    #[default]
    None,
    /// At the left edge of its cell.
    Left,
    /// At the right edge of its cell.
    Right,
    /// It fills the cell.
    Solid,
}

/// When the mover steps a kind's state. Routines are labels in assembly.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Still,
    /// It runs `routine` while its room is on screen.
    Scenery {
        routine: String,
    },
    /// Scenery that goes round `states` states, and shows each for `frames` frames.
    Cycle {
        states: u8,
        frames: u8,
    },
    /// Play sets it off. In the scene in which everything moves it runs `stir`, and does so in the
    /// last column of the room on the left too if it `reaches_right`.
    Triggered {
        stir: &'static str,
        reaches_right: bool,
    },
}

impl Kind {
    /// Its place in a table that has an entry for each kind.
    pub fn index(self) -> usize {
        self.number().into()
    }

    /// Whether stepping on it works gates and exits.
    pub fn is_plate(self) -> bool {
        matches!(self, Kind::Opener | Kind::Closer)
    }

    /// Whether a plate can work it.
    pub fn is_target(self) -> bool {
        matches!(self, Kind::Gate | Kind::ExitLeft)
    }
}

impl Kinds {
    /// In the order of their numbers.
    pub fn all(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        Kind::BUILT_IN.into_iter().chain((0..).map(Kind::Custom)).take(self.0.len())
    }

    pub fn by_number(&self, number: u8) -> Option<Kind> {
        self.all().nth(number.into())
    }

    /// The kind that a file names, or else an error at `path` in that file.
    pub fn resolve(
        &self,
        name: &KindName,
        document: &ron_file::Document,
        path: &[&str],
    ) -> Result<Kind, ron_file::Error> {
        self.all().find(|&kind| self[kind].name == name.0).ok_or_else(|| {
            let names = || self.0.iter().map(|info| info.name.as_str());
            let help = ron_file::nearest(&name.0, names()).map_or_else(
                || {
                    "a kind of your own needs an entry under `tile_kinds` in the manifest"
                        .to_owned()
                },
                |nearest| format!("did you mean `{nearest}`?"),
            );
            let message = format!("there is no kind of tile `{}`", name.0);
            document.error_at(&[path, &[&name.0]].concat(), message).with_help(help)
        })
    }
}

impl Default for Kinds {
    fn default() -> Self {
        Self(built_in::table())
    }
}

impl Index<Kind> for Kinds {
    type Output = KindInfo;

    fn index(&self, kind: Kind) -> &KindInfo {
        &self.0[kind.index()]
    }
}

impl KindInfo {
    fn still(name: &str, noun: &str, traits: Traits) -> Self {
        let (name, noun) = (name.to_owned(), noun.to_owned());
        Self { name, noun, traits, motion: Motion::Still, activity: 0, glyph: None }
    }

    /// The assembler's constant for its number.
    pub(crate) fn symbol(&self) -> String {
        format!("KIND_{}", self.name.to_shouty_snake_case())
    }
}

impl Traits {
    /// Whether things fall through it.
    pub fn is_open(self) -> bool {
        !self.floor && self.barrier != Barrier::Solid
    }
}
