use std::ops::Range;
use std::sync::LazyLock;

use emulator::{Model, Motor};
use itertools::Itertools;
use tape::Tape;

use crate::session::{PROJECT, Program, Session, named};

pub(crate) static GAME: LazyLock<Program> = LazyLock::new(|| Program::build("game"));

/// Each model with the first level in play and the recorder stopped.
static STARTED: LazyLock<[Session; 4]> = LazyLock::new(|| {
    Model::ALL.map(|model| {
        let mut session = Session::load(&GAME, model);
        session.machine.set_motor(Motor::Stopped);
        session.expect("prompt_play");
        session.play_until_loaded();
        session
    })
});

/// The header and the body of the program come before the first numbered block.
const PROGRAM_BLOCKS: usize = 2;

/// What a user does.
impl Session {
    fn expect(&mut self, prompt: &str) {
        self.run_to("prompt");
        let shown = self.machine.registers.de;
        let name = GAME.linked.symbols().find(|symbol| symbol.value == i64::from(shown));
        assert_eq!(name.unwrap().name, prompt, "model {}", self.machine.model());
    }

    fn ask_for(&mut self, key: &str, prompt: &str) {
        self.machine.press(named(key));
        self.expect(prompt);
        self.machine.release(named(key));
    }

    fn wait(&mut self, seconds: f64) {
        self.machine.run(hardware::clocks(seconds)).unwrap();
    }

    fn play_from(&mut self, seconds: f64) {
        self.machine.seek_tape(seconds);
        self.machine.set_motor(Motor::Playing);
    }

    /// Takes three seconds to reach the recorder.
    fn play_until_loaded(&mut self) {
        self.machine.set_motor(Motor::Playing);
        self.expect("prompt_stop");
        self.wait(3.0);
        self.machine.set_motor(Motor::Stopped);
        self.frames(2);
    }
}

/// The index among the tape's blocks of the level with this index.
fn block_of(level: usize) -> usize {
    let sets = PROJECT
        .assets::<rooms::Rooms>()
        .levels()
        .take(level + 1)
        .map(|(.., set)| set)
        .dedup()
        .count();
    PROGRAM_BLOCKS + 2 * sets + level
}

fn seconds_of(level: usize) -> Range<f64> {
    GAME.tape.block_times()[block_of(level)].clone()
}

/// A second before the end of a level's data.
fn within(level: usize) -> f64 {
    seconds_of(level).end - 1.0
}

#[test]
fn the_tape_holds_a_set_only_where_it_changes_and_12_with_13() {
    assert_eq!(PROJECT.assets::<rooms::Rooms>().levels().count(), 13);
    assert_eq!(GAME.tape.blocks.len(), block_of(12) + 2);
    assert!(
        !GAME.linked.sections.iter().any(|it| ["tiles.palace", "levels.data"].contains(&&*it.name))
    );
}

#[test]
fn it_plays_from_the_first_level_to_the_last() {
    // Model 1 decodes in hardware; the others share one routine.
    for mut session in [STARTED[0].clone(), STARTED[3].clone()] {
        session.assert_tours_level(0);
        for index in 1..PROJECT.assets::<rooms::Rooms>().levels().count() {
            session.ask_for("K1", "prompt_play");
            session.play_until_loaded();
            session.assert_tours_level(index);
        }
        session.ask_for("K1", "prompt_rewind");
    }
}

#[test]
fn a_pause_between_blocks_does_no_harm() {
    for mut session in STARTED.clone() {
        session.ask_for("K1", "prompt_play");
        for seconds in [0.31, 0.0007, 0.52] {
            session.machine.set_motor(Motor::Playing);
            session.wait(seconds);
            session.machine.set_motor(Motor::Stopped);
            session.wait(1.5);
        }
        session.play_until_loaded();
        session.assert_tours_level(1);
    }
}

#[test]
fn a_pause_within_a_block_gets_a_message_and_another_try() {
    for mut session in STARTED.clone() {
        session.ask_for("K1", "prompt_play");
        session.machine.set_motor(Motor::Playing);
        session.run_to("load_block.read");
        session.wait(0.5);
        session.machine.set_motor(Motor::Stopped);
        session.expect("prompt_damaged");
        session.play_from(within(0));
        session.play_until_loaded();
        session.assert_tours_level(1);
    }
}

#[test]
fn a_damaged_block_keeps_its_message_until_a_sound_one_comes() {
    let mut damaged: Tape = GAME.tape.clone();
    let block = &mut damaged.blocks[block_of(1)];
    *block.iter_mut().nth_back(20).unwrap() ^= 4;
    for mut session in STARTED.clone() {
        session.machine.insert(&damaged);
        session.ask_for("K1", "prompt_play");
        session.play_from(seconds_of(1).start);
        session.expect("prompt_damaged");
        session.expect("prompt_damaged");
        session.machine.insert(&GAME.tape);
        session.play_from(seconds_of(1).start);
        session.play_until_loaded();
        session.assert_tours_level(1);
    }
}

#[test]
fn a_start_in_mid_block_says_which_way_to_wind() {
    for mut session in STARTED.clone() {
        session.ask_for("K1", "prompt_play");
        for level in [1, 12] {
            session.play_from(within(level));
            session.expect("prompt_rewind");
        }
        session.play_from(seconds_of(0).start - 1.0);
        session.expect("prompt_search");
        session.play_until_loaded();
        session.assert_tours_level(1);
    }
}

#[test]
fn winding_back_brings_an_earlier_level_with_its_set() {
    let sets = PROJECT.assets::<rooms::Rooms>().levels().map(|(.., set)| set).collect_vec();
    let change = sets.iter().position(|&set| set != sets[0]).unwrap();
    let mut session = STARTED[1].clone();
    for _ in 0..change {
        session.ask_for("K1", "prompt_play");
        session.play_until_loaded();
    }
    session.ask_for("K0", "prompt_rewind");
    session.play_from(GAME.tape.block_times()[PROGRAM_BLOCKS].start - 2.0);
    (1..change).for_each(|_| session.expect("prompt_search"));
    session.play_until_loaded();
    session.assert_tours_level(change - 1);
}

#[test]
fn the_stop_key_goes_back_to_the_level_in_memory() {
    for mut session in STARTED.clone() {
        session.ask_for("K1", "prompt_play");
        session.ask_for("STOP", "prompt_none");
        session.frame();
        session.assert_tours_level(0);
    }
}

#[test]
fn blocks_of_another_build_are_passed_over() {
    let mut tape = GAME.tape.clone();
    let number = GAME.symbol("BLOCKS_PER_LEVEL") + GAME.symbol("PART_LEVEL");
    let foreign = tape::Numbered {
        number: number as u8,
        address: !GAME.symbol("TAPE_MARK"),
        data: &[0x55; 100],
        pause: 0.0,
    };
    tape.blocks.insert(block_of(1), foreign.to_block());
    let mut session = STARTED[2].clone();
    session.machine.insert(&tape);
    session.ask_for("K1", "prompt_play");
    session.play_from(within(0));
    session.play_until_loaded();
    session.assert_tours_level(1);
}

#[test]
fn the_tour_stays_in_the_level() {
    let mut session = STARTED[0].clone();
    let rooms =
        PROJECT.assets::<rooms::Rooms>().levels().next().unwrap().0.rooms.keys().collect_vec();
    for &&room in rooms.iter().chain(&rooms) {
        session.tap("SPACE");
        assert_eq!(session.place(), (0, room));
    }
}
