//! The map and the program that the manual starts with.

use hardware::Key;

use crate::{file, harness, open, png};

/// The first example in a language.
fn example(page: &'static str, language: &str) -> &'static str {
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn the_hero_takes_the_gem_and_the_rock_falls() {
    let tiles = include_str!("../../../../docs/tiles.md");
    let map = example(include_str!("../../../../docs/maps.md"), "xml");
    let files = [
        file("main.asm", example(tiles, "asm")),
        file("assets/cave.tmx", map),
        file("assets/cave.png", png(48, 12, |x, y| [255 * u8::from(x / 12 < y), 0, 0, 255])),
        file("assets/miner.png", png(12, 12, |_, _| [255; 4])),
    ];
    let keys = example(tiles, "ron").lines().filter(|it| it.contains("assets/"));
    let (_root, project) = open(&keys.collect::<String>(), &files);
    let mut harness = harness(&project.unwrap(), "");
    harness.machine.registers.pc = harness.symbol("start").unwrap();
    harness.machine.press(Key::all().find(|it| it.name() == "RIGHT").unwrap());
    harness.machine.run(2 * hardware::CLOCK_HZ).unwrap();

    let [cells, wall, rock] =
        ["map_cells", "cave_tile_wall", "cave_tile_rock"].map(|it| harness.symbol(it).unwrap());
    let [wall, rock] = [wall as u8, rock as u8];
    let rows = &harness.machine.ram()[usize::from(cells) + 8..][..24];
    let wanted = [
        [wall, 0, 0, 0, 0, 0, 0, wall],
        [wall, 0, 0, 0, 0, 0, 0, wall],
        [wall, 0, 0, 0, 0, 0, rock, wall],
    ];
    assert_eq!(rows, wanted.concat());
}
