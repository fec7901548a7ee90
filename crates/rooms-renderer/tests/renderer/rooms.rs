use fastrand::Rng;
use rooms_tileset::Window;

use crate::random;
use crate::rig::RIGS;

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
