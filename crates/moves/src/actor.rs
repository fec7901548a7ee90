//! Plays moves in plain Rust. The 8080 code is tested against this.

use crate::{Action, Jolt, Noise, Set, Step};

/// A character in a move. Unlike the 8080's bytes, his coordinates do not wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actor {
    /// In units to the right.
    pub x: i32,
    pub y: i32,
    pub row: i32,
    pub faces_left: bool,
    pub action: Action,
    pub vx: i8,
    pub vy: i8,
    pub frame: usize,
    pub has_slow_fall: bool,
    /// The move that he is in, and the index of its next step.
    pub next: (usize, usize),
}

/// What a move tells the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    RowChanged,
    Jolt(Jolt),
    Noise(Noise),
    Effect,
    Win,
}

impl Actor {
    pub fn start(&mut self, index: usize) {
        self.next = (index, 0);
    }

    /// Carries out steps up to the next frame.
    pub fn tick(&mut self, set: &Set) -> Vec<Event> {
        let mut events = Vec::new();
        loop {
            let step = set.moves[self.next.0][self.next.1];
            self.next.1 += usize::from(!step.is_last());
            match step {
                Step::Show(frame) | Step::Hold(frame) => {
                    self.frame = frame;
                    return events;
                }
                Step::Goto(target) => self.start(target),
                Step::IfSlowFall(target) if self.has_slow_fall => self.start(target),
                Step::IfSlowFall(_) => {}
                Step::Forward(units) => self.x = self.ahead(units.into()),
                Step::Down(lines) => self.y += i32::from(lines),
                Step::Turn => self.faces_left = !self.faces_left,
                Step::RowUp | Step::RowDown => {
                    self.row += if step == Step::RowUp { -1 } else { 1 };
                    events.push(Event::RowChanged);
                }
                Step::Action(action) => self.action = action,
                Step::Speed(forward, down) => (self.vx, self.vy) = (forward, down),
                Step::Jolt(row) => events.push(Event::Jolt(row)),
                Step::Noise(noise) => events.push(Event::Noise(noise)),
                Step::Effect => events.push(Event::Effect),
                Step::Win => events.push(Event::Win),
            }
        }
    }

    /// The x that lies so many units forward of him.
    pub fn ahead(&self, units: i32) -> i32 {
        if self.faces_left { self.x - units } else { self.x + units }
    }

    /// His state after each tick from now on, with that tick's events.
    pub fn ticks(mut self, set: &Set) -> impl Iterator<Item = (Self, Vec<Event>)> {
        std::iter::repeat_with(move || {
            let events = self.tick(set);
            (self, events)
        })
    }
}
