//! Follows `docs/tutorial.md` and `docs/platform-game.md`.
//!
//! In a `console` block, a line with `$` is run and the lines below it must be in its output, with
//! `...` for anything. A `diff FILE` block is applied to that file, or makes it. A `debug` block is
//! the debug console, and its lines that do not start with `>` must be shown there.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use image::Rgb;
use serde_json::json;
use tempfile::TempDir;

use crate::editor::Editor;

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");
const PLATFORM_GAME: &str = include_str!("../../../../docs/platform-game.md");

#[test]
fn the_tutorial_works() {
    let scratch = follow(TUTORIAL, |_, _| ());
    assert!(scratch.path().join("hello/ghost.png").exists());
}

#[test]
fn the_guide_to_a_platform_game_works() {
    let scratch = follow(PLATFORM_GAME, |folder, arguments| {
        if arguments.starts_with("moves import") {
            paint_a_hat(&folder.join("hero.png"));
        }
    });
    let read = |name: &str| fs::read(scratch.path().join("castle").join(name)).unwrap();
    assert!(read("spring.png") != read("room.png"), "the spring shows");
}

/// On the first picture of a sheet.
fn paint_a_hat(path: &Path) {
    let mut sheet = image::open(path).unwrap().into_rgb8();
    let white = Rgb([255; 3]);
    let top = (0..sheet.height()).find(|&y| *sheet.get_pixel(10, y) == white).unwrap();
    (7..14).for_each(|x| sheet.put_pixel(x, top - 1, white));
    sheet.save(path).unwrap();
}

/// `by_hand` gets the folder and the arguments before each command. Gives where it all happened.
fn follow(guide: &str, by_hand: impl Fn(&Path, &str)) -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    let mut folder = scratch.path().to_owned();
    for block in guide.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if let Some(file) = kind.strip_prefix("diff ") {
            apply(&folder.join(file), body);
            continue;
        }
        if kind == "debug" {
            debug(&folder, body);
            continue;
        }
        for step in body.split("$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap();
            match command.split_once(' ').unwrap() {
                ("cd", inner) => folder.push(inner),
                ("pmd85", arguments) => {
                    by_hand(&folder, arguments);
                    run(&folder, arguments, expected, kind == "console fails");
                }
                _ => panic!("unknown command: {command}"),
            }
        }
    }
    scratch
}

fn apply(file: &Path, diff: &str) {
    let side = |other: char| -> String {
        diff.lines()
            .filter(|line| !line.starts_with(other))
            .map(|line| format!("{}\n", &line[1..]))
            .collect()
    };
    let (text, old) = (fs::read_to_string(file).unwrap_or_default(), side('+'));
    assert_eq!(text.matches(&old).count(), 1, "{} should have this once:\n{old}", file.display());
    fs::write(file, text.replace(&old, &side('-'))).unwrap();
}

/// Commands that would open a window are run without one.
fn run(folder: &Path, arguments: &str, expected: &str, fails: bool) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
    command.args(arguments.split(' ')).current_dir(folder).env("NO_COLOR", "1");
    if arguments == "watch" {
        let mut child = command.arg("--headless").stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(first.unwrap().unwrap().starts_with("build/out/"));
        return;
    }
    if arguments == "run" {
        command.args(["--headless", "--seconds", "1"]);
    }
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(fails.into()), "pmd85 {arguments}\n{text}");
    for pattern in expected.lines() {
        assert!(text.lines().any(|line| fits(line, pattern)), "no `{pattern}` in:\n{text}");
    }
}

fn debug(folder: &Path, typed: &str) {
    let mut editor = Editor::start(folder);
    // This stands for the reader, who pauses after some seconds.
    let pause = json!([{ "name": "draw", "hitCondition": "150" }]);
    editor.ask("setFunctionBreakpoints", json!({ "breakpoints": pause }));
    editor.launch(json!({}));
    for step in typed.split("> ").skip(1) {
        let (command, expected) = step.split_once('\n').unwrap();
        let reply = editor.evaluate(command);
        if reply.is_empty() {
            editor.event("stopped");
        }
        let shown = format!("{reply}\n{}", editor.console);
        for pattern in expected.lines() {
            assert!(shown.lines().any(|line| fits(line, pattern)), "no `{pattern}` in:\n{shown}");
        }
    }
    let place = editor.place();
    assert!(
        TUTORIAL.contains(&format!("stands at `{}`", place.split_once(" | ").unwrap().1)),
        "{place}"
    );
}

fn fits(line: &str, pattern: &str) -> bool {
    let rest = pattern
        .split("...")
        .map(str::trim)
        .try_fold(line, |rest, part| Some(rest.split_once(part)?.1));
    rest.is_some()
}
