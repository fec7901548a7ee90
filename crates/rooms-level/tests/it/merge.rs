use rooms_level::{Level, MergeError, Place, Seam, Side, Source, merge};

use crate::random;

/// Rooms in a row, each given by its middle row.
fn corridor(rows: &[&str]) -> Level {
    let map = Vec::from_iter((1..=rows.len()).map(|room| room.to_string())).join(" ");
    let rooms = (1..)
        .zip(rows)
        .map(|(room, row)| format!("{room}: (rows: [{0:?}, {row:?}, {0:?}]),", "#".repeat(10)));
    let text = format!(
        r#"(tile_set: "dungeon", start: (room: 1, row: 1, column: 0, facing: Right), map: ["{map}"],
        legend: {{'A': Gate, 'a': Opener("A")}}, rooms: {{{}}})"#,
        String::from_iter(rooms)
    );
    Source::parse("level.ron", text).unwrap().level
}

const PLAIN: &str = "__________";

#[test]
fn a_shared_room_leads_into_both_levels_and_links_move() {
    let (first, second) =
        (corridor(&[PLAIN, "_*________"]), corridor(&["_[]__a____", "____A_____"]));
    let merged = merge(&first, &second, &[Seam::Replace(2, 1)]).unwrap();
    assert_eq!(Vec::from_iter(merged.numbers), [(1, 2), (2, 3)]);
    let level = merged.level;
    assert_eq!(level.rooms[&2].tiles, second.rooms[&1].tiles);
    assert_eq!(level.rooms[&2].neighbours, [Some(1), Some(3), None, None]);
    assert_eq!(level.links[&Place { room: 2, cell: 15 }], [Place { room: 3, cell: 14 }]);
    assert_eq!(level.checkpoints[0].place, Place { room: 2, cell: 10 });

    let level = merge(&first, &second, &[Seam::Keep(2, 1)]).unwrap().level;
    assert_eq!(level.rooms[&2].tiles, first.rooms[&2].tiles);
    assert_eq!(level.rooms[&2].neighbours, [Some(1), Some(3), None, None]);
    assert!(level.links.is_empty());
}

#[test]
fn a_join_links_both_ways_and_a_side_can_be_closed() {
    let seam = [Seam::Join(1, Side::Up, 2), Seam::Close(2, Side::Left)];
    let level = merge(&corridor(&[PLAIN; 2]), &corridor(&[PLAIN; 2]), &seam).unwrap().level;
    assert_eq!((level.neighbour(1, Side::Up), level.neighbour(4, Side::Down)), (Some(4), Some(1)));
    assert_eq!(level.neighbour(2, Side::Left), None);
}

#[test]
fn a_start_is_not_walled_in_by_the_other_copy_of_its_room() {
    let (first, second) = (corridor(&[PLAIN, "#_________"]), corridor(&[PLAIN]));
    let error = merge(&first, &second, &[Seam::Keep(2, 1)]).unwrap_err();
    assert_eq!(error, MergeError::StartInWall { room: 2 });
}

#[test]
fn a_seam_that_cannot_be_is_refused() {
    let (first, second) = (corridor(&[PLAIN; 2]), corridor(&["____A_____", "_____a____"]));
    let error = |seam: &[Seam]| merge(&first, &second, seam).unwrap_err();
    assert_eq!(error(&[Seam::Keep(2, 5)]), MergeError::NoRoom { level: "second", room: 5 });
    assert_eq!(
        error(&[Seam::Keep(2, 1), Seam::Keep(2, 2)]),
        MergeError::Twice { level: "first", room: 2 }
    );
    assert_eq!(
        error(&[Seam::Join(1, Side::Right, 1)]),
        MergeError::SideTaken { level: "first", room: 1 }
    );
    assert_eq!(error(&[Seam::Keep(2, 1)]), MergeError::LostTarget { plate: 3, target: 2 });
    assert_eq!(error(&[]), MergeError::Unreachable { level: "second", room: 1 });

    let long = corridor(&[PLAIN; 16]);
    assert_eq!(merge(&long, &long, &[Seam::Keep(16, 1)]).unwrap().level.rooms.len(), 31);
    let error = merge(&long, &long, &[Seam::Join(16, Side::Right, 1)]).unwrap_err();
    assert_eq!(error, MergeError::TooMany { things: "rooms", count: 32, limit: 31 });
}

#[test]
fn any_merge_that_succeeds_gives_a_valid_level() {
    let mut merged = 0;
    for seed in 0..3000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (first, second) = (random::level(seed), random::level(!seed));
        let seam = [(); 3].map(|()| {
            let (ours, theirs) = (
                *rng.choice(first.rooms.keys()).unwrap(),
                *rng.choice(second.rooms.keys()).unwrap(),
            );
            let side = rng.choice(Side::ALL).unwrap();
            [
                Seam::Keep(ours, theirs),
                Seam::Replace(ours, theirs),
                Seam::Join(ours, side, theirs),
                Seam::Close(ours, side),
            ][rng.usize(..4)]
        });
        if let Ok(result) = merge(&first, &second, &seam) {
            assert_eq!(
                Source::parse("level.ron", rooms_level::to_ron(&result.level)).unwrap().level,
                result.level
            );
            merged += 1;
        }
    }
    assert!(merged >= 10, "{merged}");
}
