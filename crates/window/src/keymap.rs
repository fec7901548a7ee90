//! Which key of the host is which of the PMD 85.

use hardware::Key;
use minifb::Key as Host;

use crate::Control;

pub(crate) fn key(host: Host) -> Option<Key> {
    let name = format!("{host:?}");
    // The window library has names of its own for some places.
    let place = match host {
        Host::Left | Host::Right | Host::Up | Host::Down => &format!("Arrow{name}"),
        Host::LeftShift | Host::RightShift => "ShiftLeft",
        Host::LeftAlt => "AltLeft",
        Host::Menu => "ContextMenu",
        Host::LeftBracket => "BracketLeft",
        Host::RightBracket => "BracketRight",
        Host::Apostrophe => "Quote",
        Host::NumPadSlash => "NumpadDivide",
        _ if name.len() == 1 => &format!("Key{name}"),
        _ => &name.replace("Key", "Digit").replace("NumPad", "Numpad"),
    };
    host_keys::key_at(place)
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
