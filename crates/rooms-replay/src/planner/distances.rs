//! Guesses how far each cell is from a goal. That only steers the search, so it may be rough.

use std::collections::HashMap;

use rooms_level::{Barrier, COLUMNS, Kind, Kinds, Level, ROWS, RoomCell, Side, Traits};

/// Ticks that it takes to pass a cell.
pub(super) const RUN: u32 = 5;
const FLY: u32 = 8;
const FALL: u32 = 10;
pub(super) const CLIMB: u32 = 30;
/// For a cell from which no way is seen.
const FAR: u32 = 1000;

pub(super) struct Distances(HashMap<RoomCell, u32>);

/// The ways from cell to cell, each with its ticks. Every gate counts as open.
pub(super) struct Ways(Vec<(RoomCell, RoomCell, u32)>);

impl Distances {
    pub(super) fn ticks_from(&self, place: RoomCell) -> u32 {
        self.0.get(&place).copied().unwrap_or(FAR)
    }
}

impl Ways {
    pub(super) fn new(level: &Level) -> Self {
        let map = Map { level, kinds: Kinds::default() };
        let cells = level.tiles().map(|(place, _)| place).filter(|&place| !map.is_solid(place));
        let ways = cells.flat_map(|from| map.ways(from).map(move |(to, ticks)| (from, to, ticks)));
        Self(ways.collect())
    }

    pub(super) fn distances(&self, goal: RoomCell) -> Distances {
        let (mut known, mut pending) = (HashMap::from([(goal, 0)]), vec![goal]);
        while !pending.is_empty() {
            for reached in std::mem::take(&mut pending) {
                for &(from, _, ticks) in self.0.iter().filter(|way| way.1 == reached) {
                    let ticks = ticks + known[&reached];
                    if known.get(&from).is_none_or(|&old| ticks < old) {
                        known.insert(from, ticks);
                        pending.push(from);
                    }
                }
            }
        }
        Distances(known)
    }
}

/// The cell on one side of `place`, which may be in another room.
pub(super) fn beside(level: &Level, place: RoomCell, side: Side) -> Option<RoomCell> {
    let (row, column) = (place.row(), place.column());
    let (is_border, row, column) = match side {
        Side::Left => (column == 0, row, (column + COLUMNS - 1) % COLUMNS),
        Side::Right => (column == COLUMNS - 1, row, (column + 1) % COLUMNS),
        Side::Up => (row == 0, (row + ROWS - 1) % ROWS, column),
        Side::Down => (row == ROWS - 1, (row + 1) % ROWS, column),
    };
    let room = if is_border { level.neighbour(place.room, side)? } else { place.room };
    Some(RoomCell::new(room, row, column))
}

struct Map<'a> {
    level: &'a Level,
    kinds: Kinds,
}

impl Map<'_> {
    fn ways(&self, from: RoomCell) -> impl Iterator<Item = (RoomCell, u32)> {
        let is_open = |place| !self.has_floor(place) || self.level[place].kind == Kind::Loose;
        let above = self.step(from, Side::Up).filter(|&above| is_open(above));
        let sideways = [Side::Left, Side::Right].into_iter().flat_map(move |side| {
            let next = self.step(from, side);
            let ledge = above.and_then(|above| self.step(above, side));
            [
                next.map(|next| (next, if self.has_floor(next) { RUN } else { FLY })),
                ledge.filter(|&ledge| self.has_floor(ledge)).map(|ledge| (ledge, CLIMB)),
            ]
        });
        let below = self.step(from, Side::Down).filter(|_| is_open(from));
        let ceiling = above.filter(|&above| self.has_floor(above));
        let upright = [below.map(|below| (below, FALL)), ceiling.map(|above| (above, CLIMB))];
        sideways.chain(upright).flatten()
    }

    /// The next cell, unless a wall or a panel is in the way.
    fn step(&self, from: RoomCell, side: Side) -> Option<RoomCell> {
        let to = beside(self.level, from, side).filter(|&to| !self.is_solid(to))?;
        let is_panel =
            |place: RoomCell| matches!(self.level[place].kind, Kind::Panel | Kind::PanelFloor);
        let is_barred = side == Side::Right && is_panel(from) || side == Side::Left && is_panel(to);
        (!is_barred).then_some(to)
    }

    fn has_floor(&self, place: RoomCell) -> bool {
        self.traits(place).floor
    }

    fn is_solid(&self, place: RoomCell) -> bool {
        self.traits(place).barrier == Barrier::Solid
    }

    /// A project's own kind counts as a plain floor.
    fn traits(&self, place: RoomCell) -> Traits {
        let built_in = self.kinds.by_number(self.level[place].kind.number());
        self.kinds[built_in.unwrap_or(Kind::Floor)].traits
    }
}
