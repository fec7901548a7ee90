//! What `asm/game` does around the rules.

mod loading;
mod module;
mod rig;

use emulator::Model;
use rooms_level::Kind;

pub(crate) use self::module::from_module;
pub(crate) use self::rig::started;
use crate::session::{Session, named};

const LOOSE_CELL: usize = 15;

impl Session {
    fn set_ticks_left(&mut self, ticks: u16) {
        self.set("clock", &(self.program.symbol("CLOCK_LIMIT") - ticks).to_le_bytes());
    }

    fn die(&mut self) {
        self.set("me.health", &[0]);
        while self.next_message() != ": SPACE to try again" {}
    }

    /// The width of what is lit just above the floor of a row, around a character's front.
    fn width_at(&self, who: &str, row: usize) -> usize {
        let [left, top] = ["LEFT", "TOP"]
            .map(|side| usize::from(self.program.symbol(&format!("BACKGROUND_{side}"))));
        let x = 6 * left + (usize::from(self.byte(&format!("{who}.x"))) - 58) * 12 / 7;
        let is_solid =
            |x| (0..4).all(|up| self.machine.screen().is_lit(x, top + 56 + 64 * row - up));
        (x - 22..x + 22).filter(|&x| is_solid(x)).count()
    }
}

/// Just after the player has run from level 2 into level 3.
fn in_the_merged_level(model: Model) -> Session {
    let mut session = started(model);
    session.run_right_to("story_go_on");
    session.load_level();
    session.ticks(1);
    assert_eq!(session.width_at("other", 0), 20, "the chief");
    session.run_right_to("play_go_on");
    session
}

/// Just after the player has run past level 1's checkpoint, into the guard's room.
fn past_the_checkpoint() -> Session {
    let mut session = started(Model::TwoA);
    session.ticks(30);
    session.set("me.y", &[181]);
    session.set("me.row", &[2]);
    session.set("me.most", &[5]);
    session.machine.press(named("LEFT"));
    session.run_to("guard_appears");
    session.machine.release(named("LEFT"));
    session.ticks(20);
    session
}

#[test]
fn it_plays_from_the_title_to_the_ending_with_each_levels_opponent() {
    for model in [Model::TwoA, Model::Three] {
        let mut session = in_the_merged_level(model);
        assert!(session.run_to("game_tick") < 0.1, "no pause between merged levels");
        assert_eq!(session.byte("level_number"), 3);
        session.run_right_to("guard_appears");
        session.ticks(1);
        assert_eq!(session.width_at("other", 0), 14, "the guard");

        session.run_right_to("story_won");
        assert_eq!(session.next_message(), ": SPACE for a new game");
        session.answer();
        assert_eq!(session.next_message(), " has gone by: REWIND, PLAY");
    }
}

#[test]
fn a_tick_takes_83_ms() {
    let mut session = started(Model::TwoA);
    session.ticks(30);
    session.run_to("game_tick");
    session.machine.press(named("RIGHT"));
    let seconds: f64 = (0..12).map(|_| session.run_to("game_tick")).sum();
    assert!((seconds / 12.0 - 0.083).abs() < 0.001, "{seconds}");
}

#[test]
fn a_tap_of_a_quarter_of_a_tick_counts_wherever_it_falls() {
    let mut running = started(Model::TwoA);
    running.ticks(30);
    running.machine.press(named("RIGHT"));
    running.ticks(2);
    running.run_to("play_tick");
    for delay in (0..60).step_by(3) {
        let mut session = running.clone();
        session.machine.run(hardware::clocks(f64::from(delay) / 1000.0)).unwrap();
        session.hold("HOME", 0.021);
        let inputs = [(); 2].map(|()| {
            session.run_to("play_tick");
            session.machine.registers.a
        });
        assert_eq!(inputs, [0b0110, 0b0010], "after {delay} ms");
    }
}

#[test]
fn a_second_tap_in_the_next_tick_is_told_from_a_held_key() {
    let mut session = started(Model::TwoA);
    session.ticks(30);
    session.machine.press(named("SHIFT"));
    session.run_to("play_tick");
    session.machine.release(named("SHIFT"));
    session.machine.run(hardware::clocks(0.03)).unwrap();
    session.hold("SHIFT", 0.03);
    let inputs = [(); 3].map(|()| {
        session.run_to("play_tick");
        session.machine.registers.a
    });
    assert_eq!(inputs, [0, 0x10, 0]);
}

