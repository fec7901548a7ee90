//! Turns the host's key events into ones that a program which scans a matrix cannot miss.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use hardware::Key;
use minifb::Key as Host;

use crate::layout;

/// The frames for which a key stays down at least, and then up.
const SHORTEST_STATE: u64 = 4;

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
    held: HashSet<Host>,
    /// Whether the character that comes next belongs to a key that has been dealt with.
    explained: bool,
    queue: VecDeque<Event>,
    frame: u64,
    /// For each key, the first frame in which it may change again.
    settled: HashMap<Key, u64>,
}

impl Input {
    pub(crate) fn next_frame(&mut self) -> Vec<Event> {
        self.frame += 1;
        let mut events = Vec::new();
        while let Some(&event) = self.queue.front() {
            if let Event::Key { key, .. } = event {
                if self.settled.get(&key).is_some_and(|&frame| frame > self.frame) {
                    break;
                }
                self.settled.insert(key, self.frame + SHORTEST_STATE);
            }
            events.extend(self.queue.pop_front());
        }
        events
    }

    /// The window will not hear of the releases, so they are made now.
    pub(crate) fn lose_focus(&mut self) {
        self.held.clone().into_iter().for_each(|host| self.change(host, false));
    }

    fn change(&mut self, host: Host, down: bool) {
        let is_news = if down { self.held.insert(host) } else { self.held.remove(&host) };
        let key = layout::key(host);
        self.explained = key.is_some_and(|key| key != Key::SHIFT);
        if !is_news {
            return;
        }
        if down && self.holds([Host::LeftCtrl, Host::RightCtrl]) {
            self.queue.extend(layout::control(host).map(Event::Control));
        } else {
            self.queue.extend(key.map(|key| Event::Key { key, down }));
        }
    }

    /// Types a sign whose key has no name here, as the digits of a Czech layout have none.
    fn character(&mut self, sign: char) {
        let Some((key, shifted)) = Key::typing(sign) else { return };
        if !std::mem::take(&mut self.explained) {
            let was_shifted = self.holds([Host::LeftShift, Host::RightShift]);
            let steps =
                [(Key::SHIFT, shifted), (key, true), (key, false), (Key::SHIFT, was_shifted)];
            self.queue.extend(steps.map(|(key, down)| Event::Key { key, down }));
        }
    }

    fn holds(&self, either: [Host; 2]) -> bool {
        either.iter().any(|host| self.held.contains(host))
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
    fn a_tap_within_one_frame_is_stretched() {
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

    #[test]
    fn a_shifted_digit_of_a_czech_layout_is_typed_unshifted() {
        let mut input = Input::default();
        input.change(Host::LeftShift, true);
        input.character('2');
        let events: Vec<_> = frames(&mut input).into_iter().map(|(_, event)| event).collect();
        assert_eq!(events[1..4], [key("SHIFT", false), key("2", true), key("2", false)]);
    }
}
