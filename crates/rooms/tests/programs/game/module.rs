//! Our own game from its MEGA ROM module.

use std::sync::LazyLock;

use emulator::{Machine, Model};
use runner::Medium;

use crate::session::{PROJECT, Program, Session};

static GAME: LazyLock<Program> = LazyLock::new(|| Program::build("game"));

pub(crate) fn from_module(model: Model) -> Session {
    let medium = PROJECT.medium(&PROJECT.link(Some("game")).unwrap()).unwrap();
    assert!(matches!(medium, Medium::MegaModule(_)));
    let noisy = runner::scramble(Machine::new(model), 1);
    Session { machine: runner::Session::new(noisy, &medium).unwrap().machine, program: &GAME }
}

impl Session {
    /// Leaves out the title.
    fn begin_at_level(&mut self, number: u8) {
        self.machine.registers.a = number;
        self.machine.registers.pc = self.program.symbol("story_level");
    }
}

#[test]
fn from_the_module_the_title_comes_in_5_seconds_and_any_level_in_2_with_no_key() {
    /// What the monitor of model 2A takes from a reset to the module's first byte, and some more.
    const MONITOR_SECONDS: f64 = 0.5;
    for model in [Model::TwoA, Model::Three] {
        let mut title = from_module(model);
        assert!(MONITOR_SECONDS + title.run_to("duet_until_key") < 5.0);
        title.machine.registers.pc = GAME.symbol("story_begin");
        title.run_to("story_level");
        for number in 1..=GAME.symbol("PLAN_COUNT") as u8 {
            let mut session = title.clone();
            session.begin_at_level(number);
            let seconds = session.run_to("game_tick");
            assert!(seconds < 2.0, "level {number} takes {seconds} s");
        }
    }
}
