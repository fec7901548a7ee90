//! The key matrix.

use hardware::Key;

/// For each column, the rows that are held down.
#[derive(Clone, Default)]
pub(crate) struct Keyboard([u8; 16]);

impl Keyboard {
    pub(crate) fn set(&mut self, key: Key, down: bool) {
        for (column, rows) in (0..).zip(&mut self.0) {
            if key.column().is_none_or(|own| own == column) {
                *rows = *rows & !key.mask() | if down { key.mask() } else { 0 };
            }
        }
    }

    pub(crate) fn rows(&self, column: u8) -> u8 {
        !self.0[usize::from(column & 0x0F)]
    }
}
