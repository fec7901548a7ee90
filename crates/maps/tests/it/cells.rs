//! The routines that search the cells, against plain loops.

use emulator::{Flag, Registers};
use fastrand::Rng;
use itertools::Itertools;

use crate::scene::{Scene, Shape, TILES};

fn scenes() -> impl Iterator<Item = Scene> {
    (0..4).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let shape = if seed == 0 { Shape::USUAL } else { Shape::random(rng, 6 * seed as usize) };
        let mut scene = Scene::new(rng, shape);
        scene.show_screen(0);
        scene
    })
}

fn call(scene: &mut Scene, routine: &str, a: u8) -> Registers {
    scene.harness.machine.registers.a = a;
    scene.call(routine);
    scene.harness.machine.registers
}

#[test]
fn a_tile_is_found_and_counted() {
    for mut scene in scenes() {
        for tile in 0..=TILES as u8 + 1 {
            let wanted = scene.cells.iter().positions(|&it| it == tile).collect_vec();
            assert_eq!(usize::from(call(&mut scene, "map_count", tile).de), wanted.len());
            let (mut found, mut after) = (Vec::new(), call(&mut scene, "map_find", tile));
            while !after.flag(Flag::Carry) {
                found.push(usize::from(after.hl - scene.symbol("map_cells")));
                after = call(&mut scene, "map_find_next", after.a);
            }
            assert_eq!(found, wanted);
        }
    }
}

#[test]
fn a_tile_is_replaced_in_the_cells_and_on_the_screen() {
    for mut scene in scenes() {
        let (old, new) = (scene.cells[0], (scene.cells[0] + 1) % TILES as u8);
        scene.harness.machine.registers.de = new.into();
        call(&mut scene, "map_replace", old);
        scene.cells.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
        assert_eq!(call(&mut scene, "map_count", old).de, 0);
        assert!(scene.compose().iter().all(|&(at, byte)| scene.harness.machine.read(at) == byte));
    }
}

#[test]
fn cells_with_a_flag_are_visited_from_the_last_to_the_first() {
    for mut scene in scenes() {
        let (log, columns) = (0x8000, scene.shape.screen.0);
        scene.harness.machine.write_word(scene.symbol("log_end"), log);
        scene.harness.machine.registers.hl = scene.symbol("log");
        call(&mut scene, "map_each_cell", 0b101);
        let entry = |(index, &tile): (usize, &u8)| {
            let [low, high] = (scene.symbol("map_cells") + index as u16).to_le_bytes();
            [tile, (index % columns) as u8, (index / columns) as u8, low, high]
        };
        let wanted = scene.cells.iter().enumerate().rev().filter(|it| it.1 & 0b101 != 0);
        let end = scene.harness.word("log_end").unwrap();
        let logged = &scene.harness.machine.ram()[log.into()..end.into()];
        assert_eq!(logged, wanted.flat_map(entry).collect_vec());
    }
}
