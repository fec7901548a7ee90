//! The mover of `asm/mover`, run against the rules of `docs/mover.md`.

mod projects;
mod rig;
mod rules;

use std::iter::{once, repeat_with};

use rig::{Build, Rig, at, castle, look};
use rooms_level::{Kind, Level, RoomCell, Tile};
use rules::Rules;

#[test]
fn random_play_follows_the_rules() {
    // At the ends of the RAM, and around the address at which a word turns negative.
    let origins = [0, 0x7000, 0x7B00, 0x8000, 0xAC00];
    for (seed, origin) in (0..40).zip(origins.into_iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let level = random_level(&mut random);
        let mut rig = Build { origin, ..Build::default() }.rig(&level);
        let mut rules = Rules::new(level.clone());
        let busy = random.u32(2..40);
        for frame in 0..600 {
            let place = at(random.u8(1..=4), random.u8(..30));
            let row = at(place.room, place.cell / 10 * 10);
            // A full list has a test of its own.
            match if rules.moving() < 18 { random.u32(..10 * busy) } else { u32::MAX } {
                0 => (rig.enter(place.room), rules.enter()),
                1 => (rig.call_on("mover_alert", row), rules.alert(row)),
                2 => (rig.call_on("mover_shake", row), rules.shake(row)),
                3 => (rig.call_on("mover_weigh", place), rules.weigh(place)),
                4..20 => (rig.call_on("mover_tread", place), rules.tread(place)),
                _ => ((), ()),
            };
            rig.step();
            rules.step();
            for (place, tile) in rules.level.tiles() {
                assert_eq!(rig.tile(place), tile, "seed {seed}, frame {frame}, {place:?}");
            }
        }
    }
}

/// Plates lie only where no slab can reach them, and loose floors never above each other.
fn random_level(random: &mut fastrand::Rng) -> Level {
    let mut row = |signs: &str| -> String {
        repeat_with(|| random.choice(signs.chars().collect::<Vec<_>>()).unwrap()).take(10).collect()
    };
    let upper: [_; 2] = std::array::from_fn(|_| [row("ooc_"), row("~~_^xX"), row("  n_^|")]);
    let lower: [_; 2] = std::array::from_fn(|_| [row(" _^x"), row("gG_"), "_[]_".to_owned()]);
    let rooms: Vec<_> =
        upper.iter().chain(&lower).map(|rows| rows.each_ref().map(|row| &**row)).collect();
    let mut level = castle(&rooms.iter().map(|rows| &rows[..]).collect::<Vec<_>>());
    for targets in level.links.values_mut() {
        random.shuffle(targets);
        targets.truncate(random.usize(..=4));
    }
    level.tile_set = if random.bool() { "palace" } else { "dungeon" }.to_owned();
    level
}

#[test]
fn a_gate_in_another_room_rises_waits_and_sinks() {
    let (plate, gate) = (at(1, 0), at(2, 1));
    let mut rig = Rig::new(&castle(&[&["o*"], &["*g"]]));
    rig.enter(1);
    rig.call_on("mover_tread", plate);
    let mut seen = rig.states(gate, 2);
    assert_eq!(rig.tile(plate).state, Tile::PLATE_DOWN);
    rig.enter(2);
    seen.extend(rig.states(gate, 60));
    rig.enter(1);
    assert_eq!(rig.tile(plate).state, 0);
    seen.extend(rig.states(gate, 224));
    assert_eq!(seen, Vec::from_iter((4..188).step_by(4).chain((0..=238).rev()).chain([0])));
}

#[test]
fn a_plate_stays_down_for_three_frames() {
    let mut rig = Rig::new(&castle(&[&["c"]]));
    rig.call_on("mover_tread", at(1, 0));
    assert_eq!(rig.states(at(1, 0), 5), [128, 128, 128, 0, 0]);
}

#[test]
fn a_closer_drops_a_gate_ever_faster() {
    let mut rig = Rig::new(&castle(&[&["cG"]]));
    rig.call_on("mover_tread", at(1, 0));
    assert_eq!(rig.states(at(1, 1), 5), [148, 88, 8, 0, 0]);
}

#[test]
fn the_entrance_slams() {
    let mut rig = Rig::new(&castle(&[&["", "_[]"], &["[]"]]));
    rig.call("mover_slam");
    rig.enter(1);
    for height in [172, 132, 72, 0, 0] {
        let states = [at(1, 11), at(1, 12), at(2, 0)].map(|place| rig.tile(place).state);
        assert_eq!(states, [height | Tile::ENTRANCE, height | Tile::ENTRANCE, 0]);
        rig.step();
    }
    assert!(rig.is_still());
}

