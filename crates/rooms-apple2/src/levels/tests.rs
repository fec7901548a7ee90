use super::*;

/// Rooms 1 and 3 side by side, and room 2 left over with a link into them.
fn file() -> File {
    let mut file = [0; FILE_SIZE];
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
        file[KINDS + offset(Place { room, cell })] = kind as u8 | 0x20;
        file[STATES + offset(Place { room, cell })] = state;
    }
    file[LINK_LOW + 9..][..2].copy_from_slice(&[(2 << 5) | 4, LAST_LINK | (3 << 5) | 4]);
    file
}

#[test]
fn what_play_can_reach_is_kept_as_play_starts() {
    let level = read(4, &file()).unwrap();
    let state = |room, cell| level.tile(Place { room, cell }).unwrap().state;
    assert_eq!(Vec::from_iter(level.rooms.keys().copied()), [1, 3]);
    assert_eq!([11, 12, 13, 14, 15].map(|cell| state(1, cell)), [1, 1, 0, 64, 0]);
    assert_eq!(state(3, 4), Tile::GATE_OPEN);
    assert_eq!(level.links[&Place { room: 1, cell: 13 }], [Place { room: 3, cell: 4 }]);
    assert_eq!(level.rooms[&3].guard, Some(Guard { cell: 7, facing: Facing::Right, skill: 3 }));
    assert_eq!((level.tile_set.as_str(), level.start.facing), ("palace", Facing::Left));
}

#[test]
fn faults_are_named() {
    let error = |offset: usize, byte| {
        let mut file = file();
        file[offset] = byte;
        read(1, &file).unwrap_err()
    };
    let place = |room, cell| Place { room, cell };
    assert_eq!(read(1, &[0; 10]), Err(LevelError::Size(10)));
    assert_eq!(error(START, 25), LevelError::Start(place(25, 11)));
    assert_eq!(error(NEIGHBOURS, 25), LevelError::Neighbour { room: 1, neighbour: 25 });
    assert_eq!(error(KINDS, 30), LevelError::Kind { place: place(1, 0), kind: 30 });
    assert_eq!(
        error(STATES + 64, 7),
        LevelError::State { place: place(3, 4), kind: Kind::Gate, state: 7 }
    );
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
        let Ok(level) = read(1, &file) else { continue };
        rooms_level::ram::image(&level, 0);
        // Half an exit, say, is left for the level's checks to point at.
        if let Ok(source) = rooms_level::Source::parse("level.ron", rooms_level::to_ron(&level)) {
            assert_eq!(source.level, level, "seed {seed}");
        }
    }
}
