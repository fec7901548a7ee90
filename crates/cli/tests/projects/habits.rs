use crate::{Sandbox, assert_has};

const LIBRARY_MANUAL: &str = concat!(
    include_str!("../../../../docs/library.md"),
    include_str!("../../../../docs/text.md"),
    include_str!("../../../../docs/sound.md")
);

#[test]
fn every_command_has_its_description_and_examples() {
    let sandbox = Sandbox::empty();
    let mut commands = vec![(String::new(), String::new())];
    let mut seen = 0;
    while let Some((command, about)) = commands.pop() {
        let help = sandbox.ok(&format!("{command} --help"));
        assert!(help.starts_with(&about), "{command}: {help}");
        seen += 1;
        let Some((_, list)) = help.split_once("Commands:\n") else {
            assert_has(&help, &["Example", &format!("pmd85{command}")]);
            continue;
        };
        let rows = list.lines().map_while(|line| line.trim().split_once(' '));
        for (name, about) in rows.filter(|&(name, _)| name != "help") {
            commands.push((format!("{command} {name}"), about.trim().to_owned()));
        }
    }
    assert!(seen > 20);
}

#[test]
fn a_wrong_call_exits_with_2() {
    let sandbox = Sandbox::hello();
    for call in [
        "",
        "biuld",
        "build extra",
        "shot",
        "shot --level 1 -o a.png",
        "shot --all a --room 1",
        "new a --template b",
    ] {
        sandbox.run(call, 2);
    }
}

#[test]
fn a_pipe_gets_results_without_colour_or_progress() {
    let output = Sandbox::hello().command("build").env_remove("CLICOLOR_FORCE").output().unwrap();
    assert!(
        output.stderr.is_empty() && !output.stdout.is_empty() && !output.stdout.contains(&0x1B)
    );
}

#[test]
fn no_color_wins_over_forced_colour() {
    let sandbox = Sandbox::hello();
    sandbox.edit("build/project.ron", "limit: 512", "limit: 5");
    let has_colour = |no_color: &str| {
        let output = sandbox
            .command("check")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap();
        [output.stdout, output.stderr].map(|stream| stream.contains(&0x1B))
    };
    assert_eq!(has_colour(""), [true, true]);
    assert_eq!(has_colour("1"), [false, false]);
}

#[test]
fn a_closed_pipe_stops_nothing() {
    let sandbox = Sandbox::hello();
    for call in ["build", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(call).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{call}: {output:?}");
    }
    assert!(sandbox.path("build/out/report.html").exists());
}

#[test]
fn the_library_can_be_read_without_a_checkout() {
    let sandbox = Sandbox::empty();
    assert_has(&sandbox.ok("library"), &["hw/pmd85.inc\n", "lib/keys.asm\n"]);
    assert_has(&sandbox.ok("library hw/pmd85.inc"), &["KEY_LEFT"]);
    assert_has(&sandbox.ok("library key_down"), &["lib/keys.asm:", "; Clobbers: A\n", "key_down:"]);
    sandbox.fails("library key_dwon", &["did you mean `key_down`?"]);
}

#[test]
fn the_librarys_first_example_echoes_a_key() {
    let sandbox = Sandbox::empty();
    let (_, from_example) = LIBRARY_MANUAL.split_once("```asm").unwrap();
    sandbox.write("a.asm", from_example.split_once("```").unwrap().0);
    for key in ["J", "K"] {
        sandbox.ok(&format!("run a.asm --headless --keys {key}{key} --screenshot {key}.png"));
    }
    assert_ne!(sandbox.read("J.png"), sandbox.read("K.png"));
}

#[test]
fn every_routine_in_the_manual_has_a_contract() {
    let sandbox = Sandbox::empty();
    let names =
        LIBRARY_MANUAL.lines().filter_map(|row| row.strip_prefix("| `")?.split(['`', ' ']).next());
    // The lines of a tune, such as `notes`, have no `_` and are no routines.
    let is_routine = |name: &&str| name.starts_with(char::is_lowercase) && name.contains('_');
    let routines: Vec<&str> = names.filter(is_routine).collect();
    assert!(routines.len() > 30);
    for routine in routines {
        assert_has(&sandbox.ok(&format!("library {routine}")), &["; Clobbers:"]);
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "fish", "powershell", "zsh"] {
        assert_has(
            &Sandbox::empty().ok(&format!("completions {shell}")),
            &["markdown", "template"],
        );
    }
}
