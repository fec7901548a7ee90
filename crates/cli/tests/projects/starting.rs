use std::path::Path;

use gfx::Picture;
use project::{Folder, Project, Settings};
use rooms_tileset::Window;

use crate::{Sandbox, assert_has, files};

const SETTINGS: Settings = Settings::quiet(project::AssetKinds(&[
    graphics::KIND,
    maps::KIND,
    rooms::KIND,
    moves::KIND,
    rooms_replay::KIND,
]));

#[test]
fn the_hello_template_passes_its_checks_and_moves() {
    let sandbox = Sandbox::hello();
    assert_has(&sandbox.ok("test"), &["2 passed"]);
    sandbox.ok("check");
    for seconds in [1, 2] {
        sandbox.ok(&format!("run --headless --seconds {seconds} --screenshot {seconds}.png"));
    }
    assert_ne!(sandbox.read("1.png"), sandbox.read("2.png"));
}

#[test]
fn the_tiles_template_passes_its_checks_and_plays() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new . --template tiles");
    assert_has(&sandbox.ok("test"), &["5 passed"]);
    assert_has(&sandbox.ok("check"), &["map.screen", "actors.frame"]);
    sandbox.ok("build");
    assert_has(&sandbox.text("build/out/report.html"), &["Map castle", "Tiles of castle"]);
    let play = |key: &str| {
        let keys = format!("{{wait 2}}{{SPACE 0.3}}{{{key} 1}}");
        let arguments = ["--keys", &keys, "--screenshot", "shot.png"];
        let output =
            sandbox.command("run --headless --seconds 4").args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        sandbox.read("shot.png")
    };
    assert_ne!(play("JOY_RIGHT"), play("JOY_LEFT"));
}

#[test]
fn the_rooms_template_draws_each_room_as_the_compositor_does() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new . --template rooms");
    sandbox.ok("shot --all shots");
    sandbox.ok("shot --level 2 --room 2 -o one.png");
    sandbox.fails("shot --level 3 --room 1 -o one.png", &["there is no level 3"]);
    sandbox.fails("shot --level 1 --room 99 -o one.png", &["level 1 has no room 99"]);
    let shots = files(&sandbox.path("shots"));
    assert_eq!(shots["level02-room02.png"], sandbox.read("one.png"));

    let setup = project::Setup::open(&Folder::new(sandbox.path("")), SETTINGS).unwrap();
    let setup = rooms::Manifest::new(&setup).unwrap();
    let mut count = 0;
    for (number, file) in (1..).zip(setup.level_files()) {
        let source =
            rooms_level::Source::parse(file, sandbox.read(file), &Default::default()).unwrap();
        let set = setup.tile_set_for(&source).unwrap();
        count += source.level.rooms.len();
        for &room in source.level.rooms.keys() {
            let shot = Picture::read(
                &shots[&format!("level{number:02}-room{room:02}.png")],
                &Default::default(),
            );
            assert!(
                shot.unwrap() == set.compose(&Window::of(&source.level, room)),
                "level {number}, room {room}"
            );
        }
    }
    assert_eq!(shots.len(), count);
}

#[test]
fn the_rooms_template_has_room_for_another_tile_set_and_level() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new . --template rooms");
    for (name, bytes) in files(&sandbox.path("assets/palace")) {
        sandbox.write(&format!("assets/tower/{name}"), bytes);
    }
    let level = sandbox.text("assets/levels/level02.ron").replace("palace", "tower");
    sandbox.write("assets/levels/level03.ron", level);
    for (after, more) in [
        ("tile_sets: {", r#""tower": (source: "assets/tower/tileset.ron", allowance: 5500),"#),
        (r#"level02.ron","#, r#""assets/levels/level03.ron","#),
    ] {
        sandbox.edit(project::MANIFEST, after, &format!("{after}{more}"));
    }

    sandbox.ok("check");
    for level in [2, 3] {
        sandbox.ok(&format!("shot --level {level} --room 2 -o {level}.png"));
    }
    assert_eq!(sandbox.read("3.png"), sandbox.read("2.png"));
}

#[test]
fn new_writes_over_nothing() {
    let sandbox = Sandbox::empty();
    sandbox.write("asm/main.asm", "mine");
    sandbox.fails("new .", &["main.asm exists"]);
    assert_eq!(sandbox.text("asm/main.asm"), "mine");
    assert!(!sandbox.path("build").exists());
}

#[test]
fn an_import_from_the_wrong_folder_makes_nothing() {
    let sandbox = Sandbox::empty();
    sandbox.fails("import apple2 . -o prince", &["does not hold the game's Images and Levels"]);
    assert!(!sandbox.path("prince").exists());
}

#[test]
fn the_example_games_pass_their_tests_and_budgets() {
    ["cave", "windfall"].into_iter().for_each(check_example);
}

fn check_example(name: &str) {
    let folder =
        Folder::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name));
    let project = Project::open(&folder, SETTINGS).unwrap();
    let outcomes: Vec<_> = project
        .test_files()
        .unwrap()
        .iter()
        .flat_map(|file| project.test(file, &|_| true).unwrap())
        .collect();
    assert!(!outcomes.is_empty());
    for outcome in outcomes {
        assert!(outcome.failure.is_none(), "{outcome:?}");
    }
    assert_eq!(project::Build::new(&project).unwrap().report().unwrap().excesses().count(), 0);
}
