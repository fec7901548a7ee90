use emulator::Machine;
use hardware::{Model, port};

use crate::rig::Rig;

const SOURCE: &str = r#"
        include "lib/sound.asm"
        section test
low_a:  note    55, 400
high_a: note    3520, 400
        rest    200
        tune_end
system_port:
        in      PORT_SYSTEM
        ret
"#;

fn rig() -> Rig {
    Rig::on(Machine::new(Model::Three), SOURCE, "sound_play sound_buzzer system_init low_a")
}

fn system_port(rig: &mut Rig) -> u8 {
    rig.call("system_port", 0, [0; 3]);
    rig.a()
}

#[test]
fn notes_are_in_tune() {
    for (note, hertz) in [("low_a", 55.0), ("high_a", 3520.0)] {
        let mut rig = rig();
        let [half_waves, step] = [0, 2].map(|it| rig.machine.read_word(rig.address(note) + it));
        let seconds = hardware::seconds(rig.call("sound_tone", 0, [half_waves, step, 0]));
        let error = f64::from(half_waves) / 2.0 / seconds / hertz - 1.0;
        assert!(error.abs() < 0.007, "{note}: {error}");
    }
}

#[test]
fn a_tune_takes_its_time_and_leaves_paging_alone() {
    let mut rig = rig();
    for _ in ["ROM shown", "ROM hidden"] {
        let before = system_port(&mut rig);
        let seconds = hardware::seconds(rig.call("sound_play", 0, [0, 0, rig.address("low_a")]));
        assert!((seconds - 1.0).abs() < 0.01, "{seconds}");
        assert_eq!(system_port(&mut rig), before);
        for tone in [port::TONE_1KHZ, port::TONE_4KHZ, 0] {
            rig.call("sound_buzzer", tone, [0; 3]);
            assert_eq!(system_port(&mut rig), before | tone);
        }
        rig.call("system_init", 0, [0; 3]);
    }
}

#[test]
fn the_speaker_moves_on_every_half_wave() {
    let mut rig = rig();
    let before = system_port(&mut rig);
    rig.call("sound_tone", 0, [3, 1000, 0]);
    assert_eq!(system_port(&mut rig), before ^ port::SPEAKER);
}
