//! Our own game, played by its recordings.

use std::fs;
use std::ops::Range;
use std::sync::LazyLock;

use emulator::{Model, Motor};
use hardware::CLOCK_HZ;
use itertools::iproduct;
use miette::{Result, ensure};
use rayon::prelude::*;
use rooms_level::plan::Flag;
use rooms_level::{COLUMNS, Kind};
use rooms_replay::{Game, Input, Recording, Start};
use runner::Waits;

use crate::session::{PROJECT, Program, ROOT, Session, named};

static CITADEL: LazyLock<Program> = LazyLock::new(|| Program::build("game"));

pub(crate) static GAME: LazyLock<Game> = LazyLock::new(|| Game::new(&PROJECT, None).unwrap());

pub(crate) static RECORDINGS: LazyLock<Vec<Recording>> = LazyLock::new(|| {
    let read = |number| {
        let path = format!("assets/replays/level{number:02}.txt");
        Recording::parse(&path, &fs::read(format!("{ROOT}/{path}")).unwrap()).unwrap()
    };
    (1..=PROJECT.assets::<rooms::Rooms>().game_levels().len()).map(read).collect()
});

/// At the title, with level 1 loaded.
fn at_the_title(model: Model) -> Session {
    let mut session = Session::load(&CITADEL, model);
    session.wait_for_the_tape();
    session
}

