//! What `player.wasm` is built from.
//!
//! Compilers differ in their bytes, so the sources are compared and not the result. Their hash is
//! the same in any folder, on any system and with any compiler.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, ensure};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::{PACKAGE, TARGET};
use crate::tool::{self, cargo, root};

pub(super) struct Sources {
    root: PathBuf,
    /// Each with its version and its features.
    packages: BTreeSet<String>,
    /// The manifests and the Rust files of those that are ours.
    files: Vec<PathBuf>,
}

impl Sources {
    pub(super) fn find() -> Result<Self> {
        let mut tree = cargo(["tree", "--locked", "--package", PACKAGE, "--target", TARGET]);
        tree.args(["--edges", "no-dev", "--prefix", "none", "--format", "{p}|{f}|"]);
        Self::of(root(), &tool::output(&mut tree)?)
    }

    /// A line of `tree` is `NAME VERSION (FOLDER)|FEATURES|`, perhaps with a mark after it.
    fn of(root: &Path, tree: &str) -> Result<Self> {
        let without_folder = |line: &str| {
            let words = line.split([' ', '|']).take(2).chain(line.rsplit('|').nth(1));
            Vec::from_iter(words).join(" ")
        };
        let packages = BTreeSet::from_iter(tree.lines().map(without_folder));
        let names = packages.iter().filter_map(|package| package.split(' ').next());
        let mut files = Vec::new();
        for folder in names.map(|name| root.join("crates").join(name)).filter(|it| it.is_dir()) {
            files.push(folder.join("Cargo.toml"));
            for entry in WalkDir::new(folder.join("src")).sort_by_file_name() {
                let path = entry.into_diagnostic()?.into_path();
                files.extend(path.extension().is_some_and(|it| it == "rs").then_some(path));
            }
        }
        Ok(Self { root: root.to_owned(), packages, files })
    }

    pub(super) fn hash(&self) -> Result<u128> {
        let mut hash = Xxh3::new();
        let mut add = |text: &str| hash.update(format!("{text}\0").replace('\r', "").as_bytes());
        self.packages.iter().for_each(|package| add(package));
        let workspace = fs::read_to_string(self.root.join("Cargo.toml")).into_diagnostic()?;
        optimising_profiles(&workspace).for_each(&mut add);
        for file in &self.files {
            let name = file.strip_prefix(&self.root).into_diagnostic()?;
            name.iter().for_each(|part| add(&part.to_string_lossy()));
            add(&fs::read_to_string(file).into_diagnostic()?);
        }
        Ok(hash.digest128())
    }

    /// Refuses a build that has read other files of ours, as by `include_bytes!`. `rule` is Cargo's
    /// list of what it has read, in the form of a makefile.
    pub(super) fn ensure_cover(&self, rule: &str) -> Result<()> {
        for word in rule.replace("\\ ", "\0").split_whitespace().skip(1) {
            let file = PathBuf::from(word.replace('\0', " "));
            ensure!(
                self.files.contains(&file),
                help = "add it to the files that xtask/src/wasm/sources.rs finds",
                "the build reads {}, and a change to that would not be noticed",
                file.display()
            );
        }
        Ok(())
    }
}

/// The lines of the profiles in a manifest, but for `dev`.
fn optimising_profiles(manifest: &str) -> impl Iterator<Item = &str> {
    let tables = manifest.split("\n[").filter_map(|table| table.strip_prefix("profile."));
    let lines = tables.filter(|table| !table.starts_with("dev")).flat_map(str::lines);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    const FILES: [(&str, &str); 3] = [
        ("Cargo.toml", "\n[profile.dev]\n\n[profile.wasm]\nlto = true\n"),
        ("crates/a/Cargo.toml", ""),
        ("crates/a/src/lib.rs", "fn a() {}\n"),
    ];
    const OTHER_PACKAGE: &str = "b v1.0.0|std|";

    /// A workspace in a new folder, with `changes` written over its files.
    fn workspace(changes: &[(&str, &str)], other_package: &str) -> (TempDir, Sources) {
        let root = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
        for (name, text) in FILES.iter().chain(changes) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let tree = format!("a v0.1.0 ({}/crates/a)||\n{other_package}", root.path().display());
        let sources = Sources::of(root.path(), &tree).unwrap();
        (root, sources)
    }

    fn is_stale(changes: &[(&str, &str)], other_package: &str) -> bool {
        let [before, after] = [workspace(&[], OTHER_PACKAGE), workspace(changes, other_package)];
        before.1.hash().unwrap() != after.1.hash().unwrap()
    }

    #[test]
    fn what_goes_into_the_build_changes_the_hash() {
        for change in [
            ("crates/a/src/lib.rs", "fn b() {}\n"),
            ("crates/a/src/deep/new.rs", ""),
            ("crates/a/Cargo.toml", "edition = \"2021\""),
            ("Cargo.toml", "\n[profile.wasm]\nlto = false\n"),
        ] {
            assert!(is_stale(&[change], OTHER_PACKAGE), "{change:?}");
        }
        assert!(is_stale(&[], "b v1.0.1|std|") && is_stale(&[], "b v1.0.0|alloc|"));
    }

    #[test]
    fn the_folder_the_line_ends_and_other_files_do_not() {
        let changes = [
            ("crates/a/src/lib.rs", "fn a() {}\r\n"),
            ("crates/a/src/lib.rs.orig", ""),
            ("crates/a/tests/a.rs", ""),
            ("crates/c/src/lib.rs", ""),
            ("Cargo.toml", "\r\n[profile.wasm]\r\n# Why.\r\nlto = true\r\n"),
        ];
        assert!(!is_stale(&changes, "b v1.0.0|std|\nb v1.0.0|std| (*)"));
    }

    #[test]
    fn a_build_that_reads_another_file_is_refused() {
        let (root, sources) = workspace(&[], OTHER_PACKAGE);
        let covers = |name| {
            let file = root.path().join(name).display().to_string().replace(' ', "\\ ");
            sources.ensure_cover(&format!("a.wasm: {file}\n")).is_ok()
        };
        assert!(covers("crates/a/src/lib.rs") && !covers("crates/a/font.bin"));
    }

    #[test]
    fn the_emulator_is_among_our_sources_and_the_assembler_is_not() {
        let sources = Sources::find().unwrap();
        let has = |name| sources.files.contains(&root().join(name));
        assert!(has("crates/emulator/src/lib.rs") && !has("crates/asm/src/lib.rs"));
    }
}
