use rooms_level::WhichLevel::{First, Second};
use rooms_level::{Facing, Guard, Kinds, Level, MergeError, Merged, RoomCell, Seam, Side, Tile};

use crate::{parse, random, to_ron};

fn merge(first: &Level, second: &Level, seam: &[Seam]) -> Result<Merged, MergeError> {
    rooms_level::merge(first, second, seam, &Kinds::default())
}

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
    parse(text).unwrap()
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
    assert_eq!(level.links[&RoomCell { room: 2, cell: 15 }], [RoomCell { room: 3, cell: 14 }]);
    assert_eq!(level.checkpoints[0].place, RoomCell { room: 2, cell: 10 });

    let second = corridor(&["_[]_______", PLAIN]);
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
fn the_copy_that_goes_takes_nothing_from_play() {
    let lost = |kept: &str, second: &Level| {
        let error = merge(&corridor(&[PLAIN, kept]), second, &[Seam::Keep(2, 1)]).unwrap_err();
        let MergeError::Lost { what, level: Second, place } = error else { panic!("{error}") };
        (what, place.column())
    };
    for (kept, dropped, what, column) in [
        (PLAIN, ["___a______", "_A________"], "opener plate", 3),
        (PLAIN, ["____A_____", "_a________"], "gate", 4),
        ("__2_______", ["__1_______", PLAIN], "flask", 2),
        (PLAIN, ["_____^____", PLAIN], "spikes", 5),
        ("_________#", [PLAIN, PLAIN], "way right", 9),
        (" _________", [PLAIN, PLAIN], "floor under the start", 0),
    ] {
        assert_eq!(lost(kept, &corridor(&dropped)), (what.to_owned(), column));
    }
    let mut guarded = corridor(&[PLAIN]);
    guarded.rooms.get_mut(&1).unwrap().guard =
        Some(Guard { cell: 17, facing: Facing::Left, skill: 1 });
    assert_eq!(lost(PLAIN, &guarded), ("guard".to_owned(), 7));

    let error = merge(&corridor(&["_/________"]), &guarded, &[Seam::Replace(1, 1)]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the sword in room 1, row 1, column 1 of the first level would be lost"
    );
}

#[test]
fn a_plate_that_both_copies_have_works_the_gates_of_both() {
    let (first, second) =
        (corridor(&["_A________", "___a______"]), corridor(&["___a______", "_____A____"]));
    let level = merge(&first, &second, &[Seam::Keep(2, 1)]).unwrap().level;
    assert_eq!(
        level.links[&RoomCell::new(2, 1, 3)],
        [RoomCell::new(1, 1, 1), RoomCell::new(3, 1, 5)]
    );
}

#[test]
fn an_exit_stays_one_where_the_second_level_starts() {
    let mut first = corridor(&["_a_A______", "__[]______"]);
    let exit = RoomCell::new(2, 1, 2);
    first.links.values_mut().for_each(|targets| targets.push(exit));
    let level = merge(&first, &corridor(&["__[]______"]), &[Seam::Keep(2, 1)]).unwrap().level;
    assert_eq!(level[exit].state & Tile::ENTRANCE, 0);
}

#[test]
fn copies_with_different_neighbours_on_one_side_are_refused() {
    let error = merge(&corridor(&[PLAIN; 2]), &corridor(&[PLAIN; 2]), &[Seam::Keep(1, 1)]);
    assert_eq!(error, Err(MergeError::TwoNeighbours(1, 1, Side::Right)));
}

#[test]
fn a_seam_that_cannot_be_is_refused() {
    let (first, second) = (corridor(&[PLAIN; 2]), corridor(&[PLAIN; 2]));
    let error = |seam: &[Seam]| merge(&first, &second, seam).unwrap_err();
    assert_eq!(error(&[Seam::Keep(2, 5)]), MergeError::NoRoom { level: Second, room: 5 });
    assert_eq!(
        error(&[Seam::Keep(2, 1), Seam::Keep(2, 2)]),
        MergeError::Twice { level: First, room: 2 }
    );
    assert_eq!(
        error(&[Seam::Join(1, Side::Right, 1)]),
        MergeError::SideTaken { level: First, room: 1 }
    );
    assert_eq!(error(&[]), MergeError::Unreachable { level: Second, room: 1 });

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
        let (mut first, second) = (random::level(seed), random::level(!seed));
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
        if let Seam::Keep(ours, theirs) | Seam::Replace(ours, theirs) = seam[0] {
            // Random rooms are never alike enough to be one.
            let copy = &second.rooms[&theirs];
            first
                .rooms
                .entry(ours)
                .and_modify(|room| (room.tiles, room.guard) = (copy.tiles, copy.guard));
            let plates = first.tiles().filter(|(_, tile)| tile.kind.is_plate());
            first.links = plates.map(|(plate, _)| (plate, vec![])).collect();
        }
        if let Ok(result) = merge(&first, &second, &seam[..rng.usize(1..=3)]) {
            assert_eq!(parse(to_ron(&result.level)).unwrap(), result.level);
            merged += 1;
        }
    }
    assert!(merged >= 10, "{merged}");
}

#[test]
fn a_blend_fills_the_empty_cells_and_loses_nothing_that_acts() {
    let first = corridor(&[PLAIN, "__  *  ___"]);
    let merged = merge(&first, &corridor(&["___~_._|__"]), &[Seam::Blend(2, 1)]).unwrap().level;
    assert_eq!(merged.rooms[&2].tiles, corridor(&["___~* ____"]).rooms[&1].tiles);
    let lost = merge(&first, &corridor(&["____^_____"]), &[Seam::Blend(2, 1)]).unwrap_err();
    assert!(matches!(lost, MergeError::Lost { level: Second, .. }), "{lost}");
}
