//! Where a player can get to, by a model of his moves that knows nothing of time.
//!
//! He walks, jumps over three cells with a run and two without, climbs a row where there is room
//! overhead, falls two rows, and breaks loose floors. To land on spikes is the end of him.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rooms_level::{COLUMNS, Kind, Kinds, Level, ROWS, RoomCell, Side, Tile};

const MAX_FALL: usize = 2;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
    place: RoomCell,
    open: BTreeSet<RoomCell>,
}

pub(crate) struct Reach {
    pub(crate) places: BTreeSet<RoomCell>,
    /// Whether he can stand in an open exit.
    pub(crate) gets_out: bool,
}

pub(crate) fn explore(level: &Level) -> Reach {
    let open = level.tiles().filter(|&(_, tile)| tile == Tile::new(Kind::Gate, Tile::GATE_OPEN));
    let mut pending =
        vec![Situation { place: level.start.place, open: open.map(|(place, _)| place).collect() }];
    let mut seen = BTreeSet::new();
    while let Some(now) = pending.pop() {
        if !seen.insert(now.clone()) {
            continue;
        }
        for place in (Player { level, open: &now.open }).moves(now.place) {
            let mut open = now.open.clone();
            for &target in level.links.get(&place).into_iter().flatten() {
                if kind(level, place) == Kind::Closer && kind(level, target) == Kind::Gate {
                    open.remove(&target);
                } else {
                    open.insert(target);
                }
            }
            pending.push(Situation { place, open });
        }
    }
    Reach {
        gets_out: seen
            .iter()
            .any(|now| kind(level, now.place) == Kind::ExitLeft && now.open.contains(&now.place)),
        places: seen.iter().map(|now| now.place).collect(),
    }
}

struct Player<'a> {
    level: &'a Level,
    open: &'a BTreeSet<RoomCell>,
}

impl Player<'_> {
    fn moves(&self, from: RoomCell) -> Vec<RoomCell> {
        let mut moves = Vec::new();
        let overhead = self
            .next(from, Side::Up)
            .filter(|&above| !self.has_floor(above) || self.is_loose(above));
        for (side, back) in [(Side::Left, Side::Right), (Side::Right, Side::Left)] {
            let has_run = self.pass(from, back).is_some_and(|behind| self.has_floor(behind));
            let ahead =
                std::iter::successors(self.pass(from, side), |&place| self.pass(place, side));
            moves.extend(
                ahead.take(if has_run { 4 } else { 3 }).filter_map(|place| self.land(place, 0)),
            );
            moves.extend(
                overhead
                    .and_then(|above| self.pass(above, side))
                    .filter(|&ledge| self.has_floor(ledge)),
            );
        }
        if self.is_loose(from) {
            moves.extend(self.next(from, Side::Down).and_then(|below| self.land(below, 1)));
        }
        moves
    }

    fn land(&self, place: RoomCell, fallen: usize) -> Option<RoomCell> {
        if !self.has_floor(place) {
            return self
                .land(self.next(place, Side::Down).filter(|_| fallen < MAX_FALL)?, fallen + 1);
        }
        (fallen == 0 || kind(self.level, place) != Kind::Spikes).then_some(place)
    }

    /// Gates and panels stand at the right edge of their cells.
    fn pass(&self, from: RoomCell, side: Side) -> Option<RoomCell> {
        let to = self.next(from, side)?;
        let left = if side == Side::Left { to } else { from };
        match kind(self.level, left) {
            Kind::Panel | Kind::PanelFloor => None,
            Kind::Gate if !self.open.contains(&left) => None,
            _ => Some(to),
        }
    }

    /// The cell on that side, unless it is wall.
    fn next(&self, from: RoomCell, side: Side) -> Option<RoomCell> {
        let (row, column) = (usize::from(from.cell) / COLUMNS, usize::from(from.cell) % COLUMNS);
        let (leaves, row, column) = match side {
            Side::Left => (column == 0, row, column + COLUMNS - 1),
            Side::Right => (column == COLUMNS - 1, row, column + 1),
            Side::Up => (row == 0, row + ROWS - 1, column),
            Side::Down => (row == ROWS - 1, row + 1, column),
        };
        let room = if leaves { self.level.neighbour(from.room, side)? } else { from.room };
        let place = RoomCell { room, cell: (row % ROWS * COLUMNS + column % COLUMNS) as u8 };
        (kind(self.level, place) != Kind::Wall).then_some(place)
    }

    fn has_floor(&self, place: RoomCell) -> bool {
        !KINDS[kind(self.level, place)].traits.is_open()
    }

    fn is_loose(&self, place: RoomCell) -> bool {
        kind(self.level, place) == Kind::Loose
    }
}

static KINDS: LazyLock<Kinds> = LazyLock::new(Kinds::default);

fn kind(level: &Level, place: RoomCell) -> Kind {
    level.tile(place).unwrap().kind
}
