//! The least set that the rules can play, and each way to break it.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{faults, load};

/// Each has the role of its name. The others are `air`, without weight, and `ground`.
const ROLES: &str =
    "Stand Stride Hang Ready Watch Parry Parried Thrust Reach Hit Corpse Impaled Sliced";
const FALLS: &str = "fall long_fall jump_fall running_jump_fall bump_and_fall corrected_fall \
                     fight_fall guard_fall_back guard_fall_forward";

/// A word in lower case shows that frame, and `air*4` does so four times.
const MOVES: [(&str, &str); 23] = [
    ("turn", "Turn Forward(1) stand"),
    ("run", "stride Forward(13) ground*3 Goto(\"run\")"),
    ("standing_jump", "ground air*6 Forward(34) ground Forward(5) stand"),
    ("running_jump", "Forward(17) ground air*5 Forward(44) ground Forward(6) stride"),
    ("reach_near catch reach_back hang_still", "hang"),
    ("reach_far", "Forward(4) hang"),
    ("climb_down", "RowDown Down(63) hang"),
    ("climb_up", "air*17 RowUp Down(-63) Forward(7) stand"),
    (FALLS, "air*4 Down(30) Speed(0,15) Action(Falling) air"),
    ("strike guard_strike riposte", "thrust reach hit ready"),
    ("parry", "ground parry ready"),
    ("drink take_sword", "Effect stand"),
    ("stairs", "Win air"),
    ("collapse killed fatal_landing", "corpse"),
    ("impaled", "impaled"),
    ("sliced", "sliced"),
    ("stand", "Action(Still) stand"),
    ("start_run pivot_run stop running_turn test_edge jump_to_ceiling jump_high", "stand"),
    (
        "fail_to_climb drop let_go crouch dive shuffle rise soft_landing hard_landing struck bump",
        "stand",
    ),
    ("hard_bump sheathe sheathe_fast mouse_runs mouse_leaves", "stand"),
    ("draw turn_and_draw ready land_ready advance guard_advance retreat turn_ready", "ready"),
    ("late_parry deflected wounded bump_ready_ahead bump_ready_behind skeleton_rises", "ready"),
    ("watch go_on_watch turn_on_watch", "watch"),
];

/// The faults of the set once `right` has become `wrong` in the move called `name`.
fn faults_with(name: &str, right: &str, wrong: &str) -> Vec<String> {
    let listed = MOVES.iter().flat_map(|&(names, steps)| {
        names.split_whitespace().map(move |name| (name.to_owned(), steps.to_owned()))
    });
    let careful = (1..=14).map(|n| (format!("step_{n}"), format!("Forward({n}) stand")));
    let mut moves: BTreeMap<_, _> = listed.chain(careful).collect();
    let changed = moves.remove(name).unwrap().replacen(right, wrong, 1);
    moves.extend((!changed.is_empty()).then(|| (name.to_owned(), changed)));
    let moves =
        moves.iter().map(|(name, steps)| format!("{name:?}: [{}]", spelt_out(steps))).join(",\n");
    let frames = ROLES.split(' ').map(|role| {
        let dx = if role == "Hang" { 5 } else { 0 };
        format!("{:?}: (role: {role}, at: ({dx}, 0), marks: [Weight]),", role.to_lowercase())
    });
    let frames = frames.collect::<String>() + r#""air": (), "ground": (marks: [Weight])"#;
    let result = load(&format!("(frames: {{{frames}}}, moves: {{{moves}}})"), "");
    result.map_or_else(|error| faults(error.as_ref()), |_| Vec::new())
}

fn spelt_out(steps: &str) -> String {
    let steps = steps.split(' ').rev().enumerate().map(|(from_end, word)| {
        let (frame, times) = word.split_once('*').unwrap_or((word, "1"));
        match from_end {
            _ if word.starts_with(char::is_uppercase) => format!("{word},"),
            0 => format!("Hold({frame:?})"),
            _ => format!("Show({frame:?}),").repeat(times.parse().unwrap()),
        }
    });
    steps.collect_vec().into_iter().rev().collect()
}

#[test]
fn frame_counts_are_free() {
    assert_eq!(faults_with("step_3", "stand", "ground*9 stand"), [""; 0]);
    assert_eq!(faults_with("climb_up", "air*17", "air*2"), [""; 0]);
}

#[test]
fn a_broken_assumption_points_at_its_move() {
    let cases = [
        ("step_3", "(3)", "(4)", "moves the foot point by 4 units, but the rules count on 3"),
        ("step_3", "stand", "air", "never comes to a frame with the role Stand"),
        ("turn", "(1)", "(2)", "moves the foot point by -2 units"),
        ("run", "(13)", "(12)", "is slower than 26 units in 8 ticks"),
        ("standing_jump", "air*6", "air*5", "is without Weight for 5 ticks"),
        ("standing_jump", "(5)", "(4)", "covers 38 units"),
        (
            "standing_jump",
            "(34) ground Forward(5)",
            "(33) ground Forward(6)",
            "lands with the foot",
        ),
        ("running_jump", "(17) ground", "(18) ground Forward(-1)", "has a run-up of 18 units"),
        ("reach_far", "(4)", "(-1)", "is not under the ledge"),
        ("catch", "hang", "hang Forward(10) hang", "is not under the ledge"),
        ("climb_up", "air*17", "air*18", "takes 18 ticks, but the rules count on 0 to 17"),
        ("climb_up", "(7)", "(11)", "does not always end with the foot point on the ledge"),
        ("climb_down", "(63)", "(62)", "goes down by 62 lines"),
        ("climb_down", "RowDown ", "", "goes down by 0 rows"),
        ("fall", "air*4", "air*3", "starts the free fall after 3 ticks"),
        ("long_fall", "(30)", "(29)", "sinks by 29 lines"),
        ("fight_fall", "15", "14", "leaves a speed of 14 lines a tick"),
        ("jump_fall", "Falling", "Moving", "never comes to `Action(Falling)`"),
        ("riposte", "reach", "reach*2", "must show the roles Thrust, Reach and Hit"),
        ("parry", "ground ", "", "must show the role Parry in its second tick"),
        ("drink", "Effect ", "", "must have the step `Effect` once"),
        ("killed", "corpse", "air", "never comes to a frame with the role Corpse"),
        ("stop", "stand", "ground", "ends in the frame `ground`, and no key works"),
        ("strike", "ready", "stand", "ends in the frame `stand`, and no key works"),
        ("bump", "stand", "Action(Stumbling) stand", "ends with `Action(Stumbling)`"),
        ("stop", "stand", "Down(5) stand", "goes down by 5 lines, but the rules count on 0"),
        ("stop", "stand", "RowUp stand", "goes down by -1 rows"),
        ("stand", "Action(Still) ", "", "must begin with `Action(Still)`"),
        ("fall", "Falling) air", "Falling) air Speed(0,15) air", "sets its `Speed` again"),
    ];
    for (name, right, wrong, complaint) in cases {
        let (found, expected) =
            (faults_with(name, right, wrong), format!("{name}: the move `{name}` {complaint}"));
        assert!(found.len() == 1 && found[0].starts_with(&expected), "{found:?}, not {expected}");
    }
}

#[test]
fn a_missing_move_is_named() {
    let expected = "moves: the game's rules start moves that are missing: `dive`";
    assert_eq!(faults_with("dive", "stand", ""), [expected]);
}
