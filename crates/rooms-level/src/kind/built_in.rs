//! The thirty kinds that every project has.

use serde::Serialize;

use super::{Barrier, KindInfo, Motion, Traits};

const OPEN: Traits = Traits { floor: false, barrier: Barrier::None, fragile: false, item: false };
const FLOOR: Traits = Traits { floor: true, ..OPEN };
const FRAGILE: Traits = Traits { fragile: true, ..FLOOR };

macro_rules! kinds {
    ($($number:literal $name:ident, $noun:literal, $traits:expr $(, $motion:expr, $activity:literal)?;)*) => {
        /// What stands in a cell. [`Kinds`](super::Kinds) says what each kind is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub enum Kind {
            $($name,)*
            /// One of a project's own, counted from 0.
            Custom(u8),
        }

        impl Kind {
            /// In the order of their numbers.
            pub const BUILT_IN: [Kind; 30] = [$(Kind::$name,)*];

            /// The number that the 8080 sees.
            pub fn number(self) -> u8 {
                match self {
                    $(Kind::$name => $number,)*
                    Kind::Custom(index) => Kind::BUILT_IN.len() as u8 + index,
                }
            }
        }

        pub(super) fn table() -> Vec<KindInfo> {
            vec![$(KindInfo {
                $(motion: $motion, activity: $activity,)?
                ..KindInfo::still(stringify!($name), $noun, $traits)
            },)*]
        }
    };
}

// The number, the name in files, the name in messages and the traits. A kind that moves also has
// its motion and its activity.
kinds! {
    0 Empty, "empty space", OPEN;
    1 Floor, "floor", FRAGILE;
    2 Spikes, "spikes", FRAGILE, reaching_right("stir_spikes"), 80;
    3 Posts, "posts", FLOOR;
    4 Gate, "gate", Traits { barrier: Barrier::Right, ..FLOOR }, reaching_right("stir_gate"), 60;
    5 StuckPlate, "stuck plate", FLOOR;
    6 Closer, "closer plate", FRAGILE, reaching_right("stir_plate"), 35;
    7 PanelFloor, "panel with floor", Traits { barrier: Barrier::Right, ..FLOOR };
    8 PillarFoot, "pillar foot", FLOOR;
    9 PillarTop, "pillar top", OPEN;
    10 Flask, "flask", Traits { item: true, ..FRAGILE }, scenery("flask_bubble"), 100;
    11 Loose, "loose floor", FLOOR, reaching_right("loose_shake"), 80;
    12 Panel, "panel", Traits { barrier: Barrier::Right, ..OPEN };
    13 Mirror, "mirror", Traits { barrier: Barrier::Left, ..FLOOR };
    14 Rubble, "rubble", FLOOR;
    15 Opener, "opener plate", FRAGILE, reaching_right("stir_plate"), 35;
    16 ExitLeft, "left half of an exit", FLOOR, triggered("stir_exit"), 100;
    17 ExitRight, "right half of an exit", FLOOR, triggered("stir_exit"), 100;
    18 Slicer, "slicer", Traits { barrier: Barrier::Left, ..FLOOR }, triggered("stir_slicer"), 35;
    19 Torch, "torch", FRAGILE, scenery("torch_burn"), 100;
    20 Wall, "wall", Traits { barrier: Barrier::Solid, ..OPEN };
    21 Bones, "bones", FLOOR;
    22 Sword, "sword", Traits { item: true, ..FLOOR }, scenery("sword_glint"), 3;
    23 WindowLeft, "left half of a window", FLOOR;
    24 WindowRight, "right half of a window", FLOOR;
    25 ArchColumn, "arch column", FLOOR;
    26 ArchCapital, "arch capital", OPEN;
    27 ArchSmall, "small arch", OPEN;
    28 ArchLeft, "left half of an arch", OPEN;
    29 ArchRight, "right half of an arch", OPEN;
}

fn scenery(routine: &str) -> Motion {
    Motion::Scenery { routine: routine.to_owned() }
}

fn triggered(stir: &'static str) -> Motion {
    Motion::Triggered { stir, reaches_right: false }
}

fn reaching_right(stir: &'static str) -> Motion {
    Motion::Triggered { stir, reaches_right: true }
}
