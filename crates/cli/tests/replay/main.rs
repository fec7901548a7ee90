//! `pmd85 replay`, and recordings as tests and budgets, with a toy in place of the game.

#[path = "../shared/editor.rs"]
mod editor;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

/// Level 2 is merged into level 1, so the program has other numbers for its rooms.
const MANIFEST: &str = r#"(
    programs: {"game": (source: "toy.asm", defines: {"OPENING_TURN": 0})},
    tile_sets: {"bare": (source: "set.ron")},
    levels: ["level.ron", "level.ron"],
    merges: [(level: 2, into: 1, seam: [Join(2, Right, 1)])],
    replays: ["replays"],
    budgets: {"fight": (limit: 1, of: Ticks(Fight, P95))},
)"#;
const LEVEL: &str = r#"(
    tile_set: "bare",
    start: (room: 1, row: 1, column: 0, facing: Right),
    plan: (twins: [(cell: (room: 9, row: 0, column: 5), of: (room: 1, row: 1, column: 2))]),
    map: ["1 2"],
    rooms: {
        1: (rows: ["          ", "__^_______", "          "]),
        2: (rows: ["          ", "__^_______", "          "], guard: (row: 1, column: 7, facing: Left, skill: 0)),
    },
)"#;
const SET: &str = "(edge: 4, kinds: {Empty: (), Floor: (), Wall: (), Spikes: ()})";

const RECORDING: &str = "level 2
begin 4 7
0 --- 0 100 0 R 1 0 0 4 1 0 seed=7
1 R-- 0 150 0 R 1 0 0 4 1 0
2 RD- 0 60 0 R 2 0 0 4 1 0 1.12=1 9.5=1 opp=0,17,0,R,0,0
3 --B 0 60 0 R 2 0 0 4 1 2
4 -U- 0 60 0 R 2 0 0 4 1 0 exit
";

struct Toy(TempDir);

impl Toy {
    fn new() -> Self {
        let toy = Self(tempfile::tempdir().unwrap());
        toy.write("build/project.ron", MANIFEST);
        toy.write("toy.asm", include_str!("toy.asm"));
        toy.write("level.ron", LEVEL);
        toy.write("set.ron", SET);
        toy.write("replays/win.txt", RECORDING);
        toy
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The exit status, and all that was printed.
    fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("NO_COLOR", "1");
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    }

    #[track_caller]
    fn expect(&self, arguments: &str, status: i32, parts: &[&str]) {
        let (actual, text) = self.run(arguments);
        assert!(actual == status && parts.iter().all(|part| text.contains(part)), "{text}");
    }

    fn print(&self, recording: &str) -> String {
        self.write("print.txt", recording);
        let (status, text) = self.run("replay --print print.txt");
        assert_eq!(status, 0, "{text}");
        text
    }
}

#[test]
fn a_recording_replays_however_it_was_saved() {
    let toy = Toy::new();
    let untidy = format!("\u{feff}# A comment.\n\n{}", RECORDING.replace(' ', " \t"));
    toy.write("replays/more/UNTIDY.TXT", &untidy.replace('\n', " # Žluť.\r\n"));
    toy.write("replays/README.md", "No recording.");
    toy.expect("replay replays", 0, &["2 of 2 recordings replay exactly"]);
}

#[test]
fn the_first_difference_is_named_with_its_lines() {
    let toy = Toy::new();
    toy.write("x.txt", &RECORDING.replace("0 150 0 R 1 0 0 4", "0 151 0 R 1 0 0 3"));
    let parts = [
        "x.txt: tick 1 differs in x: expected 151, but the game gave 150",
        "x.txt:4:1",
        "before:   0 --- 0 100",
        "expected: 1 R-- 0 151",
        "actual:   1 R-- 0 150",
        "1 of 2 recordings failed",
    ];
    toy.expect("replay x.txt replays/win.txt", 1, &parts);
    for (from, to, difference) in [
        (" 1.12=1", "", "2 differs in cell 1.12: expected nothing, but the game gave 1.12=1"),
        ("1.12=1", "1.12=2:1", "2 differs in cell 1.12: expected 1.12=2:1"),
        ("0,R,0,0", "0,L,0,0", "2 differs in opp (facing)"),
        ("seed=7", "seed=8", "0 differs in seed"),
        ("4 1 2\n", "4 1 2 max=5\n", "3 differs in max: expected max=5, but the game gave nothing"),
        (" exit", "", "4 differs in exit"),
    ] {
        toy.write("x.txt", &RECORDING.replace(from, to));
        toy.expect("replay x.txt", 1, &[difference]);
    }
}

