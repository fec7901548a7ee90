use std::sync::LazyLock;

use emulator::{Footprint, Model};
use itertools::Itertools;
use rooms_level::Side;

use crate::session::{PROJECT, Program, Session, named};

pub(crate) static DEMO: LazyLock<Program> = LazyLock::new(|| Program::build("demo"));

/// The demo with its first room on screen, on the model with the least memory.
pub(crate) static STARTED: LazyLock<Session> = LazyLock::new(|| {
    let mut session = Session::load(&DEMO, Model::One);
    session.frames(2);
    session
});

#[test]
fn it_shows_the_same_room_on_every_model_within_three_seconds() {
    let picture = |session: &Session| session.machine.screen().rgb(emulator::Palette::Tv);
    for model in Model::ALL {
        let mut session = Session::load(&DEMO, model);
        assert!(session.frame() <= 3.0);
        session.frame();
        assert!(picture(&session) == picture(&STARTED), "model {model}");
        session.assert_tours_level(0);
    }
}

#[test]
fn the_tour_shows_every_room_of_every_level_in_motion() {
    let mut session = STARTED.clone();
    let mut numbers = Vec::new();
    for (index, (level, set, _)) in PROJECT.assets::<rooms::Rooms>().levels().enumerate() {
        numbers.push(session.status("STATUS_LEVEL"));
        for &room in level.rooms.keys() {
            session.tap("SPACE");
            session.frames(usize::from(room) % 7);
            assert_eq!(session.place(), (index, room));
            assert_eq!(session.status("STATUS_ROOM"), usize::from(room));
            assert_eq!(session.strays(level, set).first(), None, "level {index}, room {room}");
        }
        session.tap("SPACE");
    }
    assert_eq!(numbers, (1..=12).chain([14]).collect_vec());
    session.assert_tours_level(0);
}

#[test]
fn left_alone_it_tours_into_the_next_level() {
    let mut session = STARTED.clone();
    let mut places = vec![session.place()];
    while places.len() < 10_000 && session.place().0 == 0 {
        session.frame();
        places.push(session.place());
    }
    let levels = PROJECT.assets::<rooms::Rooms>().levels().map(|(level, ..)| level).collect_vec();
    let start = |index: usize| (index, levels[index].start.place.room);
    let rooms = levels[0].rooms.keys().map(|&room| (0, room));
    let expected = [start(0)].into_iter().chain(rooms).chain([start(1)]);
    assert_eq!(places.into_iter().dedup().collect_vec(), expected.dedup().collect_vec());
}

#[test]
fn cursor_keys_step_to_the_neighbours() {
    let mut session = STARTED.clone();
    let (level, set, _) = PROJECT.assets::<rooms::Rooms>().levels().next().unwrap();
    let keys = ["LEFT", "RIGHT", "HOME", "END"];
    let mut random = fastrand::Rng::with_seed(2);
    session.tap("SPACE");
    for _ in 0..100 {
        let (side, room) = (random.usize(..4), session.place().1);
        session.tap(keys[side]);
        assert_eq!(session.place().1, level.neighbour(room, Side::ALL[side]).unwrap_or(room));
        assert_eq!(session.strays(level, set).first(), None);
    }
}

#[test]
fn function_keys_go_round_the_levels() {
    let mut session = STARTED.clone();
    let last = PROJECT.assets::<rooms::Rooms>().levels().count() - 1;
    for (key, index) in [("K0", last), ("K0", last - 1), ("K1", last), ("K1", 0)] {
        session.tap(key);
        session.assert_tours_level(index);
    }
}

#[test]
fn a_frame_takes_80_ms_unless_its_drawing_takes_longer() {
    let mut session = STARTED.clone();
    let check = |session: &mut Session| {
        session.run_to("viewer_run");
        for _ in 0..20 {
            let (work, rest) = (session.frame(), session.run_to("viewer_run"));
            let late = work + rest - work.max(0.080);
            assert!(late.abs() < 0.002, "{work} s and {rest} s in {:?}", session.place());
        }
        session.frame();
    };
    session.machine.press(named("D"));
    check(&mut session);
    session.machine.release(named("D"));
    for _ in PROJECT.assets::<rooms::Rooms>().levels().next().unwrap().0.rooms.keys() {
        session.tap("SPACE");
        check(&mut session);
    }
}

#[test]
fn it_runs_in_the_memory_that_its_budget_counts() {
    let (mut session, mut footprint) = (STARTED.clone(), Footprint::default());
    let mut random = fastrand::Rng::with_seed(3);
    let keys = ["LEFT", "RIGHT", "HOME", "END", "SPACE", "A", "D"];
    for _ in PROJECT.assets::<rooms::Rooms>().levels() {
        for _ in 0..12 {
            let key = random.choice(keys).unwrap();
            let taps = if key == "A" || key == "D" { 12 } else { 1 };
            (0..taps).for_each(|_| session.tap_observed(key, &mut footprint));
        }
        session.tap_observed("K1", &mut footprint);
    }

    let mut counted = vec![false; usize::from(hardware::screen::BASE)];
    for section in &DEMO.linked.sections {
        let bytes = counted.iter_mut().skip(section.address.into()).take(section.size);
        bytes.for_each(|byte| *byte = true);
    }
    let is_outside = |address: &u16| counted.get(usize::from(*address)) == Some(&false);
    assert_eq!(footprint.writes().chain(footprint.instructions()).find(is_outside), None);

    // A routine may read a byte that it has no use for, so reads are tried by spoiling the rest.
    let mut spoiled = STARTED.clone();
    (0..0x8000).filter(is_outside).for_each(|address| spoiled.machine.write(address, 0x76));
    spoiled.tap("K0");
    spoiled.assert_tours_level(PROJECT.assets::<rooms::Rooms>().levels().count() - 1);

    let bottom = DEMO.symbol("viewer_stack") - DEMO.symbol("VIEWER_STACK");
    assert!(footprint.writes().all(|address| address != bottom), "the stack is full");
}
