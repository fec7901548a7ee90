//! Which key of the host is which of the PMD 85.
//!
//! A place has the name that a browser gives it, after its key on a US keyboard.

use std::sync::LazyLock;

use hardware::Key;

/// All but the letters, digits and function keys.
const SINGLE_PLACES: [(&str, &str); 32] = [
    ("ArrowLeft", "LEFT"),
    ("ArrowRight", "RIGHT"),
    ("ArrowUp", "HOME"),
    ("ArrowDown", "END"),
    ("Home", "HOME"),
    ("End", "END"),
    ("Backspace", "LEFT"),
    ("Space", "SPACE"),
    ("Enter", "EOL"),
    ("NumpadEnter", "EOL2"),
    ("Escape", "STOP"),
    ("ShiftLeft", "SHIFT"),
    ("ShiftRight", "SHIFT"),
    ("Insert", "INS"),
    ("Delete", "DEL"),
    ("PageUp", "RCL"),
    ("PageDown", "CLR"),
    ("Backquote", "WRK"),
    ("Tab", "CD"),
    ("AltLeft", "TABL"),
    ("ContextMenu", "TABR"),
    ("Minus", "_"),
    ("Equal", "BRACE"),
    ("BracketLeft", "@"),
    ("BracketRight", "["),
    ("Quote", ":"),
    ("Semicolon", ";"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("NumpadDivide", "/"),
    ("Backslash", "\\"),
];

/// Every place that has a key.
pub fn places() -> &'static [(String, Key)] {
    static PLACES: LazyLock<Vec<(String, Key)>> = LazyLock::new(|| {
        let signs = [("Key", 'A'..='Z'), ("Digit", '0'..='9'), ("Numpad", '0'..='9')];
        let signs = signs.into_iter().flat_map(|(group, signs)| {
            signs.map(move |sign| (format!("{group}{sign}"), sign.to_string()))
        });
        let functions = (0..12).map(|number| (format!("F{}", number + 1), format!("K{number}")));
        let singles = SINGLE_PLACES.map(|(place, key)| (place.to_owned(), key.to_owned()));
        let all = signs.chain(functions).chain(singles);
        all.map(|(place, key)| (place, key.parse().expect("the table names keys"))).collect()
    });
    &PLACES
}

pub fn key_at(place: &str) -> Option<Key> {
    places().iter().find(|(name, _)| name == place).map(|&(_, key)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_place() {
        let has_place = |key: &Key| places().iter().any(|(_, placed)| placed == key);
        assert_eq!(Key::of_keyboard().find(|key| !has_place(key)), None);
    }
}
