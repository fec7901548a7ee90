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
                ("opening", self.check_opening(plan.opening, pose, kinds)),
                ("flags", check_flags(&plan)),
                ("twins", plan.twins.iter().try_for_each(|&twin| self.check_twin(twin))),
            ];
            let keys = keys.map(|(key, check)| (Subject::Plan { start, key }, check));
            let events = (0..plan.events.len()).map(|index| {
                (Subject::Event { start, index }, self.check_event(&plan, index, kinds))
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
    pub fn check_opening(
        &self,
        opening: Opening,
        start: Pose,
        kinds: &Kinds,
    ) -> Result<(), String> {
        if opening != Opening::DropIn {
            return Ok(());
        }
        let Pose { place, .. } = start;
        self.way(Way { room: place.room, side: Side::Down })?;
        if place.row() != ROWS - 1 || !kinds[self[place].kind].traits.is_open() {
            return Err(format!(
                "to drop in, he starts in a cell of row {} with no floor",
                ROWS - 1
            ));
        }
        Ok(())
    }

    /// Says why the event with this `index` in `plan` cannot happen in this level.
    pub fn check_event(&self, plan: &Plan, index: usize, kinds: &Kinds) -> Result<(), String> {
        let event = plan.events[index];
        self.check_places(event, kinds)?;
        check_repeat(event, &plan.events[..index])?;
        self.check_cast(event, plan)
    }

    /// Whether those whom the event needs are there, and nobody is in their way.
    fn check_cast(&self, event: Event, plan: &Plan) -> Check {
        let has_guard = |room: &u8| self.rooms[room].guard.is_some();
        match event {
            Event::Skeleton { bones: RoomCell { room, .. }, .. }
            | Event::Mirror { at: RoomCell { room, .. } }
            | Event::Thief { flask: RoomCell { room, .. }, .. }
            | Event::Duel { sword: RoomCell { room, .. }, .. }
            | Event::Watcher { room, .. }
            | Event::Mouse { room, .. }
                if has_guard(&room) && !plan.flags.contains(&Flag::NoGuards) =>
            {
                Err(format!("a room shows one opponent at a time, and room {room} has a guard"))
            }
            Event::Vizier { .. } if !self.rooms.keys().any(has_guard) => {
                Err("this event waits for a guard's death, and the level has no guard".to_owned())
            }
            Event::Bridge { .. }
                if !plan.events.iter().any(|other| matches!(other, Event::Duel { .. })) =>
            {
                Err("a bridge grows only after a `Duel`, and the plan has none".to_owned())
            }
            _ => Ok(()),
        }
    }

    fn check_places(&self, mut event: Event, kinds: &Kinds) -> Check {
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

    pub(super) fn has_working_exit(&self) -> bool {
        self.links.values().flatten().any(|&target| self[target].kind == Kind::ExitLeft)
    }

    fn exit(&self) -> Check {
        if self.has_working_exit() {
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
    match plan.flags.iter().find(|flag| matches!(flag, Flag::NoGuards | Flag::Skeletons)) {
        Some(flag) if has_vizier => {
            Err(format!("the vizier is a guard, so with `{flag:?}` he would never appear"))
        }
        _ => Ok(()),
    }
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
