//! What levels and the mover ask of a tile set.

use gfx::{Picture, Pixel};
use rooms_level::{Kind, Kinds, Level, RoomCell, Source};
use rooms_tileset::{TileSet, Window};

const FLOOR: &str = r#"Floor: (b: [IfLeft("flat", [Draw("bar", 0, 9)])], d: [Draw("bar", 0, 0)])"#;

/// Every picture is one lit line.
fn set(kinds: &str) -> TileSet {
    let text = format!(r#"(edge: 4, groups: {{"flat": [Floor]}}, kinds: {{Empty: (), {kinds}}})"#);
    let read = |_: &str| Ok::<_, std::io::Error>(Picture::filled(24, 1, Pixel::Lit).to_png());
    TileSet::load("set.ron", text.as_bytes(), &Kinds::default(), read).unwrap()
}

fn level(row: &str, keys: &str) -> Level {
    let text = format!(
        r#"(tile_set: "set", start: (room: 1, row: 0, column: 0, facing: Left), {keys}
        rooms: {{1: (rows: ["{0:10}", "{row:10}", "{0:10}"])}})"#,
        ""
    );
    Source::parse("level.ron", text, &Kinds::default()).unwrap().level
}

fn faults(set: &TileSet, level: &Level) -> Vec<String> {
    set.faults(level).into_iter().map(|fault| fault.message).collect()
}

#[test]
fn what_play_leaves_behind_is_a_floor_in_a_set_that_lacks_it() {
    let (set, mut level) = (set(FLOOR), level("___", ""));
    let floors = set.compose(&Window::of(&level, 1));
    level[RoomCell::new(1, 1, 0)] = Kind::Rubble.into();
    level[RoomCell::new(1, 1, 2)] = Kind::StuckPlate.into();
    assert_eq!(set.compose(&Window::of(&level, 1)), floors);
    let lacking = ["the tile set `set` has no rubble", "the tile set `set` has no stuck plate"];
    assert_eq!(faults(&set, &level), lacking);
}

#[test]
fn a_set_needs_a_floor_for_what_can_become_one() {
    let set = set("Loose: (), Torch: (), Sword: ()");
    let lack =
        |noun| format!("the tile set `set` has no floor, which this {noun} can become in play");
    assert_eq!(faults(&set, &level("*", "")), [""; 0]);
    assert_eq!(faults(&set, &level("*~/", "")), [lack("torch"), lack("sword")]);
}

#[test]
fn an_open_corner_needs_a_wall_that_can_go_without_its_top() {
    let level = level("", "corner: Empty,");
    let top = r#"Draw("bar", 0, 0)"#;
    let with = |c: &str| faults(&set(&format!("Wall: (c: [{c}])")), &level);
    assert_eq!(with(top), ["the tile set `set` cannot show an open corner"]);
    assert_eq!(with(&format!(r#"IfOwn("flat", [ByState([("0-254", [{top}])])])"#)), [""; 0]);
}

#[test]
fn it_shows_whether_the_mover_may_keep_quiet() {
    let only =
        |kind, states| format!(r#"{kind}: (a: [ByState([("{states}", [Draw("bar", 0, 0)])])])"#);
    let sliding = |travel| format!(r#"Gate: (b: [Slide(travel: {travel}, bars: ("bar", 0, 9))])"#);
    for (alike, apart) in [
        (only("Gate", "0-3"), only("Gate", "0")),
        (sliding(47), sliding(48)),
        (only("Spikes", "5 128-255"), only("Spikes", "5")),
        (only("Slicer", "1-4 128-255"), only("Slicer", "1-5")),
        (only("Sword", "1"), only("Sword", "1-2")),
    ] {
        assert!(!set(&alike).tells_quiet_states_apart(), "{alike}");
        assert!(set(&apart).tells_quiet_states_apart(), "{apart}");
    }
}
