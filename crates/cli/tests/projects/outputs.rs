use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use crate::{Sandbox, assert_has, files};

#[test]
fn a_failed_build_leaves_the_earlier_outputs() {
    let sandbox = Sandbox::hello();
    sandbox.ok("build");
    let earlier = sandbox.outputs();

    sandbox.edit("asm/main.asm", "call    draw", "call    drew");
    sandbox.fails("build", &["drew"]);
    assert!(sandbox.outputs() == earlier);

    // This fails only while the budgets are timed, when the tapes have been written.
    sandbox.edit("asm/main.asm", "call    drew", "call    draw");
    sandbox.edit("asm/main.asm", "add     m", "sub     m");
    sandbox.fails("build", &["the test of the budget `step` fails"]);
    assert!(sandbox.outputs() == earlier);
}

#[test]
fn a_build_removes_what_a_killed_one_left() {
    let sandbox = Sandbox::hello();
    let (left, foreign) =
        (["build/out/.pmd85-a1", "build/out/.cache/.pmd85-b2"], "build/out/.mine");
    left.iter().chain([&foreign]).for_each(|path| sandbox.write(path, "half"));
    sandbox.ok("build");
    assert!(!left.iter().any(|path| sandbox.path(path).exists()) && sandbox.path(foreign).exists());
}

