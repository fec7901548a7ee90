//! What a file means, and what is said of a wrong one.

use moves::{Mark, Role};

use crate::{faults, load};

const SET: &str = r#"(
    cutscene: true,
    opponents: {"rival": "rival.ron"},
    swords: {"low": (picture: "1.png", at: (3, -4))},
    frames: {
        "squat": (picture: "2.png", at: (1, 2), foot: 3, sword: "low", role: Crouch, marks: [Weight]),
    },
    moves: {"wait": [Forward(1), Hold("squat")]},
)"#;
const RIVAL: &str = r#"(frames: {"squat": (picture: "3.png", size: (9, 8), marks: [Thin])})"#;

#[test]
fn a_frame_has_the_size_of_its_picture_and_the_marks_of_its_role() {
    let frame = &load(SET, RIVAL).unwrap().frames["squat"];
    assert_eq!((frame.length, frame.height, frame.foot_point()), (4, 18, -2));
    assert_eq!(frame.marks, [Mark::Low, Mark::Reeling, Mark::Downed, Mark::Weight].into());
}

#[test]
fn an_opponent_keeps_the_role_and_has_his_own_body() {
    let set = load(SET, RIVAL).unwrap();
    let frame = set.frame(0, Some(&set.opponents["rival"]));
    assert_eq!((frame.role, frame.length, frame.foot, frame.sword), (Role::Crouch, 9, 0, None));
    assert_eq!(frame.marks, [Mark::Low, Mark::Reeling, Mark::Downed, Mark::Thin].into());
}

#[test]
fn a_fault_is_shown_at_its_place() {
    let cases = [
        (r#"Hold("squat")"#, r#"Hold("sqaut")"#, "sqaut: there is no frame `sqaut`"),
        (r#"Hold("squat")"#, r#"Goto("run")"#, "run: there is no move `run`"),
        (r#"Hold("squat")"#, r#"Show("squat")"#, "wait: `wait` has no end"),
        (r#"Hold("squat")"#, r#"Hold("squat"), Turn"#, "Turn: this step is never reached"),
        (r#"Hold("squat")"#, r#"Goto("wait")"#, "wait: `wait` comes back to itself without"),
        ("Forward(1)", r#"IfSlowFall("wait")"#, "wait: `wait` comes back to itself without"),
        (r#"sword: "low""#, r#"sword: "high""#, "high: there is no sword `high`"),
        ("(3, -4)", "(3, -108)", "at: the shift down is -108, but must be -107 to 126"),
        ("(3, -4)", "(-122, 0)", "at: the shift forward is -122, but must be -121 to 126"),
        ("cutscene: true,", r#"cutscene: true, fast: ["run"],"#, "run: there is no move `run`"),
        ("foot: 3", "foot: 32", "foot: `foot` is 32, but must be 0 to 31"),
        ("at: (1, 2)", "at: (16, 2)", "at: the shift forward is 16, but must be -16 to 15"),
        ("(9, 8)", "(64, 8)", "size: the box's length is 64, but must be 0 to 63"),
        ("[Weight]", "[FallsLong, FallsJump]", "marks: `squat` would fall in two ways"),
        ("[Thin]", "[Low]", "marks: an opponent's frame keeps the marks of the one"),
        ("2.png", "none.png", "none.png: cannot read `none.png`"),
        ("2.png", "rival.ron", "rival.ron: cannot read `rival.ron`"),
    ];
    for (right, wrong, expected) in cases {
        let error = load(&SET.replace(right, wrong), &RIVAL.replace(right, wrong)).unwrap_err();
        let found = faults(error.as_ref());
        assert!(found.len() == 1 && found[0].starts_with(expected), "{found:?} for {wrong}");
    }
}

#[test]
fn names_that_would_be_one_constant_are_refused() {
    let error = load(&SET.replace("\"wait\"", "\"Wait\""), RIVAL).unwrap_err();
    assert!(error.to_string().contains("use `a` to `z`"), "{error}");
}
