//! The same facts as constants for the assembler.

use include_file::IncludeFile;

use crate::{CLOCK_HZ, Key, Model, Monitor, Routine, port, screen};

/// The name under which sources include [`include`].
pub const INCLUDE_NAME: &str = "hw/pmd85.inc";

/// The text of `hw/pmd85.inc`.
pub fn include() -> String {
    let mut file = IncludeFile::once("The hardware of the PMD 85.");
    screen(&mut file);
    ports(&mut file);
    keys(&mut file);
    monitors(&mut file);
    file.finish()
}

fn screen(file: &mut IncludeFile) {
    file.heading("The screen. Bit 0 of a byte is its leftmost pixel.");
    file.hex_constant("SCREEN", screen::BASE, 2);
    file.constant("SCREEN_WIDTH", screen::WIDTH);
    file.constant("SCREEN_HEIGHT", screen::HEIGHT);
    file.constant("SCREEN_COLUMNS", screen::COLUMNS);
    file.constant("HIDDEN_COLUMNS", screen::HIDDEN_COLUMNS);
    file.constant("LINE_STRIDE", screen::LINE_STRIDE);
    file.constant("PIXELS_PER_BYTE", screen::PIXELS_PER_BYTE);
    file.hex_constant("PIXEL_MASK", screen::PIXEL_MASK, 2);
    file.hex_constant("ATTR_DIM", screen::DIM, 2);
    file.hex_constant("ATTR_BLINK", screen::BLINK, 2);
    file.constant("FIRST_FREE_HIDDEN_LINE", screen::FIRST_FREE_HIDDEN_LINE);
    file.constant("FIRST_LINE_UNDER_ROM", screen::FIRST_LINE_UNDER_ROM);
    file.constant("CLOCKS_PER_MS", CLOCK_HZ as usize / 1000);
}

fn ports(file: &mut IncludeFile) {
    macro_rules! define {
        ($comment:literal, $prefix:literal: $($name:ident)+) => {
            file.heading($comment);
            $(file.hex_constant(concat!($prefix, stringify!($name)), port::$name, 2);)+
        };
    }
    define!("Ports.", "PORT_": KEY_COLUMN KEY_ROWS SYSTEM SYSTEM_CONTROL MODULE_DATA MODULE_LOW
        MODULE_HIGH MODULE_CONTROL MODULE_PAGE TAPE_DATA TAPE_STATUS TIMER TIMER_CONTROL
        GPIO_A GPIO_B GPIO_C GPIO_CONTROL);
    define!("Bits of PORT_SYSTEM.", "SYSTEM_": TONE_1KHZ TONE_4KHZ SPEAKER LED ROM_VISIBLE);
    define!("Commands for PORT_SYSTEM_CONTROL.", "CONTROL_": ALL_RAM SHOW_ROM SPEAKER_OFF SPEAKER_ON);
    define!("The command for PORT_MODULE_CONTROL.", "": MODULE_READ);
    define!("Bits of PORT_TAPE_STATUS.", "": TAPE_BYTE_READY TAPE_LEVEL);
}

fn keys(file: &mut IncludeFile) {
    file.heading(
        "Keys: high() goes to PORT_KEY_COLUMN, low() is the bit of PORT_KEY_ROWS that drops.",
    );
    for key in Key::of_keyboard() {
        let code = u16::from_be_bytes([key.column().unwrap_or(0), key.mask()]);
        file.hex_constant(&format!("KEY_{}", key.name()), code, 2);
    }
}

fn monitors(file: &mut IncludeFile) {
    file.heading("The variables of every monitor.");
    file.hex_constant("MONITOR_WANTED_FILE", Monitor::WANTED_FILE, 2);
    file.hex_constant("MONITOR_LAST_HEADER", Monitor::LAST_HEADER, 2);
    file.hex_constant("MONITOR_HEADER_HOOK", Monitor::HEADER_HOOK, 2);
    file.hex_constant("MONITOR_TAPE_TIMING", Monitor::TAPE_TIMING.start, 2);
    for (model, whom) in [(Model::One, "1"), (Model::Two, "2 and 2A"), (Model::Three, "3")] {
        let monitor = model.monitor();
        file.heading(&format!("The monitor of model {whom}."));
        file.hex_constant(&format!("ROM{model}"), model.rom().start, 2);
        file.hex_constant(&format!("ROM{model}_HIGHEST_SAFE"), monitor.highest_safe, 2);
        file.hex_constant(&format!("ROM{model}_AUTOSTART"), monitor.autostart_word, 2);
        for routine in Routine::ALL {
            file.hex_constant(&format!("ROM{model}_{}", routine.name()), routine.address(model), 2);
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