#[test]
fn each_key_and_switch_has_its_meaning() {
    let meanings = [
        ("LEFT", "LEFT JOY_LEFT"),
        ("RIGHT", "RIGHT JOY_RIGHT"),
        ("UP", "HOME TABL JOY_UP"),
        ("DOWN", "END TABR JOY_DOWN"),
        ("BUTTON", "SHIFT SPACE JOY_FIRE"),
        ("PAUSE", "STOP"),
        ("TIME", "K0"),
    ];
    for key in emulator::Key::all() {
        let mut session = started(Model::Three);
        session.machine.press(key);
        session.run_to("play_tick");
        let meant = meanings.iter().find(|(_, keys)| keys.split(' ').any(|it| it == key.name()));
        let bit = meant.map_or(0, |(name, _)| session.program.symbol(&format!("INPUT_{name}")));
        assert_eq!(u16::from(session.byte("input.given")), bit, "{key:?}");
    }
}

#[test]
fn the_button_restarts_the_level_with_no_tape_and_the_clock_goes_on() {
    let mut session = started(Model::TwoA);
    session.ticks(1);
    let (x, tape) = (session.byte("me.x"), session.machine.tape_position());
    session.machine.press(named("RIGHT"));
    session.ticks(14);
    session.machine.release(named("RIGHT"));
    session.ticks(20);
    assert_eq!(session.tile(1, LOOSE_CELL).kind, Kind::Empty);

    session.die();
    let clock = session.word("clock");
    session.ticks(50);
    session.machine.press(named("JOY_FIRE"));
    session.run_to("play_begin");
    session.ticks(1);
    assert_eq!(["me.x", "me.alive", "me.health"].map(|it| session.byte(it)), [x, 1, 3]);
    assert_eq!(session.tile(1, LOOSE_CELL).kind, Kind::Loose);
    assert_eq!((session.word("clock"), session.machine.tape_position()), (clock + 1, tape));
    assert_eq!(session.width_at("me", 1), 8);
}

#[test]
fn r_restarts_the_level_though_he_lives() {
    let mut session = started(Model::TwoA);
    session.ticks(1);
    let x = session.byte("me.x");
    session.hold("RIGHT", 1.0);
    assert_ne!(session.byte("me.x"), x);
    let clock = session.word("clock");
    session.machine.press(named("R"));
    session.run_to("play_begin");
    session.machine.release(named("R"));
    session.ticks(1);
    assert_eq!(session.byte("me.x"), x);
    assert!(session.word("clock") > clock);
}

#[test]
fn past_a_checkpoint_he_restarts_there_with_the_health_that_he_could_have_then() {
    let mut session = past_the_checkpoint();
    assert_eq!(session.tile(3, 1).kind, Kind::Floor);
    session.set("me.most", &[6]);
    session.die();
    session.ticks(50);
    session.machine.press(named("JOY_FIRE"));
    session.run_to("play_begin");
    session.ticks(1);
    let state = ["me.room", "me.row", "me.facing", "me.health"].map(|it| session.byte(it));
    assert_eq!(state, [3, 2, 1, 5]);
    assert_eq!(session.tile(3, 1).kind, Kind::Empty);
}

#[test]
fn a_guard_follows_upwards_only_if_he_is_above_the_room_too() {
    for (row, follows) in [(-1_i8, true), (0, false)] {
        let mut session = past_the_checkpoint();
        session.run_to("leave_room");
        let y = (55 + 63 * row).cast_unsigned();
        let above = [("me.y", -8_i8), ("me.row", -1), ("other.row", row), ("other.drawn", 1)];
        above.into_iter().for_each(|(name, value)| session.set(name, &value.to_le_bytes()));
        session.set("other.y", &[y]);
        session.run_to("game_show");
        assert_eq!(["me.room", "me.row"].map(|it| session.byte(it)), [4, 2]);
        assert_eq!(session.byte("other.kind") != 0, follows);
        if follows {
            assert_eq!(
                ["other.room", "other.row", "other.y"].map(|it| session.byte(it)),
                [4, 2, 181]
            );
        }
    }
}

