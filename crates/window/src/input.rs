//! Turns the host's key events into ones that a program which scans a matrix cannot miss.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use hardware::Key;
use host_keys::Pacer;
use minifb::Key as Host;

use crate::keymap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key { key: Key, down: bool },
    Control(Control),
}

/// A command to the emulator, not a key of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Back to the moment at which the window opened.
    Restart,
    /// The reset key of the machine.
    Reset,
    Screenshot,
    Pause,
    FastLoading,
    Motor,
    Rewind,
    Quit,
}

#[derive(Default)]
pub(crate) struct Input {
    /// The host's keys that are down, each with the key that it holds down in the machine.
    held: HashMap<Host, Option<Key>>,
    /// The key to which the next character belongs, if that key has been dealt with.
    typing: Option<Host>,
    /// The cursor keys and Space work the first joystick.
    is_joystick: bool,
    queue: VecDeque<Event>,
    pacer: Pacer,
}

impl Input {
    pub(crate) fn next_frame(&mut self) -> Vec<Event> {
        self.pacer.next_frame();
        let mut is_due = |event: &mut Event| match *event {
            Event::Key { key, .. } => self.pacer.admit(key),
            Event::Control(_) => true,
        };
        std::iter::from_fn(|| self.queue.pop_front_if(&mut is_due)).collect()
    }

    /// The window will not hear of the releases, so they are made now.
    pub(crate) fn lose_focus(&mut self) {
        self.held.clone().into_keys().for_each(|host| self.change(host, false));
    }

    fn change(&mut self, host: Host, down: bool) {
        if !down {
            let key = self.held.remove(&host).flatten();
            self.queue.extend(key.map(|key| Event::Key { key, down }));
            self.typing = None;
            return;
        }
        // Command-Tab takes the focus, and on macOS the window library never says so.
        if matches!(host, Host::LeftSuper | Host::RightSuper) {
            self.lose_focus();
        }
        let key = keymap::joystick(host).filter(|_| self.is_joystick).or_else(|| keymap::key(host));
        self.typing = key.is_some_and(|key| key != Key::SHIFT).then_some(host);
        if self.held.contains_key(&host) {
            return;
        }
        if self.holds([Host::LeftCtrl, Host::RightCtrl]) {
            self.is_joystick ^= host == Host::J;
            self.queue.extend(keymap::control(host).map(Event::Control));
            self.held.insert(host, None);
        } else {
            self.queue.extend(key.map(|key| Event::Key { key, down }));
            self.held.insert(host, key);
        }
    }

    /// Windows and macOS name a key by its position on a US keyboard, and on X11 some keys have no
    /// name. The character that follows a key tells what is really written on it.
    fn character(&mut self, sign: char) {
        let typing = self.typing.take();
        let Some((key, shifted)) = Key::typing(sign) else { return };
        let is_shift_held = self.holds([Host::LeftShift, Host::RightShift]);
        match typing {
            Some(host) if sign.is_ascii_alphabetic() => self.correct_press(host, Some(key)),
            // A Czech keyboard has its digits above other letters.
            Some(host) if sign.is_ascii_digit() && is_shift_held => {
                self.correct_press(host, None);
                self.tap(key, shifted, is_shift_held);
            }
            Some(_) => {}
            None => self.tap(key, shifted, is_shift_held),
        }
    }

    /// Makes the press of `host`, if it is still in the queue, a press of `meant` or of nothing.
    fn correct_press(&mut self, host: Host, meant: Option<Key>) {
        if let Some(&Some(key)) = self.held.get(&host)
            && self.queue.pop_back_if(|last| *last == Event::Key { key, down: true }).is_some()
        {
            self.queue.extend(meant.map(|key| Event::Key { key, down: true }));
            self.held.insert(host, meant);
        }
    }

    fn tap(&mut self, key: Key, shifted: bool, is_shift_held: bool) {
        let steps = [(Key::SHIFT, shifted), (key, true), (key, false), (Key::SHIFT, is_shift_held)];
        self.queue.extend(steps.map(|(key, down)| Event::Key { key, down }));
    }

    fn holds(&self, either: [Host; 2]) -> bool {
        either.iter().any(|host| self.held.contains_key(host))
    }
}

pub(crate) struct Listener(pub(crate) Rc<RefCell<Input>>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        char::from_u32(code).into_iter().for_each(|sign| self.0.borrow_mut().character(sign));
    }

    fn set_key_state(&mut self, host: Host, down: bool) {
        self.0.borrow_mut().change(host, down);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(input: &mut Input) -> Vec<(u64, Event)> {
        let frame = |frame| input.next_frame().into_iter().map(move |event| (frame, event));
        (0..20).flat_map(frame).collect()
    }

    fn key(name: &str, down: bool) -> Event {
        Event::Key { key: name.parse().unwrap(), down }
    }

    #[test]
    fn a_tap_within_one_frame_is_held_for_longer() {
        let mut input = Input::default();
        input.change(Host::A, true);
        input.character('a');
        input.change(Host::A, false);
        assert_eq!(frames(&mut input), [(0, key("A", true)), (4, key("A", false))]);
    }

    #[test]
    fn a_control_does_not_reach_the_machine() {
        let mut input = Input::default();
        [Host::LeftCtrl, Host::R, Host::R].into_iter().for_each(|host| input.change(host, true));
        assert_eq!(frames(&mut input), [(0, Event::Control(Control::Restart))]);
    }

    fn events(input: &mut Input) -> Vec<Event> {
        frames(input).into_iter().map(|(_, event)| event).collect()
    }

    #[test]
    fn a_shifted_digit_of_a_czech_layout_is_typed_unshifted() {
        for named in [None, Some(Host::Key2)] {
            let mut input = Input::default();
            [Host::LeftShift].into_iter().chain(named).for_each(|host| input.change(host, true));
            input.character('2');
            let expected = [key("SHIFT", false), key("2", true), key("2", false)];
            assert_eq!(events(&mut input)[1..4], expected);
        }
    }

    #[test]
    fn a_letter_is_the_one_written_on_the_key_for_as_long_as_it_repeats() {
        let mut input = Input::default();
        let mut seen = Vec::new();
        for _repeat in 0..2 {
            input.change(Host::Y, true);
            input.character('z');
            seen.extend(events(&mut input));
        }
        input.change(Host::Y, false);
        seen.extend(events(&mut input));
        assert_eq!(seen, [key("Z", true), key("Z", false)]);
    }

    #[test]
    fn a_sign_with_no_named_key_is_typed_after_a_release() {
        let mut input = Input::default();
        [true, false].into_iter().for_each(|down| input.change(Host::Left, down));
        input.character(',');
        assert!(events(&mut input).contains(&key(",", true)));
    }

    #[test]
    fn ctrl_j_makes_the_cursor_keys_a_joystick_and_keys_again() {
        let mut input = Input::default();
        for [up, space] in [["JOY_UP", "JOY_FIRE"], ["HOME", "SPACE"]] {
            for hosts in [[Host::LeftCtrl, Host::J], [Host::Up, Host::Space]] {
                hosts.into_iter().for_each(|host| input.change(host, true));
                hosts.into_iter().for_each(|host| input.change(host, false));
            }
            let expected = [key(up, true), key(space, true), key(up, false), key(space, false)];
            assert_eq!(events(&mut input), expected);
        }
    }

    #[test]
    fn no_key_stays_down_over_command_tab() {
        let mut input = Input::default();
        [Host::Left, Host::LeftSuper].into_iter().for_each(|host| input.change(host, true));
        assert_eq!(events(&mut input), [key("LEFT", true), key("LEFT", false)]);
    }
}
