//! The routines that read cells and records, against plain arithmetic.

use emulator::Flag;
use fastrand::Rng;
use itertools::iproduct;

use crate::scene::{ACTORS, Actor, Scene, Shape};

fn scenes() -> impl Iterator<Item = (Scene, Rng)> {
    [12, 6, 18, 48].into_iter().map(|width| {
        let mut rng = Rng::with_seed(width as u64);
        let shape = if width == 12 { Shape::USUAL } else { Shape::random(&mut rng, width) };
        let mut scene = Scene::new(&mut rng, shape);
        scene.show_screen(1);
        (scene, rng)
    })
}

/// The column, the row and the tile of a pixel.
fn cell_at(scene: &Scene, x: isize, y: isize) -> Option<[u8; 3]> {
    let (Shape { tile, screen, .. }, (width, height)) = (scene.shape, scene.shape.pixels());
    ((0..width).contains(&x) && (0..height).contains(&y)).then(|| {
        let (column, row) = (x as usize / tile.0, y as usize / tile.1);
        [column as u8, row as u8, scene.cells[row * screen.0 + column]]
    })
}

fn pixels(actor: &Actor) -> impl Iterator<Item = (isize, isize)> + use<> {
    let (width, height) = (isize::from(actor.size.0), isize::from(actor.size.1));
    iproduct!(actor.x..actor.x + width, actor.y..actor.y + height)
}

/// Calls a routine about an actor, which must keep HL.
fn call(scene: &mut Scene, routine: &str, index: usize) -> emulator::Registers {
    scene.harness.machine.registers.hl = scene.record(index);
    scene.call(routine);
    assert_eq!(scene.harness.machine.registers.hl, scene.record(index), "{routine}");
    scene.harness.machine.registers
}

fn place(scene: &Scene, index: usize) -> (isize, isize) {
    let word = |field| scene.harness.machine.read_word(scene.record(index) + scene.symbol(field));
    ((word("Actor.x") as i16).into(), (word("Actor.y") as i16).into())
}

#[test]
fn an_actor_moves_unless_its_box_would_touch_a_flag() {
    for (mut scene, mut rng) in scenes() {
        for _ in 0..400 {
            let (actor, dx, dy) = (scene.random_actor(&mut rng), rng.i8(..), rng.i8(-9..9));
            let moved =
                Actor { x: actor.x + isize::from(dx), y: actor.y + isize::from(dy), ..actor };
            let tiles = pixels(&moved).filter_map(|(x, y)| cell_at(&scene, x, y));
            let (flags, stops) = (tiles.fold(0, |all, [.., tile]| all | tile & 7), rng.u8(..8));
            let step = u16::from_be_bytes([dx as u8, dy as u8]);
            scene.set_actor(1, actor);

            scene.harness.machine.registers.de = step;
            assert_eq!(call(&mut scene, "actor_flags", 1).a, flags, "{moved:?}");
            (scene.harness.machine.registers.de, scene.harness.machine.registers.a) = (step, stops);
            let after = call(&mut scene, "actor_move", 1);
            assert_eq!((after.a, after.flag(Flag::Zero)), (flags & stops, flags & stops == 0));
            let end = if flags & stops == 0 { moved } else { actor };
            assert_eq!(place(&scene, 1), (end.x, end.y));
        }
    }
}

#[test]
fn an_actor_finds_the_cell_under_its_centre() {
    for (mut scene, mut rng) in scenes() {
        for _ in 0..400 {
            let actor = scene.random_actor(&mut rng);
            scene.set_actor(1, actor);
            let half = |size: u8| isize::from(size / 2);
            let wanted =
                cell_at(&scene, actor.x + half(actor.size.0), actor.y + half(actor.size.1));
            let after = call(&mut scene, "actor_cell", 1);
            let [column, row] = after.bc.to_be_bytes();
            assert_eq!((!after.flag(Flag::Carry)).then_some([column, row, after.a]), wanted);
            if wanted.is_some() {
                call(&mut scene, "actor_put_at_cell", 1);
                let (width, height) = scene.shape.tile;
                let corner = (usize::from(column) * width, usize::from(row) * height);
                assert_eq!(place(&scene, 1), (corner.0 as isize, corner.1 as isize));
            }
        }
    }
}

#[test]
fn an_actor_hits_the_first_other_whose_box_overlaps_its_own() {
    let (mut scene, mut rng) = scenes().next().unwrap();
    let mut hits = 0;
    for round in 0..600 {
        let index = round % ACTORS;
        scene.set_actor(index, scene.random_actor(&mut rng));
        let own: std::collections::HashSet<_> = pixels(&scene.actors[index]).collect();
        let wanted = (0..ACTORS).filter(|&it| it != index).find(|&it| {
            scene.actors[it].picture.is_some()
                && pixels(&scene.actors[it]).any(|it| own.contains(&it))
        });
        let after = call(&mut scene, "actor_hit", index);
        assert_eq!(
            (!after.flag(Flag::Zero)).then_some(after.de),
            wanted.map(|it| scene.record(it))
        );
        hits += usize::from(wanted.is_some());
    }
    assert!((100..500).contains(&hits), "{hits}");
}

#[test]
fn records_are_taken_in_turn_until_none_is_free() {
    let (mut scene, _) = scenes().next().unwrap();
    let model = 0x9000;
    scene.harness.write(model, &[7; 14]).unwrap();
    for _ in 0..2 {
        for index in 0..=ACTORS {
            scene.harness.machine.registers.de = model;
            scene.call("actor_add");
            let after = scene.harness.machine.registers;
            assert_eq!(after.flag(Flag::Carry), index == ACTORS);
            if index < ACTORS {
                assert_eq!(after.hl, scene.record(index));
                let record = &scene.harness.machine.ram()[after.hl.into()..][..14];
                assert_eq!(record, [&[7; 12][..], &[0; 2]].concat());
                scene.harness.machine.write(after.hl + 13, 9);
            }
        }
        scene.call("actors_clear");
    }
}

#[test]
fn an_actor_plays_a_table_round_and_round() {
    let (mut scene, _) = scenes().next().unwrap();
    for (count, wanted) in [(3, 0), (3, 1), (3, 2), (3, 0), (5, 1), (2, 0), (1, 0), (1, 0)] {
        let table = scene.symbol("pictures_table");
        (scene.harness.machine.registers.de, scene.harness.machine.registers.a) = (table, count);
        call(&mut scene, "actor_play", 2);
        let picture = scene.harness.machine.read_word(scene.record(2));
        assert_eq!(picture, scene.symbol(&format!("p{wanted}")));
    }
}
