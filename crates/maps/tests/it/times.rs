//! The times of each size of tile. docs/measurements.md has the table that this prints.

use fastrand::Rng;
use hardware::{milliseconds, screen};

use crate::scene::{ACTORS, Actor, Scene, Shape};

/// A screen in which no tile equals its neighbour.
fn slowest_screen(scene: &mut Scene) -> f64 {
    let cells: Vec<u8> = (0..scene.cells.len()).map(|it| 1 + (it % 7) as u8).collect();
    scene.harness.write(scene.symbol("map_cells"), &cells).unwrap();
    milliseconds(scene.call("map_draw"))
}

/// Eight actors of 12 x 12 that all move, apart from each other, at every shift and line of a tile.
fn slowest_frame(scene: &mut Scene) -> f64 {
    let mut frame = |step: isize| {
        for index in 0..ACTORS {
            let (x, y) =
                (60 * (index as isize % 4) + 2 * step, 100 * (index as isize / 4) + 2 * step);
            scene.set_actor(
                index,
                Actor { picture: Some(0), bands: Some(0), x, y, ..Actor::default() },
            );
        }
        milliseconds(scene.call("actors_draw"))
    };
    (0..27).map(&mut frame).skip(3).fold(0.0, f64::max)
}

#[test]
#[expect(clippy::print_stdout, reason = "the figures of docs/measurements.md")]
fn each_size_of_tile_keeps_its_times() {
    let limits = [
        ((6, 8), 247.0, 42.0),
        ((12, 8), 184.0, 43.0),
        ((12, 12), 164.0, 42.0),
        ((12, 16), 154.0, 41.0),
        ((18, 16), 156.0, 46.0),
        ((24, 24), 136.0, 39.0),
        ((48, 30), 129.0, 44.0),
    ];
    for (tile, screen_limit, frame_limit) in limits {
        let screen = (screen::WIDTH / tile.0, 240 / tile.1);
        let shape = Shape { tile, screen, picture: None, ..Shape::USUAL };
        let scene = &mut Scene::new(&mut Rng::with_seed(0), shape);
        let [load, runs] = scene.show_screen(0).map(milliseconds);
        let (draw, frame) = (slowest_screen(scene), slowest_frame(scene));
        println!(
            "{tile:?}: load {load:.1}, with runs {runs:.1}, without {draw:.1}, actors {frame:.1}"
        );
        assert!(draw <= screen_limit && frame <= frame_limit);
    }
}
