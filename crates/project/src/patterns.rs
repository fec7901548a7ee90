//! Folders and patterns where the manifest takes a list of files.

use glob::{MatchOptions, Pattern};
use itertools::Itertools;
use miette::Result;

use crate::{OUTPUT_FOLDER, Setup, slashed};

const WILDCARDS: [char; 3] = ['*', '?', '['];
const ANY_DEPTH: &str = "**";
const MOST_FOLDERS: usize = 4096;
const MOST_PARTS: usize = 64;
const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: false,
    require_literal_leading_dot: true,
};
/// The longest run of digits in a file's name that is sorted as a number.
const MOST_DIGITS: usize = 20;

impl Setup {
    /// The files that `paths`, which stand under `key`, stand for. A folder gives its files with
    /// one of `extensions`, and a pattern those that match it, both in the order of their names.
    pub fn expand(&self, key: &str, paths: &[String], extensions: &[&str]) -> Result<Vec<String>> {
        let expand = |written: &String| {
            let mut search = Search { setup: self, extensions, files: Vec::new(), folders: 0 };
            let outcome = search.run(&slashed(written)).map(|()| search.files);
            outcome.map_err(|fault| self.error(&[key, written], format!("`{written}` {fault}")))
        };
        let files: Vec<_> = paths.iter().map(expand).flatten_ok().try_collect()?;
        Ok(files.into_iter().unique().collect())
    }
}

struct Search<'a> {
    setup: &'a Setup,
    extensions: &'a [&'a str],
    files: Vec<String>,
    /// How many have been looked through.
    folders: usize,
}

impl Search<'_> {
    fn run(&mut self, path: &str) -> Result<(), String> {
        let place = self.setup.folder.root().join(path);
        if place.is_dir() {
            self.visit(&format!("{}/", path.trim_end_matches('/')), "*")?;
        } else if path.contains(WILDCARDS) && !place.exists() {
            if path.split('/').count() > MOST_PARTS {
                return Err(format!("has more than {MOST_PARTS} parts"));
            }
            self.visit("", path)?;
        } else {
            self.files.push(path.to_owned());
        }
        if self.files.is_empty() {
            return Err(format!("has no file that ends in .{}", self.extensions.join(", .")));
        }
        self.files.sort_by_cached_key(|path| (natural(path), path.clone()));
        Ok(())
    }

    /// Follows `pattern` from `folder`, which is empty or ends in a slash.
    fn visit(&mut self, folder: &str, pattern: &str) -> Result<(), String> {
        self.folders += 1;
        if self.folders > MOST_FOLDERS {
            return Err(format!("leads through more than {MOST_FOLDERS} folders"));
        }
        match pattern.split_once('/') {
            None if pattern == ANY_DEPTH => self.visit(folder, "**/*"),
            None => {
                let files = self.matches(folder, pattern)?;
                let wanted = files.into_iter().filter(|path| self.is_wanted(path)).collect_vec();
                self.files.extend(wanted);
                Ok(())
            }
            Some((ANY_DEPTH, rest)) => {
                self.visit(folder, rest)?;
                self.visit_matches(folder, "*", pattern)
            }
            Some((name, rest)) => {
                let inner = format!("{folder}{name}/");
                if name.contains(WILDCARDS) && !self.is_folder(&inner) {
                    self.visit_matches(folder, name, rest)
                } else {
                    self.visit(&inner, rest)
                }
            }
        }
    }

    /// A wildcard leads neither through a link, which may be a loop, nor into the outputs.
    fn visit_matches(&mut self, folder: &str, name: &str, rest: &str) -> Result<(), String> {
        for path in self.matches(folder, name)? {
            let place = self.setup.folder.root().join(&path);
            if place.is_dir() && !place.is_symlink() && !place.ends_with(OUTPUT_FOLDER) {
                self.visit(&format!("{path}/"), rest)?;
            }
        }
        Ok(())
    }

    /// The paths of all in `folder` whose names match.
    fn matches(&self, folder: &str, name: &str) -> Result<Vec<String>, String> {
        let pattern = Pattern::new(name).map_err(|it| format!("is no pattern: {}", it.msg))?;
        let names = self.setup.folder.watched_list(folder).into_iter();
        let names = names.filter(|name| pattern.matches_with(name, MATCHING));
        Ok(names.map(|name| format!("{folder}{name}")).collect())
    }

    fn is_wanted(&self, path: &str) -> bool {
        let (_, extension) = path.rsplit_once('.').unwrap_or_default();
        self.extensions.iter().any(|it| it.eq_ignore_ascii_case(extension)) && !self.is_folder(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.setup.folder.root().join(path).is_dir()
    }
}

/// A key by which `walk2` comes before `Walk10`.
fn natural(name: &str) -> String {
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let key = |(is_number, run): (bool, String)| {
        if is_number { format!("{run:0>MOST_DIGITS$}") } else { run.to_lowercase() }
    };
    runs.into_iter().map(|(is_number, run)| key((is_number, run.collect()))).collect()
}
