//! What a cell holds: a kind and a byte of state.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($variant:ident = $number:literal, $symbol:literal, $name:literal;)*) => {
        /// What stands in a cell. `kind as u8` is the number that the 8080 sees.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[repr(u8)]
        pub enum Kind {
            $($variant = $number,)*
        }

        impl Kind {
            /// Every kind, in the order of their numbers.
            pub const ALL: [Kind; Kind::COUNT] = [$(Kind::$variant,)*];

            /// What follows `KIND_` in the name of the assembler's constant.
            pub(crate) fn symbol(self) -> &'static str {
                match self {
                    $(Kind::$variant => $symbol,)*
                }
            }
        }

        impl fmt::Display for Kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Kind::$variant => $name,)*
                })
            }
        }
    };
}

kinds! {
    Empty = 0, "EMPTY", "empty space";
    Floor = 1, "FLOOR", "floor";
    Spikes = 2, "SPIKES", "spikes";
    Posts = 3, "POSTS", "posts";
    Gate = 4, "GATE", "gate";
    StuckPlate = 5, "STUCK_PLATE", "stuck plate";
    Closer = 6, "CLOSER", "closer plate";
    PanelFloor = 7, "PANEL_FLOOR", "panel with floor";
    PillarFoot = 8, "PILLAR_FOOT", "pillar foot";
    PillarTop = 9, "PILLAR_TOP", "pillar top";
    Flask = 10, "FLASK", "flask";
    Loose = 11, "LOOSE", "loose floor";
    Panel = 12, "PANEL", "panel";
    Mirror = 13, "MIRROR", "mirror";
    Rubble = 14, "RUBBLE", "rubble";
    Opener = 15, "OPENER", "opener plate";
    ExitLeft = 16, "EXIT_LEFT", "left half of an exit";
    ExitRight = 17, "EXIT_RIGHT", "right half of an exit";
    Slicer = 18, "SLICER", "slicer";
    Torch = 19, "TORCH", "torch";
    Wall = 20, "WALL", "wall";
    Bones = 21, "BONES", "bones";
    Sword = 22, "SWORD", "sword";
    WindowLeft = 23, "WINDOW_LEFT", "left half of a window";
    WindowRight = 24, "WINDOW_RIGHT", "right half of a window";
    ArchColumn = 25, "ARCH_COLUMN", "arch column";
    ArchCapital = 26, "ARCH_CAPITAL", "arch capital";
    ArchSmall = 27, "ARCH_SMALL", "small arch";
    ArchLeft = 28, "ARCH_LEFT", "left half of an arch";
    ArchRight = 29, "ARCH_RIGHT", "right half of an arch";
}

impl Kind {
    pub const COUNT: usize = 30;

    pub fn from_number(number: u8) -> Option<Kind> {
        Kind::ALL.get(usize::from(number)).copied()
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

/// The content of one cell, from which alone the cell can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    pub kind: Kind,
    pub state: u8,
}

impl Tile {
    /// The state of a gate that is fully open. A shut one has 0.
    pub const GATE_OPEN: u8 = 188;
    /// The state of an exit that is fully open. A shut one has 0.
    pub const EXIT_OPEN: u8 = 172;
    /// Set in the state of both halves of an exit if it is an entrance, which has no stairs.
    pub const ENTRANCE: u8 = 0x01;
    /// Set in a plate's state while it is down.
    pub const PLATE_DOWN: u8 = 0x80;
    /// A flask's potion is its state shifted right by this.
    pub const POTION_SHIFT: u8 = 5;

    pub const fn new(kind: Kind, state: u8) -> Tile {
        Tile { kind, state }
    }

    /// Whether play can start with this state.
    pub fn can_start(self) -> bool {
        match self.kind {
            Kind::Opener | Kind::Closer => self.state == 0,
            Kind::ExitLeft => self.state <= Tile::EXIT_OPEN && self.state.is_multiple_of(4),
            Kind::Flask => self.state >> Tile::POTION_SHIFT <= 5,
            Kind::Spikes => !(10..128).contains(&self.state),
            Kind::Loose => !(11..128).contains(&self.state),
            Kind::Torch => self.state < 18,
            _ => true,
        }
    }
}

impl From<Kind> for Tile {
    fn from(kind: Kind) -> Tile {
        Tile::new(kind, 0)
    }
}
