//! Our own game, played by its recordings.

use std::fs;
use std::sync::LazyLock;

use emulator::{Model, Motor};
use miette::{Result, ensure};
use rayon::prelude::*;
use rooms_level::plan::Flag;
use rooms_level::{COLUMNS, Kind};
use rooms_replay::{Game, Input, Recording, Start};

use crate::session::{PROJECT, Program, ROOT, Session, named};

static CITADEL: LazyLock<Program> = LazyLock::new(|| Program::build("game"));

static GAME: LazyLock<Game> = LazyLock::new(|| Game::new(&PROJECT, Game::USUAL_PROGRAM).unwrap());

static RECORDINGS: LazyLock<Vec<Recording>> = LazyLock::new(|| {
    let read = |number| {
        let path = format!("assets/replays/level{number:02}.txt");
        Recording::parse(&path, &fs::read(format!("{ROOT}/{path}")).unwrap()).unwrap()
    };
    (1..=PROJECT.assets::<rooms::Rooms>().game_levels().len()).map(read).collect()
});

/// What a thread of the pool prints is lost, so the failures are gathered.
fn each_recording(check: impl Fn(&Recording) -> Result<()> + Sync) {
    let failure = |it: &Recording| Some(format!("{}: {:?}", it.name(), check(it).err()?));
    let failures: Vec<String> = RECORDINGS.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

impl Session {
    /// Runs to the start of a level, with the health that `recording` begins with, and plays that.
    fn play(&mut self, recording: &Recording) {
        let Start::Begin { most_health, seed } = recording.header.start else {
            panic!("{} does not start where its level does", recording.name());
        };
        self.run_to("play_begin");
        let state = ["level_number", "start_health"].map(|it| self.byte(it));
        assert_eq!(state, [recording.header.level, most_health], "{}", recording.name());
        self.set("mover_seed", &[seed]);
        for input in recording.inputs() {
            self.run_to("game_tick");
            self.hold_keys(input);
        }
        self.run_to("story_run.ticked");
        self.hold_keys(Input::default());
        assert_ne!(self.byte("level_won"), 0, "{} does not win", recording.name());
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
            session.machine.set_motor(Motor::Playing);
            while session.next_message() != ": STOP the tape, press SPACE" {}
            session.machine.set_motor(Motor::Stopped);
            session.answer();
        }
        session.play(recording);
    }
    session.run_to("story_won");
    let ticks: usize = RECORDINGS.iter().map(|it| it.inputs().count()).sum();
    assert!(ticks < CITADEL.symbol("CLOCK_LIMIT").into());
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
        ("reach 1 16\nreach 1 5", "no way to here was found"),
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
