//! The 8080's picture against the plain compositor of `scene`.

use std::collections::HashMap;

use emulator::Observer;
use fastrand::Rng;
use hardware::screen;

use crate::scene::{ACTORS, Actor, SCREENS, Scene, Shape, TILES};

#[derive(Default)]
struct ScreenWrites(Vec<(u16, u8)>);

impl Observer for ScreenWrites {
    fn write(&mut self, address: u16, value: u8) {
        if screen::is_visible(address) {
            self.0.push((address, value));
        }
    }
}

/// The screen must show the picture of the model, which this gives.
fn check_picture(scene: &Scene, context: &str) -> HashMap<u16, u8> {
    let wanted = scene.compose();
    for &(address, byte) in &wanted {
        let found = scene.harness.machine.read(address);
        assert_eq!(found, byte, "at {address:04X}, {context}: {:?}", scene.shown);
    }
    wanted.into_iter().collect()
}

/// Calls a routine that draws. It must leave the picture of the model, and may write nothing else
/// to the screen on the way, as that would flicker.
fn check_call(scene: &mut Scene, routine: &str, context: &str) -> usize {
    let mut writes = ScreenWrites::default();
    scene.harness.call_observed(routine, &mut writes).unwrap();
    let wanted = check_picture(scene, &format!("{routine}, {context}"));
    for (address, byte) in &writes.0 {
        assert_eq!(wanted.get(address), Some(byte), "{routine} flickers, {context}");
    }
    writes.0.len()
}

fn draw_actors(scene: &mut Scene, context: &str) -> usize {
    scene.shown = scene.actors;
    check_call(scene, "actors_draw", context)
}

fn change_tile(scene: &mut Scene, rng: &mut Rng, context: &str) {
    let (Shape { tile, screen: (columns, rows), .. }, near) = (scene.shape, scene.shown[0]);
    let column = if rng.bool() { rng.usize(..columns) } else { near.x as usize / tile.0 % columns };
    let row = if rng.bool() { rng.usize(..rows) } else { near.y as usize / tile.1 % rows };
    let (index, number) = (row * columns + column, rng.u8(..=TILES as u8));
    scene.cells[index] = number;
    let cell = scene.symbol("map_cells") + index as u16;
    let registers = &mut scene.harness.machine.registers;
    let routine = if rng.bool() {
        registers.bc = u16::from_be_bytes([column as u8, row as u8]);
        "map_set"
    } else {
        registers.hl = cell;
        "map_put"
    };
    registers.a = number;
    let before = (registers.bc, registers.de, registers.hl);
    check_call(scene, routine, context);
    let registers = &scene.harness.machine.registers;
    assert_eq!((registers.bc, registers.de, registers.hl), before);
}

fn play(seed: u64, shape: impl FnOnce(&mut Rng) -> Shape) {
    let rng = &mut Rng::with_seed(seed);
    let shape = shape(rng);
    let scene = &mut Scene::new(rng, shape);
    for step in 0..50 {
        let context = &format!("seed {seed}, step {step}, {shape:?}");
        if step % 25 == 0 {
            scene.show_screen(step / 25 % SCREENS);
            // The first drawing may lay a ground, and the second must not flicker.
            check_picture(scene, context);
            check_call(scene, "map_draw", context);
        }
        for index in 0..ACTORS {
            let old = scene.actors[index];
            let actor = match rng.usize(..6) {
                0 => scene.random_actor(rng),
                1 => old,
                _ => Actor { x: old.x + rng.isize(-5..=5), y: old.y + rng.isize(-5..=5), ..old },
            };
            scene.set_actor(index, actor);
        }
        // Between the two, the records are ahead of the screen.
        change_tile(scene, rng, context);
        draw_actors(scene, context);
    }
}

#[test]
fn the_usual_sizes_draw_as_the_compositor_does() {
    (0..4).for_each(|seed| play(seed, |_| Shape::USUAL));
}

#[test]
fn so_do_all_other_sizes_and_places() {
    for seed in 0..32 {
        play(seed, |rng| Shape::random(rng, 6 + 6 * (seed as usize % 8)));
    }
}

#[test]
fn so_does_a_map_that_fills_the_screen() {
    play(1, |_| Shape { tile: (6, 8), screen: (48, 32), ..Shape::USUAL });
    play(2, |_| Shape { tile: (24, 32), screen: (12, 8), is_color_ace: false, ..Shape::USUAL });
}

fn crowd(shape: Shape) -> Scene {
    let mut scene = Scene::new(&mut Rng::with_seed(5), shape);
    scene.show_screen(0);
    for index in 0..ACTORS {
        let (picture, x) = (Some(index % 5), 20 + 32 * index as isize);
        scene.set_actor(index, Actor { picture, x, y: 50, ..Actor::default() });
    }
    scene
}

#[test]
fn actors_that_stand_still_are_not_drawn_again() {
    let scene = &mut crowd(Shape::USUAL);
    assert_ne!(draw_actors(scene, "at first"), 0);
    assert_eq!(draw_actors(scene, "again"), 0);
}

#[test]
fn an_actor_whose_stamp_has_no_room_is_left_out() {
    let scene = &mut crowd(Shape { stamp_bytes: 11, ..Shape::USUAL });
    assert_eq!(check_call(scene, "actors_draw", "with no room"), 0);
}

#[test]
fn prepared_pictures_need_no_time_for_their_stamps() {
    let (cold, warm) = (&mut crowd(Shape::USUAL), &mut crowd(Shape::USUAL));
    let table = warm.symbol("pictures_table");
    let registers = &mut warm.harness.machine.registers;
    (registers.hl, registers.de, registers.bc, registers.a) = (table, 0, 5 << 8, 0);
    warm.call("actors_prepare");
    let first = cold.call("actors_draw");
    cold.show_screen(0);
    let later = cold.call("actors_draw");
    // Only the order within a list of stamps may differ.
    assert!(warm.call("actors_draw").abs_diff(later) < 500 && later < first / 2);
}

#[test]
fn the_program_keeps_its_own_clip_for_sprites() {
    let scene = &mut crowd(Shape::USUAL);
    let registers = &mut scene.harness.machine.registers;
    (registers.hl, registers.bc) = (0xC123, 0x0507);
    scene.call("sprite_clip");
    scene.call("actors_draw");
    let byte = |name| scene.harness.byte(name).unwrap();
    let corner = scene.harness.word("sprite_corner").unwrap();
    assert_eq!((corner, byte("sprite_width"), byte("sprite_last_line")), (0xC123, 5, 6));
}

#[test]
fn a_ground_is_laid_within_the_map_and_only_once() {
    let mut grounds = 0;
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let shape = Shape::random(rng, [6, 12, 24][seed as usize % 3]);
        let scene = &mut Scene::new(rng, shape);
        let start = usize::from(screen::BASE);
        let mut wanted = scene.harness.machine.ram()[start..].to_vec();
        let [_, first] = scene.show_screen(1);
        for (address, byte) in scene.compose() {
            wanted[usize::from(address) - start] = byte;
        }
        assert!(scene.harness.machine.ram()[start..] == wanted, "seed {seed}, {shape:?}");
        grounds += usize::from(first < scene.call("map_draw") * 9 / 10);
    }
    assert!(grounds >= 8, "only {grounds} screens gained from a ground");
}
