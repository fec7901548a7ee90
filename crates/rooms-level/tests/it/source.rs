use rooms_level::{Fault, Kind, Kinds, RoomCell, Side, Source, Tile};

use crate::{ours, random, to_ron};

const LEVEL: &str = r###########"// Příliš žluťoučký kůň
(
    tile_set: "dungeon",
    start: (room: 1, row: 1, column: 1, facing: Right),
    map: ["1 2"],
    legend: {'Č': Gate, 'X': Exit, 'a': Opener("ČX")},
    rooms: {
        1: (rows: ["#   .     ", "#_[]_a_Č_*", "##########"]),
        2: (rows: ["   0     #", "__X]_*_1_#", "########$#"], guard: (row: 1, column: 4, facing: Left, skill: 3)),
    },
)
"###########;

fn parse(text: &str) -> rooms_level::Level {
    crate::parse(text).unwrap()
}

/// Changes `from` to `to`, in which the place of the first fault stands between « and ».
fn check_fault(from: &str, to: &str, message: &str) {
    assert_eq!(LEVEL.matches(from).count(), 1, "{from}");
    let marked = LEVEL.replace(from, to);
    let expected = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
    let errors = crate::parse(marked.replace(['«', '»'], "")).unwrap_err();
    assert_eq!(
        (errors.faults[0].to_string().as_str(), errors.faults[0].span()),
        (message, expected)
    );
}

#[test]
fn names_become_links_and_the_map_neighbours() {
    let level = parse(LEVEL);
    let place = |room, cell| RoomCell { room, cell };
    assert_eq!(level.links[&place(1, 15)], [place(1, 17), place(2, 12)]);
    assert_eq!(level.rooms[&1].neighbours, [None, Some(2), None, None]);
    assert_eq!(level.tile(place(1, 13)), Some(Tile::new(Kind::ExitRight, Tile::ENTRANCE)));
    assert_eq!(level.tile(place(2, 12)), Some(Kind::ExitLeft.into()));
}

#[test]
fn a_stated_neighbour_overrides_the_map_one_way() {
    let level = parse(&LEVEL.replace("guard:", "left: 0, up: 1, guard:"));
    assert_eq!(level.rooms[&2].neighbours, [None, None, Some(1), None]);
    assert_eq!(level.neighbour(1, Side::Down), None);
}

#[test]
fn faults_in_rows_are_shown_at_their_character() {
    check_fault("Č_*", "Č«q»*", "unknown tile 'q'");
    check_fault("Č_*", "Č«\t»*", "unknown tile '\\t'");
    check_fault("Č_*\"", "Č_«\"»", "a row has 10 tiles, but this one has 9");
    check_fault("Č_*", "Č_*«#»#", "a row has 10 tiles, but this one has 12");
    check_fault("X]", "«X»_", "this exit lacks its right half");
    check_fault("[]", "_«]»", "this exit lacks its left half");
    check_fault("_1_#", "_1«{»#", "this window lacks its right half");
    check_fault("#_[", "#«#»[", "the player starts inside this wall");
    check_fault("]_*", "]«#»*", "the guard stands inside this wall");
    check_fault("\"#   .     \"", "\"\\u{23}   .    «q»\"", "unknown tile 'q'");
    check_fault("\"#   .     \"", "r#\"#   .    «q»\"#", "unknown tile 'q'");
}

#[test]
fn faults_in_plates_are_shown_at_their_character() {
    check_fault("\"ČX\"", "\"Č«Y»\"", "the plate's target 'Y' is not in the legend");
    check_fault("\"ČX\"", "\"«a»\"", "a plate works gates and exits, but 'a' is the opener plate");
    check_fault("\"ČX\")", "\"«B»\"), 'B': Gate", "the plate's target 'B' stands in no room");
    check_fault("'X': Exit", "'«Č»': Exit", "the key `Č` is given twice");
    check_fault("Gate", "Tile(«Gat», 0)", "there is no kind of tile `Gat`");
    check_fault("Gate", "«Tile(Torch, 18)»", "18 is no state that the torch can start in");

    let text = LEVEL.replace("\"ČX\"", "\"\"");
    let fault = &crate::parse(&text).unwrap_err().faults[0];
    assert_eq!(fault.to_string(), "this plate has no target");
    assert!(text[fault.span().start..].starts_with("a_Č"));
}

