use emulator::Flag;
use hardware::Key;

use crate::rig::Rig;

const SOURCE: &str = r#"
        include "lib/keys.asm"
        section test
table:  dw      KEY_A, first, KEY_S, second
        db      0
first:  mvi     a, 101
        ret
second: mvi     a, 102
        ret
"#;

fn rig() -> Rig {
    Rig::new(SOURCE, "key_down key_wait key_dispatch key_character table")
}

fn code(rig: &Rig, key: Key) -> u16 {
    rig.address(&format!("KEY_{}", key.name()))
}

fn poll(rig: &mut Rig) -> Option<u16> {
    rig.call("key_poll", 0, [0; 3]);
    (!rig.machine.registers.flag(Flag::Zero)).then_some(rig.pairs()[0])
}

#[test]
fn every_key_is_seen_and_no_other() {
    let mut rig = rig();
    for pressed in Key::of_keyboard() {
        rig.machine.press(pressed);
        for asked in Key::of_keyboard() {
            let pairs = [code(&rig, asked), 1, 2];
            assert_eq!(rig.call("key_down", 0, pairs), 48);
            assert_eq!(rig.machine.registers.flag(Flag::Zero), asked != pressed);
            assert_eq!(rig.pairs(), pairs);
        }
        rig.machine.release(pressed);
    }
}

#[test]
fn each_press_is_reported_once() {
    let mut rig = rig();
    rig.machine.press(Key::EOL);
    assert_eq!(poll(&mut rig), None, "the key that started the program");
    rig.machine.release(Key::EOL);
    assert_eq!(poll(&mut rig), None);
    for key in Key::of_keyboard() {
        rig.machine.press(key);
        assert_eq!(poll(&mut rig), (key != Key::SHIFT).then(|| code(&rig, key)));
        assert_eq!(poll(&mut rig), None);
    }
}

#[test]
fn keys_that_go_down_together_take_turns() {
    let mut rig = rig();
    poll(&mut rig);
    rig.machine.press(Key::HOME);
    rig.machine.press(Key::END);
    for key in [Key::HOME, Key::END] {
        rig.call("key_wait", 0, [0; 3]);
        assert_eq!(rig.pairs()[0], code(&rig, key));
    }
    let key_wait = rig.address("key_wait");
    assert!(rig.machine.call(key_wait, 200_000).is_err());
}

#[test]
fn a_key_reaches_its_handler() {
    let mut rig = rig();
    for (key, result) in [("KEY_A", 101), ("KEY_S", 102), ("KEY_Q", 0), ("KEY_D", 0)] {
        rig.call("key_dispatch", 0, [rig.address(key), 0, rig.address("table")]);
        assert_eq!((rig.a(), rig.pairs()[0]), (result, rig.address(key)));
    }
}

#[test]
fn keys_type_what_is_printed_on_them() {
    let mut rig = rig();
    let mut typed = |key, shifted| {
        if shifted {
            rig.machine.press(Key::SHIFT)
        } else {
            rig.machine.release(Key::SHIFT)
        }
        rig.call("key_character", 0, [code(&rig, key), 0, 0]);
        char::from(rig.a())
    };
    for sign in ('\n'..='~').filter(|sign| !sign.is_ascii_lowercase()) {
        if let Some((key, shifted)) = Key::typing(sign) {
            assert_eq!(typed(key, shifted), sign);
        }
    }
    assert_eq!(typed("Z".parse().unwrap(), true), 'z');
    for key in [Key::LEFT, Key::STOP, "K0".parse().unwrap()] {
        assert_eq!(typed(key, false), '\0');
    }
}
