//! One way of playing so far. It runs the game's rules, but draws only when he enters a room.

use std::hash::{DefaultHasher, Hash, Hasher};

use emulator::Machine;
use rooms_level::{CELLS, COLUMNS, Kind, ROWS, RoomCell, Side, ram};

use super::course::{Course, FIGHT, HIT, PUSH};
use super::distances::{CLIMB, beside};
use super::gesture::{Gesture, Slip, Stance, WAIT};
use crate::Input;
use crate::game::LIMIT;
use crate::header::middle_x;
use crate::route::Waypoint;

/// No move, with the fall that may follow it, takes more ticks.
const LONGEST_MOVE: usize = 250;

#[derive(Clone)]
pub(super) struct Trial<'a> {
    course: &'a Course<'a>,
    machine: Machine,
    pub(super) inputs: Vec<Input>,
    pub(super) stance: Stance,
    pub(super) place: RoomCell,
    /// The waypoints that lie behind him, and the tick at which he passed the last.
    pub(super) passed: usize,
    passed_at: usize,
    /// The ticks in which he lost health.
    pub(super) wounds: u32,
    pub(super) jumps: u32,
}

impl<'a> Trial<'a> {
    /// `machine` has the level begun. He waits for its opening move to end, which he may not survive.
    pub(super) fn new(course: &'a Course<'a>, machine: Machine) -> Option<Self> {
        let (inputs, stance) = (Vec::new(), Stance::Standing);
        let new = Self {
            course,
            machine,
            inputs,
            stance,
            passed: 0,
            passed_at: 0,
            wounds: 0,
            place: course.start,
            jumps: 0,
        };
        new.after(&WAIT[0], None)
    }

    /// `None` if the gesture is his death, or the rules hang on it.
    pub(super) fn after(&self, gesture: &Gesture, slip: Option<Slip>) -> Option<Self> {
        let mut next = Self { jumps: self.jumps + u32::from(gesture.is_jump()), ..self.clone() };
        let facing = self.course.probe.figure(&self.machine, &self.course.probe.player).facing;
        gesture.keys(slip).try_for_each(|keys| next.tick(keys.input(facing)))?;
        for _ in 0..LONGEST_MOVE {
            if let Some(stance) = next.find_stance(gesture.then().is_forward()) {
                return Some(Self { stance, ..next });
            }
            next.tick(gesture.then().input(facing))?;
        }
        None
    }

    /// The same after he has started the level again. `None` if he does not survive that.
    pub(super) fn restarted(&self) -> Option<Self> {
        let mut next = self.clone();
        for routine in self.course.rules.restart {
            next.machine.call(routine, LIMIT).ok()?;
        }
        next.after(&WAIT[0], None)
    }

    pub(super) fn is_past_checkpoint(&self) -> bool {
        self.byte(self.course.rules.past_checkpoint) != 0
    }

