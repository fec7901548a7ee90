use rooms_level::{Level, Packed, ram};

use crate::{ours, random};

/// Packs `levels` together, and checks that each comes back.
fn check(levels: &[Level]) -> Packed {
    let numbered: Vec<(&Level, u8)> = levels.iter().zip([0, 1].into_iter().cycle()).collect();
    let packed = rooms_level::pack(&numbered);
    for (index, &(level, tile_set)) in numbered.iter().enumerate() {
        assert_eq!(packed.unpack(index), ram::image(level, tile_set));
    }
    packed
}

#[test]
fn our_levels_come_back() {
    check(&ours::levels());
}

#[test]
fn any_levels_come_back() {
    for seed in 0..30 {
        check(&Vec::from_iter((0..=seed % 3).map(|index| random::level(100 * index + seed))));
    }
}
