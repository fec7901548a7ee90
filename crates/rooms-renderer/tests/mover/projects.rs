//! What the mover takes from a project: its kinds, the needs of its levels and of its tile sets.

use rooms_level::{Kind, Kinds, Tile};

use crate::rig::{Build, Rig, at, castle};

/// With custom kinds, which a castle writes as `1`, `2` and so on.
fn with_kinds(entries: &[&str]) -> Build {
    let mut kinds = Kinds::default();
    for (index, entry) in entries.iter().enumerate() {
        let custom = ron_file::parse("kind", entry.as_bytes()).unwrap();
        kinds.add(&format!("Own{index}"), &custom).unwrap();
    }
    Build { kinds, ..Build::default() }
}

#[test]
fn the_list_has_room_for_all_that_a_level_can_set_off() {
    let level = castle(&[&["o*********"], &["gggggggggg"; 3], &["gggggggggg", "_[]_"]]);
    let mut rig = Build::default().rig(&level);
    rig.enter(1);
    rig.call_on("mover_tread", at(1, 0));
    rig.states(at(1, 0), 100);
    for (place, tile) in level.tiles() {
        match tile.kind {
            Kind::Gate => assert_eq!(rig.tile(place).state, 185, "{place}"),
            Kind::ExitLeft | Kind::ExitRight => assert_eq!(rig.tile(place).state, Tile::EXIT_OPEN),
            _ => {}
        }
    }
    rig.enter(2);
    rig.states(at(1, 0), 186);
    assert!(rig.is_still());
}

#[test]
fn half_an_exit_that_a_full_list_left_shut_opens_with_the_next_tread() {
    let spikes: &[&str] = &["^^^^^^^^^^"; 3];
    let mut rig = Rig::new(&castle(&[&["o"], spikes, &["_[]_"]]));
    (0..30).for_each(|cell| rig.call_on("mover_tread", at(2, cell)));
    for _ in 0..2 {
        rig.call_on("mover_tread", at(1, 0));
        rig.states(at(1, 0), 50);
    }
    assert_eq!([1, 2].map(|cell| rig.tile(at(3, cell)).state), [Tile::EXIT_OPEN; 2]);
}

#[test]
fn a_set_that_tells_all_states_apart_hears_of_every_step() {
    let level = castle(&[&["ogG^x/"]]);
    let mut rig = Build { shows_every_step: true, ..Build::default() }.rig(&level);
    rig.enter(1);
    rig.call_on("mover_alert", at(1, 0));
    for frame in 0..320 {
        if frame % 200 == 0 || frame == 8 {
            [0, 3].into_iter().for_each(|cell| rig.call_on("mover_tread", at(1, cell)));
        }
        rig.step();
        for place in (1..=5).map(|cell| at(1, cell)) {
            assert_eq!(rig.told(place), rig.tile(place).state, "{place} in frame {frame}");
        }
    }
}

#[test]
fn only_an_entrance_slams() {
    let mut level = castle(&[&["", "_[]_[]"]]);
    level[at(1, 14)].state = Tile::EXIT_OPEN;
    level.settle_exits();
    let mut rig = Rig::new(&level);
    rig.call("mover_slam");
    assert_eq!(rig.states(at(1, 12), 3), [133, 73, 1]);
    assert_eq!([14, 15].map(|cell| rig.tile(at(1, cell)).state), [Tile::EXIT_OPEN; 2]);
}

#[test]
fn custom_kinds_go_round_their_cycles_while_in_sight() {
    let build = with_kinds(&[
        "(animation: Cycle(states: 3, frames: 2))",
        "()",
        "(animation: Cycle(states: 2, frames: 1))",
    ]);
    let mut rig = build.rig(&castle(&[&["123"], &["_"]]));
    rig.enter(1);
    assert_eq!(rig.states(at(1, 0), 8), [0, 1, 1, 2, 2, 0, 0, 1]);
    assert_eq!(rig.states(at(1, 2), 3), [1, 0, 1]);
    assert_eq!(rig.tile(at(1, 1)).state, 0);
    rig.enter(2);
    assert!(rig.is_still());
}

#[test]
fn slabs_go_by_the_traits_of_custom_kinds() {
    let build = with_kinds(&["(fragile: true)", "()", "(floor: false)", "(barrier: Solid)"]);
    let mut rig = build.rig(&castle(&[&["~~~~", "1234", "____"]]));
    (0..4).for_each(|cell| rig.call_on("mover_tread", at(1, cell)));
    rig.states(at(1, 0), 30);
    let is_rubble = |cell: &u8| rig.tile(at(1, *cell)).kind == Kind::Rubble;
    assert_eq!(Vec::from_iter((0..30).filter(is_rubble)), [10, 22]);
}

#[test]
fn a_program_can_ask_what_a_kind_is() {
    let mut rig = with_kinds(&["(item: true, barrier: Left)"]).rig(&castle(&[&["_"]]));
    let mut having = |name| {
        let kinds = Kind::BUILT_IN.into_iter().chain([Kind::Custom(0)]);
        Vec::from_iter(kinds.filter(|&kind| rig.has_trait(kind, name)))
    };
    assert_eq!(having("TRAIT_SOLID"), [Kind::Wall]);
    assert_eq!(having("TRAIT_BARS_RIGHT"), [Kind::Gate, Kind::PanelFloor, Kind::Panel]);
    assert_eq!(having("TRAIT_BARS_LEFT"), [Kind::Mirror, Kind::Slicer, Kind::Custom(0)]);
    assert_eq!(having("TRAIT_ITEM"), [Kind::Flask, Kind::Sword, Kind::Custom(0)]);
    assert_eq!(having("TRAIT_FLOOR").len(), 23);
}
