//! Traces the programs, and holds each routine to the contract in the comment above it.

mod source;
mod trace;

use emulator::{Machine, Model, Motor};
use itertools::Itertools;

use crate::demo::DEMO;
use crate::session::{Session, named};
use trace::Trace;

struct Traced {
    session: Session,
    trace: Trace,
}

impl Traced {
    fn new(session: Session) -> Self {
        Self { trace: Trace::new(&session), session }
    }

    fn run_to(&mut self, label: &str) {
        let (address, limit) = (self.session.program.symbol(label), hardware::clocks(120.0));
        self.session.machine.run_to_observed(address, limit, &mut self.trace).unwrap();
    }

    fn hold(&mut self, key: &str, frames: usize) {
        self.session.machine.press(named(key));
        (0..frames).for_each(|_| self.run_to("viewer_run.drawn"));
        self.session.machine.release(named(key));
        self.run_to("viewer_run.drawn");
    }

    fn assert_kept(&self, least_percent: usize) {
        let (seen, unseen): (Vec<_>, Vec<_>) = self.trace.returns().partition(|&(_, it)| it > 0);
        let enough = 100 * seen.len() >= least_percent * (seen.len() + unseen.len());
        assert!(enough, "too many routines never returned: {unseen:?}");
        assert!(self.trace.breaches.is_empty(), "{}", self.trace.breaches.iter().join("\n"));
    }
}

#[test]
fn the_demos_routines_keep_their_contracts() {
    let mut demo = Traced::new(Session::load(&DEMO, Model::One));
    demo.run_to("viewer_run.drawn");
    let mut random = fastrand::Rng::with_seed(1);
    for _level in 0..5 {
        demo.hold("D", 140);
        for _room in 0..12 {
            demo.hold("SPACE", 6);
            demo.hold(random.choice(["A", "D"]).unwrap(), 50);
        }
        demo.hold("LEFT", 2);
        demo.hold("K1", 1);
    }
    demo.assert_kept(95);
}

#[test]
fn the_games_routines_keep_their_contracts() {
    let mut game = Traced::new(crate::game::started(Model::TwoA));
    game.session.machine.set_motor(Motor::Playing);
    // To the end of level 1, through the prompt for level 2, and on to the ending.
    let steps = [
        (true, "input_wait"),
        (false, "input_wait.idle"),
        (true, "input_wait.released"),
        (false, "game_tick"),
        (true, "story_won"),
    ];
    for (is_held, label) in steps {
        let act = if is_held { Machine::press } else { Machine::release };
        act(&mut game.session.machine, named("JOY_RIGHT"));
        game.run_to(label);
    }
    game.run_to("input_wait");
    game.assert_kept(50);
}