#[test]
fn a_renamed_output_is_removed_but_a_file_of_the_users_stays() {
    let outputs = r#"outputs: ["old.bin", "old.hex", "old.ptp"]"#;
    let sandbox = Sandbox::of("section a\n db 1", outputs, "");
    sandbox.ok("build");
    sandbox.write("build/out/old.hex", "changed by hand");
    sandbox.write("build/out/notes.bin", [1]);
    sandbox.write("a.asm", "section a\n incbin \"build/out/old.bin\"");
    sandbox.edit("build/project.ron", outputs, r#"outputs: ["new.bin"]"#);
    sandbox.edit("build/project.ron", r#""a":"#, r#""b":"#);
    sandbox.ok("build");
    let expected = "b.lst b.map b.sym new.bin notes.bin old.bin old.hex report.html report.json";
    assert_eq!(sandbox.outputs().into_keys().collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn a_recording_has_the_manifests_rate_and_polarity() {
    let options = "tape: (sound: (rate: 22050, inverted: true))";
    let sandbox = Sandbox::of("section main\nstart: jmp start", options, "");
    sandbox.ok("build");
    sandbox.ok("tape convert build/out/a.ptp -o own.wav --rate 22050 --invert");
    assert!(sandbox.read("build/out/a.wav") == sandbox.read("own.wav"));
}

#[test]
fn an_input_is_not_written_over() {
    let sandbox =
        Sandbox::of("section a\n db 1\n incbin \"build/out/a.bin\"", r#"outputs: ["a.bin"]"#, "");
    sandbox.write("build/out/a.bin", [7]);
    sandbox.fails("build", &["is an input"]);
    assert_eq!(sandbox.read("build/out/a.bin"), [7]);
}

#[test]
fn a_rebuild_equals_a_clean_build_elsewhere_on_one_thread() {
    let (used, clean) = (Sandbox::hello(), Sandbox::hello());
    used.ok("build");
    let ghost = used.read("assets/ghost.png");
    for sandbox in [&used, &clean] {
        sandbox.write(
            "assets/ghost.png",
            gfx::Picture::read(&ghost, &Default::default()).unwrap().mirrored().to_png(),
        );
        sandbox.edit("asm/main.asm", "Hello", "Ahoj");
    }
    used.ok("build");
    assert!(
        clean.command("build").env("RAYON_NUM_THREADS", "1").output().unwrap().status.success()
    );
    assert!(used.outputs() == clean.outputs());
    assert!(files(&used.path("build/out/.cache")) == files(&clean.path("build/out/.cache")));
}

#[test]
fn only_changed_stages_run_and_a_damaged_cache_does_no_harm() {
    let sandbox = Sandbox::hello();
    let cache = sandbox.path("build/out/.cache");
    let stamps = || -> Vec<_> {
        let entries = fs::read_dir(&cache).unwrap().map(Result::unwrap);
        entries
            .map(|entry| (entry.file_name(), entry.metadata().unwrap().modified().unwrap()))
            .collect()
    };
    sandbox.ok("build");
    let before = stamps();
    sandbox.edit("asm/main.asm", "Hello", "Ahoj");
    sandbox.ok("build");
    // The tape is new, and so is the list of outputs.
    assert_eq!(stamps().iter().filter(|entry| before.contains(entry)).count(), before.len() - 2);

    let outputs = sandbox.outputs();
    for (name, mut bytes) in files(&cache).into_iter().filter(|(name, _)| name != "lock") {
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(cache.join(name), bytes).unwrap();
    }
    sandbox.ok("build");
    assert!(sandbox.outputs() == outputs);
}

#[test]
fn blocks_follow_the_program() {
    let source = "section main, keep\n call cave\n section cave, overlay area\ncave: ret\n";
    let blocks =
        r#"blocks: [(number: 5, of: File("map.bin")), (number: 9, of: Section("cave"), pause: 1)]"#;
    let sandbox = Sandbox::of(source, blocks, "");
    sandbox.write("map.bin", "map");
    sandbox.ok("build");
    let tape = tape::Tape::read(&sandbox.read("build/out/a.ptp")).unwrap();
    let items = tape.items();
    let found: Vec<_> =
        items[1..].iter().map(|item| (item.content.to_string(), item.content.data())).collect();
    assert_eq!(found, [("numbered 5".into(), &b"map"[..]), ("numbered 9".into(), &[0xC9][..])]);
}

#[test]
fn a_loading_picture_is_on_the_screen_when_the_program_starts() {
    let sandbox = Sandbox::of(
        "section main\nstart: jmp start",
        r#"picture: "title""#,
        r#"graphics: {"title": (files: ["t.png"], format: Bitmap)}"#,
    );
    let picture = gfx::Picture::from_fn(288, 256, |x, y| {
        if x % 7 < y % 5 { gfx::Pixel::Lit } else { gfx::Pixel::Unlit }
    });
    sandbox.write("t.png", picture.to_png());
    sandbox.ok("run --headless --seconds 1 --screenshot s.png");
    assert!(gfx::Picture::read(&sandbox.read("s.png"), &Default::default()).unwrap() == picture);
}

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn watch_builds_again_after_a_save_and_outlives_an_error() {
    let sandbox = Sandbox::of("section a\n db 1", r#"outputs: ["a.bin"]"#, "");
    let (reader, writer) = std::io::pipe().unwrap();
    let _watcher = Watcher(
        sandbox
            .command("watch --headless")
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let wait_for =
        |text: &str| while !lines.recv_timeout(Duration::from_secs(120)).unwrap().contains(text) {};

    wait_for("a.bin");
    sandbox.write("a.asm", "section a\n include \"later.inc\"");
    wait_for("cannot find");
    assert_eq!(sandbox.read("build/out/a.bin"), [1]);
    sandbox.write("later.tmp", " db 2, 3");
    fs::rename(sandbox.path("later.tmp"), sandbox.path("later.inc")).unwrap();
    wait_for("a.bin");
    assert_eq!(sandbox.read("build/out/a.bin"), [2, 3]);
    assert_has(&sandbox.text("build/out/a.lst"), &["db 2, 3"]);

    let modified = fs::metadata(sandbox.path("later.inc")).unwrap().modified().unwrap();
    sandbox.write("later.tmp", " db 4, 5");
    let disguised = fs::File::options().write(true).open(sandbox.path("later.tmp"));
    disguised.unwrap().set_modified(modified).unwrap();
    fs::rename(sandbox.path("later.tmp"), sandbox.path("later.inc")).unwrap();
    while sandbox.read("build/out/a.bin") != [4, 5] {
        wait_for("a.bin");
    }
}
