//! The commands that work on a whole project, called as users call them.

mod bad_input;
mod budgets;
#[path = "../shared/editor.rs"]
mod editor;
mod faults;
mod game_levels;
mod games;
mod guides;
mod habits;
mod manifests;
mod moves;
mod outputs;
mod pages;
mod pictures;
mod starting;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A folder in which commands run.
struct Sandbox(TempDir);

impl Sandbox {
    fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("žlutý kůň ").tempdir().unwrap())
    }

    fn hello() -> Self {
        let sandbox = Self::empty();
        sandbox.ok("new .");
        sandbox
    }

    /// A project whose program `a` is `source`. `program` and `rest` are further keys.
    fn of(source: &str, program: &str, rest: &str) -> Self {
        let sandbox = Self::empty();
        sandbox.write("a.asm", source);
        sandbox.write(
            "build/project.ron",
            format!(r#"(programs: {{"a": (source: "a.asm", {program})}}, {rest})"#),
        );
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.text(name).contains(old), "no `{old}` in {name}");
        self.write(name, self.text(name).replace(old, new));
    }

    /// The files in `build/out`, but not the cache.
    fn outputs(&self) -> BTreeMap<String, Vec<u8>> {
        files(&self.path("build/out"))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// Gives both streams.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "pmd85 {arguments}\n{text}");
        text
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        self.run(arguments, 0)
    }

    #[track_caller]
    fn fails(&self, arguments: &str, expected: &[&str]) {
        assert_has(&self.run(arguments, 1), expected);
    }
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries =
        fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file());
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

#[track_caller]
fn assert_has(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
