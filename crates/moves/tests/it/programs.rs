//! What a program and a budget get from a set.

use moves::Moves;
use project::Build;

use crate::project_with;

const HERO: &str = r#"(
    cutscene: true,
    opponents: {"small": "small.ron", "large": "large.ron"},
    frames: {"a": (picture: "0.png", number: 7), "b": (picture: "1.png", number: 9)},
    moves: {"step_2": [Hold("a")], "other": [Hold("b")], "step_1": [Goto("other")]},
)"#;
const FILES: [(&str, &str); 3] = [
    ("hero.ron", HERO),
    ("small.ron", r#"(frames: {"b": ()})"#),
    ("large.ron", r#"(frames: {"b": (picture: "9.png")})"#),
];
const PROGRAM: &str = r#"
CHARACTER_EXTRA equ 3
        include "moves/moves.asm"
        section main, at 0
        call    move_play
        jmp     draw
        section drawing
draw:   jmp     draw
        assert  MOVE_STEP_2 == MOVE_STEP_1 + 1 && Character.size == Character.extra + 3
        assert  ROLE_SET_OFF == 5 && FALLS_FIGHT == 5 && MARK_STAYS == 8 && TRAIT_WEIGHT == 80h
        assert  OPPONENT_LARGE_SIZE == OPPONENTS_LARGEST
"#;

#[test]
fn the_budget_counts_the_largest_opponent_though_he_is_not_linked() {
    let budget = r#""characters": (limit: 0, of: Characters(["drawing"]))"#;
    let (_root, project) = project_with(&[&FILES[..], &[("main.asm", PROGRAM)]].concat(), budget);
    let project = project.unwrap();
    let compiled = &project.assets::<Moves>().sets["hero"].1;
    let own = compiled.sprites[&(0, false)].len() + compiled.sprites[&(1, false)].len();
    let report = Build::new(&project).unwrap().report().unwrap();
    let (excess, used) =
        (report.excesses().next().unwrap(), own + compiled.opponents["large"].len() + 3);
    assert!(excess.message.contains(&format!(" {used} ")), "{excess}, not {used}");
}

#[test]
fn a_frame_keeps_its_number_when_the_records_are_sorted() {
    let (_root, project) = project_with(&FILES, "");
    let project = project.unwrap();
    let numbers = [0, 1, 2].map(|frame| project.assets::<Moves>().frame_number(frame));
    assert_eq!(numbers, [Some(9), Some(7), None]);
}

#[test]
fn a_program_that_would_draw_the_sprites_in_another_format_is_refused() {
    let program = PROGRAM
        .replace("draw:   jmp     draw", "draw: jmp sprite_draw\n include \"lib/sprite.asm\"");
    let (_root, project) = project_with(&[&FILES[..], &[("main.asm", &program)]].concat(), "");
    let error = project.unwrap().link(None).err().unwrap();
    assert!(error.to_string().contains("SPRITE_COMPACT"), "{error}");
}
