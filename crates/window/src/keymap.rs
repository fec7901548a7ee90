//! Which key of the host is which of the PMD 85.

use hardware::Key;
use minifb::Key as Host;

use crate::Control;

pub(crate) fn key(host: Host) -> Option<Key> {
    let host_name = format!("{host:?}");
    let name = match host {
        Host::Up | Host::Home => "HOME",
        Host::Down | Host::End => "END",
        Host::Backspace => "LEFT",
        Host::Enter => "EOL",
        Host::NumPadEnter => "EOL2",
        Host::Escape => "STOP",
        Host::LeftShift | Host::RightShift => "SHIFT",
        Host::Insert => "INS",
        Host::Delete => "DEL",
        Host::PageUp => "RCL",
        Host::PageDown => "CLR",
        Host::Backquote => "WRK",
        Host::Tab => "CD",
        Host::LeftAlt => "TABL",
        Host::Menu => "TABR",
        Host::Minus => "_",
        Host::Equal => "BRACE",
        Host::LeftBracket => "@",
        Host::RightBracket => "[",
        Host::Apostrophe => ":",
        // F1 is K0. Letters, digits and the other signs have the same names on both.
        _ => match host_name.strip_prefix('F').and_then(|number| number.parse::<u8>().ok()) {
            Some(number) => return format!("K{}", number - 1).parse().ok(),
            None => host_name.trim_start_matches("Key").trim_start_matches("NumPad"),
        },
    };
    name.parse().ok()
}

/// The switch that a key closes while the cursor keys are the joystick.
pub(crate) fn joystick(host: Host) -> Option<Key> {
    let name = match host {
        Host::Left | Host::Right | Host::Up | Host::Down => format!("JOY_{host:?}"),
        Host::Space => "JOY_FIRE".to_owned(),
        _ => return None,
    };
    name.parse().ok()
}

/// What a key does while Ctrl is down.
pub(crate) fn control(host: Host) -> Option<Control> {
    Some(match host {
        Host::R => Control::Restart,
        Host::Backspace => Control::Reset,
        Host::S => Control::Screenshot,
        Host::P => Control::Pause,
        Host::F => Control::FastLoading,
        Host::T => Control::Motor,
        Host::Left => Control::Rewind,
        Host::Q => Control::Quit,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_found_by_name() {
        let hosts =
            [Host::F, Host::F1, Host::F12, Host::Key7, Host::NumPad7, Host::Slash, Host::Left];
        let names = hosts.map(|host| key(host).unwrap().name());
        assert_eq!(names, ["F", "K0", "K11", "7", "7", "SLASH", "LEFT"]);
        assert_eq!([Host::F13, Host::CapsLock].map(key), [None; 2]);
    }
}
