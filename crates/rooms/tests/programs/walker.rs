use rooms_level::{Kind, Level, Source, Tile, ram};
use rooms_tileset::TileSet;

use crate::demo::STARTED;
use crate::session::{PROJECT, Session, named};

/// The demo in a level of the test's own, which starts in column 1 of the middle row of room 1.
struct Walk {
    session: Session,
    level: Level,
    set: &'static TileSet,
}

impl Walk {
    /// Room 1 is left of room 2 and above room 3. `a` opens the gate `A`.
    fn new(rooms: [[&str; 3]; 3]) -> Walk {
        let (first, set, set_index) = PROJECT.assets::<rooms::Rooms>().levels().next().unwrap();
        let has_gate = rooms.as_flattened().concat().contains('A');
        let legend = if has_gate { r#"'A': Gate, 'a': Opener("A")"# } else { "" };
        let [one, two, three] = rooms;
        let text = format!(
            r#"(tile_set: {:?}, start: (room: 1, row: 1, column: 1, facing: Right),
                map: ["1 2", "3 ."], legend: {{ {legend} }},
                rooms: {{ 1: (rows: {one:?}), 2: (rows: {two:?}), 3: (rows: {three:?}) }})"#,
            first.tile_set
        );
        let source = Source::parse("walk.ron", text.into_bytes(), &Default::default());
        let level =
            source.unwrap_or_else(|errors| panic!("{:?}", miette::Report::new(errors))).level;

        let mut session = STARTED.clone();
        session.tap("K1");
        session.machine.press(named("K0"));
        session.run_to("mover_reset");
        session.machine.release(named("K0"));
        session.machine.load(session.program.symbol("level"), &ram::image(&level, set_index));
        session.frame();
        Walk { session, level, set }
    }

    fn hold(&mut self, key: &str, frames: usize) {
        self.session.machine.press(named(key));
        self.session.frames(frames);
        self.session.machine.release(named(key));
        self.session.frame();
    }

    /// Room and cell.
    fn place(&self) -> (u8, u8) {
        let cell = self.session.byte("walker_row") + self.session.byte("walker_x") / 24;
        (self.session.place().1, cell)
    }

    fn strays(&self) -> Vec<(usize, usize)> {
        self.session.strays(&self.level, self.set)
    }
}

const ROCK: &str = "##########";
const FLOOR: &str = "__________";

#[test]
fn he_walks_from_wall_to_wall_and_leaves_no_trace() {
    let mut walk = Walk::new([[ROCK, "#_________", ROCK], [ROCK, "____#_____", ROCK], [ROCK; 3]]);
    for (key, cell) in [("D", (2, 13)), ("A", (1, 11))] {
        walk.hold(key, 100);
        assert_eq!(walk.place(), cell);
        let middle = usize::from(walk.session.byte("walker_x")) + 6;
        let strays = walk.strays();
        assert!(strays.len() > 100);
        assert!(strays.iter().all(|&(x, y)| x.abs_diff(middle) <= 13 && (72..126).contains(&y)));
    }
}

#[test]
fn a_pillar_hides_some_of_him() {
    let seen = |row| {
        let mut walk = Walk::new([[ROCK, row, ROCK], [ROCK; 3], [ROCK; 3]]);
        walk.hold("D", 11);
        walk.strays().len()
    };
    assert!(seen("___|______") < seen(FLOOR) * 2 / 3);
}

#[test]
fn a_shut_gate_stops_him_until_he_has_trodden_on_its_plate() {
    let mut walk = Walk::new([[ROCK, "a_________", ROCK], [ROCK, "_A____#___", ROCK], [ROCK; 3]]);
    walk.hold("D", 80);
    assert_eq!(walk.place(), (2, 11));
    walk.hold("A", 80);
    assert_eq!(walk.place(), (1, 10));
    assert_eq!(walk.session.tile(1, 10).state, Tile::PLATE_DOWN);
    walk.hold("D", 100);
    assert_eq!(walk.place(), (2, 15));
    assert_eq!(walk.session.tile(1, 10).state, 0);
}

#[test]
fn he_falls_with_a_loose_floor_into_the_room_below() {
    let rooms = [[ROCK, "__~#______", "## #######"], [ROCK; 3], ["## #######", FLOOR, ROCK]];
    let mut walk = Walk::new(rooms);
    walk.hold("D", 6);
    walk.session.frames(40);
    assert_eq!(walk.place(), (3, 12));
    assert_eq!(
        [walk.session.tile(1, 12).kind, walk.session.tile(3, 12).kind],
        [Kind::Empty, Kind::Rubble]
    );
}

#[test]
fn a_slab_is_seen_to_fall_and_then_is_gone() {
    let mut walk = Walk::new([[ROCK, "__~_______", FLOOR], [ROCK; 3], [ROCK; 3]]);
    let below_him = |walk: &Walk| walk.strays().iter().filter(|&&(_, y)| y > 134).count();
    walk.hold("D", 14);
    assert!(below_him(&walk) > 20);
    walk.session.frames(8);
    assert_eq!((below_him(&walk), walk.session.tile(1, 22).kind), (0, Kind::Rubble));
}

#[test]
fn he_leaves_for_the_cursor_keys_and_comes_back_to_a_calm_room() {
    let mut walk = Walk::new([[ROCK, "a_________", ROCK], [ROCK, "A__#######", ROCK], [ROCK; 3]]);
    walk.session.tap("RIGHT");
    walk.session.frames(5);
    assert_eq!(walk.strays().first(), None);
    assert!(walk.session.tile(2, 10).state > 0);
    walk.session.tap("D");
    assert_eq!((walk.place(), walk.session.tile(2, 10).state), ((2, 12), 0));
}
