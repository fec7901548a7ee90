use emulator::Machine;
use hardware::{Model, port};

use super::ear::Recording;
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
fn notes_are_in_tune_and_last_for_whole_waves() {
    for (hertz, milliseconds) in [(20, 400), (55, 400), (440, 1), (3520, 400), (8000, 100)] {
        let source = format!("{SOURCE}tune: note {hertz}, {milliseconds}\n tune_end");
        let mut rig = Rig::new(&source, "sound_play system_wait tune");
        rig.machine.take_sound();
        rig.call("system_wait", 0, [1, 0, 0]);
        rig.call("sound_play", 0, [0, 0, rig.address("tune")]);
        let edges = Recording(rig.machine.take_sound()).edges();
        assert_eq!(edges.len(), 2 * (hertz * milliseconds / 1000).max(1), "{hertz}");
        let found = 500.0 * (edges.len() - 1) as f64 / (edges[edges.len() - 1] - edges[0]);
        assert!((found / hertz as f64 - 1.0).abs() < 0.02 / edges.len() as f64 + 0.005, "{found}");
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
