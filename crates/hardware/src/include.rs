//! The same facts as constants for the assembler.

use crate::{CLOCK_HZ, Key, Model, Monitor, Routine, port, screen};

/// The name under which sources include [`include`].
pub const INCLUDE_NAME: &str = "hw/pmd85.inc";

/// The text of `hw/pmd85.inc`.
pub fn include() -> String {
    let mut text = Text("; The hardware of the PMD 85.\n        once\n".to_owned());
    screen(&mut text);
    ports(&mut text);
    keys(&mut text);
    monitors(&mut text);
    text.0
}

struct Text(String);

impl Text {
    fn heading(&mut self, comment: &str) {
        self.0 += &format!("\n; {comment}\n");
    }

    fn count(&mut self, name: &str, value: usize) {
        self.0 += &format!("{name:27} equ {value}\n");
    }

    fn hex(&mut self, name: &str, value: impl Into<u32>) {
        self.0 += &format!("{name:27} equ 0{:02X}h\n", value.into());
    }
}

fn screen(text: &mut Text) {
    text.heading("The screen. Bit 0 of a byte is its leftmost pixel.");
    text.hex("SCREEN", screen::BASE);
    text.count("SCREEN_WIDTH", screen::WIDTH);
    text.count("SCREEN_HEIGHT", screen::HEIGHT);
    text.count("SCREEN_COLUMNS", screen::COLUMNS);
    text.count("HIDDEN_COLUMNS", screen::HIDDEN_COLUMNS);
    text.count("LINE_STRIDE", screen::LINE_STRIDE);
    text.count("PIXELS_PER_BYTE", screen::PIXELS_PER_BYTE);
    text.hex("PIXEL_MASK", screen::PIXEL_MASK);
    text.hex("ATTR_DIM", screen::DIM);
    text.hex("ATTR_BLINK", screen::BLINK);
    text.count("FIRST_FREE_HIDDEN_LINE", screen::FIRST_FREE_HIDDEN_LINE);
    text.count("FIRST_LINE_UNDER_ROM", screen::FIRST_LINE_UNDER_ROM);
    text.count("CLOCKS_PER_MS", CLOCK_HZ as usize / 1000);
}

fn ports(text: &mut Text) {
    macro_rules! define {
        ($comment:literal, $prefix:literal: $($name:ident)+) => {
            text.heading($comment);
            $(text.hex(concat!($prefix, stringify!($name)), port::$name);)+
        };
    }
    define!("Ports.", "PORT_": KEY_COLUMN KEY_ROWS SYSTEM SYSTEM_CONTROL MODULE_DATA MODULE_LOW
        MODULE_HIGH MODULE_CONTROL TAPE_DATA TAPE_STATUS TIMER TIMER_CONTROL);
    define!("Bits of PORT_SYSTEM.", "SYSTEM_": TONE_1KHZ TONE_4KHZ SPEAKER LED ROM_VISIBLE);
    define!("Commands for PORT_SYSTEM_CONTROL.", "CONTROL_": ALL_RAM SHOW_ROM SPEAKER_OFF SPEAKER_ON);
    define!("The command for PORT_MODULE_CONTROL.", "": MODULE_READ);
    define!("Bits of PORT_TAPE_STATUS.", "": TAPE_BYTE_READY TAPE_LEVEL);
}

fn keys(text: &mut Text) {
    text.heading(
        "Keys: high() goes to PORT_KEY_COLUMN, low() is the bit of PORT_KEY_ROWS that drops.",
    );
    for key in Key::all() {
        let code = u16::from_be_bytes([key.column().unwrap_or(0), key.mask()]);
        text.hex(&format!("KEY_{}", key.name()), code);
    }
}

fn monitors(text: &mut Text) {
    text.heading("The variables of every monitor.");
    text.hex("MONITOR_WANTED_FILE", Monitor::WANTED_FILE);
    text.hex("MONITOR_LAST_HEADER", Monitor::LAST_HEADER);
    text.hex("MONITOR_HEADER_HOOK", Monitor::HEADER_HOOK);
    text.hex("MONITOR_TAPE_TIMING", Monitor::TAPE_TIMING.start);
    for (model, whom) in [(Model::One, "1"), (Model::Two, "2 and 2A"), (Model::Three, "3")] {
        let monitor = model.monitor();
        text.heading(&format!("The monitor of model {whom}."));
        text.hex(&format!("ROM{model}"), model.rom().start);
        text.hex(&format!("ROM{model}_HIGHEST_SAFE"), monitor.highest_safe);
        text.hex(&format!("ROM{model}_AUTOSTART"), monitor.autostart_word);
        for routine in Routine::ALL {
            text.hex(&format!("ROM{model}_{}", routine.name()), routine.address(model));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_name_is_defined_twice() {
        let text = super::include();
        let mut names = HashSet::new();
        for (name, _) in text.lines().filter_map(|line| line.split_once(" equ ")) {
            assert!(names.insert(name.trim()), "{name}");
        }
        assert!(["SCREEN", "KEY_LEFT", "ROM3_READ_BLOCK"].iter().all(|name| names.contains(name)));
    }
}
