//! `pmd85 level`, as users call it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const LEVEL: &str = "assets/můj level.ron";

/// Gives the exit status, and all that was printed.
fn level(folder: impl AsRef<Path>, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
    let output = command
        .arg("level")
        .args(arguments)
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// A project with one room, whose middle row is `row`, and a set that has only floor and wall.
fn project(row: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let wall = "#".repeat(10);
    let manifest = format!(
        r#"(programs: {{}}, tile_sets: {{"bare": (source: "assets/set.ron")}}, levels: ["{LEVEL}"])"#
    );
    let level = format!(
        "(tile_set: \"bare\", start: (room: 1, row: 1, column: 0, facing: Right),\n\
         rooms: {{1: (rows: [{wall:?},\n{row:?}, {wall:?}])}})"
    );
    let set = "(edge: 4, kinds: {Floor: (), Wall: ()})".to_owned();
    for (name, text) in [("build/project.ron", manifest), (LEVEL, level), ("assets/set.ron", set)] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn our_levels_have_no_faults() {
    assert_eq!(level(REPOSITORY, &["check"]), (0, String::new()));
}

#[test]
fn check_points_at_an_event_whose_tile_the_set_lacks() {
    let folder = project("__________");
    let path = folder.path().join(LEVEL);
    let plan = "plan: (events: [Checkpoint(leaving: (room: 1, side: Right), \
                restart: (room: 1, row: 1, column: 0, facing: Right), \
                removed: (room: 1, row: 1, column: 5))]), map: [\"1 2\"], \
                rooms: {2: (rows: [\"##########\", \"__________\", \"##########\"]),";
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("rooms: {", plan)).unwrap();
    let (status, text) = level(&folder, &["check"]);
    assert!(status == 1 && text.contains("for this event") && text.contains(":2:17"), "{text}");
}

#[test]
fn check_points_at_a_piece_that_the_set_lacks() {
    let folder = project("___*______");
    for arguments in [&["check"][..], &["check", LEVEL], &["check", LEVEL, LEVEL]] {
        let (status, text) = level(&folder, arguments);
        assert!(
            status == 1 && text.contains("has no torch") && text.contains("level.ron:3:5"),
            "{text}"
        );
    }
}

#[test]
fn a_level_outside_any_project_can_be_checked() {
    let folder = project("___*______");
    fs::remove_dir_all(folder.path().join("build")).unwrap();
    assert_eq!(level(&folder, &["check", LEVEL]).0, 0);
    assert_eq!(level(&folder, &["check", LEVEL, "-C", "."]).0, 1);
}

#[test]
fn a_plain_map_shows_the_rooms_side_by_side() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(level(&folder, &["map", "1", "--plain", "-C", REPOSITORY, "-o", "1.png"]).0, 0);
    let map = image::open(folder.path().join("1.png")).unwrap().into_rgb8();
    assert_eq!(map.dimensions(), (5 * 240, 4 + 3 * 192));
    // Room 6 is on the left of the second row, and there is no room under it.
    let is_lit = |top: u32| (0..240).any(|x| map[(x, top + 100)].0 == [255; 3]);
    assert!(is_lit(192) && !is_lit(2 * 192));

    let (status, text) = level(&folder, &["map", "13", "-C", REPOSITORY, "-o", "13.png"]);
    assert!(status == 1 && text.contains("11, 12, 14"), "{text}");
}

#[test]
fn a_merged_file_draws_as_the_manifest_merges() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] =
        [12, 13].map(|number| format!("{REPOSITORY}/assets/levels/level{number}.ron"));
    let (status, text) =
        level(&folder, &["merge", &first, &second, "--seam", "Keep(4, 1)", "-o", "both.ron"]);
    assert!(status == 0 && text.starts_with("1 -> 4\n2 -> 16\n"), "{text}");
    let [file, built] = ["both.ron", "12"].map(|name| {
        assert_eq!(level(&folder, &["map", name, "-C", REPOSITORY, "-o", "map.png"]).0, 0);
        fs::read(folder.path().join("map.png")).unwrap()
    });
    assert!(file == built);
}

#[test]
fn no_input_is_written_over() {
    let folder = project("__________");
    let before = fs::read(folder.path().join(LEVEL)).unwrap();
    assert_eq!(level(&folder, &["map", LEVEL, "-o", "map.png"]).0, 0);
    assert_eq!(level(&folder, &["map", LEVEL, "-o", LEVEL]).0, 2);
    fs::copy(folder.path().join(LEVEL), folder.path().join("bare name")).unwrap();
    assert_eq!(level(&folder, &["map", "bare name", "-o", "bare name"]).0, 1);
    assert_eq!(
        level(&folder, &["merge", LEVEL, LEVEL, "--seam", "Join(1, Up, 1)", "-o", LEVEL]).0,
        1
    );
    assert_eq!(level(&folder, &["merge", LEVEL, LEVEL, "--seam", "Jion", "-o", "new.ron"]).0, 2);
    assert_eq!(fs::read(folder.path().join(LEVEL)).unwrap(), before);
}

#[test]
fn an_opponent_is_one_of_the_moves_if_the_project_has_any() {
    let folder = project("__________");
    let edit = |name: &str, from: &str, to: &str| {
        let path = folder.path().join(name);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
    };
    edit(LEVEL, "rooms:", r#"plan: (opponent: "orge"), rooms:"#);
    assert_eq!(level(&folder, &["check"]), (0, String::new()));

    edit("build/project.ron", "levels:", r#"moves: {"hero": (source: "hero.ron")}, levels:"#);
    let moves = r#"(opponents: {"ogre": "ogre.ron"}, frames: {}, moves: {})"#;
    fs::write(folder.path().join("hero.ron"), moves).unwrap();
    let (status, text) = level(&folder, &["check"]);
    assert!(
        status == 1 && text.contains("no opponent `orge`") && text.contains("`ogre`"),
        "{text}"
    );
}