#[test]
fn print_needs_only_inputs_and_ends_with_the_level() {
    let inputs = "level 2\nbegin 4 7\n0 ---\n1 R-- stale\n2 RD-\n3 --B\n4 -U-\n5 ---\n";
    assert_eq!(Toy::new().print(inputs), RECORDING);
}

#[test]
fn a_start_places_the_player_and_chooses_the_guards() {
    let toy = Toy::new();
    let (start, line) = ("level 2\nstart 2 21 90 L 2 5 1\n", "0 --- 0 90 0 L 2 2 0 2 1 1");
    for (more, changes) in [
        ("", ""),
        ("full 9\n", " opp=0,17,0,R,0,0 seed=9"),
        ("full 9\nguard 4 L 11\n", " opp=0,4,0,R,0,0 seed=9"),
    ] {
        assert_eq!(toy.print(&format!("{start}{more}")), format!("{start}{more}{line}{changes}\n"));
    }
    let idle = String::from_iter((0..=16).map(|tick| format!("{tick} ---\n")));
    let lines = toy.print(&format!("{start}full 9\n{idle}"));
    assert!(lines.matches("seed").count() == 2 && lines.ends_with("seed=25\n"), "{lines}");
}

#[test]
fn a_bad_recording_is_an_error_at_its_place() {
    let toy = Toy::new();
    for (from, to, place, message) in [
        (RECORDING, "", "1:1", "expected `level` and its number"),
        ("level 2", "level 3", "1:1", "there is no level 3: the project has 2"),
        ("level 2", "level 2 1", "1:9", "expected the end of the line"),
        ("begin 4 7\n", "", "2:1", "expected `begin` or `start`"),
        ("begin 4", "begin 11", "2:7", "expected the most hit points, 1 to 10"),
        ("begin 4 7", "start 3 0 70 L 3 3 0", "2:1", "level 2 has no room 3"),
        ("begin 4 7", "start 1 30 70 L 3 3 0", "2:9", "expected the cell, 0 to 29"),
        ("begin 4 7", "start 1 0 70 L 3 3 0\nguard 1 L 1", "3:6", "needs `full`"),
        ("begin 4 7", "start 1 5 70 L 3 3 0", "2:11", "expected an x near that cell, 128 to 156"),
        ("4 7\n", "4 7\nReach 1 1\n", "3:1", "expected tick 0, or a waypoint"),
        ("4 7\n", "4 7\nwin 1 1\nwait 1\n", "4:1", "no more waypoints after `win`"),
        ("1 R--", "2 R--", "4:1", "expected tick 1"),
        ("1 R--", "1 -R-", "4:3", "expected an input"),
        ("0 150", "0 256", "4:9", "expected x, 0 to 255"),
        ("4 1 2\n", "4 1\n", "6:25", "expected the sword"),
        ("1.12=1", "1.12", "5:28", "expected a change"),
        ("seed=7", "seed=7 seed=7", "3:36", "seed is given twice"),
        ("exit\n", "exit\n5 ---\n", "8:1", "no more ticks after `exit`"),
        ("R-- 0 150 0 R 1 0 0 4 1 0", "R--", "4:1", "this line has only an input"),
        ("1 R--", "1 L--", "4:1", "tick 1 fails: `game_tick` did not return"),
    ] {
        toy.write("bad.txt", &RECORDING.replace(from, to));
        toy.expect("replay bad.txt", 1, &[&format!("bad.txt:{place}]"), message]);
    }
}

