//! The 11 x 5 tiles from which a room is drawn.

use rooms_level::{COLUMNS, Kind, Level, ROWS, Side, Tile};

/// A room, the column to its left, and the rows above and below it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// By row, then column. The room's first cell is at `[1][1]`.
    pub tiles: [[Tile; Window::COLUMNS]; Window::ROWS],
}

impl Window {
    pub const COLUMNS: usize = COLUMNS + 1;
    pub const ROWS: usize = ROWS + 2;
    /// The state of a wall that stands in for a missing room and shows no top.
    pub const SHEER: u8 = u8::MAX;

    /// What is seen of `level` in `room`. Missing rooms are wall on the left, and floor elsewhere.
    pub fn of(level: &Level, room: u8) -> Self {
        let beside = |room: Option<u8>, side| level.neighbour(room?, side);
        let here = Some(room);
        let below = beside(here, Side::Down);
        let floor = Tile::from(Kind::Floor);
        let wall = Tile::from(Kind::Wall);
        let corner =
            if level.corner == Kind::Wall { wall } else { Tile::new(Kind::Wall, Self::SHEER) };

        let tile = |row: usize, column: usize| {
            let (room, missing) = match (row, column) {
                (0, 0) => (None, Kind::Empty.into()),
                (0, _) => (beside(here, Side::Up), floor),
                (1, 0) => (beside(here, Side::Left), corner),
                (2..=ROWS, 0) => (beside(here, Side::Left), wall),
                (1..=ROWS, _) => (here, floor),
                (_, 0) => (beside(below, Side::Left), corner),
                _ => (below, floor),
            };
            let cell = (row + ROWS - 1) % ROWS * COLUMNS + (column + COLUMNS - 1) % COLUMNS;
            room.and_then(|room| level.rooms.get(&room)).map_or(missing, |room| room.tiles[cell])
        };
        Self { tiles: std::array::from_fn(|row| std::array::from_fn(|column| tile(row, column))) }
    }
}
