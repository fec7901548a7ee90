//! One tick of a recording: its input, and what came of it.

use std::collections::BTreeMap;
use std::fmt;

use itertools::{Itertools, izip};
use rooms_level::{Facing, RoomCell};

use crate::header::letter;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub tick: usize,
    pub input: Input,
    pub(crate) state: State,
}

/// What is held during a tick. Opposite directions cancel each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub button: bool,
}

/// The game after a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) player: Figure,
    pub(crate) room: u8,
    pub(crate) action: u8,
    pub(crate) alive: u8,
    /// 0 for none, 1 if he owns it, and 2 if it is drawn.
    pub(crate) sword: u8,
    pub(crate) changes: BTreeMap<Field, Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) frame: u8,
    pub(crate) x: u8,
    pub(crate) y: u8,
    pub(crate) facing: Facing,
    pub(crate) row: i8,
    pub(crate) health: u8,
}

/// What a line has only when there is news of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Cell { place: RoomCell, new_kind: Option<u8>, value: u8 },
    MostHealth(u8),
    SlowFall(bool),
    UpsideDown(bool),
    Opponent(Option<Figure>),
    Seed(u8),
    Exit,
}

/// What a word of a line is about, in the order of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    /// One of [`COLUMNS`].
    Column(usize),
    Cell(RoomCell),
    MostHealth,
    SlowFall,
    UpsideDown,
    Opponent,
    Seed,
    Exit,
}

/// The words that every state has.
const COLUMNS: [&str; 10] =
    ["frame", "x", "y", "facing", "room", "row", "action", "hit points", "alive", "sword"];
const OPPONENT_PARTS: [&str; 6] = ["frame", "x", "y", "facing", "row", "hit points"];

impl Input {
    /// As the rules take it, in their `INPUT_` bits.
    pub fn bits(self) -> u8 {
        let keys = [self.left, self.right, self.up, self.down, self.button];
        keys.into_iter().rfold(0, |bits, is_held| bits << 1 | u8::from(is_held))
    }
}

impl Line {
    pub fn is_exit(&self) -> bool {
        self.state.is_exit()
    }
}

impl State {
    pub(crate) fn is_exit(&self) -> bool {
        self.changes.contains_key(&Field::Exit)
    }

    /// Names the first field in which `actual` is not the same, and both values.
    pub(crate) fn difference(&self, actual: &State) -> Option<String> {
        if self == actual {
            return None;
        }
        let (expected, actual) = (self.words(), actual.words());
        let fields = expected.keys().merge(actual.keys());
        let field = fields.into_iter().find(|field| expected.get(field) != actual.get(field))?;
        let [expected, actual] =
            [&expected, &actual].map(|words| words.get(field).map_or("nothing", String::as_str));
        let mut name = field.to_string();
        if expected.contains(',') && actual.contains(',') {
            let mut parts = izip!(OPPONENT_PARTS, expected.split(','), actual.split(','));
            name = format!("{name} ({})", parts.find(|(_, one, other)| one != other)?.0);
        }
        Some(format!("{name}: expected {expected}, but the game gave {actual}"))
    }

    fn words(&self) -> BTreeMap<Field, String> {
        let Self { player: Figure { frame, x, y, facing, row, health }, .. } = self;
        let Self { room, action, alive, sword, .. } = self;
        let columns: [&dyn fmt::Display; COLUMNS.len()] =
            [frame, x, y, &letter(*facing), room, row, action, health, alive, sword];
        let columns = (0..).map(Field::Column).zip(columns.map(ToString::to_string));
        let changes = self.changes.iter().map(|(&field, change)| (field, change.to_string()));
        columns.chain(changes).collect()
    }
}

impl Change {
    pub(crate) fn field(self) -> Field {
        match self {
            Change::Cell { place, .. } => Field::Cell(place),
            Change::MostHealth(_) => Field::MostHealth,
            Change::SlowFall(_) => Field::SlowFall,
            Change::UpsideDown(_) => Field::UpsideDown,
            Change::Opponent(_) => Field::Opponent,
            Change::Seed(_) => Field::Seed,
            Change::Exit => Field::Exit,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.tick, self.input, self.state.words().values().format(" "))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axis = |held, [first, second]: [char; 2]| match held {
            (true, false) => first,
            (false, true) => second,
            _ => '-',
        };
        let across = axis((self.left, self.right), ['L', 'R']);
        let along = axis((self.up, self.down), ['U', 'D']);
        write!(f, "{across}{along}{}", if self.button { 'B' } else { '-' })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Change::Cell { place: RoomCell { room, cell }, new_kind, value } => {
                let kind = new_kind.map(|kind| format!("{kind}:")).unwrap_or_default();
                write!(f, "{room}.{cell}={kind}{value}")
            }
            Change::MostHealth(most) => write!(f, "max={most}"),
            Change::SlowFall(is_on) => write!(f, "slow={}", u8::from(is_on)),
            Change::UpsideDown(is_on) => write!(f, "flip={}", u8::from(is_on)),
            Change::Opponent(None) => f.write_str("opp=-"),
            Change::Opponent(Some(Figure { frame, x, y, facing, row, health })) => {
                write!(f, "opp={frame},{x},{y},{},{row},{health}", letter(facing))
            }
            Change::Seed(seed) => write!(f, "seed={seed}"),
            Change::Exit => f.write_str("exit"),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Field::Column(index) => COLUMNS[index],
            Field::Cell(RoomCell { room, cell }) => return write!(f, "cell {room}.{cell}"),
            Field::MostHealth => "max",
            Field::SlowFall => "slow",
            Field::UpsideDown => "flip",
            Field::Opponent => "opp",
            Field::Seed => "seed",
            Field::Exit => "exit",
        })
    }
}