#[test]
fn ticks_are_timed_by_their_kind() {
    let (status, text) = Toy::new().run("replay --times replays replays");
    assert_eq!(status, 0, "{text}");
    let times: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(["alone", "fight", "room"].map(|kind| times[kind]["ticks"].clone()), [4, 2, 2]);
    let alone = |key: &str| times["alone"][key].as_f64().unwrap();
    assert!(0.1 < alone("mean") && alone("mean") < alone("p95") && alone("p95") == alone("worst"));
}

#[test]
fn a_profile_counts_the_ticks_of_one_kind_that_are_slow_enough() {
    let toy = Toy::new();
    toy.expect(
        "replay --profile fight replays replays",
        0,
        &["2 ticks, ", "game_tick", "key_down"],
    );
    toy.expect("replay --profile alone replays --flame alone.svg", 0, &["2 ticks, "]);
    assert!(fs::read_to_string(toy.path("alone.svg")).unwrap().contains("key_down"));

    let times = toy.run("replay --times replays").1;
    let times: serde_json::Value = serde_json::from_str(&times).unwrap();
    let mean = &times["alone"]["mean"];
    toy.expect(&format!("replay --profile alone --over {mean} replays"), 0, &["1 tick, "]);
    toy.expect("replay --profile alone --over 1000 replays", 1, &["no such tick"]);
    toy.expect("replay --over 10 replays", 2, &["--profile"]);
}

#[test]
fn the_manifest_makes_recordings_tests_and_budgets() {
    let toy = Toy::new();
    toy.expect("test", 0, &["test win: replays ... ok", "1 passed"]);
    toy.expect("check", 0, &["fight", " ms"]);
    toy.write("build/project.ron", &MANIFEST.replace("limit: 1,", "limit: 0.1,"));
    toy.expect("check", 1, &["fight"]);

    toy.write("replays/win.txt", &RECORDING.replace("--B", "---"));
    toy.expect("test win", 1, &["tick 3 differs in sword"]);
    toy.expect("check", 1, &["no recording under `replays` has a tick of the kind `fight`"]);
}

#[test]
fn chosen_ticks_become_pictures_or_an_animation() {
    let toy = Toy::new();
    toy.expect("replay replays/win.txt --ticks 0,2..3 --pictures out --animation all.gif", 0, &[]);
    let picture = |tick: u8| fs::read(toy.path(&format!("out/win-000{tick}.png"))).ok();
    assert!(picture(0).is_some() && picture(1).is_none() && picture(2).is_some());
    assert!(picture(0) != picture(2) && picture(2) == picture(3));
    assert!(fs::read(toy.path("all.gif")).unwrap().starts_with(b"GIF"));
    toy.expect("replay replays --ticks 9 --pictures out", 1, &["no tick 9: the last is 4"]);
}

#[test]
fn recording_keeps_a_file_that_is_there() {
    Toy::new().expect("replay --record replays/win.txt --level 1", 1, &["is there already"]);
}

#[test]
fn a_program_that_is_no_game_is_refused() {
    let toy = Toy::new();
    toy.write("toy.asm", "        section main\nmain:   jmp     main\n");
    toy.expect("replay replays", 1, &["recordings cannot drive the program `game`"]);
}

#[test]
fn an_editor_debugs_a_recording_at_a_tick_or_where_it_first_differs() {
    let toy = Toy::new();
    toy.write("x.txt", &RECORDING.replace("2 RD- 0 60", "2 RD- 0 61"));
    for (arguments, verdict, tick) in [
        (json!({ "recording": "replays/win.txt", "tick": 3 }), "passes", "3 (03h)"),
        (json!({ "recording": "x.txt" }), "tick 2 differs in x", "2 (02h)"),
    ] {
        let mut editor = editor::Editor::start(toy.0.path());
        editor.launch(arguments);
        assert!(editor.console.contains(verdict), "{}", editor.console);
        assert!(editor.place().starts_with("game_tick") && editor.evaluate("cpu.tick") == tick);
        editor.evaluate("back me.x");
        editor.event("stopped");
        assert_ne!(editor.evaluate("cpu.tick"), tick);
        editor.evaluate("tick 2");
        assert_eq!(editor.evaluate("[me.x]"), "150 (96h)");
    }
}
