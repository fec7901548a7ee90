//! The plans as the assembler gets them. The macros are those of `asm/play/plans.asm`.

use std::fmt::Debug;

use heck::ToShoutySnakeCase;
use include_file::IncludeFile;
use itertools::Itertools;

use super::{Event, Plan, Way};
use crate::{COLUMNS, Kinds, Level, Pose, ROWS, RoomCell, Side};

/// The path under which programs include [`include`].
pub const INCLUDE_NAME: &str = "level/plans.inc";

/// A plan, with all its numbers as the program has them.
#[derive(Clone, Debug)]
pub struct Placed {
    pub plan: Plan,
    pub start: Pose,
    /// The index of the level that it is played in.
    pub image: usize,
    /// The index of its opponent.
    pub opponent: usize,
    pub ground: Ground,
}

/// What the code for a plan depends on in the rooms of its level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ground {
    /// The level can be won by its stairs.
    pub has_exit: bool,
    /// Something would stop his fall into an abyss before he is out of sight.
    pub has_shallow_abyss: bool,
}

impl Ground {
    pub fn new(level: &Level, plan: &Plan, kinds: &Kinds) -> Self {
        let traits = |room, row, column| kinds[level[RoomCell::new(room, row, column)].kind].traits;
        let is_deep = |room| {
            level.neighbour(room, Side::Down).is_some_and(|below| {
                (0..COLUMNS).all(|column| {
                    let (upper, lower) = (traits(room, ROWS - 1, column), traits(below, 0, column));
                    lower.is_open() || !lower.floor && !upper.is_open()
                })
            })
        };
        let is_shallow = |event: &Event| matches!(*event, Event::Abyss { room } if !is_deep(room));
        Self {
            has_exit: level.has_working_exit(),
            has_shallow_abyss: plan.events.iter().any(is_shallow),
        }
    }
}

/// Assembly source for the plans of levels 1, 2 and so on.
pub fn include<'a>(plans: impl ExactSizeIterator<Item = &'a Placed> + Clone) -> String {
    let labels = (1..=plans.len()).map(|number| format!("plan_{number}")).collect_vec();
    let mut file = IncludeFile::once("How each level starts, and its events.");
    file.constant("PLAN_COUNT", labels.len());
    // Few games need the code for these two cases, so the others leave it out.
    let joined = plans.clone().tuple_windows().filter(|(one, next)| one.image == next.image);
    let presses = |plan: &Plan| plan.events.iter().any(|it| matches!(it, Event::Press { .. }));
    file.constants([
        ("PLANS_GO_ON_FROM_EXIT", joined.clone().any(|(one, _)| one.ground.has_exit)),
        ("PLANS_GO_ON_TO_PRESS", joined.clone().any(|(_, next)| presses(&next.plan))),
    ]);
    file.section("plans.table").label("plans").addresses(&labels).section("plans.data");
    for (label, Placed { plan, start, image, opponent, ground }) in labels.iter().zip(plans) {
        let flags = plan.flags.iter().unique().map(|flag| constant("PLAN", flag));
        let head = [
            image.to_string(),
            pose(*start),
            plan.guard_health.to_string(),
            opponent.to_string(),
            constant("OPENING", plan.opening),
            flags.reduce(|sum, flag| format!("{sum} + {flag}")).unwrap_or("0".to_owned()),
        ];
        file.label(label).call("level_plan", &head.join(", "));
        for (name, arguments) in plan.events.iter().map(|&it| event(it, *ground)) {
            file.call(&format!("event_{name}"), &arguments);
        }
        file.call("events_end", "");
    }
    file.finish()
}

/// The name of its macro, and the arguments.
fn event(event: Event, ground: Ground) -> (&'static str, String) {
    let cells = |room, row: u8, (first, last): (u8, u8)| {
        let start = row * COLUMNS as u8;
        format!("{room}, {}, {}", start + first, start + last)
    };
    match event {
        Event::Press { plate } => ("press", cell(plate)),
        Event::Checkpoint { leaving, restart, removed } => {
            let removed = cell(removed.unwrap_or(RoomCell { room: 0, cell: 0 }));
            ("checkpoint", format!("{}, {}, {removed}", way(leaving), pose(restart)))
        }
        Event::Skeleton { bones, player_column } => {
            ("skeleton", format!("{}, {player_column}", cell(bones)))
        }
        Event::SkeletonLands { room, row, x } => ("skeleton_lands", format!("{room}, {row}, {x}")),
        Event::Mirror { at } => ("mirror", cell(at)),
        Event::Thief { flask, gate } => ("thief", format!("{}, {}", cell(flask), gate.cell)),
        Event::Watcher { room, row, x, player_x } => {
            ("watcher", format!("{room}, {row}, {x}, {player_x}"))
        }
        Event::Abyss { room } if ground.has_shallow_abyss => ("shallow_abyss", room.to_string()),
        Event::Abyss { room } => ("abyss", room.to_string()),
        Event::Mouse { room, row } => ("mouse", format!("{room}, {row}")),
        Event::Duel { sword, leaving } => ("duel", format!("{}, {}", cell(sword), way(leaving))),
        Event::Bridge { room, row, columns } => ("bridge", cells(room, row, columns)),
        Event::Goal { room } => ("goal", room.to_string()),
        Event::Ceiling { room, columns } => ("ceiling", cells(room, ROWS as u8 - 1, columns)),
        Event::Vizier { plate } => ("vizier", cell(plate)),
        Event::Tune { room, tune } => ("tune", format!("{room}, {}", constant("TUNE", tune))),
    }
}

fn cell(RoomCell { room, cell }: RoomCell) -> String {
    format!("{room}, {cell}")
}

fn pose(Pose { place, facing }: Pose) -> String {
    format!("{}, {}", cell(place), constant("FACING", facing))
}

fn way(Way { room, side }: Way) -> String {
    format!("{room}, {}", constant("ROOM", side))
}

fn constant(family: &str, variant: impl Debug) -> String {
    format!("{family}_{}", format!("{variant:?}").to_shouty_snake_case())
}