#[test]
fn faults_in_rooms_are_shown_at_their_place() {
    check_fault("1 2", "1 «3»", "there is no room 3");
    check_fault("1 2", "1 2 «1»", "room 1 is on the map twice");
    check_fault("1 2", "«1,» 2", "expected the number of a room, or `.` for none");
    check_fault("guard:", "down: «9», guard:", "there is no room 9");
    check_fault("    },", "«2»: (rows: [])},", "the key `2` is given twice");
    check_fault("    },", "«32»: (rows: [])},", "rooms are numbered from 1 to 31");
    check_fault("    },", "/* 3 */ «3»: (rows: [])},", "a room has 3 rows, but room 3 has 0");
    let room = format!("«3»: (rows: {:?})}},", ["__________"; 3]);
    check_fault("    },", &room, "room 3 cannot be reached from the start");
    check_fault(
        "(room: 1, row: 1, column: 1, facing: Right)",
        "«(room: 1, row: 3, column: 1, facing: Right)»",
        "row 3, column 1 is outside the room",
    );
    check_fault("map:", "corner: «Bones», map:", "unknown name `Bones`");
    check_fault("tile_set", "«tileset»", "unknown key `tileset`");
}

#[test]
fn a_fault_found_later_is_shown_at_its_character() {
    let source = Source::parse("level.ron", LEVEL, &Kinds::default()).unwrap();
    let fault = Fault::at(RoomCell::new(2, 1, 7), "no flask");
    let faults = source.report(vec![fault]).unwrap_err().faults;
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| &LEVEL[fault.span()])), ["1"]);
}

#[test]
fn an_exit_that_a_plate_works_is_no_entrance_even_beside_the_start() {
    let level = parse(&LEVEL.replace("#   .     ", "#  X]     "));
    assert_eq!([3, 4, 12, 13].map(|cell| level[RoomCell { room: 1, cell }].state), [0, 0, 1, 1]);
}

#[test]
fn a_level_in_which_too_much_could_move_is_refused() {
    let room = |row: &str| format!("(rows: {:?})", [row; 3]);
    let (exits, traps) = (room("X]X]X]X]X]"), room("^^^^^^^^^^"));
    let text = format!(
        r#"(tile_set: "a", start: (room: 1, row: 0, column: 0, facing: Left), map: ["1 2 3 4 5 6"],
        legend: {{'X': Exit, 'x': Opener("X")}},
        rooms: {{1: {exits}, 2: {exits}, 3: {exits}, 4: {traps}, 5: {traps}, 6: {}}})"#,
        room("__________").replacen('_', "x", 1)
    );
    let fault = &crate::parse(text).unwrap_err().faults[0];
    assert_eq!(fault.to_string(), "150 objects could move at once, but the limit is 127");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let saved = format!("\u{feff}{}", LEVEL.replace('\n', " \t\r\n").replace("1 2", "1\t2 "));
    assert_eq!(parse(&saved), parse(LEVEL));
}

#[test]
fn what_is_written_reads_back() {
    for level in ours::levels().into_iter().chain((0..100).map(random::level)) {
        assert_eq!(parse(&to_ron(&level)), level);
    }
}

/// Set `FUZZ_CASES` for a longer run.
#[test]
fn damaged_files_give_a_level_or_faults() {
    let texts = [LEVEL.to_owned(), ours::text(8), to_ron(&random::level(7))]
        .map(|text| Vec::from_iter(text.chars()));
    for seed in 0..std::env::var("FUZZ_CASES").map_or(2000, |cases| cases.parse().unwrap()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = rng.choice(&texts).unwrap().clone();
        for _ in 0..rng.usize(1..4) {
            let (at, from) = (rng.usize(..text.len() - 20), rng.usize(..text.len() - 20));
            let copied = text[from..][..rng.choice([0, 1, 1, 1, 2, 20]).unwrap()].to_vec();
            text.splice(at..at + rng.choice([0, 1, 1, 1, copied.len()]).unwrap(), copied);
        }
        let text = String::from_iter(text);
        match crate::parse(&text) {
            Ok(level) => {
                assert_eq!(parse(&to_ron(&level)), level, "seed {seed}");
                rooms_level::ram::image(&level, 0);
            }
            Err(errors) => assert!(
                errors.faults.iter().all(|fault| text.get(fault.span()).is_some()),
                "seed {seed}"
            ),
        }
    }
}

#[test]
fn a_huge_file_is_refused_and_a_flood_of_faults_cut_short() {
    let errors = crate::parse(LEVEL.to_owned() + &" ".repeat(256 << 10)).unwrap_err();
    assert!(errors.faults[0].to_string().ends_with("is larger than the limit of 256 KiB"));
    let errors = crate::parse(LEVEL.replace("1 2", &"x ".repeat(500))).unwrap_err();
    assert_eq!(
        (errors.to_string().as_str(), errors.faults.len()),
        ("level.ron has 500 faults", 20)
    );
}
