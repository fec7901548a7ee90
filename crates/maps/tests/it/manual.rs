//! The map and the program that the manual starts with.

use emulator::Flag;
use hardware::Key;
use project::Project;
use tempfile::TempDir;

use crate::{file, harness, message, open, png};

/// The first example in a language.
fn example(page: &'static str, language: &str) -> &'static str {
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

/// That project, after some edits of its files.
fn project(edits: &[(&str, &str)]) -> (TempDir, Project) {
    let edit =
        |text: &str| edits.iter().fold(text.to_owned(), |it, (old, new)| it.replace(old, new));
    let tiles = include_str!("../../../../docs/tiles.md");
    let map = example(include_str!("../../../../docs/maps.md"), "xml");
    let files = [
        file("main.asm", edit(example(tiles, "asm"))),
        file("assets/cave.tmx", edit(map)),
        file("assets/cave.png", png(48, 12, |x, y| [255 * u8::from(x / 12 < y), 0, 0, 255])),
        file("assets/miner.png", png(12, 12, |_, _| [255; 4])),
    ];
    let keys = example(tiles, "ron").lines().filter(|it| it.contains("assets/"));
    let (root, project) = open(&edit(&keys.collect::<String>()), &files);
    (root, project.unwrap())
}

#[track_caller]
fn check_slip(old: &str, new: &str, expected: &str) {
    let (_root, project) = project(&[(old, new)]);
    let text =
        message(&project.link_keeping(None, Default::default()).err().expect("it is refused"));
    assert!(text.contains(expected), "no `{expected}` in:\n{text}");
}

#[test]
fn slips_in_the_program_are_refused() {
    check_slip("format: Compact", "format: ColorAce", "`miner` is not the name of one picture");
    check_slip("miner, ink_yellow", "cast_table", "`cast_table` is not the name of one picture");
    check_slip("ink_yellow", "INK_YELLOW", "not the label of a list of inks");
    check_slip("ink_yellow", "8, 8", "expected a label");
    check_slip("ink_yellow", "ink_yellow, 0, 8", "at least 1 x 1");
    check_slip("call    map_load", "", "never calls map_load");
    check_slip("call    pace_start", "", "call pace_start first");
    let small = "ACTOR_STAMP_BYTES equ 50\n include \"tiles/";
    check_slip("include \"tiles/", small, "define ACTOR_STAMP_BYTES with room");
    check_slip("1,0,0,3,", "1,0,0,1073741827,", "column 3, row 3 of screen 0 is another picture");
}

#[test]
fn a_string_of_the_map_is_a_text_for_each_screen() {
    let property = r#"<property name="name" value="Důl &quot;A&quot;; \n"/><property name="time""#;
    let (_root, project) = project(&[(r#"<property name="time""#, property)]);
    let harness = harness(&project, "cave_texts_name");
    let text = &harness.machine.ram()[harness.word("cave_texts_name").unwrap().into()..];
    assert!(text.starts_with("Důl \"A\"; \\n\0".as_bytes()));
}

#[test]
fn a_screen_that_the_map_lacks_is_not_loaded() {
    let (_root, project) = project(&[]);
    let mut harness = harness(&project, "");
    let cells = usize::from(harness.symbol("map_cells").unwrap());
    for (screen, is_missing) in [(1, true), (255, true), (0, false)] {
        let before = harness.machine.ram()[cells..][..40].to_vec();
        harness.machine.registers.hl = harness.symbol("cave").unwrap();
        harness.machine.registers.a = screen;
        harness.call("map_load").unwrap();
        assert_eq!(harness.machine.registers.flag(Flag::Carry), is_missing);
        assert_eq!(harness.machine.ram()[cells..][..40] == before, is_missing);
    }
}

#[test]
fn a_walk_over_the_cells_may_start_another() {
    let walks = "walks: lxi h, .outer\n jmp .walk\n.outer: lxi h, .inner\n\
        .walk: mvi a, cave_flag_solid\n jmp map_each_cell\n\
        .inner: lhld hero\n inx h\n shld hero\n ret\nhero_model:";
    let (_root, project) = project(&[("hero_model:", walks)]);
    let mut harness = harness(&project, "");
    harness.run_to("map_draw").unwrap();
    harness.call("walks").unwrap();
    assert_eq!(harness.word("hero").unwrap(), 23 * 23);
}

#[test]
fn the_hero_takes_the_gem_and_the_rock_falls() {
    let (_root, project) = project(&[]);
    let mut harness = harness(&project, "");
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
