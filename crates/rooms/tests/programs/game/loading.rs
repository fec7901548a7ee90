//! What the game says and does while the next level comes from the tape.

use std::ops::Range;
use std::sync::LazyLock;

use emulator::{Model, Motor};
use itertools::Itertools;
use tape::Tape;

use super::started;
use crate::session::{PROJECT, Program, Session};

/// The blocks of a level whose tile set is not in memory: two for that, its own, and its opponents.
const ALL_PARTS: usize = 4;

/// Each model just after level 1 has been won, with the recorder stopped.
static ASKING: LazyLock<[Session; 2]> = LazyLock::new(|| {
    [Model::TwoA, Model::Three].map(|model| {
        let mut session = started(model);
        session.run_right_to("story_go_on");
        session.expect(": press PLAY");
        session
    })
});

/// What a user does.
impl Session {
    fn expect(&mut self, message: &str) {
        assert_eq!(self.next_message(), message, "model {}", self.machine.model());
    }

    fn wait(&mut self, seconds: f64) {
        self.machine.run(hardware::clocks(seconds)).unwrap();
    }

    fn play_from(&mut self, seconds: f64) {
        self.machine.seek_tape(seconds);
        self.machine.set_motor(Motor::Playing);
    }

    /// The index among the tape's blocks of a level's own. Level 2 has its opponents after it, and
    /// then comes the end.
    fn block_of(&self, level: usize) -> usize {
        self.program.tape.blocks.len() - 3 - 2 * (2 - level)
    }

    fn seconds_of(&self, level: usize) -> Range<f64> {
        self.program.tape.block_times()[self.block_of(level)].clone()
    }

    fn assert_loads_level_2(&mut self) {
        self.machine.set_motor(Motor::Playing);
        self.expect(": STOP the tape, press SPACE");
        let packed = &self.program.tape.blocks[self.block_of(2)];
        let loaded = (self.program.symbol("loaded_level")..).map(|at| self.machine.read(at));
        let loaded = loaded.take(16).collect_vec();
        assert!(packed.windows(loaded.len()).any(|bytes| bytes == loaded));
        self.answer();
        self.run_to("game_tick");
        assert_eq!(self.byte("level_number"), 2);
    }
}

#[test]
fn our_tape_holds_a_tile_set_only_where_it_changes() {
    let game = Program::build("game");
    let linked = |name: &str| game.linked.sections.iter().any(|it| it.name == name);
    assert!(!linked("tiles.palace") && !linked("levels.data"));

    let project_sets = PROJECT.assets::<rooms::Rooms>().levels().map(|(.., set)| set);
    let blocks = game.linked.sections.iter().find(|it| it.name == "level_list.blocks").unwrap();
    let tile_blocks = blocks.bytes.iter().step_by(ALL_PARTS);
    assert_eq!(tile_blocks.dedup().count(), project_sets.dedup().count());
}

#[test]
fn a_pause_between_blocks_does_no_harm() {
    for mut session in ASKING.clone() {
        for seconds in [0.31, 0.0007, 0.52] {
            session.machine.set_motor(Motor::Playing);
            session.wait(seconds);
            session.machine.set_motor(Motor::Stopped);
            session.wait(1.5);
        }
        session.assert_loads_level_2();
    }
}

#[test]
fn a_pause_within_a_block_gets_a_message_and_another_try() {
    for mut session in ASKING.clone() {
        session.machine.set_motor(Motor::Playing);
        session.run_to("load_block.read");
        session.wait(0.2);
        session.machine.set_motor(Motor::Stopped);
        session.expect(" is damaged: REWIND, PLAY");
        session.play_from(session.seconds_of(2).start);
        session.assert_loads_level_2();
    }
}

#[test]
fn a_damaged_block_keeps_its_message_until_a_sound_one_comes() {
    for mut session in ASKING.clone() {
        let mut damaged: Tape = session.program.tape.clone();
        *damaged.blocks[session.block_of(2)].iter_mut().nth_back(20).unwrap() ^= 4;
        session.machine.insert(&damaged);
        session.play_from(session.seconds_of(2).start);
        session.expect(" is damaged: REWIND, PLAY");
        session.expect(" is damaged: REWIND, PLAY");
        session.machine.insert(&session.program.tape);
        session.play_from(session.seconds_of(2).start);
        session.assert_loads_level_2();
    }
}

#[test]
fn a_start_in_mid_block_says_which_way_to_wind() {
    for mut session in ASKING.clone() {
        session.play_from(session.seconds_of(2).end - 0.2);
        session.expect(" has gone by: REWIND, PLAY");
        session.play_from(session.seconds_of(1).end - 0.2);
        session.expect(" is further on: let it PLAY");
        session.assert_loads_level_2();
    }
}

#[test]
fn blocks_of_another_build_are_passed_over() {
    let mut session = ASKING[0].clone();
    let (game, mut tape) = (session.program, session.program.tape.clone());
    let foreign = tape::Numbered {
        number: (game.symbol("BLOCKS_PER_LEVEL") + game.symbol("PART_LEVEL")) as u8,
        address: !game.symbol("TAPE_MARK"),
        data: &[0x55; 100],
        pause: 1.0,
    };
    tape.blocks.insert(session.block_of(2), foreign.to_block());
    session.machine.insert(&tape);
    session.play_from(session.seconds_of(2).start);
    session.assert_loads_level_2();
}
