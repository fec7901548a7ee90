//! A level being played, tick by tick.

use std::mem;

use emulator::{Key, Machine, Observer};
use miette::Result;
use rooms::GameLevel;
use runner::Harness;

use crate::cells::Cells;
use crate::line::{Change, Figure, State};
use crate::probe::Probe;
use crate::{Input, Line, Start, TickKind};

/// Every so many lines give the random seed.
const SEED_PERIOD: usize = 16;
/// Added to the program's number for a room that only the other of two merged levels has.
const FOREIGN_ROOMS: u8 = 100;

pub struct Play<'a> {
    pub(crate) harness: Harness,
    probe: &'a Probe,
    level: &'a GameLevel,
    gives_seed: bool,
    /// The number of the next line.
    next: usize,
    /// The room on screen, by the program's number.
    shown: u8,
    cells: Cells<'a>,
    told: Told,
}

/// What the lines so far have said, besides the cells.
struct Told {
    most_health: u8,
    slow_fall: bool,
    upside_down: bool,
    opponent: Option<Figure>,
}

pub struct Tick {
    pub line: Line,
    /// Its kind and its clocks. Line 0 has none.
    pub time: Option<(TickKind, u64)>,
}

impl<'a> Play<'a> {
    /// `harness` has the level unpacked, and nothing in it has moved.
    pub(crate) fn new(
        harness: Harness,
        probe: &'a Probe,
        level: &'a GameLevel,
        start: Start,
    ) -> Self {
        let cells = Cells::new(level, probe.image(&harness.machine));
        let told = Told {
            most_health: start.most_health(),
            slow_fall: false,
            upside_down: false,
            opponent: None,
        };
        Self {
            harness,
            probe,
            level,
            gives_seed: start.seed().is_some(),
            next: 0,
            shown: 0,
            cells,
            told,
        }
    }

    pub fn machine(&mut self) -> &mut Machine {
        &mut self.harness.machine
    }

    pub(crate) fn level(&self) -> &'a GameLevel {
        self.level
    }

    /// Whether the level has been won.
    pub fn is_over(&self) -> bool {
        self.is_set(self.probe.level_won)
    }

    /// Runs the next tick with the keys of `input` held down.
    pub fn tick(&mut self, input: Input) -> Result<Tick> {
        self.tick_observed(input, &mut ())
    }

    pub(crate) fn tick_observed(
        &mut self,
        input: Input,
        observer: &mut impl Observer,
    ) -> Result<Tick> {
        let machine = self.machine();
        for (key, is_held) in input.keys() {
            if is_held { machine.press(key) } else { machine.release(key) }
        }
        let clocks = self.harness.call_observed("game_tick", observer)?;

        let shown_before = self.shown;
        let line = self.line(input);
        let Probe { player, opponent, .. } = self.probe;
        let kind = if self.shown != shown_before {
            TickKind::Room
        } else if self.has_opponent() && self.is_set(player.drawn) && self.is_set(opponent.drawn) {
            TickKind::Fight
        } else {
            TickKind::Alone
        };
        Ok(Tick { line, time: Some((kind, clocks)) })
    }

    /// The next line, for the game as it now is.
    pub(crate) fn line(&mut self, input: Input) -> Line {
        let (probe, player) = (self.probe, &self.probe.player);
        let room = match self.byte(player.room) {
            0 => 0,
            room => {
                self.shown = room;
                let in_file = self.level.rooms.iter().find(|&(_, &built)| built == room);
                in_file.map_or(FOREIGN_ROOMS + room, |(&number, _)| number)
            }
        };
        let state = State {
            player: probe.figure(&self.harness.machine, player),
            room,
            action: self.byte(player.action),
            alive: self.is_set(player.alive).into(),
            sword: if self.is_set(player.drawn) { 2 } else { self.is_set(probe.has_sword).into() },
            changes: self.changes().into_iter().map(|change| (change.field(), change)).collect(),
        };
        self.next += 1;
        Line { tick: self.next - 1, input, state }
    }

    fn changes(&mut self) -> Vec<Change> {
        let (probe, machine) = (self.probe, &self.harness.machine);
        let mut changes = self.cells.changes(probe.image(machine));
        let opponent = self.has_opponent().then(|| probe.figure(machine, &probe.opponent));
        let (most_health, seed) = (self.byte(probe.player.most), self.byte(probe.seed));
        let [slow_fall, upside_down] =
            [probe.slow_fall, probe.upside_down].map(|it| self.is_set(it));
        let others = [
            news(&mut self.told.most_health, most_health).map(Change::MostHealth),
            news(&mut self.told.slow_fall, slow_fall).map(Change::SlowFall),
            news(&mut self.told.upside_down, upside_down).map(Change::UpsideDown),
            news(&mut self.told.opponent, opponent).map(Change::Opponent),
            (self.gives_seed && self.next.is_multiple_of(SEED_PERIOD))
                .then_some(Change::Seed(seed)),
            self.is_over().then_some(Change::Exit),
        ];
        changes.extend(others.into_iter().flatten());
        changes
    }

    fn has_opponent(&self) -> bool {
        let opponent = &self.probe.opponent;
        self.is_set(opponent.kind) && self.byte(opponent.room) == self.shown
    }

    fn byte(&self, address: u16) -> u8 {
        self.harness.machine.read(address)
    }

    fn is_set(&self, address: u16) -> bool {
        self.byte(address) != 0
    }
}

impl Input {
    /// The input of a player who holds those keys that `is_down` accepts.
    pub fn of_keys(is_down: impl Fn(Key) -> bool) -> Self {
        let [left, right, up, down, shift] = Input::default().keys().map(|(key, _)| is_down(key));
        Self {
            left: left && !right,
            right: right && !left,
            up: up && !down,
            down: down && !up,
            button: shift || is_down(Key::SPACE),
        }
    }

    /// The keys that give this input, each with whether it is held.
    pub fn keys(self) -> [(Key, bool); 5] {
        [
            (Key::LEFT, self.left),
            (Key::RIGHT, self.right),
            (Key::HOME, self.up),
            (Key::END, self.down),
            (Key::SHIFT, self.button),
        ]
    }
}

/// Gives `now` if it is not what was told last.
fn news<T: Copy + PartialEq>(told: &mut T, now: T) -> Option<T> {
    (mem::replace(told, now) != now).then_some(now)
}
