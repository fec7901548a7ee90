//! Levels and kinds of tile as people write them for the `rooms` template, played by the game.

use itertools::Itertools;

use crate::{Sandbox, assert_has};

const MANIFEST: &str = "build/project.ron";
const BEGIN: &str = "level 1\nbegin 3 0";
const OPEN: &str = "          ";
const FLOOR: &str = "__________";
const WALL: &str = "##########";
const HALL: [&str; 3] = [OPEN, FLOOR, WALL];
/// They load level 1 and start it.
const START_KEYS: &str = "{wait 3}{SPACE}{wait 5}{SPACE}{wait 3}";

/// The template with tile sets that are quick to compile, and with no recordings.
fn castle() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.ok("new . --template rooms");
    sandbox.edit(MANIFEST, ", allowance: 5500", "");
    sandbox.edit(MANIFEST, "\"tick.alone\"", "// ");
    sandbox
}

impl Sandbox {
    /// He starts in column 2 of room 1, which has room 2 on its right and any room 3 below it.
    fn level(&self, number: u8, start_row: u8, plan: &str, rooms: &[[&str; 3]]) {
        let map = if rooms.len() > 2 { r#"["1 2", "3"]"# } else { r#"["1 2"]"# };
        let rooms = (1..).zip(rooms).map(|(room, rows)| format!("{room}: (rows: {rows:?})"));
        let text = format!(
            r#"(tile_set: "dungeon", start: (room: 1, row: {start_row}, column: 2, facing: Right),
                legend: {{'X': Exit, 'x': Opener("X"), 'A': Gate, 'a': Opener("A")}},
                plan: ({plan}), map: {map}, rooms: {{{}}})"#,
            rooms.format(", ")
        );
        self.write(&format!("assets/levels/level0{number}.ron"), text);
    }

    /// Its character is `o`, and it has no look.
    fn add_kind(&self, keys: &str) {
        let kinds = format!("tile_kinds: {{\"Own\": (glyph: 'o', {keys})}}, moves: {{");
        self.edit(MANIFEST, "moves: {", &kinds);
        self.edit("assets/dungeon/tileset.ron", "kinds: {", "kinds: {Own: (),");
    }

    /// The lines of a recording in which each input is held for so many ticks.
    fn play(&self, header: &str, inputs: &[(&str, usize)]) -> String {
        let inputs = inputs.iter().flat_map(|&(input, ticks)| [input].repeat(ticks));
        let lines = (1..).zip(inputs).map(|(tick, input)| format!("{tick} {input}"));
        self.write("play.txt", format!("{header}\n0 ---\n{}\n", lines.format("\n")));
        self.ok("replay --print play.txt")
    }

    /// Whether the whole game comes to the breakpoint `place` when it gets `keys` in level 1.
    fn comes_to(&self, place: &str, keys: &str) -> bool {
        let mut command = self.command("run --headless --seconds 8 --break");
        let output = command.args([place, "--keys", &format!("{START_KEYS}{keys}")]).output();
        let output = output.unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{text}");
        !text.contains("the time is up")
    }
}

#[test]
fn a_solid_kind_plays_like_a_wall() {
    let sandbox = castle();
    sandbox.add_kind("barrier: Solid");
    let [wall, own] = ["#", "o"].map(|solid| {
        let row = format!("{solid}_____{solid}___");
        sandbox.level(1, 1, "", &[[OPEN, &row, WALL], HALL]);
        sandbox.play(BEGIN, &[("R--", 40), ("L--", 40), ("R--", 16), ("RU-", 30), ("-U-", 30)])
    });
    assert_eq!(own, wall);
}

#[test]
fn an_item_of_your_own_is_no_potion() {
    let sandbox = castle();
    sandbox.add_kind("item: true");
    sandbox.level(1, 1, "", &[[OPEN, "___O______", WALL], HALL]);
    let poison = 5 << 5;
    let legend = format!("legend: {{'O': Tile(Own, {poison}),");
    sandbox.edit("assets/levels/level01.ron", "legend: {", &legend);
    let play = || sandbox.play(BEGIN, &[("---", 8), ("--B", 10), ("---", 45)]);
    let lines = play();
    assert!(lines.contains(" 1.13=1:0") && lines.ends_with(" 3 1 1\n"), "{lines}");

    let reward =
        " section game.item\non_item: cpi KIND_OWN\n rnz\n jmp grow_stronger\n end startup";
    sandbox.edit("asm/game/main.asm", "end     startup", reward);
    assert_has(&play(), &[" 1.13=1:0 max=4"]);
}

#[test]
fn an_abyss_wins_whatever_lies_below_it() {
    let sandbox = castle();
    let brink = [OPEN, OPEN, "____    __"];
    for below in [&[][..], &[[OPEN; 3]], &[[FLOOR; 3]], &[[WALL; 3]]] {
        sandbox.level(1, 2, "events: [Abyss(room: 1)]", &[&[brink, HALL], below].concat());
        let lines = sandbox.play(BEGIN, &[("R--", 40)]);
        assert!(lines.ends_with(" exit\n"), "{below:?}\n{lines}");
    }
}

#[test]
fn he_does_not_drop_in_at_a_checkpoint() {
    let sandbox = castle();
    let plan = "opening: DropIn, events: [Checkpoint(leaving: (room: 3, side: Right),
        restart: (room: 4, row: 0, column: 2, facing: Right))]";
    let ledge = [FLOOR, WALL, WALL];
    sandbox.level(1, 2, plan, &[[OPEN; 3], [OPEN; 3], ledge, ledge]);
    sandbox.edit("assets/levels/level01.ron", "\"3\"", "\"3 4\"");
    sandbox.write("route.txt", format!("{BEGIN}\nreach 4 1\nreach 4 7"));
    assert_has(&sandbox.ok("replay --clumsy 1 route.txt"), &["restarts 1"]);
}

#[test]
fn a_merged_level_starts_properly_however_he_comes_to_it() {
    let sandbox = castle();
    let merge = "merges: [(level: 2, into: 1, seam: [Keep(2, 1)])], moves: {";
    sandbox.edit(MANIFEST, "moves: {", merge);
    let press = "events: [Press(plate: (room: 2, row: 1, column: 9))]";
    sandbox.level(2, 1, press, &[HALL, [OPEN, "A________a", WALL]]);

    sandbox.level(1, 1, "events: [Goal(room: 2)]", &[HALL, HALL]);
    assert!(sandbox.comes_to("mover_tread if b == 3 && c == 19", "{RIGHT 4}"));
    assert!(!sandbox.comes_to("story_restart", "{RIGHT 4}"));

    sandbox.level(1, 1, "", &[[OPEN, "__xX]#____", WALL], HALL]);
    assert!(sandbox.comes_to("story_restart", "{wait 6}{RIGHT 0.2}{wait 2}{HOME 1}"));
}

#[test]
fn the_game_may_have_any_name_but_needs_its_levels() {
    let sandbox = castle();
    sandbox.edit(MANIFEST, "\"game\": (", "\"castle\": (");
    assert_has(&sandbox.ok("test"), &["2 passed"]);
    sandbox.edit(MANIFEST, "levels_on_tape: true,", "");
    sandbox.fails("build", &["its tape has none", "levels_on_tape: true"]);
}

#[test]
fn one_line_of_the_manifest_turns_the_attract_mode_on() {
    let sandbox = castle();
    sandbox.edit(MANIFEST, "moves: {", "attract: \"assets/replays/level01.txt\", moves: {");
    sandbox.ok("build");
    assert_has(&sandbox.text("build/out/game.sym"), &["attract_keys"]);
}
