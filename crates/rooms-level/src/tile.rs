//! What a cell holds: a kind and a byte of state.

use crate::Kind;

/// The content of one cell, from which alone the cell can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    pub kind: Kind,
    pub state: u8,
}

impl Tile {
    /// A gate or an exit rises by one line for so many states.
    pub const STATES_PER_LINE: u8 = 4;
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
    /// Potions count from 1 to this. An empty flask has 0.
    pub const POTIONS: u8 = 5;
    /// The states of a torch.
    pub const FLAMES: u8 = 18;

    /// The states in which spikes are fully out, and in which they are all but back in.
    pub(crate) const SPIKES_OUT: u8 = 5;
    pub(crate) const SPIKES_IN: u8 = 9;
    /// The state in which a loose floor falls, and the first in which it only rattles.
    pub(crate) const LOOSE_BREAKS: u8 = 10;
    pub(crate) const LOOSE_SHAKEN: u8 = 128;
    /// The last of a slicer's phases, and the first after the one in which its jaws come to rest.
    pub(crate) const SLICER_PHASES: u8 = 15;
    pub(crate) const SLICER_AT_REST: u8 = 6;
    pub(crate) const SLICER_BLOOD: u8 = 0x80;
    pub(crate) const SWORD_GLINT: u8 = 1;

    pub const fn new(kind: Kind, state: u8) -> Tile {
        Tile { kind, state }
    }

    /// Whether play can start with this state.
    pub fn can_start(self) -> bool {
        let Tile { kind, state } = self;
        match kind {
            Kind::Opener | Kind::Closer => state == 0,
            Kind::ExitLeft => {
                state <= Tile::EXIT_OPEN && state.is_multiple_of(Tile::STATES_PER_LINE)
            }
            Kind::Flask => state >> Tile::POTION_SHIFT <= Tile::POTIONS,
            Kind::Spikes => state <= Tile::SPIKES_IN || state.cast_signed() < 0,
            Kind::Loose => state <= Tile::LOOSE_BREAKS || state >= Tile::LOOSE_SHAKEN,
            Kind::Torch => state < Tile::FLAMES,
            _ => true,
        }
    }

    /// One state for all that the mover steps between without a redraw, if they look alike.
    pub fn quiet_state(self) -> u8 {
        let Tile { kind, state } = self;
        let open_phases = Tile::SLICER_AT_REST - 1..=Tile::SLICER_PHASES;
        match kind {
            Kind::Gate => state.min(Tile::GATE_OPEN) & !(Tile::STATES_PER_LINE - 1),
            Kind::Spikes if state.cast_signed() < 0 => Tile::SPIKES_OUT,
            Kind::Slicer if open_phases.contains(&(state & !Tile::SLICER_BLOOD)) => {
                state & Tile::SLICER_BLOOD
            }
            Kind::Sword if state != Tile::SWORD_GLINT => 0,
            _ => state,
        }
    }
}

impl From<Kind> for Tile {
    fn from(kind: Kind) -> Tile {
        Tile::new(kind, 0)
    }
}
