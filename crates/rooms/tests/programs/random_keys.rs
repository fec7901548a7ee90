//! Our own game under seeded random keys. `cargo xtask verify` does the same for hours.

use emulator::{Key, Machine, Model, Stop};
use fastrand::Rng;
use hardware::{CLOCK_HZ, clocks};
use rayon::prelude::*;
use rooms_replay::{Inspector, Mishap, random_inputs};
use runner::Harness;

use crate::citadel::{GAME, RECORDINGS};
use crate::game::from_module;
use crate::session::{PROJECT, named};

/// An ending, the title and a pause together take less than this without a tick.
const PATIENCE: u64 = 60 * CLOCK_HZ;

#[test]
fn bouts_from_all_over_the_levels_show_no_fault() {
    let mishap = |seed| {
        let Mishap { recording, cause } = GAME.soak_minute(seed, &RECORDINGS).err()?;
        Some(format!("{cause:?}\n{recording}"))
    };
    assert_eq!((0..8).into_par_iter().find_map_first(mishap), None);
}

/// Unlike a replay, this has the deaths, restarts, pauses, tunes, endings and the title.
#[test]
fn the_whole_program_shows_no_fault_from_any_level_to_its_end_and_beyond() {
    (1..=RECORDINGS.len() as u8).into_par_iter().for_each(|level| {
        let mut session = from_module([Model::TwoA, Model::Three][usize::from(level % 2)]);
        session.run_to("duet_until_key");
        session.machine.registers.pc = session.program.symbol("story_begin");
        session.run_to("story_level");
        session.machine.registers.a = level;
        session.run_to("game_tick");
        session.set("clock", &(session.program.symbol("CLOCK_LIMIT") - 400).to_le_bytes());
        let mut harness = Harness::new(Machine::all_ram(), session.program.linked.clone()).unwrap();
        harness.machine = session.machine;
        hammer(&mut harness, level.into(), 600);
    });
}

/// Changes the keys at random moments, until so many ticks have been played.
fn hammer(harness: &mut Harness, seed: u64, ticks: usize) {
    let sets = PROJECT.assets::<rooms::Rooms>().levels().map(|(_, set, _)| set.room_height());
    let mut inspector = Inspector::new(harness, sets.max().unwrap()).unwrap();
    let (mut dice, mut more_dice) = (Rng::with_seed(seed), Rng::with_seed(!seed));
    let ticked = harness.symbol("story_run.ticked").unwrap();
    let (mut played, mut last_tick) = (0, harness.machine.clock());
    let mut last_room = 0;
    for input in random_inputs(&mut more_dice) {
        let rare = ["STOP", "R", "K0", "JOY_FIRE"].map(|it| (named(it), dice.u8(..) == 0));
        let hold = |machine: &mut Machine, (key, is_held): (Key, bool)| {
            if is_held { machine.press(key) } else { machine.release(key) }
        };
        input.keys().into_iter().chain(rare).for_each(|key| hold(&mut harness.machine, key));
        let time = clocks(dice.f64() / 4.0);
        let end = harness.machine.run_to_observed(ticked, time, &mut inspector);
        inspector.verdict().unwrap();
        match end {
            Ok(_) => (played, last_tick) = (played + 1, harness.machine.clock()),
            Err(Stop::TimedOut { .. }) => {
                assert!(harness.machine.clock() - last_tick < PATIENCE, "seed {seed} hangs");
                continue;
            }
            Err(stop) => panic!("seed {seed}: {stop}"),
        }
        let room = harness.byte("background_room").unwrap();
        if std::mem::replace(&mut last_room, room) == room && played % 10 == 0 {
            inspector.check_picture(harness).unwrap();
        }
        if played == ticks {
            return;
        }
    }
}
