//! What a person does with the keys. He holds each for some ticks, and pauses between moves.

use rooms_level::Facing;

use crate::Input;

/// What the player is doing when he decides what to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stance {
    Standing,
    Running,
    Hanging,
    Fencing,
}

/// Keys by his facing, as bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Keys(u8);

const NONE: u8 = 0;
const FORWARD: u8 = 1;
const BACK: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;
const BUTTON: u8 = 16;

pub(super) struct Gesture {
    /// Keys and their ticks. The first are those that he holds already.
    holds: &'static [(u8, u8)],
    /// What he holds after that, until he is in a stance again.
    then: u8,
}

/// One of a gesture's holds is a tick shorter or longer, so that the next key comes early or late.
#[derive(Clone, Copy)]
pub(super) struct Slip {
    hold: usize,
    ticks: i8,
}

const fn gesture(holds: &'static [(u8, u8)], then: u8) -> Gesture {
    Gesture { holds, then }
}

const PAUSE: (u8, u8) = (NONE, 3);
const STRIDE: (u8, u8) = (FORWARD, 2);
const TAKE_OFF: (u8, u8) = (FORWARD | UP, 7);
const GRIP: (u8, u8) = (BUTTON, 2);
const ON_GUARD: (u8, u8) = (NONE, 2);

pub(super) static WAIT: [Gesture; 1] = [gesture(&[(NONE, 4)], NONE)];

static STANDING: [Gesture; 11] = [
    gesture(&[PAUSE, (FORWARD, 2)], FORWARD),
    gesture(&[PAUSE, (BACK, 2)], NONE),
    gesture(&[PAUSE, (FORWARD | BUTTON, 3)], NONE),
    gesture(&[PAUSE, (FORWARD | UP, 3)], NONE),
    gesture(&[PAUSE, (FORWARD | UP, 3)], BUTTON),
    gesture(&[PAUSE, (UP, 3), GRIP], BUTTON),
    gesture(&[PAUSE, (DOWN, 3)], NONE),
    gesture(&[PAUSE, (DOWN | BUTTON, 3)], BUTTON),
    gesture(&[PAUSE, (BUTTON, 3)], NONE),
    gesture(&[(NONE, 4)], NONE),
    gesture(&[(NONE, 13)], NONE),
];

static RUNNING: [Gesture; 5] = [
    gesture(&[(FORWARD, 3)], FORWARD),
    gesture(&[STRIDE], NONE),
    gesture(&[STRIDE, TAKE_OFF], FORWARD),
    gesture(&[STRIDE, TAKE_OFF], NONE),
    gesture(&[STRIDE, TAKE_OFF], BUTTON),
];

static HANGING: [Gesture; 3] = [
    // After a catch he needs a second before he can climb.
    gesture(&[GRIP, (UP | BUTTON, 12)], NONE),
    gesture(&[GRIP, (NONE, 2)], NONE),
    gesture(&[(BUTTON, 4)], BUTTON),
];

/// The last puts the sword away.
static FENCING: [Gesture; 7] = [
    gesture(&[ON_GUARD, (UP, 2), (BUTTON, 2)], NONE),
    gesture(&[ON_GUARD, (BUTTON, 2)], NONE),
    gesture(&[ON_GUARD, (UP, 2)], NONE),
    gesture(&[ON_GUARD, (FORWARD, 2)], NONE),
    gesture(&[ON_GUARD, (BACK, 2)], NONE),
    gesture(&[(NONE, 3)], NONE),
    gesture(&[ON_GUARD, (DOWN, 2)], NONE),
];

impl Stance {
    /// Only some opponents are won over by `peace`.
    pub(super) fn gestures(self, peace: bool) -> &'static [Gesture] {
        match self {
            Self::Standing => &STANDING,
            Self::Running => &RUNNING,
            Self::Hanging => &HANGING,
            Self::Fencing if peace => &FENCING,
            Self::Fencing => &FENCING[..FENCING.len() - 1],
        }
    }
}

impl Gesture {
    /// The keys of each tick, up to those of [`Self::then`].
    pub(super) fn keys(&self, slip: Option<Slip>) -> impl Iterator<Item = Keys> {
        self.holds.iter().enumerate().flat_map(move |(index, &(keys, ticks))| {
            let slipped = slip.filter(|slip| slip.hold == index).map_or(0, |slip| slip.ticks);
            std::iter::repeat_n(Keys(keys), ticks.saturating_add_signed(slipped).into())
        })
    }

    pub(super) fn then(&self) -> Keys {
        Keys(self.then)
    }

    pub(super) fn is_jump(&self) -> bool {
        self.holds.iter().any(|&(keys, _)| keys == FORWARD | UP)
    }

    /// Each change of keys, a tick early and a tick late.
    pub(super) fn slips(&self) -> impl Iterator<Item = Slip> {
        let next = |hold: usize| self.holds.get(hold + 1).map_or(self.then, |&(keys, _)| keys);
        let changes = (0..self.holds.len()).filter(move |&hold| self.holds[hold].0 != next(hold));
        changes.flat_map(|hold| [-1, 1].map(|ticks| Slip { hold, ticks }))
    }
}

impl Keys {
    pub(super) fn is_forward(self) -> bool {
        self.0 & FORWARD != 0
    }

    pub(super) fn input(self, facing: Facing) -> Input {
        let [forward, back, up, down, button] =
            [FORWARD, BACK, UP, DOWN, BUTTON].map(|key| self.0 & key != 0);
        let (left, right) = if facing == Facing::Left { (forward, back) } else { (back, forward) };
        Input { left, right, up, down, button }
    }
}
