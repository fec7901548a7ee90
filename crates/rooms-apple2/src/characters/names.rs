//! What the game's numbered frames and moves are called, and what its rules make of each frame.

use std::ops::RangeInclusive;

use moves::{Mark, Role};

type Numbers = RangeInclusive<u8>;

pub(super) const PARRIED: u8 = 161;
const FIRST_CAREFUL_STEP: u8 = 29;

/// The moves of play by their numbers, but for the careful steps.
#[rustfmt::skip]
const PLAYER_MOVES: [(u8, &str); 75] = [
    (2, "stand"), (84, "run"), (1, "start_run"), (43, "pivot_run"), (13, "stop"), (5, "turn"),
    (6, "running_turn"), (44, "test_edge"), (3, "standing_jump"), (4, "running_jump"),
    (14, "jump_to_ceiling"), (28, "jump_high"), (8, "reach_near"), (24, "reach_far"),
    (16, "reach_back"), (15, "catch"), (9, "swing"), (25, "hang_still"), (10, "climb_up"),
    (73, "fail_to_climb"), (68, "climb_down"), (11, "drop"), (23, "let_go"), (50, "crouch"),
    (26, "dive"), (79, "shuffle"), (49, "rise"), (7, "fall"), (19, "long_fall"), (18, "jump_fall"),
    (21, "running_jump_fall"), (104, "corrected_fall"), (81, "fight_fall"), (82, "guard_fall_back"),
    (83, "guard_fall_forward"), (45, "bump_and_fall"), (12, "free_fall"), (17, "soft_landing"),
    (20, "hard_landing"), (52, "struck"), (47, "bump"), (46, "hard_bump"), (78, "drink"),
    (91, "take_sword"), (70, "stairs"), (55, "draw"), (89, "turn_and_draw"), (90, "ready"),
    (63, "land_ready"), (86, "advance"), (56, "guard_advance"), (57, "retreat"), (60, "turn_ready"),
    (75, "strike"), (58, "guard_strike"), (62, "parry"), (61, "late_parry"), (66, "riposte"),
    (69, "deflected"), (74, "wounded"), (64, "bump_ready_ahead"), (65, "bump_ready_behind"),
    (92, "sheathe"), (93, "sheathe_fast"), (77, "watch"), (87, "go_on_watch"),
    (80, "turn_on_watch"), (88, "skeleton_rises"), (71, "collapse"), (85, "killed"),
    (22, "fatal_landing"), (51, "impaled"), (54, "sliced"), (105, "mouse_runs"),
    (107, "mouse_leaves"),
];

#[rustfmt::skip]
const SCENE_MOVES: [(u8, &str); 19] = [
    (94, "princess_stands"), (98, "princess_turns"), (99, "princess_steps_back"),
    (113, "princess_slumps"), (103, "princess_lies"), (109, "princess_waits"),
    (108, "princess_embraces"), (110, "princess_strokes"), (111, "princess_rises"),
    (112, "princess_crouches"), (95, "vizier_stands"), (96, "vizier_walks"), (97, "vizier_stops"),
    (102, "vizier_conjures"), (100, "vizier_leaves"), (105, "mouse_runs"), (106, "mouse_stops"),
    (114, "mouse_looks_up"), (107, "mouse_leaves"),
];

/// Where there are several frames, each has its place among them after the name.
#[rustfmt::skip]
pub(super) const PLAYER_FRAMES: &[(Numbers, &str)] = &[
    (0..=0, "hidden"), (1..=6, "start_run"), (7..=14, "run"), (15..=15, "stand"),
    (16..=33, "standing_jump"), (34..=44, "running_jump"), (45..=52, "turn"),
    (53..=65, "running_turn"), (67..=80, "jump_up"), (81..=85, "drop"), (86..=86, "test_edge"),
    (87..=99, "hang"), (102..=105, "topple"), (106..=106, "free_fall"), (107..=108, "land"),
    (109..=109, "crouch"), (110..=119, "rise"), (121..=132, "step"), (133..=134, "sheathed"),
    (135..=149, "climb"), (150..=150, "parry"), (151..=151, "swing"), (152..=152, "thrust"),
    (153..=153, "reach"), (154..=154, "hit"), (155..=156, "withdraw"), (157..=157, "recover"),
    (158..=158, "ready"), (159..=159, "late_parry"), (160..=160, "retreat"), (161..=161, "parried"),
    (162..=162, "riposte"), (163..=165, "advance"), (166..=166, "watch"), (167..=167, "deflected"),
    (168..=168, "wind_up"), (169..=169, "raise"), (170..=170, "steady"), (171..=171, "poised"),
    (172..=176, "wounded"), (177..=177, "impaled"), (178..=178, "sliced"), (179..=183, "collapse"),
    (185..=185, "corpse"), (MOUSE, "mouse"), (191..=205, "drink"), (207..=210, "draw"),
    (217..=228, "stairs"), (229..=240, "sheathe"),
];

