//! Levels that are valid and make no sense.

use std::collections::BTreeMap;

use fastrand::Rng;
use rooms_level::{
    CELLS, Facing, Guard, Kind, Level, MAX_LINKS, MAX_ROOMS, Pose, Room, RoomCell, Tile,
};

/// Its rooms have any numbers and are linked in any way, one way only for the most part.
pub(crate) fn level(seed: u64) -> Level {
    let rng = &mut Rng::with_seed(seed);
    let mut numbers: Vec<u8> = (1..=MAX_ROOMS).collect();
    rng.shuffle(&mut numbers);
    numbers.truncate(rng.usize(1..=numbers.len()));

    let mut rooms = BTreeMap::new();
    for (index, &number) in numbers.iter().enumerate() {
        let mut neighbours = [(); 4].map(|()| rng.choice(&numbers).copied().filter(|_| rng.bool()));
        neighbours[rng.usize(..4)] = numbers.get(index + 1).copied();
        let guard = rng.bool().then(|| Guard {
            cell: 0,
            facing: Facing::Left,
            skill: rng.u8(..=Guard::MAX_SKILL),
        });
        rooms.insert(number, Room { tiles: tiles(rng), neighbours, guard });
    }
    let pose = |&room: &u8| Pose { place: RoomCell { room, cell: 0 }, facing: Facing::Right };
    let mut level = Level {
        tile_set: "a \"set\"".to_owned(),
        start: pose(&numbers[0]),
        checkpoints: numbers.iter().take(rng.usize(..=8)).map(pose).collect(),
        first_link: None,
        plans: Default::default(),
        corner: if rng.bool() { Kind::Wall } else { Kind::Empty },
        rooms,
        links: BTreeMap::new(),
    };

    let places = |wanted: fn(Kind) -> bool| {
        Vec::from_iter(level.tiles().filter(|(_, tile)| wanted(tile.kind)).map(|(place, _)| place))
    };
    let (plates, mut targets) = (places(Kind::is_plate), places(Kind::is_target));
    for plate in plates {
        rng.shuffle(&mut targets);
        level.links.insert(plate, targets.iter().copied().take(rng.usize(..4)).collect());
        if level.link_count() > MAX_LINKS {
            level.links.remove(&plate);
            level.rooms.get_mut(&plate.room).unwrap().tiles[usize::from(plate.cell)] =
                Kind::Floor.into();
        }
    }
    level.settle_exits();
    level
}

fn tiles(rng: &mut Rng) -> [Tile; CELLS] {
    let halves = [Kind::ExitLeft, Kind::ExitRight, Kind::WindowLeft, Kind::WindowRight];
    let mut tiles = [(); CELLS].map(|()| {
        let kind =
            rng.choice(Kind::BUILT_IN).filter(|kind| !halves.contains(kind)).unwrap_or(Kind::Wall);
        Some(Tile::new(kind, rng.u8(..)))
            .filter(|tile| tile.can_start() && rng.bool())
            .unwrap_or(kind.into())
    });
    tiles[0] = Kind::Floor.into();
    if rng.bool() {
        tiles[12..16].copy_from_slice(&halves.map(Tile::from));
        tiles[12].state = 4 * rng.u8(..=Tile::EXIT_OPEN / 4);
    }
    tiles
}