#[test]
fn drawing_a_change_keeps_a_later_state_of_the_cell() {
    let mut session = started(Model::TwoA);
    session.machine.press(named("RIGHT"));
    while session.tile(1, LOOSE_CELL).state == 0 {
        session.run_to("game_show");
    }
    let [level, room, states] =
        ["level", "ROOM_SIZE", "ROOM_STATES"].map(|it| session.program.symbol(it));
    session.machine.write(level + room + states + LOOSE_CELL as u16, 5);
    session.ticks(1);
    assert_eq!(session.tile(1, LOOSE_CELL).state, 5);
}

#[test]
fn without_the_button_the_game_is_lost_and_a_new_one_needs_no_tape_for_level_1() {
    let mut session = started(Model::TwoA);
    session.die();
    let seconds = session.run_to("story_lost");
    assert!((20.0..23.0).contains(&seconds), "{seconds}");
    session.answer();
    assert_eq!(session.next_message(), ": 60 minutes left");
    assert_eq!((session.word("clock"), session.byte("me.alive")), (0, 1));
}

#[test]
fn the_time_is_told_ever_more_often_until_it_runs_out() {
    let mut session = started(Model::TwoA);
    session.set_ticks_left(10 * 725 + 30);
    let minutes = [10, 5, 4, 3, 2].map(|left| format!(": {left:02} minutes left"));
    let seconds = (1..=60).rev().map(|left| format!(": {left:02} seconds left"));
    for expected in minutes.into_iter().chain(seconds) {
        assert_eq!(session.next_message(), expected);
    }
    session.run_to("story_lost");
    assert_eq!(session.word("clock"), 43_505);
}

#[test]
fn in_a_last_stand_the_time_only_runs_out_when_he_dies() {
    let mut session = in_the_merged_level(Model::TwoA);
    session.set_ticks_left(3);
    session.ticks(40);
    session.set("me.health", &[0]);
    assert!(session.run_to("story_lost") < 0.3);
}

#[test]
fn k0_tells_the_time_and_stop_holds_it() {
    let mut session = started(Model::TwoA);
    session.set_ticks_left(32 * 725 - 100);
    session.ticks(30);
    session.machine.press(named("K0"));
    assert_eq!(session.next_message(), ": 32 minutes left");
    session.machine.release(named("K0"));
    session.machine.press(named("STOP"));
    assert_eq!(session.next_message(), ": paused");
    let clock = session.word("clock");
    session.hold("STOP", 0.2);
    session.machine.run(hardware::clocks(5.0)).unwrap();
    session.answer();
    session.ticks(3);
    assert_eq!(session.word("clock"), clock + 3);
}

#[test]
fn a_ceiling_cuts_his_head_off_and_open_air_does_not() {
    let under_open_air = started(Model::TwoA);
    for (session, crop) in [(under_open_air, 0), (in_the_merged_level(Model::TwoA), 68)] {
        // He is 40 lines tall and stands on line 118, so these stick up by 7 and by 17.
        for (y, expected) in [(118, 0), (98, crop), (88, 0)] {
            let mut session = session.clone();
            session.run_to("game_show");
            session.set("me.x", &[120, y]);
            session.run_to("figures_redraw");
            assert_eq!(session.byte("figure.crop_top"), expected, "at line {y}");
        }
    }
}

#[test]
fn a_ledge_does_not_cut_off_the_head_of_one_who_climbs_it() {
    let mut session = in_the_merged_level(Model::TwoA);
    session.run_to("game_show");
    session.set("me.x", &[120, 98]);
    session.set("me.role", &[session.program.symbol("ROLE_CLIMB_LOW") as u8]);
    session.run_to("figures_redraw");
    assert_eq!(session.byte("figure.crop_top"), 0);
}

#[test]
fn health_shows_as_hearts_and_the_last_one_blinks() {
    let mut session = started(Model::TwoA);
    let [left, line] = ["BACKGROUND_LEFT", "HEALTH_LINE"].map(|it| session.program.symbol(it));
    let mut hearts = |health| {
        session.set("me.health", &[health]);
        session.ticks(4);
        let screen = session.machine.screen();
        let heart = |column: u16| match screen.byte(column.into(), usize::from(line) + 2) {
            0b11111 => '*',
            0 => ' ',
            _ => 'o',
        };
        String::from_iter((left..left + 4).map(heart))
    };
    assert_eq!([3, 2, 1, 1, 1].map(&mut hearts), ["*** ", "**o ", "ooo ", "*oo ", "ooo "]);
}
