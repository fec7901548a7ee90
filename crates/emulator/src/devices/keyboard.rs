//! The key matrix.

use hardware::Key;

#[derive(Clone, Default)]
pub(crate) struct Keyboard {
    /// For each column, the rows that are held down.
    held: [u8; 16],
    /// Whether the program has looked at the keys or a joystick since this was last cleared.
    pub(crate) was_read: bool,
}

impl Keyboard {
    pub(crate) fn set(&mut self, key: Key, down: bool) {
        for (column, rows) in (0..).zip(&mut self.held) {
            if key.column().is_none_or(|own| own == column) {
                *rows = *rows & !key.mask() | if down { key.mask() } else { 0 };
            }
        }
    }

    pub(crate) fn rows(&self, column: u8) -> u8 {
        !self.held[usize::from(column & 0x0F)]
    }
}
