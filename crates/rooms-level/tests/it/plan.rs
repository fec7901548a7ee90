use rooms_level::plan::{self, Event, Ground, Placed, Plan};
use rooms_level::{Kinds, Level, MergeError, RoomCell, Seam, Side, ram};

use crate::{parse, to_ron};

/// Has every event.
const LEVEL: &str = r###########"(
    tile_set: "dungeon",
    start: (room: 1, row: 1, column: 1, facing: Right),
    first_link: (room: 2, row: 1, column: 7),
    plan: (
        opponent: "fat",
        guard_health: 5,
        opening: Run,
        flags: [Unarmed, LastStand, Unarmed],
        events: [
            Press(plate: (room: 1, row: 1, column: 3)),
            Checkpoint(leaving: (room: 1, side: Right), restart: (room: 2, row: 1, column: 0, facing: Left)),
            Skeleton(bones: (room: 1, row: 1, column: 5), player_column: 2),
            SkeletonLands(room: 2, row: 1, x: 133),
            Mirror(at: (room: 2, row: 1, column: 8)),
            Thief(flask: (room: 2, row: 0, column: 3), gate: (room: 2, row: 0, column: 1)),
            Watcher(room: 1, row: 1, x: 81, player_x: 128),
            Abyss(room: 2),
            Mouse(room: 2, row: 0),
            Duel(sword: (room: 2, row: 1, column: 5), leaving: (room: 2, side: Left)),
            Bridge(room: 1, row: 1, columns: (6, 9)),
            Goal(room: 3),
            Ceiling(room: 1, columns: (2, 7)),
            Vizier(plate: (room: 2, row: 1, column: 7)),
            Tune(room: 2, tune: DeathInFight),
        ],
    ),
    map: ["3", "1 2"],
    legend: {'A': Gate, 'B': Gate, 'X': Exit, 'a': Opener("AX"), 'b': Closer("BA")},
    rooms: {
        1: (rows: ["#         ", "#__a_&_B__", "##########"]),
        2: (rows: ["_A_1 X]  #", "_____/_b_#", "##########"]),
        3: (rows: ["          ", "          ", "__~~ ~~~__"], guard: (row: 2, column: 0, facing: Right, skill: 1)),
    },
)
"###########;

const HALL: &str = r#"(tile_set: "dungeon", start: (room: 1, row: 1, column: 0, facing: Right),
    rooms: {1: (rows: ["          ", "__________", "__________"])})"#;

fn merge(first: &Level, second: &Level, seam: Seam) -> Result<Level, MergeError> {
    Ok(rooms_level::merge(first, second, &[seam], &Kinds::default())?.level)
}

#[test]
fn a_plan_becomes_macro_calls() {
    let (_, start, plan) = parse(LEVEL).unwrap().parts().next().unwrap();
    let placed = Placed { plan, start, image: 7, opponent: 1, ground: Ground::default() };
    let source = plan::include([placed].iter());
    let words = source.split_whitespace().collect::<Vec<_>>().join(" ");
    let expected = "plan_1: \
        level_plan 7, 1, 11, FACING_RIGHT, 5, 1, OPENING_RUN, PLAN_UNARMED + PLAN_LAST_STAND \
        event_press 1, 13 event_checkpoint 1, ROOM_RIGHT, 2, 10, FACING_LEFT, 0, 0 \
        event_skeleton 1, 15, 2 event_skeleton_lands 2, 1, 133 event_mirror 2, 18 \
        event_thief 2, 3, 1 event_watcher 1, 1, 81, 128 event_abyss 2 event_mouse 2, 0 \
        event_duel 2, 15, 2, ROOM_LEFT event_bridge 1, 16, 19 event_goal 3 event_ceiling 1, 22, 27 \
        event_vizier 2, 17 event_tune 2, TUNE_DEATH_IN_FIGHT events_end";
    assert!(words.ends_with(expected), "{source}");
}

#[test]
fn a_level_without_a_plan_has_the_usual_one() {
    let level = parse(HALL).unwrap();
    assert_eq!(Vec::from_iter(level.parts()), [(0, level.start, Plan::default())]);
    assert!(!to_ron(&level).contains("plan"));
}

#[test]
fn the_first_link_is_that_of_the_plate_that_the_file_names() {
    let image = ram::image(&parse(LEVEL).unwrap(), 0);
    let link = |room, cell| image[ram::room_offset(room) + ram::ROOM_STATES + cell];
    assert_eq!([link(2, 17), link(1, 13)], [0, 2]);
}

