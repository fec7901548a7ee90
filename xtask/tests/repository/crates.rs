//! Which crate may know what.

use std::collections::BTreeSet;
use std::process::Command;

use crate::{files, read, root};

/// The crates that implement `project::AssetKind`.
const ASSET_KINDS: [&str; 4] = ["graphics", "maps", "moves", "rooms"];

/// The names of the folders under `crates`.
fn crates() -> BTreeSet<String> {
    let folders = std::fs::read_dir(root().join("crates")).unwrap().map(|it| it.unwrap().path());
    let folders = folders.filter(|it| it.join("Cargo.toml").is_file());
    folders.map(|it| it.file_name().unwrap().to_str().unwrap().to_owned()).collect()
}

/// All that goes into a crate that is built alone: each package, and each feature as `package/feature`.
fn ingredients(name: &str) -> BTreeSet<String> {
    let output = Command::new(env!("CARGO"))
        .current_dir(root().join("crates").join(name))
        .args([
            "tree",
            "--offline",
            "--edges",
            "normal",
            "--prefix",
            "none",
            "--format",
            "{p}|{f}|",
        ])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut ingredients = BTreeSet::new();
    // The first line is the crate itself.
    for line in String::from_utf8(output.stdout).unwrap().lines().skip(1) {
        let (package, features) =
            (line.split(' ').next().unwrap(), line.rsplit('|').nth(1).unwrap());
        ingredients.insert(package.to_owned());
        ingredients.extend(features.split(',').map(|feature| format!("{package}/{feature}")));
    }
    ingredients
}

fn assert_lacks(name: &str, is_forbidden: impl Fn(&str) -> bool) {
    let found: Vec<_> = ingredients(name).into_iter().filter(|it| is_forbidden(it)).collect();
    assert!(found.is_empty(), "`{name}` must not depend on {found:?}");
}

/// The crates whose code, apart from its tests, has one of `words`.
fn crates_with(words: &[&str]) -> Vec<String> {
    let has_word = |name: &String| {
        let sources = files(&format!("crates/{name}/src"), "rs");
        sources.iter().filter(|path| !path.ends_with("tests.rs")).map(read).any(|text| {
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            words.iter().any(|word| code.contains(word))
        })
    };
    crates().into_iter().filter(has_word).collect()
}

#[test]
fn the_architecture_page_lists_each_crate_below_those_that_it_uses() {
    let page = read("docs/architecture.md");
    let section = page.split("\n## ").find(|it| it.starts_with("Crates")).unwrap();
    let listed: Vec<_> =
        section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(crates(), listed.iter().map(|&it| it.to_owned()).collect());
    for (index, name) in listed.iter().enumerate() {
        assert_lacks(name, |it| listed[index..].contains(&it));
    }
}

#[test]
fn the_general_crates_know_no_rooms() {
    for name in crates().iter().filter(|it| !it.starts_with("rooms") && *it != "cli") {
        assert_lacks(name, |it| it.starts_with("rooms"));
    }
}

#[test]
fn projects_and_the_servers_for_editors_know_no_kind_of_asset() {
    for name in ["project", "lsp", "dap"] {
        assert_lacks(name, |it| ASSET_KINDS.contains(&it));
    }
}

#[test]
fn the_emulator_needs_nothing_that_a_web_page_lacks() {
    let forbidden = ["image", "png", "symphonia", "clap", "anstream", "minifb", "cpal", "rayon"];
    for name in ["emulator", "runner", "debugger", "web-player"] {
        assert_lacks(name, |it| forbidden.contains(&it) || it.starts_with("miette/fancy"));
    }
    // The names are those that the command's own ingredients have.
    let command = ingredients("cli");
    assert!(["image", "symphonia", "miette/fancy-base"].iter().all(|&it| command.contains(it)));
}

#[test]
fn the_window_knows_no_emulator() {
    assert_lacks("window", |it| it == "emulator");
}

#[test]
fn only_four_crates_touch_the_disk() {
    assert_eq!(crates_with(&["std::fs", " fs::", "(fs::"]), ["project"]);
    let users = crates_with(&["tempfile", "walkdir", ".is_file()", ".is_dir()", ".exists()"]);
    assert!(
        users.iter().all(|it| ["cli", "dap", "lsp", "project"].contains(&it.as_str())),
        "{users:?}"
    );
}

#[test]
fn only_the_command_and_the_language_server_print() {
    let printers = crates_with(&["print!", "println!", "stdout()", "stderr()"]);
    assert_eq!(printers, ["cli", "lsp"]);
}