#[test]
fn spikes_spring_and_may_stick() {
    let spikes = at(1, 0);
    let mut rig = Rig::new(&castle(&[&["^"]]));
    rig.call_on("mover_tread", spikes);
    let cycle = (1..=5).chain((129..=143).rev()).chain([6, 7, 8, 9, 0, 0]);
    assert_eq!(rig.states(spikes, 26), Vec::from_iter(cycle));

    rig.call_on("mover_tread", spikes);
    rig.states(spikes, 8);
    rig.put(spikes, Tile::new(Kind::Spikes, 255));
    rig.call_on("mover_tread", spikes);
    assert_eq!(rig.states(spikes, 30), [255; 30]);
}

#[test]
fn a_slab_is_reported_as_it_gains_speed() {
    let mut rig = Rig::new(&castle(&[&["~", "", "n"], &[], &["", "", "_"]]));
    rig.enter(1);
    rig.call_on("mover_tread", at(1, 0));
    assert_eq!(rig.states(at(1, 0), 9), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    let mut fall = |frames| -> Vec<_> {
        repeat_with(|| (rig.step(), rig.slabs()).1).take(frames).flatten().collect()
    };
    let first_row = [63, 60, 54, 45, 33, 18].map(|height| (10, height));
    assert_eq!(fall(6), first_row);
    assert_eq!(fall(5), [(20, 63), (20, 42), (20, 18)]);
    rig.enter(3);
    rig.step();
    assert_eq!(rig.slabs(), [(10, 57)]);
    rig.step();
    assert_eq!(rig.slabs(), [(10, 27)]);
    rig.states(at(1, 0), 4);
    assert_eq!(
        [at(1, 0), at(3, 20)].map(|place| rig.tile(place).kind),
        [Kind::Empty, Kind::Rubble]
    );
    assert!(rig.is_still());
}

#[test]
fn slabs_crush_what_they_can() {
    let mut rig = Rig::new(&castle(&[&["~~~~~~", "_^f*|/"]]));
    rig.enter(1);
    (0..6).for_each(|cell| rig.call_on("mover_tread", at(1, cell)));
    rig.states(at(1, 0), 20);
    rig.enter(1);
    assert_eq!([10, 11, 12, 13].map(|cell| rig.tile(at(1, cell))), [Kind::Rubble.into(); 4]);
    assert_eq!([14, 15].map(|cell| rig.tile(at(1, cell)).kind), [Kind::Posts, Kind::Sword]);
}

#[test]
fn a_slab_takes_a_loose_floor_along_and_jams_a_gate() {
    let mut rig = Rig::new(&castle(&[&["~", "~", "o"], &["g"]]));
    rig.call_on("mover_tread", at(1, 0));
    let gate = rig.states(at(2, 0), 400);
    assert!(gate.is_sorted() && gate.contains(&184) && gate[399] == 255, "{gate:?}");
    let column = [0, 10, 20].map(|cell| rig.tile(at(1, cell)).kind);
    assert_eq!(column, [Kind::Empty, Kind::Empty, Kind::Rubble]);
    assert!(rig.is_still());
}

#[test]
fn a_slab_on_a_closer_shuts_its_gate() {
    let mut rig = Rig::new(&castle(&[&["~G", "c"]]));
    rig.call_on("mover_tread", at(1, 0));
    assert_eq!(rig.states(at(1, 1), 30)[29], 0);
    assert_eq!(rig.tile(at(1, 10)), Kind::Rubble.into());
}

#[test]
fn a_loosened_floor_counts_up_through_zero() {
    let mut rig = Rig::new(&castle(&[&["~"]]));
    rig.call_on("mover_loosen", at(1, 0));
    // The first random byte is 23.
    assert_eq!(rig.states(at(1, 0), 16), Vec::from_iter((250..=255).chain(0..=9)));
    rig.step();
    assert_eq!(rig.tile(at(1, 0)).kind, Kind::Empty);
}

#[test]
fn scenery_follows_the_random_sequence() {
    type Rule = fn(u8, &mut dyn FnMut() -> u8) -> u8;
    let torch: Rule = |state, random| match random() {
        flame if flame < 18 && flame != state => flame,
        _ => (state + 1) % 18,
    };
    let flask: Rule = |state, _| 0xA0 | ((state & 31) % 8 + 1);
    let sword: Rule = |state, random| if state == 1 { 40 + (random() & 63) } else { state - 1 };
    for (sign, start_mask, rule) in [("*", 15, torch), ("f", 7, flask), ("/", 31, sword)] {
        let mut seed = 0_u8;
        let mut random = || {
            seed = seed.wrapping_mul(5).wrapping_add(23);
            seed
        };
        let mut rig = Rig::new(&castle(&[&[sign]]));
        rig.enter(1);
        let mut state = random() & start_mask;
        for seen in rig.states(at(1, 0), 600) {
            state = rule(state, &mut random);
            assert_eq!(seen, state, "{sign}");
        }
    }
}

#[test]
fn scenery_moves_only_in_sight() {
    let mut rig = Rig::new(&castle(&[&["*f/"], &["_"]]));
    rig.enter(1);
    rig.states(at(1, 0), 5);
    rig.enter(2);
    assert!(rig.is_still());
}

#[test]
fn a_flask_that_is_picked_up_stays_gone() {
    let mut rig = Rig::new(&castle(&[&["f"]]));
    rig.enter(1);
    rig.step();
    rig.put(at(1, 0), Kind::Floor.into());
    rig.enter(1);
    rig.step();
    assert_eq!(rig.tile(at(1, 0)), Kind::Floor.into());
}

fn stirred_level() -> Level {
    castle(&[&["^________g", "_________x", "_________o"], &["gG[]^x~oc"]])
}

#[test]
fn the_stirred_scene_repeats_each_motion() {
    let gate = || (4..=188).step_by(4).chain((0..188).rev());
    let exit = || (4..=172).step_by(4).chain([132, 72, 0]);
    let plate = || vec![128, 128, 128, 128, 0];
    let cycles: [(RoomCell, Vec<u8>); 13] = [
        (at(2, 0), gate().collect()),
        (at(2, 1), gate().skip(47).chain(gate().take(47)).collect()),
        (at(2, 2), exit().collect()),
        (at(2, 3), exit().collect()),
        (at(2, 4), vec![1, 2, 3, 4, 5, 129, 6, 7, 8, 9, 0]),
        (at(2, 5), once(15).chain(1..15).collect()),
        (at(2, 6), vec![128, 129, 130, 131, 0]),
        (at(2, 7), plate()),
        (at(2, 8), plate()),
        (at(1, 9), gate().collect()),
        (at(1, 29), plate()),
        (at(1, 19), vec![0]),
        (at(1, 0), vec![0]),
    ];
    let mut rig = Rig::new(&stirred_level());
    rig.enter(2);
    rig.call("mover_stir");
    for frame in 0..500 {
        rig.step();
        for (place, cycle) in &cycles {
            assert_eq!(rig.tile(*place).state, cycle[frame % cycle.len()], "{place:?} in {frame}");
        }
    }
}

#[test]
fn entering_a_room_undoes_the_stirred_scene() {
    let level = stirred_level();
    let mut rig = Rig::new(&level);
    rig.enter(2);
    rig.call("mover_stir");
    rig.states(at(2, 0), 23);
    rig.enter(2);
    rig.step();
    assert!(level.tiles().all(|(place, tile)| rig.tile(place) == tile));
}

#[test]
fn the_renderer_hears_only_of_changes_that_show() {
    for row in ["og", "^", "x", "/"] {
        let mut rig = Rig::new(&castle(&[&[row]]));
        rig.enter(1);
        rig.call_on("mover_tread", at(1, 0));
        rig.call_on("mover_alert", at(1, 0));
        rig.step();
        let looks = |rig: &Rig| [0, 1].map(|cell| look(rig.tile(at(1, cell))));
        for frame in 0..300 {
            let before = looks(&rig);
            rig.step();
            let changes = before.iter().zip(looks(&rig)).filter(|&(&old, new)| old != new).count();
            assert_eq!(usize::from(rig.calls()), changes, "{row:?} in frame {frame}");
        }
    }
}

#[test]
fn a_full_list_leaves_further_objects_at_rest() {
    let full: &[&str] = &["^^^^^^^^^^"; 3];
    let mut rig = Rig::new(&castle(&[full, full]));
    let places: Vec<RoomCell> = (0..60).map(|index| at(1 + index / 30, index % 30)).collect();
    places.iter().for_each(|&place| rig.call_on("mover_tread", place));
    rig.step();
    assert!(places.iter().enumerate().all(|(n, &place)| rig.tile(place).state == u8::from(n < 31)));
    rig.states(places[0], 24);
    assert!(rig.is_still());
}

#[test]
fn a_step_that_shows_nothing_takes_few_clocks() {
    let mut rig = Rig::new(&castle(&[&["^"]]));
    let idle = rig.step();
    rig.call_on("mover_tread", at(1, 0));
    rig.states(at(1, 0), 8);
    assert!(rig.step() - idle <= 240);
}
