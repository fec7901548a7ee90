//! Damaged and oversized files end in a message, and leave the last build as it was.

use gfx::{Picture, Pixel};
use itertools::Itertools;

use crate::Sandbox;

const HERO: &str = "assets/moves/hero.ron";
/// At and just past the ends of the ranges that the formats have.
const NUMBERS: [i32; 16] = [0, 1, 2, 3, 9, 10, 29, 30, 31, 32, 127, 128, 255, 256, -1, -128];

const KINDS: &str = r#"tile_kinds: {
    "Coin": (glyph: 'o', item: true, animation: Cycle(states: 4, frames: 2)),
    "Crate": (barrier: Solid, floor: false, fragile: true, animation: Routine("rock")),
},"#;
const PLAN: &str = "plan: (guard_health: 4, opening: Fall, flags: [Unarmed], events: [
    Press(plate: (room: 2, row: 1, column: 3)), Ceiling(room: 3, columns: (3, 4)),
    Checkpoint(leaving: (room: 1, side: Right), restart: (room: 2, row: 1, column: 0, facing: Left)),
    Mirror(at: (room: 1, row: 1, column: 2)), Watcher(room: 1, row: 1, x: 81, player_x: 128),
    Duel(sword: (room: 2, row: 0, column: 4), leaving: (room: 1, side: Right)),
    Bridge(room: 1, row: 1, columns: (5, 6)), Mouse(room: 2, row: 1), Abyss(room: 3), Goal(room: 3),
])";
const RECORDING: &str = "level 2\nstart 2 12 100 R 3 3 1\nfull 7\nguard 16 L 3\nreach 2 13\nwait 9
0 --- 1 100 118 R 2 1 0 3 1 1 2.15=4 max=4 opp=129,156,118,L,1,3 seed=7\n1 RU-\n2 --B\n";

fn castle() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.ok("new . --template rooms");
    sandbox
}

/// `text` with one word replaced: a number by one of [`NUMBERS`], any other by one of its like.
fn damaged(text: &str, random: &mut fastrand::Rng) -> String {
    let class = |sign: char| sign.is_alphanumeric() || sign == '_';
    let runs = text.chars().chunk_by(|&sign| class(sign));
    let mut words: Vec<String> = runs.into_iter().map(|(_, run)| run.collect()).collect();
    let at = random.usize(..words.len());
    let shape = |word: &str| (word.starts_with(class), word.starts_with(char::is_uppercase));
    words[at] = if words[at].parse::<u8>().is_ok() {
        random.choice(NUMBERS).unwrap().to_string()
    } else {
        let alike = words.iter().filter(|word| shape(word) == shape(&words[at]));
        random.choice(alike.collect_vec()).unwrap().clone()
    };
    words.concat()
}

/// Runs `command` with damaged forms of `part` in `file`. Some must pass, and the rest be refused.
fn fuzz(sandbox: &Sandbox, file: &str, part: &str, command: &str, rounds: usize) {
    let (whole, mut random) = (sandbox.text(file), fastrand::Rng::with_seed(85));
    sandbox.ok(command);
    let statuses = (0..rounds).map(|_| {
        let part_damaged = damaged(part, &mut random);
        sandbox.write(file, whole.replace(part, &part_damaged));
        let output = sandbox.command(command).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{said}\n{part_damaged}");
        output.status.success()
    });
    assert_eq!(statuses.counts().len(), 2);
}

#[test]
fn damaged_moves() {
    let sandbox = castle();
    fuzz(&sandbox, HERO, &sandbox.text(HERO), &format!("moves draw {HERO} strike -o a.gif"), 40);
}

#[test]
fn damaged_recordings() {
    let sandbox = castle();
    sandbox.write("a.txt", RECORDING);
    fuzz(&sandbox, "a.txt", RECORDING, "replay --print a.txt", 25);
}

#[test]
fn damaged_plans() {
    let (sandbox, level) = (castle(), "assets/levels/level01.ron");
    sandbox.edit(level, "plan: (flags: [Unarmed])", PLAN);
    sandbox.edit(level, "\"1 2\",", "\"4\", \"3\", \"1 2\",");
    let room = r#"(rows: ["          ", "__________", "   ~~     "])"#;
    sandbox.edit(level, "rooms: {", &format!("rooms: {{3: {room}, 4: {room},"));
    fuzz(&sandbox, level, PLAN, &format!("level check {level}"), 100);
}

#[test]
fn damaged_kinds_of_tile() {
    let sandbox = castle();
    sandbox.edit("build/project.ron", "moves: {", &format!("{KINDS} moves: {{"));
    fuzz(&sandbox, "build/project.ron", KINDS, "level check", 40);
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let sandbox = castle();
    sandbox.ok("build");
    let outputs = sandbox.outputs();
    let recording = "assets/replays/level01.txt";
    let route = format!("level 1\nbegin 3 0\n{}", "wait 1\n".repeat(1001));
    let wide = Picture::filled(127, 1, Pixel::Lit).to_png();
    for (file, contents, limit) in [
        (recording, route.into_bytes(), "no more than 1000 waypoints"),
        (recording, vec![b'#'; (8 << 20) + 1], "limit of 8 MiB"),
        (HERO, vec![0xFF; (1 << 20) + 1], "limit of 1 MiB"),
        ("assets/moves/hero/stand.png", wide, "no side may be over 126"),
    ] {
        let before = sandbox.read(file);
        sandbox.write(file, contents);
        sandbox.fails("build", &[file, limit]);
        assert!(sandbox.outputs() == outputs, "{limit}");
        sandbox.write(file, before);
    }
}

#[test]
fn a_film_past_its_limit_is_refused_before_it_is_drawn() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.png", Picture::filled(100, 126, Pixel::Lit).to_png());
    let shows = "Show(\"a\"), ".repeat(60);
    let moves = (0..256).map(|it| format!("\"m{it}\": [{shows}Goto(\"m{}\")]", (it + 1) % 256));
    let set = format!(r#"(frames: {{"a": (picture: "a.png")}}, moves: {{{}}})"#, moves.format(","));
    sandbox.write("a.ron", set);
    sandbox.fails("moves draw a.ron -o all.png", &["but the limit is 16777216"]);
}

#[test]
fn an_error_of_the_assembler_is_said_once() {
    let sandbox = Sandbox::of(" jmp x\n", "", "");
    assert_eq!(sandbox.run("build", 1).matches("`x` is not defined").count(), 1);
    sandbox.write("a.asm", " jmp x\n jmp y\n");
    let said = sandbox.run("build", 1);
    assert_eq!(["`x` is", "`y` is", " jmp x"].map(|it| said.matches(it).count()), [1; 3]);
}
