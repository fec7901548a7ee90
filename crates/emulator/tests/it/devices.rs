use emulator::{Key, Machine, Model, SAMPLE_RATE};
use hardware::{CLOCK_HZ, port};

use crate::with_code;

fn idle() -> Machine {
    with_code(&[0xC3, 0, 0])
}

#[test]
fn a_key_shows_in_its_column_and_shift_in_all() {
    let mut machine = Machine::new(Model::Two);
    machine.press(Key::LEFT);
    machine.press(Key::SHIFT);
    let mut rows = |column| {
        machine.output(port::KEY_COLUMN, column);
        machine.input(port::KEY_ROWS) & 0x7F
    };
    assert_eq!([rows(12), rows(13)], [0x5B, 0x5F]);
}

#[test]
fn a_module_is_read_through_its_ports_until_bit_15_turns_it_off() {
    let mut machine = Machine::new(Model::Two);
    machine.plug(&[vec![0; 0x102], vec![0x5A]].concat()).unwrap();
    machine.output(port::MODULE_CONTROL, port::MODULE_READ);
    machine.output(port::MODULE_LOW, 0x02);
    let mut read = |high| {
        machine.output(port::MODULE_HIGH, high);
        machine.input(port::MODULE_DATA)
    };
    assert_eq!([read(0x01), read(0x81)], [0x5A, 0xFF]);
}

/// The latched count after `clocks`, which must be a multiple of the idle loop's 12.
fn count(control: u8, reload: u16, clocks: u64) -> u16 {
    let (mut machine, counter) = (idle(), port::TIMER + (control >> 6));
    machine.output(port::TIMER_CONTROL, control);
    reload.to_le_bytes().into_iter().for_each(|byte| machine.output(counter, byte));
    machine.run(clocks).unwrap();
    machine.output(port::TIMER_CONTROL, control & 0xC0);
    machine.run(1200).unwrap();
    u16::from_le_bytes([machine.input(counter), machine.input(counter)])
}

#[test]
fn the_timer_counts_clocks_and_seconds() {
    assert_eq!(count(0x70, 1000, 120), 881);
    assert_eq!(count(0x70, 100, 120), 0xFFED, "mode 0 wraps");
    assert_eq!(count(0x74, 100, 120), 81, "mode 2 reloads");
    assert_eq!(count(0x76, 100, 120), 62, "mode 3 counts by twos");
    assert_eq!(count(0x71, 0x1000, 120), 0x0881, "decimal");
    assert_eq!(count(0xB0, 60, 3 * CLOCK_HZ), 58);
}

#[test]
fn the_speaker_sounds_its_two_tones() {
    for (pins, hertz) in [(port::TONE_1KHZ, 1000), (port::TONE_4KHZ, 4000), (0, 0)] {
        let mut machine = idle();
        machine.take_sound();
        machine.output(port::SYSTEM, pins);
        machine.run(CLOCK_HZ).unwrap();
        let sound = machine.take_sound();
        assert_eq!(sound.len(), SAMPLE_RATE as usize);
        assert_eq!(sound.windows(2).filter(|it| it[0] <= 0 && it[1] > 0).count(), hertz);
    }
}

#[test]
fn a_joystick_answers_on_its_own_port_while_its_bit_of_port_c_is_set() {
    let mut machine = Machine::new(Model::Two);
    for name in ["JOY_LEFT", "JOY_FIRE", "JOY2_DOWN"] {
        machine.press(name.parse().unwrap());
    }
    machine.output(port::GPIO_CONTROL, 0x92);
    let mut read = |port_c| {
        machine.output(port::GPIO_C, port_c);
        [port::GPIO_A, port::GPIO_B, port::KEY_ROWS].map(|port| !machine.input(port))
    };
    assert_eq!([0x00, 0x10, 0x01].map(&mut read), [[0, 0, 0], [0x18, 0, 0], [0, 0x01, 0]]);
}
