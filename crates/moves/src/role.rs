//! What the game's rules know of a frame: one role, and any number of marks.

use serde::Deserialize;

/// The rules test ranges of roles, so their order matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Role {
    #[default]
    None,
    Stand,
    Settle,
    Pivot,
    Crouch,
    SetOff,
    Spring,
    Speed,
    Run,
    Stride,
    Leap,
    Alight,
    Topple,
    Lift,
    Touch,
    Drop,
    Hang,
    ClimbLow,
    ClimbHigh,
    Stairs,
    StairsTop,
    Hidden,
    Watch,
    Recover,
    Close,
    Ready,
    Poised,
    WindUp,
    Parry,
    Parried,
    Raise,
    Swing,
    Riposte,
    Thrust,
    Reach,
    Hit,
    Deflected,
    Corpse,
    Impaled,
    Sliced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Mark {
    FallsLong,
    FallsJump,
    FallsRunningJump,
    FallsDrop,
    FallsFight,
    Stays,
    Airborne,
    Low,
    Collapses,
    ShowsSword,
    Reeling,
    Downed,
    Charging,
    Coming,
    Dodges,
    Fights,
    Thin,
    Weight,
}

impl Role {
    /// The marks that every frame of this role has.
    pub fn marks(self) -> &'static [Mark] {
        use Mark::*;
        match self {
            Self::Stand => &[Collapses],
            Self::Crouch => &[Low, Reeling, Downed],
            Self::Speed => &[Coming],
            Self::Run | Self::Stride => &[Coming, Dodges],
            Self::Leap | Self::Alight => &[Charging],
            Self::Topple => &[Airborne, Reeling],
            Self::Drop => &[FallsDrop],
            Self::ClimbLow | Self::ClimbHigh => &[Stays],
            Self::Watch => &[FallsFight, Stays, Collapses],
            Self::Poised => &[FallsFight, Fights, Collapses],
            Self::Close | Self::Ready | Self::Raise | Self::Impaled | Self::Sliced => {
                &[FallsFight, Fights]
            }
            Self::Recover
            | Self::WindUp
            | Self::Parry
            | Self::Parried
            | Self::Swing
            | Self::Riposte
            | Self::Thrust
            | Self::Reach
            | Self::Hit
            | Self::Deflected => &[FallsFight, Fights, Stays],
            Self::Corpse => &[Fights],
            _ => &[],
        }
    }
}

impl Mark {
    /// The bits of `Character.marks` that number the kind of fall.
    pub(crate) const FALLS: u8 = 7;
    const FALL_KINDS: u8 = Self::Stays as u8;

    /// Its bits in `Character.marks` and in `Character.traits`.
    pub fn bits(self) -> [u8; 2] {
        match (self as u8).checked_sub(Self::FALL_KINDS) {
            None => [self as u8 + 1, 0],
            Some(flag) => ((u16::from(Self::FALLS) + 1) << flag).to_le_bytes(),
        }
    }

    pub(crate) fn is_fall(self) -> bool {
        (self as u8) < Self::FALL_KINDS
    }

    /// Whether it describes the picture, so that an opponent's frame has its own.
    pub(crate) fn is_bodily(self) -> bool {
        matches!(self, Self::Thin | Self::Weight)
    }
}
