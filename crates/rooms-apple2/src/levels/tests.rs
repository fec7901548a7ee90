use rooms_level::plan::Event;
use rooms_level::{Facing, Guard};

use super::file::*;
use super::*;

fn put(file: &mut [u8], room: u8, cell: u8, kind: u8, state: u8) {
    let offset = offset(RoomCell { room, cell });
    (file[KINDS + offset], file[STATES + offset]) = (kind, state);
}

/// Rooms 1 and 3 side by side, and room 2 left over with a link into them.
fn file() -> Vec<u8> {
    let mut file = vec![0; SIZE];
    file[NEIGHBOURS..][..12].copy_from_slice(&[0, 3, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
    file[START..][..3].copy_from_slice(&[1, 11, 0xFF]);
    file[GUARD_CELLS..][..3].copy_from_slice(&[30, 5, 7]);
    file[GUARD_SKILLS + 2] = 200;
    let tiles = [
        (1, 11, Kind::ExitLeft, 0),
        (1, 12, Kind::ExitRight, 0),
        (1, 13, Kind::Opener, 9),
        (1, 14, Kind::Flask, 2),
        (1, 15, Kind::Floor, 255),
        (2, 4, Kind::Gate, 2),
        (3, 4, Kind::Gate, 1),
    ];
    for (room, cell, kind, state) in tiles {
        put(&mut file, room, cell, kind.number() | STUCK, state);
    }
    file[LINK_LOW + 9..][..2].copy_from_slice(&[(2 << 5) | 4, LAST_LINK | (3 << 5) | 4]);
    file
}

#[test]
fn what_play_can_reach_is_kept_as_play_starts() {
    let level = read(4, &file()).unwrap().level;
    let state = |room, cell| level.tile(RoomCell { room, cell }).unwrap().state;
    assert_eq!(Vec::from_iter(level.rooms.keys().copied()), [1, 3]);
    assert_eq!([11, 12, 13, 14, 15].map(|cell| state(1, cell)), [1, 1, 0, 64, 0]);
    assert_eq!(state(3, 4), Tile::GATE_OPEN);
    assert_eq!(level.links[&RoomCell { room: 1, cell: 13 }], [RoomCell { room: 3, cell: 4 }]);
    assert_eq!(level.rooms[&3].guard, Some(Guard { cell: 7, facing: Facing::Right, skill: 3 }));
    assert_eq!((level.tile_set.as_str(), level.start.facing), ("palace", Facing::Left));
}

#[test]
fn a_level_of_the_dos_game_plays_as_it_does_there() {
    let mut file = [file(), vec![0]].concat();
    let tiles = [
        (Kind::Gate.number(), 0, Tile::new(Kind::Gate, 0)),
        (Kind::ExitLeft.number(), 41, Tile::new(Kind::ExitLeft, 164)),
        (Kind::ExitRight.number(), 0, Tile::new(Kind::ExitRight, 164)),
        (Kind::Torch.number(), 90, Kind::Torch.into()),
        (Kind::Gate.number(), 1, Tile::new(Kind::Gate, Tile::GATE_OPEN)),
        (TORCH_WITH_RUBBLE, 1, Kind::Torch.into()),
        (Kind::Loose.number() | STUCK, 0, Kind::Floor.into()),
        (Kind::Wall.number(), 0, Kind::Wall.into()),
        (Kind::Flask.number(), 8, Kind::Flask.into()),
        (Kind::WindowLeft.number(), 0, Kind::Floor.into()),
    ];
    (0..).zip(tiles).for_each(|(cell, (kind, state, _))| put(&mut file, 3, cell, kind, state));
    let Converted { level, changes, .. } = read(1, &file).unwrap();
    assert_eq!(level.rooms[&3].tiles[..COLUMNS], tiles.map(|(.., tile)| tile));
    assert_eq!(level.rooms[&3].guard.unwrap().cell, 6);
    assert_eq!(changes.len(), 5);
    assert_eq!(changes[0], "room 3, row 0, column 5: a torch with rubble is a torch");
}

#[test]
fn faults_are_named_with_their_places() {
    let faults = |change: fn(&mut Vec<u8>)| {
        let mut file = file();
        change(&mut file);
        read(1, &file).unwrap_err().join("\n")
    };
    assert_eq!(faults(Vec::clear), "a level has 2304 bytes, or 2305 from DOS, but this has 0");
    assert_eq!(
        faults(|file| file[START] = 25),
        "the start, room 25, row 1, column 1, does not exist"
    );
    assert!(faults(|file| file[NEIGHBOURS] = 25).starts_with("room 1 has room 25 as a neighbour"));
    assert_eq!(faults(|file| file[KINDS] = 31), "room 1, row 0, column 0: there is no kind 31");
    assert_eq!(
        faults(|file| put(file, 1, 12, Kind::Spikes.number(), 10)),
        "room 1, row 1, column 2: state 10 of the spikes has no picture\n\
         room 1, row 1, column 1: this exit lacks its right half"
    );
    let opening = faults(|file| {
        put(file, 1, 14, Kind::Flask.number(), OPENING_POTION);
        put(file, POTION_PLATE.room, POTION_PLATE.cell, Kind::Opener.number(), 9);
    });
    assert!(opening.starts_with("room 1, row 1, column 4: potion 6 works the plate in room 8"));
}

/// Set `FUZZ_CASES` for a longer run.
#[test]
fn damaged_files_give_a_level_or_an_error() {
    for seed in 0..std::env::var("FUZZ_CASES").map_or(1000, |cases| cases.parse().unwrap()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut file = file();
        for _ in 0..rng.usize(..300) {
            let part = rng.choice([KINDS, STATES, LINK_LOW, LINK_HIGH, NEIGHBOURS, START]).unwrap();
            let limit = rng.choice([2, 24, 24, 24, u8::MAX]).unwrap();
            file[part + rng.usize(..128)] = rng.u8(..=limit);
        }
        let Ok(Converted { level, .. }) = read(1, &file) else { continue };
        let kinds = Kinds::default();
        let source = rooms_level::Source::parse("", rooms_level::to_ron(&level, &kinds), &kinds);
        assert_eq!(source.unwrap().level, level, "seed {seed}");
    }
}

#[test]
fn a_level_gets_those_events_of_its_number_that_fit() {
    let mut file = file();
    put(&mut file, 1, 15, Kind::Bones.number(), 0);
    put(&mut file, 1, 13, Kind::Opener.number(), 0);
    file[LINK_LOW] = LAST_LINK | (1 << 5) | 11;
    let Converted { level, misfits, .. } = read(3, &file).unwrap();
    let events = &level.plans[&0].events;
    assert!(matches!(events[..], [Event::Skeleton { .. }, Event::SkeletonLands { .. }]));
    assert_eq!(misfits, ["there is no room 7"]);
    assert_eq!(level.first_link, Some(RoomCell { room: 1, cell: 13 }));
    assert_eq!(read(1, &file).unwrap().level.start.facing, Facing::Right, "he does not turn");
}

#[test]
fn cells_of_leftover_rooms_that_move_with_the_level_are_twins() {
    let mut file = file();
    put(&mut file, 2, 7, Kind::Closer.number(), 9);
    put(&mut file, 2, 8, Kind::Opener.number(), 10);
    let twins = |file: &[u8]| {
        let twins = read(2, file).unwrap().level.plans[&0].twins.clone();
        twins.iter().map(|it| (it.cell.cell, it.of.room, it.of.cell)).collect_vec()
    };
    assert_eq!(twins(&file), [(7, 1, 13)], "one gate starts open, and the other shut");
    put(&mut file, 2, 4, Kind::Gate.number(), 1);
    assert_eq!(twins(&file), [(4, 3, 4), (7, 1, 13)]);
}
