//! Tile sets: how each kind of tile looks, and the plain compositor that says what a room shows.
//!
//! Tiles are seen at an angle, so each one spreads over three cells. Nothing here knows the 8080:
//! the renderer is tested against [`TileSet::compose`].

mod compose;
mod figures;
mod file;
mod load;
mod play;
mod source;
mod states;
mod window;

use std::collections::{BTreeMap, BTreeSet};

use gfx::Picture;
use rooms_level::{Kind, Kinds};

pub use compose::Canvas;
pub use figures::{Character, CoveringKinds, Depth, Figure};
pub use load::LoadError;
pub use source::{Covers, Look, Plane, Source, Step};
pub use states::States;
pub use window::Window;

/// Width of a cell in pixels.
pub const CELL_WIDTH: usize = 24;
/// Height of a cell without its floor edge.
pub const CELL_BODY: usize = 60;
/// The bars of a slide repeat after this many lines, or a whole part of that.
pub const BARS_PERIOD: usize = 8;
/// The lines that a falling slab may take.
pub const SLAB_HEIGHT: usize = 16;

/// A checked [`Source`] with its pictures.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileSet {
    source: Source,
    pictures: BTreeMap<String, Picture>,
    kinds: Kinds,
    /// Those that its author has left out, and that look like a floor in `source`.
    filled_in: BTreeSet<Kind>,
}

impl TileSet {
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// All kinds of its project, whether it has them or not.
    pub fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    /// The picture that a step of this set names.
    pub fn picture(&self, name: &str) -> &Picture {
        &self.pictures[name]
    }

    /// Lines of a cell, its floor edge included.
    pub fn cell_height(&self) -> usize {
        self.source.cell_height()
    }

    /// Lines of a room: the strip, then three rows.
    pub fn room_height(&self) -> usize {
        self.source.edge + rooms_level::ROWS * self.cell_height()
    }

    /// Whether its author has said how `kind` looks, so that levels may hold it.
    pub fn has(&self, kind: Kind) -> bool {
        self.source.kinds.contains_key(&kind) && !self.filled_in.contains(&kind)
    }

    pub fn steps(&self, kind: Kind, plane: Plane) -> &[Step] {
        self.source.kinds.get(&kind).map_or(&[], |look| look.plane(plane))
    }

    pub fn is_in(&self, kind: Kind, group: &str) -> bool {
        self.source.groups[group].contains(&kind)
    }
}