#[test]
fn a_merge_renumbers_the_second_plan_and_both_are_written_back() {
    let (hall, level) = (parse(HALL).unwrap(), parse(LEVEL).unwrap());
    assert_eq!(parse(to_ron(&level)).unwrap(), level);

    let merged = merge(&hall, &level, Seam::Join(1, Side::Right, 1)).unwrap();
    let (_, start, plan) = merged.parts().nth(1).unwrap();
    assert_eq!(start.place, RoomCell::new(2, 1, 1));
    assert_eq!(plan.events[0], Event::Press { plate: RoomCell::new(2, 1, 3) });
    assert_eq!(plan.events[11], Event::Goal { room: 4 });
    assert_eq!(merged.first_link, Some(RoomCell::new(3, 1, 7)));
    assert_eq!(parse(to_ron(&merged)).unwrap(), merged);

    let merged = merge(&level, &hall, Seam::Join(1, Side::Left, 1)).unwrap();
    assert_eq!(Vec::from_iter(merged.plans.values()), [&level.plans[&0], &Plan::default()]);
}

#[test]
fn a_merge_does_not_drop_what_an_event_needs() {
    let boneless = parse(LEVEL.replace("Skeleton(", "// (").replace('&', "_")).unwrap();
    let seam = [1, 2, 3].map(|room| Seam::Keep(room, room));
    let merged = rooms_level::merge(&boneless, &parse(LEVEL).unwrap(), &seam, &Kinds::default());
    let message = merged.unwrap_err().to_string();
    assert!(message.ends_with("room 1, row 1, column 5 has no bones, but the floor"), "{message}");
}

#[test]
fn events_that_wait_for_an_exit_need_one() {
    let faults = parse(LEVEL.replace("\"AX\"", "\"A\"")).unwrap_err().faults;
    assert!(faults.len() == 3 && faults[0].to_string().ends_with("no plate works one"));
}

#[test]
fn an_event_that_could_never_happen_is_refused() {
    let dropping = LEVEL.replace("opening: Run", "opening: DropIn");
    for (text, message) in [
        (LEVEL.replace("Duel(", "// ("), "a bridge grows only after a `Duel`"),
        (LEVEL.replace(", guard: (row: 2, column: 0, facing: Right, skill: 1)", ""), "no guard"),
        (dropping.replace("start: (room: 1", "start: (room: 3"), "a cell of row 2 with no floor"),
    ] {
        let faults = parse(text).unwrap_err().faults;
        assert!(faults.iter().any(|fault| fault.to_string().contains(message)), "{faults:?}");
    }
}

#[test]
fn what_does_not_fit_the_level_is_an_error_at_its_line() {
    let cases = [
        ("guard_health: 5", "guard_health: 0", "health is 1 to 10, not 0"),
        ("opening: Run", "opening: DropIn", "room 1 has no `down` neighbour"),
        ("[Unarmed,", "[NoGuards,", "with `NoGuards` he would never appear"),
        ("[Unarmed,", "[Skeletons,", "with `Skeletons` he would never appear"),
        ("Watcher(room: 1", "Watcher(room: 3", "one opponent at a time, and room 3 has a guard"),
        ("link: (room: 2", "link: (room: 9", "there is no room 9"),
        ("column: 3)),\n", "column: 2)),\n", "column 2 has no plate, but the floor"),
        ("side: Right", "side: Left", "room 1 has no `left` neighbour"),
        ("row: 1, column: 0", "row: 2, column: 0", "restart in a wall, in room 2, row 2, column 0"),
        ("player_column: 2", "player_column: 10", "column is 0 to 9, not 10"),
        ("x: 133", "x: 20", "x is 58 to 197, not 20"),
        ("row: 1, column: 8", "row: 3, column: 8", "row 3, column 8 is outside the room"),
        ("column: 8", "column: 9", "column 9 has no floor, but the wall"),
        ("gate: (room: 2", "gate: (room: 1", "the gate is not to the left of the flask"),
        ("row: 0, column: 3", "row: 0, column: 4", "only a flask in row 0, column 3"),
        ("Abyss(room: 2)", "Mirror(at: (room: 1, row: 1, column: 1))", "only one such event"),
        ("row: 0)", "row: 3)", "row is 0 to 2, not 3"),
        ("sword: (room: 2", "sword: (room: 1", "has no sword, but the bones"),
        ("(6, 9)", "(9, 6)", "so write (6, 9)"),
        ("Goal(room: 3)", "Goal(room: 4)", "there is no room 4"),
        ("(2, 7)", "(2, 8)", "room 3, row 2, column 8 has no loose floor, but the floor"),
    ];
    for (from, to, message) in cases {
        assert_eq!(LEVEL.matches(from).count(), 1, "{from}");
        let text = LEVEL.replace(from, to);
        let line = |at: usize| text[..at].matches('\n').count();
        let fault = parse(&text).unwrap_err().faults.remove(0);
        assert!(fault.to_string().ends_with(message), "{to}: {fault}");
        assert_eq!(line(fault.span().start), line(LEVEL.find(from).unwrap()), "{to}");
    }
}
