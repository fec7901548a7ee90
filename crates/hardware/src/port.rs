//! Port numbers, and the bits that programs send to them.

/// The low nibble selects a column of the keyboard.
pub const KEY_COLUMN: u8 = 0xF4;
/// The selected column, SHIFT and STOP. A pressed key reads 0.
pub const KEY_ROWS: u8 = 0xF5;
/// Speaker, LED and paging: port C of the system 8255.
pub const SYSTEM: u8 = 0xF6;
pub const SYSTEM_CONTROL: u8 = 0xF7;

pub const MODULE_DATA: u8 = 0xF8;
pub const MODULE_LOW: u8 = 0xF9;
pub const MODULE_HIGH: u8 = 0xFA;
pub const MODULE_CONTROL: u8 = 0xFB;
/// Chooses the page of a MEGA ROM module. A reset chooses page 0.
pub const MODULE_PAGE: u8 = 0x6F;

pub const TAPE_DATA: u8 = 0x1E;
pub const TAPE_STATUS: u8 = 0x1F;

/// The first of the 8253's three counters.
pub const TIMER: u8 = 0x5C;
pub const TIMER_CONTROL: u8 = 0x5F;

/// The 8255 behind the two GPIO connectors, where joysticks are plugged in.
pub const GPIO_A: u8 = 0x4C;
pub const GPIO_B: u8 = 0x4D;
pub const GPIO_C: u8 = 0x4E;
pub const GPIO_CONTROL: u8 = 0x4F;

/// Bits of [`SYSTEM`].
pub const TONE_1KHZ: u8 = 0x01;
pub const TONE_4KHZ: u8 = 0x02;
pub const SPEAKER: u8 = 0x04;
pub const LED: u8 = 0x08;
pub const ROM_VISIBLE: u8 = 0x10;
pub const ROM_EVERYWHERE: u8 = 0x20;

/// Commands for [`SYSTEM_CONTROL`].
pub const ALL_RAM: u8 = 0x82;
pub const SHOW_ROM: u8 = 0x09;
pub(crate) const SPEAKER_OFF: u8 = 0x04;
pub(crate) const SPEAKER_ON: u8 = 0x05;

/// The command for [`MODULE_CONTROL`] that comes before reading.
pub const MODULE_READ: u8 = 0x90;

/// Bits of [`TAPE_STATUS`]: model 1 has a byte; the signal as the other models see it.
pub const TAPE_BYTE_READY: u8 = 0x02;
pub const TAPE_LEVEL: u8 = 0x80;