/// What a thread of the pool prints is lost, so the failures are gathered.
fn each_recording(check: impl Fn(&Recording) -> Result<()> + Sync) {
    let failure = |it: &Recording| Some(format!("{}: {:?}", it.name(), check(it).err()?));
    let failures: Vec<String> = RECORDINGS.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

impl Session {
    /// Runs to the start of a level, with the health that `recording` begins with, and plays that.
    /// Gives the most milliseconds for which a tick did not look at the keys.
    fn play(&mut self, recording: &Recording) -> f64 {
        let Start::Begin { most_health, seed } = recording.header.start else {
            panic!("{} does not start where its level does", recording.name());
        };
        self.run_to("play_begin");
        let state = ["level_number", "start_health"].map(|it| self.byte(it));
        assert_eq!(state, [recording.header.level, most_health], "{}", recording.name());
        self.set("mover_seed", &[seed]);
        let tick = CITADEL.symbol("game_tick");
        let mut waits = Waits::of(CITADEL.symbol("input_look"));
        self.run_to("game_tick");
        for (number, input) in recording.inputs().enumerate() {
            if number > 0 {
                self.machine.run_to_observed(tick, CLOCK_HZ, &mut waits).unwrap();
            }
            self.hold_keys(input);
        }
        self.run_to("story_run.ticked");
        self.hold_keys(Input::default());
        assert_ne!(self.byte("level_won"), 0, "{} does not win", recording.name());
        hardware::milliseconds(waits.longest())
    }

    fn wait_for_the_tape(&mut self) {
        self.machine.set_motor(Motor::Playing);
        while self.next_message() != ": STOP the tape, press SPACE" {}
        self.machine.set_motor(Motor::Stopped);
    }

    fn press_at_the_title(&mut self) {
        self.run_to("duet_until_key");
        self.hold("SPACE", 0.15);
    }

    /// The lit pixels in some lines of the screen.
    fn lit(&self, lines: Range<usize>) -> usize {
        let screen = self.machine.screen();
        iproduct!(0..288, lines).filter(|&(x, y)| screen.is_lit(x, y)).count()
    }

    /// The screen, but for the line of messages.
    fn picture(&self) -> Vec<u8> {
        let screen = self.machine.screen();
        iproduct!(0..48, 0..240).map(|(column, line)| screen.byte(column, line)).collect()
    }

    fn hold_keys(&mut self, input: Input) {
        for (key, is_held) in input.keys() {
            if is_held { self.machine.press(key) } else { self.machine.release(key) }
        }
    }
}

#[test]
fn each_level_is_won_by_its_recording() {
    each_recording(|recording| {
        let mut is_won = false;
        GAME.replay(recording, |tick, _| is_won = tick.line.is_exit())?;
        ensure!(is_won, "it does not win");
        Ok(())
    });
}

/// So no input must be exact to a tick, no level needs the health of an earlier one, and no
/// checkpoint is a trap.
#[test]
fn each_is_won_with_the_least_health_by_a_player_whose_keys_slip_and_who_restarts() {
    let most_health = CITADEL.symbol("FIRST_HEALTH") as u8;
    each_recording(|recording| {
        let mut weak = recording.clone();
        weak.header.start = Start::Begin { most_health, seed: 0 };
        let planned = GAME.plan(&weak, Some(1))?;
        let level = format!("{ROOT}/assets/levels/level{:02}.ron", recording.header.level);
        let has_checkpoint = fs::read_to_string(level).unwrap().contains("Checkpoint(");
        ensure!(planned.has_restarted == has_checkpoint, "its route avoids the checkpoint");
        ensure!(planned.slips >= 10, "hardly a key has slipped");
        Ok(())
    });
}

#[test]
fn together_they_win_the_game_from_its_tape_within_the_hour() {
    let mut session = Session::load(&CITADEL, Model::TwoA);
    session.set("tunes_off", &[1]);
    let levels = PROJECT.assets::<rooms::Rooms>().game_levels();
    for (index, recording) in RECORDINGS.iter().enumerate() {
        if index > 0 && levels[index - 1].placed.image == levels[index].placed.image {
            // He has run into a merged level, and its recording begins at its own start.
            session.machine.press(named("R"));
            session.run_to("story_restart");
            session.machine.release(named("R"));
        } else {
            session.wait_for_the_tape();
            if index == 0 { session.press_at_the_title() } else { session.answer() }
        }
        let longest_gap = session.play(recording);
        assert!(longest_gap < 32.0, "{} may miss a tap of {longest_gap} ms", recording.name());
    }
    session.run_to("story_won");
    let ticks: usize = RECORDINGS.iter().map(|it| it.inputs().count()).sum();
    assert!(ticks < CITADEL.symbol("CLOCK_LIMIT").into());
}

#[test]
fn left_alone_the_title_takes_turns_with_a_game_that_wins_level_1() {
    for model in [Model::TwoA, Model::Three] {
        let mut session = at_the_title(model);
        let title = session.picture();
        for _turn in 0..2 {
            assert!((15.0..17.0).contains(&session.run_to("attract_play")));
            session.run_to("attract_play.over");
            assert_ne!(session.byte("level_won"), 0);
            session.run_to("duet_until_key");
            assert!(session.picture() == title);
        }
    }
}

#[test]
fn a_key_during_that_game_starts_a_fresh_one() {
    let mut direct = at_the_title(Model::TwoA);
    let mut late = direct.clone();
    direct.press_at_the_title();
    late.run_to("attract_play");
    late.run_to("attract_play.tick");
    while ["me.most", "has_sword"].map(|it| late.byte(it)) != [4, 1] {
        assert_eq!(late.byte("level_won"), 0, "he has gained nothing");
        late.run_to("attract_play.tick");
    }
    late.hold("JOY_FIRE", 0.15);
    let [direct, late] = [direct, late].map(|mut session| {
        session.run_to("play_begin");
        session.set("mover_seed", &[0]);
        session.ticks(30);
        (session.word("clock"), session.byte("has_sword"), session.picture())
    });
    assert!(direct == late);
}

#[test]
fn the_citadel_sees_the_dawn_or_sinks_and_then_the_title_returns() {
    let mut playing = at_the_title(Model::Three);
    let (title, sky) = (playing.picture(), 70..143);
    let at_night = playing.lit(sky.clone());
    playing.press_at_the_title();
    playing.ticks(5);
    for (is_won, lit) in [(true, 240 * sky.len() - at_night..288 * sky.len()), (false, 1..200)] {
        let mut session = playing.clone();
        session.set("level_number", &[14]);
        session.set("level_won", &[is_won.into()]);
        session.set("clock", &CITADEL.symbol("CLOCK_LIMIT").to_le_bytes());
        assert_eq!(session.next_message(), ": SPACE for a new game");
        assert!(lit.contains(&session.lit(sky.clone())));
        session.machine.run(hardware::clocks(3.0)).unwrap();
        session.hold("SPACE", 0.15);
        assert_eq!(session.next_message(), ": press SPACE to start");
        assert!(session.picture() == title);
    }
}

#[test]
fn a_plan_replaces_the_ticks_and_keeps_the_rest() {
    let head = "# Up the step.\nlevel 1\nbegin 3 0\nreach 2 8\n";
    let old = Recording::parse_inputs("old.txt", format!("{head}0 --- stale").as_bytes()).unwrap();
    let text = GAME.rewrite(&old, &GAME.plan(&old, None).unwrap().inputs).unwrap();
    assert!(text.starts_with(head), "{text}");
    let room_and_row = text.lines().last().unwrap().split(' ').skip(6).take(2);
    assert_eq!(Vec::from_iter(room_and_row), ["2", "0"]);
    GAME.check(&Recording::parse("new.txt", text.as_bytes()).unwrap()).unwrap();
}

#[test]
fn a_route_that_cannot_be_followed_is_an_error() {
    for (route, cause) in [
        ("", "the recording has no route"),
        ("reach 30 0", "level 1 has no room 30"),
        ("reach 1 16\nreach 1 5", "no way to here, the empty space, was found"),
    ] {
        let text = format!("level 1\nbegin 3 0\n{route}");
        let planned = GAME.plan(&Recording::parse("a.txt", text.as_bytes()).unwrap(), None);
        assert_eq!(planned.err().unwrap().to_string(), cause);
    }
}

/// A corpse on any other opener takes it away, and its gates then stay shut.
#[test]
fn the_only_opener_that_a_guard_has_on_his_floor_is_the_first_link() {
    for (level, ..) in PROJECT.assets::<rooms::Rooms>().levels() {
        let leaves_corpses = !level.plans.values().any(|it| it.flags.contains(&Flag::Skeletons));
        for (place, _) in level.tiles().filter(|(_, tile)| tile.kind == Kind::Opener) {
            let guard = level.rooms[&place.room].guard.filter(|_| leaves_corpses);
            let is_near = guard.is_some_and(|it| usize::from(it.cell) / COLUMNS == place.row());
            assert!(!is_near || level.first_link == Some(place), "{place:?}");
        }
    }
}

#[test]
fn a_recording_follows_him_back_into_the_other_level_of_a_merge() {
    let ticks: String = (1..=12).map(|tick| format!("{tick} L--\n")).collect();
    let head = "level 13\nstart 1 1 86 L 3 3 0\n0 ---\n";
    let old = Recording::parse_inputs("back.txt", (head.to_owned() + &ticks).as_bytes()).unwrap();
    let text = GAME.rewrite(&old, &Vec::from_iter(old.inputs())).unwrap();
    let room = text.lines().last().unwrap().split(' ').nth(6).unwrap();
    assert!(room.parse::<u8>().unwrap() > 100, "{text}");
    GAME.check(&Recording::parse("new.txt", text.as_bytes()).unwrap()).unwrap();
}