    pub(super) fn gestures(&self) -> &'static [Gesture] {
        match (self.waypoint(), self.stance) {
            _ if self.has_won() => &[],
            (Some(Waypoint::Wait(_)), Stance::Standing) => &WAIT,
            (_, stance) => {
                let Course { probe, rules, .. } = self.course;
                stance.gestures(self.byte(probe.opponent.kind) == rules.shadow)
            }
        }
    }

    /// Whether he has time to look and think.
    pub(super) fn is_at_rest(&self) -> bool {
        self.stance != Stance::Running
    }

    /// A guess of the ticks to the end of the route.
    pub(super) fn ticks_left(&self) -> u32 {
        let Some(leg) = self.course.legs.get(self.passed) else { return 0 };
        let from = |place| leg.distances.ticks_from(place);
        let place = self.place;
        let ledge = beside(self.course.level, place, Side::Up);
        let way = match ledge.filter(|_| self.stance == Stance::Hanging) {
            Some(ledge) => from(place).min(from(ledge) + CLIMB / 2),
            None => from(place),
        };
        let done = match leg.waypoint {
            Waypoint::Beat(place) if self.has_opponent() => self.fought(place),
            Waypoint::Wait(_) => self.waited() as u32,
            _ => 0,
        };
        (way + leg.rest).saturating_sub(done)
    }

    /// The cell of his foot point, or the nearest.
    fn find_place(&self) -> RoomCell {
        let Course { level, probe, rules, .. } = self.course;
        let [row, column] = [probe.player.row, rules.column].map(|it| self.byte(it).cast_signed());
        let inside = |at: i8, count: usize| usize::try_from(at).map_or(0, |at| at.min(count - 1));
        let room = self.byte(probe.player.room);
        let nearest = RoomCell::new(room, inside(row, ROWS), inside(column, COLUMNS));
        let outside = [column < 0, column >= COLUMNS as i8, row < 0, row >= ROWS as i8];
        let sides = Side::ALL.into_iter().zip(outside).filter(|&(_, is_outside)| is_outside);
        sides.fold(nearest, |place, (side, _)| beside(level, place, side).unwrap_or(place))
    }

    /// The player's frame and the opponent's, in a fight.
    pub(super) fn fencing_frames(&self) -> Option<[u8; 2]> {
        let probe = self.course.probe;
        let frame = |who| probe.figure(&self.machine, who).frame;
        (self.stance == Stance::Fencing).then(|| [&probe.player, &probe.opponent].map(frame))
    }

    /// The same for two trials that are alike in all that matters for what he does next.
    pub(super) fn situation(&self) -> u64 {
        let probe = self.course.probe;
        let (mut hasher, room) = (DefaultHasher::new(), self.byte(probe.player.room));
        let figure = |who| {
            let figure = probe.figure(&self.machine, who);
            (figure.frame, figure.x, figure.row, figure.facing as u8, figure.health)
        };
        let is_waiting = matches!(self.waypoint(), Some(Waypoint::Wait(_)));
        (self.passed, self.stance, room, figure(&probe.player)).hash(&mut hasher);
        is_waiting.then(|| self.waited()).hash(&mut hasher);
        self.has_opponent().then(|| figure(&probe.opponent)).hash(&mut hasher);
        (self.stance == Stance::Fencing).then(|| self.byte(probe.seed)).hash(&mut hasher);
        self.surroundings(coarse_state).hash(&mut hasher);
        hasher.finish()
    }

    /// The same for two trials whose gates stand about as high. Waiting for one is progress.
    pub(super) fn gates(&self) -> u64 {
        self.surroundings(gate_state)
    }

    /// A hash of the tiles in and around his room, with as much of each state as `digest` keeps.
    fn surroundings(&self, digest: fn(u8, u8) -> u8) -> u64 {
        let Course { level, probe, .. } = self.course;
        let (mut hasher, room) = (DefaultHasher::new(), self.byte(probe.player.room));
        let near = [Side::Left, Side::Right, Side::Up].map(|side| level.neighbour(room, side));
        for room in near.into_iter().flatten().chain([room]) {
            let tiles = &probe.image(&self.machine)[ram::room_offset(room)..];
            for (&kind, &state) in tiles[..CELLS].iter().zip(&tiles[ram::ROOM_STATES..]) {
                (kind, digest(kind, state)).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// The part of a fight that is over. A skeleton has no health to lose, and is driven to `place`.
    fn fought(&self, place: RoomCell) -> u32 {
        let opponent = &self.course.probe.opponent;
        let [kind, x, most, health] =
            [opponent.kind, opponent.x, opponent.most, opponent.health].map(|it| self.byte(it));
        if kind == self.course.rules.skeleton {
            let units = x.abs_diff(middle_x(place));
            return FIGHT.saturating_sub(PUSH * u32::from(units));
        }
        HIT * u32::from(most.saturating_sub(health))
    }

    fn tick(&mut self, input: Input) -> Option<()> {
        if self.has_won() {
            return Some(());
        }
        let Course { probe, rules, .. } = self.course;
        let (room, health) = (self.byte(probe.player.room), self.byte(probe.player.health));
        let had_opponent = self.has_opponent();
        rules.signals.into_iter().for_each(|signal| self.machine.write(signal, 0));
        self.machine.registers.a = input.bits();
        self.machine.call(rules.play_tick, LIMIT).ok()?;
        self.inputs.push(input);

        let (new_room, new_health) = (self.byte(probe.player.room), self.byte(probe.player.health));
        if new_room == 0 || new_health == 0 {
            return None;
        }
        if new_room == room {
            // Otherwise his column is still that of the room before.
            self.place = self.find_place();
        }
        self.wounds += u32::from(new_health < health);
        let has_beaten = had_opponent && !self.has_opponent() && new_room == room;
        if self.waypoint().is_some_and(|waypoint| self.passes(waypoint, has_beaten)) {
            (self.passed, self.passed_at) = (self.passed + 1, self.inputs.len());
        }
        Some(())
    }

    fn passes(&self, waypoint: Waypoint, has_beaten: bool) -> bool {
        let Course { level, probe, rules, .. } = self.course;
        match waypoint {
            Waypoint::Reach(place) => {
                self.byte(rules.traits) & rules.weight != 0 && self.place == place
            }
            Waypoint::Take(place) => {
                probe.image(&self.machine)[ram::cell_offset(place)] != level[place].kind.number()
            }
            Waypoint::Beat(_) => has_beaten,
            Waypoint::Wait(ticks) => self.waited() >= ticks.into(),
            Waypoint::Win(_) => self.has_won(),
        }
    }

    /// `None` in the middle of a move.
    fn find_stance(&self, runs_on: bool) -> Option<Stance> {
        let Course { probe, rules, .. } = self.course;
        match self.byte(rules.role) {
            _ if self.has_won() => Some(Stance::Standing),
            _ if self.byte(probe.player.drawn) != 0 => Some(Stance::Fencing),
            role if role == rules.stand => Some(Stance::Standing),
            role if role == rules.hang => Some(Stance::Hanging),
            role => (runs_on && rules.running.contains(&role)).then_some(Stance::Running),
        }
    }

    fn waypoint(&self) -> Option<Waypoint> {
        self.course.legs.get(self.passed).map(|leg| leg.waypoint)
    }

    fn waited(&self) -> usize {
        self.inputs.len() - self.passed_at
    }

    fn has_won(&self) -> bool {
        self.byte(self.course.probe.level_won) != 0
    }

    /// A living one, in his room.
    fn has_opponent(&self) -> bool {
        let (player, opponent) = (&self.course.probe.player, &self.course.probe.opponent);
        let is_there = [opponent.kind, opponent.alive].iter().all(|&it| self.byte(it) != 0);
        is_there && self.byte(opponent.room) == self.byte(player.room)
    }

    fn byte(&self, address: u16) -> u8 {
        self.machine.read(address)
    }
}

/// As much of a tile's state as is worth waiting for.
fn coarse_state(kind: u8, state: u8) -> u8 {
    match Kind::BUILT_IN.get(usize::from(kind)).copied() {
        Some(Kind::Slicer | Kind::Loose) => state,
        Some(Kind::Spikes) => state.min(1),
        _ => gate_state(kind, state),
    }
}

fn gate_state(kind: u8, state: u8) -> u8 {
    if [Kind::Gate, Kind::ExitLeft].map(Kind::number).contains(&kind) { state / 32 } else { 0 }
}
