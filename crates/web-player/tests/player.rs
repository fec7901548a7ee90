//! When the player hurries, and what it makes of keys.

use hardware::{Key, Model};
use tape::{Format, Header, Name, Tape};
use web_player::{Frame, Medium, Player, Program};

const LIGHT: &str = " mvi a, 1\n sta 0C000h\n";
const FRAMES_A_SECOND: usize = 50;

fn program(source: &str) -> Program {
    let files = asm::MemoryFiles::default().with("a.asm", &*format!(" org 0\n{source}"));
    let bytes = asm::assemble("a.asm", &files, &asm::Options::default()).unwrap().image.bytes;
    let (mut tape, name) = (Tape::default(), Name::resembling("a"));
    tape.push_file(Header { number: 0, kind: Header::CODE, address: 0, length: 0, name }, &bytes);
    let file = tape.write(Format::Ptp).unwrap();
    Program { model: Model::TwoA, medium: Medium::Tape { file, jump: None } }
}

/// Runs through the first frame in real time, and gives the whole seconds that were hurried.
fn hurry(player: &mut Player) -> usize {
    let frames = (0..100 * FRAMES_A_SECOND).position(|_| player.advance() != Ok(Frame::Hurried));
    frames.expect("it comes to real time") / FRAMES_A_SECOND
}

fn seconds_hurried(source: &str) -> usize {
    hurry(&mut Player::new(&program(source)).unwrap())
}

#[test]
fn it_hurries_until_there_is_something_to_see_or_hear_but_not_for_ever() {
    let loading = seconds_hurried(&format!("{LIGHT} jmp 0"));
    assert_eq!(loading, 3);
    assert_eq!(seconds_hurried(" mvi a, 1\n out 0F7h\n jmp 0"), loading);
    assert_eq!(seconds_hurried(" jmp 0"), loading + 10);
}

#[test]
fn a_program_that_always_listens_to_the_tape_comes_to_real_time() {
    let seconds = seconds_hurried(&format!("{LIGHT} in 1Fh\n jmp 0"));
    assert!((6..12).contains(&seconds), "{seconds}");
}

#[test]
fn a_tap_is_held_for_some_frames_and_each_has_its_sound() {
    let mut player = Player::new(&program(&format!("{LIGHT} in 0F5h\n sta 100h\n jmp 0"))).unwrap();
    hurry(&mut player);
    [true, false].into_iter().for_each(|down| player.set_key(Key::SHIFT, down));
    let is_down = |_| {
        let Ok(Frame::Played { sound }) = player.advance() else { panic!("it does not play") };
        assert!(sound.len().abs_diff(960) <= 1);
        player.machine().read(0x100) & Key::SHIFT.mask() == 0
    };
    assert_eq!([(); 6].map(is_down), [true, true, true, true, false, false]);
}

#[test]
fn a_program_comes_back_from_its_bytes() {
    for model in Model::ALL {
        let program = Program { model, ..program(" hlt") };
        assert_eq!(Program::from_bytes(&program.to_bytes()), Some(program));
    }
}
