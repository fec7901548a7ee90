//! Whether a plan fits its level.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use super::{Event, Flag, MAX_HEALTH, Opening, Plan, Twin, Way};
use crate::{COLUMNS, Fault, Kind, Kinds, Level, Pose, ROWS, RoomCell, Side, Subject};

/// The values of x that lie in a room's picture.
const PICTURE: RangeInclusive<u8> = 58..=197;

/// The thief's steps are counted out: he comes in along this row, and stops at this column.
const THIEF_STOP: (usize, usize) = (0, 3);

type Check<T = ()> = Result<T, String>;

impl Level {
    pub(crate) fn plan_faults(&self, kinds: &Kinds) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (start, pose, plan) in self.parts() {
            let keys = [
                ("guard_health", within("health", plan.guard_health, 1..=MAX_HEALTH)),
                ("opening", self.check_opening(plan.opening, pose)),
                ("flags", check_flags(&plan)),
                ("twins", plan.twins.iter().try_for_each(|&twin| self.check_twin(twin))),
            ];
            let keys = keys.map(|(key, check)| (Subject::Plan { start, key }, check));
            let events = plan.events.iter().enumerate().map(|(index, &event)| {
                let check =
                    self.check_event(event, kinds).and(check_repeat(event, &plan.events[..index]));
                (Subject::Event { start, index }, check)
            });
            let failed = |(subject, check): (_, Check)| Some(Fault::new(subject, check.err()?));
            faults.extend(keys.into_iter().chain(events).filter_map(failed));
        }
        if let Some(Err(message)) = self.first_link.map(|plate| self.plate(plate, kinds)) {
            faults.push(Fault::new(Subject::Key("first_link"), message));
        }
        faults
    }

    /// Says why the player cannot begin so at `start`.
    pub fn check_opening(&self, opening: Opening, start: Pose) -> Result<(), String> {
        match opening {
            Opening::DropIn => self.way(Way { room: start.place.room, side: Side::Down }).map(drop),
            Opening::Turn | Opening::Fall | Opening::Run => Ok(()),
        }
    }

    /// Says why `event` cannot happen in this level.
    pub fn check_event(&self, mut event: Event, kinds: &Kinds) -> Result<(), String> {
        event.rooms_mut().into_iter().try_for_each(|room| self.room(*room))?;
        let holds = |place, kind| self.holds(place, &kinds[kind].noun, |it| it == kind, kinds);
        match event {
            Event::Press { plate } | Event::Vizier { plate } => self.plate(plate, kinds),
            Event::Checkpoint { leaving, restart, .. } => {
                self.way(leaving)?;
                if self.is_solid(restart.place, kinds) {
                    return Err(format!(
                        "the player would restart in a wall, in {}",
                        restart.place
                    ));
                }
                Ok(())
            }
            Event::Skeleton { bones, player_column } => {
                holds(bones, Kind::Bones).and(column(player_column)).and(self.exit())
            }
            Event::SkeletonLands { row: at, x, .. } => row(at).and(within("x", x, PICTURE)),
            Event::Mirror { at } => holds(at, Kind::Floor).and(self.exit()),
            Event::Thief { flask, gate } => {
                let (row, column) = THIEF_STOP;
                if (flask.row(), flask.column()) != THIEF_STOP {
                    return Err(format!(
                        "the thief reaches only a flask in row {row}, column {column}"
                    ));
                }
                if gate.room != flask.room || gate.cell > flask.cell {
                    return Err("the gate is not to the left of the flask".to_owned());
                }
                holds(flask, Kind::Flask).and(holds(gate, Kind::Gate))
            }
            Event::Watcher { row: at, x, player_x, .. } => {
                row(at).and(within("x", x, PICTURE)).and(within("x", player_x, PICTURE))
            }
            Event::Mouse { row: at, .. } => row(at).and(self.exit()),
            Event::Duel { sword, leaving } => self.way(leaving).and(holds(sword, Kind::Sword)),
            Event::Bridge { row: at, columns, .. } => row(at).and(span(columns)).map(drop),
            Event::Ceiling { room, columns } => {
                let above = self.way(Way { room, side: Side::Up })?;
                let cells = span(columns)?.map(|it| RoomCell::new(above, ROWS - 1, it.into()));
                let mut filled = cells.filter(|&cell| self[cell].kind != Kind::Empty);
                filled.try_for_each(|cell| holds(cell, Kind::Loose))
            }
            Event::Abyss { .. } | Event::Goal { .. } | Event::Tune { .. } => Ok(()),
        }
    }

    fn check_twin(&self, Twin { cell, of }: Twin) -> Check {
        if self.rooms.contains_key(&cell.room) {
            return Err(format!("a twin lies outside the level, but room {} is in it", cell.room));
        }
        self.room(of.room)
    }

    fn room(&self, room: u8) -> Check {
        self.rooms.get(&room).map(drop).ok_or_else(|| format!("there is no room {room}"))
    }

    fn exit(&self) -> Check {
        let mut targets = self.links.values().flatten();
        if targets.any(|&target| self[target].kind == Kind::ExitLeft) {
            return Ok(());
        }
        Err("this event waits for an exit to open, and no plate works one".to_owned())
    }

    /// The room that it leads to.
    fn way(&self, Way { room, side }: Way) -> Check<u8> {
        let missing = || format!("room {room} has no `{}` neighbour", side.key());
        self.neighbour(room, side).ok_or_else(missing)
    }

    fn plate(&self, place: RoomCell, kinds: &Kinds) -> Check {
        self.room(place.room)?;
        self.holds(place, "plate", Kind::is_plate, kinds)
    }

    fn holds(
        &self,
        place: RoomCell,
        wanted: &str,
        fits: impl Fn(Kind) -> bool,
        kinds: &Kinds,
    ) -> Check {
        match self[place].kind {
            kind if fits(kind) => Ok(()),
            kind => Err(format!("{place} has no {wanted}, but the {}", kinds[kind].noun)),
        }
    }
}

/// The game remembers how far these events have got in one variable each.
fn check_repeat(event: Event, earlier: &[Event]) -> Check {
    use Event::{Checkpoint, Duel, Mirror, Mouse, Tune};
    let is_single = matches!(
        event,
        Checkpoint { .. } | Duel { .. } | Mirror { .. } | Mouse { .. } | Tune { .. }
    );
    if is_single && earlier.iter().any(|other| discriminant(other) == discriminant(&event)) {
        return Err("a plan can have only one such event".to_owned());
    }
    Ok(())
}

fn check_flags(plan: &Plan) -> Check {
    let has_vizier = plan.events.iter().any(|event| matches!(event, Event::Vizier { .. }));
    if has_vizier && plan.flags.contains(&Flag::NoGuards) {
        return Err("the vizier is a guard, so with `NoGuards` he would never appear".to_owned());
    }
    Ok(())
}

fn row(row: u8) -> Check {
    within("row", row, 0..=ROWS as u8 - 1)
}

fn column(column: u8) -> Check {
    within("column", column, 0..=COLUMNS as u8 - 1)
}

fn span((first, last): (u8, u8)) -> Check<RangeInclusive<u8>> {
    column(first).and(column(last))?;
    if first > last {
        return Err(format!("the columns run from left to right, so write ({last}, {first})"));
    }
    Ok(first..=last)
}

fn within(name: &str, value: u8, range: RangeInclusive<u8>) -> Check {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{name} is {} to {}, not {value}", range.start(), range.end()))
}
