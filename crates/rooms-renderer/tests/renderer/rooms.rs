use fastrand::Rng;
use rooms_level::Kind;
use rooms_tileset::Window;

use crate::random;
use crate::rig::{RIGS, Rig};
use crate::sets::load;

#[test]
fn thousands_of_random_rooms_equal_the_compositors() {
    for (index, rig) in RIGS.iter().enumerate() {
        let mut rig = rig.clone();
        for seed in 0..14 {
            let level = random::level(&mut Rng::with_seed(seed), rooms_level::MAX_ROOMS);
            for &room in level.rooms.keys() {
                rig.enter(&level, room);
                let case = format!("set {index}, seed {seed}, room {room}");
                rig.assert_shows(&rig.set.compose(&Window::of(&level, room)), &case);
            }
        }
    }
}

#[test]
fn what_stands_in_for_a_missing_room_is_drawn_in_its_own_frame() {
    let in_state = |state| format!(r#"[ByState([("{state}", [Draw("6x3", 0, 0)])])]"#);
    for is_still in [false, true] {
        let kinds = format!(
            "Empty: (b: {}, still_next_door: {is_still}), Wall: (c: {}, still_next_door: {})",
            in_state(0),
            in_state(255),
            !is_still
        );
        let mut rig = Rig::new(load(&kinds).unwrap(), None);
        for corner in [Kind::Wall, Kind::Empty, Kind::ArchRight] {
            let level = rooms_level::Level { corner, ..crate::changes::hall(Kind::Floor.into()) };
            rig.enter(&level, 1);
            rig.assert_shows(&rig.set.compose(&Window::of(&level, 1)), &kinds);
        }
    }
}

#[test]
fn a_picture_over_the_hidden_columns_does_not_undo_the_choice_of_a_set() {
    let (mut rig, level) = (RIGS[0].clone(), random::level(&mut Rng::with_seed(1), 1));
    rig.stage.load_level(&level, 0).unwrap();
    rig.stage.harness.machine.load(hardware::screen::BASE, &[0x15; 0x4000]);
    rig.call("background_enter", |cpu| cpu.a = 1);
    rig.assert_shows(&rig.set.compose(&Window::of(&level, 1)), "after a title");
}
