use emulator::{Script, ScriptError};
use hardware::{CLOCK_HZ, port};

use crate::with_code;

fn script(text: &str) -> Script {
    text.parse().unwrap()
}

#[test]
fn signs_and_names_are_the_same_keys() {
    assert_eq!(script("a?\\n"), script("{A}{shift+/}{EOL 0.12}"));
    assert_eq!(script("\r\n"), script("{down eol}{wait 0.12}{up eol}{wait .12}"));
}

#[test]
fn bad_scripts_name_the_cause() {
    let error = |text: &str| text.parse::<Script>().unwrap_err();
    assert_eq!(error("{LEFT"), ScriptError::Unclosed);
    assert_eq!(error("{LEFFT}"), ScriptError::Word("LEFFT".to_owned()));
    assert_eq!(error("{wait 1e99}"), ScriptError::Time("1e99".to_owned()));
    assert_eq!(error("{wait NaN}"), ScriptError::Time("NaN".to_owned()));
    assert_eq!(error("{wait 3600}A"), ScriptError::TooLong);
    assert_eq!(error("ž"), ScriptError::Sign('ž'));
}

#[test]
fn a_script_can_be_played_in_slices() {
    let (mut machine, mut script) = (with_code(&[0xC3, 0, 0]), script("{wait 1}{SPACE 1}"));
    let mut down = Vec::new();
    while !script.is_done() {
        script.play(&mut machine, CLOCK_HZ * 3 / 4, &mut ()).unwrap();
        down.push(machine.input(port::KEY_ROWS) & 0x10 == 0);
    }
    assert_eq!(down, [false, true, false]);
}
