use emulator::{Machine, Model, Stop};
use hardware::screen::FRAME_CLOCKS;
use runner::{Player, Session};

use crate::{assemble, in_ram, on_tape};

fn frames(player: &Player) -> u64 {
    player.session.machine.clock() / FRAME_CLOCKS
}

#[test]
fn only_a_tape_runs_ahead_of_the_frames() {
    let medium = on_tape(assemble(" org 0\nspin: jmp spin").program());
    let session = Session::new(Machine::new(Model::Two), &medium).unwrap();
    let [mut slow, mut fast] = [false, true].map(|fast| Player::new(session.clone(), fast));
    slow.advance(runner::Session::play, || true).unwrap();
    fast.advance(runner::Session::play, || true).unwrap();
    assert_eq!((frames(&slow), fast.session.machine.registers.pc), (1, 0));
    assert!(slow.status().unwrap().starts_with("loading"));

    let loaded = frames(&fast);
    fast.advance(runner::Session::play, || true).unwrap();
    assert_eq!((frames(&fast), fast.status()), (loaded + 1, None));
}

#[test]
fn it_pauses_ends_and_starts_again() {
    let mut player = Player::new(in_ram(" org 0\n nop\n hlt"), true);
    player.toggle_pause();
    assert_eq!(
        (player.advance(runner::Session::play, || true), player.session.machine.clock()),
        (Ok(()), 0)
    );
    player.toggle_pause();
    for _run in 0..2 {
        assert_eq!(
            player.advance(runner::Session::play, || true),
            Err(Stop::Halted { address: 1 })
        );
        assert_eq!(player.advance(runner::Session::play, || true), Ok(()));
        player.restart();
    }
}