#[rustfmt::skip]
pub(super) const SCENE_FRAMES: &[(Numbers, &str)] = &[
    (1..=1, "princess_sigh"), (2..=9, "princess_turn"), (11..=11, "princess_stand"),
    (12..=17, "princess_back"), (18..=18, "princess_slump"), (19..=19, "princess_lie"),
    (20..=33, "princess_embrace"), (34..=47, "princess_rise"), (48..=53, "vizier_walk"),
    (54..=54, "vizier_stand"), (55..=56, "vizier_stop"), (57..=66, "vizier_turn"),
    (67..=85, "vizier_conjure"), (MOUSE, "mouse"),
];

pub(super) const MOUSE: Numbers = 186..=188;

/// The first that fits.
#[rustfmt::skip]
const ROLES: &[(Numbers, Role)] = {
    use Role::*;
    &[
        (0..=0, Hidden), (1..=3, SetOff), (4..=6, Speed), (7..=7, Stride), (11..=11, Stride),
        (8..=14, Run), (15..=15, Stand), (39..=42, Leap), (43..=43, Alight), (48..=48, Pivot),
        (50..=52, Settle), (67..=69, Spring), (78..=78, Lift), (79..=79, Touch), (81..=81, Drop),
        (87..=99, Hang), (102..=105, Topple), (109..=109, Crouch), (135..=140, ClimbLow),
        (141..=148, ClimbHigh), (150..=150, Parry), (151..=151, Swing), (152..=152, Thrust),
        (153..=153, Reach), (154..=154, Hit), (157..=157, Recover), (158..=158, Ready),
        (161..=161, Parried), (162..=162, Riposte), (165..=165, Close), (166..=166, Watch),
        (167..=167, Deflected), (168..=168, WindUp), (169..=169, Raise), (170..=170, Ready),
        (171..=171, Poised), (177..=177, Impaled), (178..=178, Sliced), (185..=185, Corpse),
        (219..=223, Stairs), (224..=228, StairsTop),
    ]
};

#[rustfmt::skip]
const MARKS: &[(Mark, &[Numbers])] = {
    use Mark::*;
    &[
        (FallsLong, &[13..=13]), (FallsJump, &[26..=26]), (FallsRunningJump, &[44..=44]),
        (FallsDrop, &[81..=85]), (FallsFight, &[150..=179]),
        (Stays, &[110..=119, 135..=162, 166..=168]), (Airborne, &[24..=25, 40..=42, 102..=106]),
        (Low, &[108..=110]), (Collapses, &[15..=15, 158..=158, 166..=166, 171..=171]),
        (ShowsSword, &[229..=237]), (Reeling, &[102..=117]), (Downed, &[107..=117]),
        (Charging, &[34..=43]), (Coming, &[3..=14, 127..=132]), (Dodges, &[5..=14]),
        (Fights, &[150..=165, 167..=240]),
    ]
};

pub(super) fn player_moves() -> Vec<(u8, String)> {
    let steps = (FIRST_CAREFUL_STEP..).zip(moves::step_names());
    PLAYER_MOVES.iter().map(|&(number, name)| (number, name.to_owned())).chain(steps).collect()
}

pub(super) fn scene_moves() -> Vec<(u8, String)> {
    SCENE_MOVES.iter().map(|&(number, name)| (number, name.to_owned())).collect()
}

pub(super) fn frame_name(names: &[(Numbers, &str)], number: u8) -> String {
    match names.iter().find(|(numbers, _)| numbers.contains(&number)) {
        Some((numbers, name)) if numbers.len() == 1 => (*name).to_owned(),
        Some((numbers, name)) => format!("{name}_{}", number - numbers.start() + 1),
        None => format!("frame_{number}"),
    }
}

pub(super) fn role(number: u8) -> Role {
    ROLES.iter().find(|(numbers, _)| numbers.contains(&number)).map_or(Role::None, |it| it.1)
}

pub(super) fn marks(number: u8) -> impl Iterator<Item = Mark> {
    let has = move |ranges: &[Numbers]| ranges.iter().any(|it| it.contains(&number));
    MARKS.iter().filter(move |(_, ranges)| has(ranges)).map(|it| it.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_implies_no_mark_that_its_frames_lack() {
        for number in 0..=u8::MAX {
            let own: Vec<_> = marks(number).collect();
            assert!(role(number).marks().iter().all(|mark| own.contains(mark)), "frame {number}");
        }
    }
}
