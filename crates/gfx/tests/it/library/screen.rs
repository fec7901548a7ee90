use fastrand::Rng;
use hardware::screen::{self, COLUMNS, HEIGHT};
use itertools::iproduct;

use crate::rig::{Rig, at, pair};

fn rig() -> Rig {
    let keep = "screen_address screen_clear screen_fill screen_copy screen_save screen_move";
    Rig::new(" include \"lib/screen.asm\"", keep)
}

#[test]
fn every_byte_has_its_address() {
    let mut rig = rig();
    for (column, line) in iproduct!([0, 47, 63], 0..HEIGHT) {
        assert_eq!(rig.call("screen_address", 0, [pair(column, line), 1, 0]), 70);
        assert_eq!(rig.pairs(), [pair(column, line), 1, screen::address(column, line)]);
    }
}

#[test]
fn clearing_spares_the_hidden_columns() {
    let mut rig = rig();
    let mut expected = rig.video();
    iproduct!(0..COLUMNS, 0..HEIGHT).for_each(|(column, line)| expected[at(column, line)] = 0);
    assert_eq!(rig.call("screen_clear", 0, [0; 3]), 80_996);
    assert!(rig.video() == expected);
}

#[test]
fn rectangles_are_filled_saved_restored_and_moved() {
    const BUFFER: u16 = 0x1000;
    let (mut rig, mut rng) = (rig(), Rng::with_seed(1));
    for (width, height) in (1..=64).zip([HEIGHT, 1, 2, 77].into_iter().cycle()) {
        let (left, top) = (rng.usize(..=64 - width), rng.usize(..=HEIGHT - height));
        let (size, corner) = (pair(width, height), screen::address(left, top));
        let places = || iproduct!(0..height, 0..width);
        let before = rig.video();
        rig.call("screen_save", 0, [size, corner, BUFFER]);
        let saved = Vec::from_iter(places().map(|(y, x)| before[at(left + x, top + y)]));
        assert!(rig.machine.ram()[BUFFER.into()..].starts_with(&saved));

        let mut expected = before.clone();
        places().for_each(|(y, x)| expected[at(left + x, top + y)] = 0x55);
        rig.call("screen_fill", 0x55, [size, 0, corner]);
        assert!(rig.video() == expected);
        assert_eq!(rig.pairs()[2], corner.wrapping_add(at(0, height) as u16));

        rig.call("screen_copy", 0, [size, BUFFER, corner]);
        assert!(rig.video() == before);

        let mut expected = before.clone();
        places().for_each(|(y, x)| expected[at(x, y)] = before[at(left + x, top + y)]);
        rig.call("screen_move", 0, [size, corner, screen::BASE]);
        assert!(rig.video() == expected);
        rig.machine.load(screen::BASE, &before);
    }
}
