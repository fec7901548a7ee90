use hardware::port;

use crate::rig::Rig;

const SOURCE: &str = r#"
        include "lib/pace.asm"
        include "lib/system.asm"
"#;

/// The milliseconds that ten frames take on average, with the given periods of work in each.
fn frame(length: u8, work: &[u16]) -> f64 {
    let mut rig = Rig::new(SOURCE, "pace_start pace_wait system_wait");
    rig.call("pace_start", length, [1, 2, 3]);
    assert_eq!(rig.pairs()[..2], [1, 2]);
    let mut clocks = 0;
    for _ in 0..10 {
        for &milliseconds in work {
            clocks += rig.call("system_wait", 0, [milliseconds, 0, 0]);
            clocks += rig.call("pace_look", 0, [0; 3]);
        }
        clocks += rig.call("pace_wait", 0, [1, 0x200, 0]);
        assert_eq!((rig.pairs()[0], rig.pairs()[1] >> 8), (1, 2));
    }
    hardware::milliseconds(clocks) / 10.0
}

#[test]
fn a_frame_is_as_long_with_any_work_that_fits() {
    for (length, work) in [(1, &[][..]), (20, &[3]), (20, &[19]), (40, &[31]), (255, &[30, 30])] {
        let found = frame(length, work);
        assert!((found - f64::from(length)).abs() < 0.2, "{length}: {found}");
    }
}

#[test]
fn a_late_frame_does_not_wait() {
    assert!(frame(20, &[30]) < 30.3);
}

#[test]
fn stopping_brings_back_the_clock_of_the_tape() {
    let mut rig = Rig::new(SOURCE, "pace_start pace_stop system_wait");
    rig.call("pace_start", 20, [0; 3]);
    rig.call("pace_stop", 0, [0; 3]);
    let counts = (0..200).map(|_| {
        rig.call("system_wait", 0, [1, 0, 0]);
        let latch = rig.value("PACE_LATCH") as u8;
        rig.machine.output(port::TIMER_CONTROL, latch);
        u16::from_le_bytes([(); 2].map(|()| rig.machine.input(port::TIMER + 1)))
    });
    assert!((1650..=1707).contains(&counts.max().unwrap()));
}
