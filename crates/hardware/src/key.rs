//! The keyboard matrix, and the switches of the joysticks.

use std::fmt;
use std::str::FromStr;

/// Key names by row and column. They are also the names in assembly, after `KEY_`.
const MATRIX: [&str; 7] = [
    "K0 K1 K2 K3 K4 K5 K6 K7 K8 K9 K10 K11 WRK CD RCL",
    "1 2 3 4 5 6 7 8 9 0 UNDERSCORE BRACE INS DEL CLR",
    "Q W E R T Z U I O P AT BACKSLASH LEFT HOME RIGHT",
    "A S D F G H J K L SEMICOLON COLON BRACKET TABL END TABR",
    "SPACE Y X C V B N M COMMA PERIOD SLASH - - EOL EOL2",
    "SHIFT",
    "STOP",
];

/// The switches of each joystick, from bit 0 up. They count as further rows.
const STICKS: [&str; 2] = [
    "JOY_DOWN JOY_UP JOY_RIGHT JOY_LEFT JOY_FIRE",
    "JOY2_DOWN JOY2_UP JOY2_RIGHT JOY2_LEFT JOY2_FIRE",
];

/// What a key types alone and with SHIFT, for all but the letters.
const SIGNS: [(&str, char, char); 21] = [
    ("1", '1', '!'),
    ("2", '2', '"'),
    ("3", '3', '#'),
    ("4", '4', '$'),
    ("5", '5', '%'),
    ("6", '6', '&'),
    ("7", '7', '\''),
    ("8", '8', '('),
    ("9", '9', ')'),
    ("0", '0', '-'),
    ("UNDERSCORE", '_', '='),
    ("AT", '@', '`'),
    ("BACKSLASH", '\\', '^'),
    ("SEMICOLON", ';', '+'),
    ("COLON", ':', '*'),
    ("BRACKET", '[', ']'),
    ("COMMA", ',', '<'),
    ("PERIOD", '.', '>'),
    ("SLASH", '/', '?'),
    ("SPACE", ' ', ' '),
    ("EOL", '\n', '\n'),
];

/// One key, or one switch of a joystick. It is parsed from its name, in either case, or from the sign on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    column: u8,
    row: u8,
}

impl Key {
    pub const LEFT: Self = Self { column: 12, row: 2 };
    pub const HOME: Self = Self { column: 13, row: 2 };
    pub const RIGHT: Self = Self { column: 14, row: 2 };
    pub const END: Self = Self { column: 13, row: 3 };
    pub const SPACE: Self = Self { column: 0, row: 4 };
    pub const EOL: Self = Self { column: 13, row: 4 };
    pub const SHIFT: Self = Self { column: 0, row: 5 };
    pub const STOP: Self = Self { column: 0, row: 6 };

    /// The keys, and then the joysticks' switches.
    pub fn all() -> impl Iterator<Item = Self> {
        named().map(|(key, _)| key)
    }

    pub fn of_keyboard() -> impl Iterator<Item = Self> {
        Self::all().filter(|key| key.stick().is_none())
    }

    /// Which joystick it belongs to, from 0.
    pub fn stick(self) -> Option<usize> {
        usize::from(self.row).checked_sub(MATRIX.len())
    }

    /// The column to select, or `None` for a joystick, and for SHIFT and STOP, which show in all.
    pub fn column(self) -> Option<u8> {
        (self.row < Self::SHIFT.row).then_some(self.column)
    }

    /// The bit that reads 0 while the key is down.
    pub fn mask(self) -> u8 {
        1 << if self.stick().is_some() { self.column } else { self.row }
    }

    pub fn name(self) -> &'static str {
        named().find(|&(key, _)| key == self).map_or("", |(_, name)| name)
    }

    /// The key that types `sign`, and whether it takes SHIFT. Letters come out as capitals.
    pub fn typing(sign: char) -> Option<(Self, bool)> {
        match SIGNS.iter().find(|&&(_, plain, shifted)| sign == plain || sign == shifted) {
            Some(&(name, plain, _)) => Some((by_name(name)?, sign != plain)),
            None => Some((by_name(&sign.to_string())?, false)),
        }
    }
}

fn named() -> impl Iterator<Item = (Key, &'static str)> {
    let keys = (0..).zip(MATRIX.into_iter().chain(STICKS)).flat_map(|(row, names)| {
        (0..).zip(names.split(' ')).map(move |(column, name)| (Key { column, row }, name))
    });
    keys.filter(|&(_, name)| name != "-")
}

fn by_name(wanted: &str) -> Option<Key> {
    named().find(|(_, name)| name.eq_ignore_ascii_case(wanted)).map(|(key, _)| key)
}

#[derive(Debug, thiserror::Error)]
#[error("there is no key `{0}`")]
pub struct UnknownKey(String);

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        let name = match SIGNS.iter().find(|&&(_, plain, _)| text.parse() == Ok(plain)) {
            Some(&(name, ..)) => name,
            None if text.eq_ignore_ascii_case("C-D") => "CD",
            None => text,
        };
        by_name(name).ok_or_else(|| UnknownKey(text.to_owned()))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_name_the_right_keys() {
        let keys = [Key::LEFT, Key::HOME, Key::RIGHT, Key::END, Key::SPACE, Key::EOL, Key::STOP];
        assert_eq!(keys.map(Key::name), ["LEFT", "HOME", "RIGHT", "END", "SPACE", "EOL", "STOP"]);
        assert_eq!((Key::SHIFT.column(), Key::SHIFT.mask()), (None, 0x20));
    }

    #[test]
    fn the_layout_is_qwertz() {
        let (z, shifted) = Key::typing('z').unwrap();
        assert_eq!((z.column(), z.mask(), shifted), (Some(5), 0x04, false));
    }

    #[test]
    fn signs_find_their_keys() {
        assert_eq!(Key::typing('?'), Some(("/".parse().unwrap(), true)));
        assert_eq!(Key::typing('č'), None);
        assert!(SIGNS.iter().all(|&(name, ..)| by_name(name).is_some()));
    }
}
