//! What the game does in each level because of its number, which no level file says.

use rooms_level::plan::{Event, Flag, Opening, Plan, Tune, Twin, Way};
use rooms_level::{Facing, Kinds, Level, Pose, RoomCell, Side};

/// Gives `level` the plan of level `number`, and says what was left out because it does not fit.
pub(super) fn add(level: &mut Level, number: u8, twins: Vec<Twin>, kinds: &Kinds) -> Vec<String> {
    let mut plan = Plan { twins, ..original(number) };
    let mut misfits = Vec::new();
    let mut fits = |check: Result<(), String>| check.map_err(|why| misfits.push(why)).is_ok();
    for event in std::mem::take(&mut plan.events) {
        plan.events.push(event);
        if !fits(level.check_event(&plan, plan.events.len() - 1, kinds)) {
            plan.events.pop();
        }
    }
    if !fits(level.check_opening(plan.opening, level.start, kinds)) {
        plan.opening = Opening::Turn;
    }
    // A file has the way that he faces after turning, whether he turns or not.
    if matches!(plan.opening, Opening::Fall | Opening::Run) {
        level.start.facing = level.start.facing.reversed();
    }
    level.plans.insert(0, plan);
    misfits
}

fn original(number: u8) -> Plan {
    let opponent = match number {
        3 => "skeleton",
        6 => "fat",
        12 => "shadow",
        13.. => "vizier",
        _ => "guard",
    };
    let guard_health = match number {
        5 | 7 | 8 | 12 => 4,
        6 | 9..=11 => 5,
        13.. => 6,
        _ => 3,
    };
    let (opening, flags) = match number {
        1 => (Opening::Fall, vec![Flag::Unarmed]),
        3 => (Opening::Turn, vec![Flag::Skeletons]),
        7 => (Opening::DropIn, vec![]),
        12 => (Opening::Turn, vec![Flag::NoGuards]),
        13 => (Opening::Run, vec![Flag::LastStand]),
        _ => (Opening::Turn, vec![]),
    };
    let opponent = Some(opponent.to_owned());
    Plan { opponent, guard_health, opening, flags, events: events(number), twins: Vec::new() }
}

fn events(number: u8) -> Vec<Event> {
    let cell = RoomCell::new;
    match number {
        1 => vec![Event::Press { plate: cell(5, 0, 2) }],
        3 => vec![
            Event::Checkpoint {
                leaving: Way { room: 7, side: Side::Left },
                restart: Pose { place: cell(2, 0, 6), facing: Facing::Left },
                removed: Some(cell(7, 0, 4)),
            },
            Event::Skeleton { bones: cell(1, 1, 5), player_column: 2 },
            Event::SkeletonLands { room: 3, row: 1, x: 133 },
        ],
        4 => vec![Event::Mirror { at: cell(4, 0, 4) }],
        5 => vec![Event::Thief { flask: cell(24, 0, 3), gate: cell(24, 0, 1) }],
        6 => {
            vec![Event::Watcher { room: 1, row: 1, x: 81, player_x: 128 }, Event::Abyss { room: 1 }]
        }
        8 => vec![Event::Mouse { room: 16, row: 0 }],
        12 => vec![
            Event::Duel { sword: cell(15, 0, 1), leaving: Way { room: 18, side: Side::Right } },
            Event::Bridge { room: 2, row: 0, columns: (0, 9) },
            Event::Bridge { room: 13, row: 0, columns: (6, 9) },
            Event::Goal { room: 23 },
        ],
        13 => vec![
            Event::Ceiling { room: 23, columns: (2, 7) },
            Event::Ceiling { room: 16, columns: (2, 7) },
            Event::Vizier { plate: cell(24, 0, 0) },
            Event::Tune { room: 1, tune: Tune::Vizier },
        ],
        14 => vec![Event::Goal { room: 5 }],
        _ => Vec::new(),
    }
}
