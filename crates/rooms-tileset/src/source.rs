//! The form of `tileset.ron`.

use std::collections::{BTreeMap, BTreeSet};

use rooms_level::{Kind, Tile};
use serde::{Deserialize, Serialize};

use crate::{CELL_BODY, States};

/// A tile set as its author writes it. Pictures are named by their path without `.png`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Source {
    /// Lines of the floor edge: 3 or 4.
    pub edge: usize,
    /// Named lists of kinds, for [`Step::IfOwn`] and [`Step::IfLeft`].
    pub groups: BTreeMap<String, Vec<Kind>>,
    pub kinds: BTreeMap<Kind, Look>,
    pub figures: Covers,
}

/// What one kind draws, plane by plane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub c: Vec<Step>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub b: Vec<Step>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub d: Vec<Step>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub a: Vec<Step>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub front: Vec<Step>,
    /// Seen from the room on its right, the tile is drawn as in state 255.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub still_next_door: bool,
}

/// The parts of a tile, in the order in which they are drawn in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Plane {
    /// Falls into the cell above the one on the right.
    C,
    /// Falls into the cell on the right.
    B,
    /// The floor edge of the tile's own cell.
    D,
    /// The rest of its own cell.
    A,
    /// Its own cell again, over the figures.
    Front,
}

/// What is drawn among the figures. The background does not need it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Covers {
    /// Drawn in the cell right of a gate, with the gate's state, over a figure behind the bars.
    pub bars: Vec<Step>,
    /// Drawn over a figure that hangs behind the left end of a floor, before D and A are repeated.
    pub ledge: Vec<Step>,
    /// A falling slab in its own column, and what it shows in the next.
    pub slab: Vec<Step>,
    pub slab_side: Vec<Step>,
}

/// One instruction of a plane.
///
/// A picture is placed by its bottom left corner: `x` pixels from the left of the cell that the
/// plane falls into, and `y` lines above that cell's lowest line.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    /// Picture, x, y.
    Draw(String, usize, usize),
    /// The first case that holds the tile's state, if any.
    ByState(Vec<(States, Vec<Step>)>),
    /// The same, after ANDing the state with a mask.
    ByBits(u8, Vec<(States, Vec<Step>)>),
    /// Only if the tile of the cell that is being drawn is in the group.
    IfOwn(String, Vec<Step>),
    /// Only if the tile left of that cell is in the group.
    IfLeft(String, Vec<Step>),
    /// A door that rises with the state, by `travel` lines at most: `foot`, then the picture `bars`
    /// at (x, y) again and again up to the top of the cell. In plane B, `bars` are whole lines.
    Slide {
        travel: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        foot: Vec<Step>,
        bars: (String, usize, usize),
    },
}

impl Source {
    pub fn cell_height(&self) -> usize {
        CELL_BODY + self.edge
    }

    pub(crate) fn picture_names(&self) -> BTreeSet<&str> {
        let Covers { bars, ledge, slab, slab_side } = &self.figures;
        let planes = self.kinds.values().flat_map(|look| Plane::ALL.map(|it| look.plane(it)));
        let lists = planes.chain([bars, ledge, slab, slab_side].map(Vec::as_slice));
        let (mut pending, mut names) = (Vec::from_iter(lists.flatten()), BTreeSet::new());
        while let Some(step) = pending.pop() {
            match step {
                Step::Draw(name, ..) => drop(names.insert(name.as_str())),
                Step::ByState(cases) | Step::ByBits(_, cases) => {
                    pending.extend(cases.iter().flat_map(|(_, steps)| steps));
                }
                Step::IfOwn(_, steps) | Step::IfLeft(_, steps) => pending.extend(steps),
                Step::Slide { foot, bars: (name, ..), .. } => {
                    pending.extend(foot);
                    names.insert(name);
                }
            }
        }
        names
    }

    /// The text of a `tileset.ron`, for a set of built-in kinds.
    pub fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(4);
        ron::ser::to_string_pretty(self, style).expect("a tile set is plain data") + "\n"
    }
}

impl Look {
    pub fn plane(&self, plane: Plane) -> &[Step] {
        match plane {
            Plane::C => &self.c,
            Plane::B => &self.b,
            Plane::D => &self.d,
            Plane::A => &self.a,
            Plane::Front => &self.front,
        }
    }
}

impl Plane {
    pub const ALL: [Self; 5] = [Self::C, Self::B, Self::D, Self::A, Self::Front];

    /// How many cells to the right and up from its tile the plane is drawn.
    pub fn offset(self) -> (usize, usize) {
        match self {
            Self::C => (1, 1),
            Self::B => (1, 0),
            Self::D | Self::A | Self::Front => (0, 0),
        }
    }

    pub(crate) fn key(self) -> &'static str {
        ["c", "b", "d", "a", "front"][self as usize]
    }
}

impl Step {
    /// The steps that a choice takes in `state`. Other steps take none.
    pub fn chosen(&self, state: u8) -> &[Step] {
        let (state, cases) = match self {
            Self::ByState(cases) => (state, cases),
            Self::ByBits(mask, cases) => (state & mask, cases),
            _ => return &[],
        };
        cases.iter().find(|(states, _)| states.contains(state)).map_or(&[], |(_, steps)| steps)
    }

    /// How many lines a [`Step::Slide`] has risen in `state`.
    pub fn lift(state: u8, travel: u8) -> u8 {
        (state / Tile::STATES_PER_LINE).min(travel)
    }
}
