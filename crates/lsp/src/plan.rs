//! Which program a file belongs to, and how that program is assembled.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use asm::{Dialect, Options};
use project::Project;

use crate::client::Settings;
use crate::unit::Unit;

const SOURCE_EXTENSIONS: [&str; 7] = ["asm", "a80", "a8080", "inc", "mac", "s", "z80"];
/// How many files of a folder are searched for an `include` of the one at hand.
const NEIGHBOURS: usize = 200;
const INCLUDE_DEPTH: usize = 8;
/// A foreign dialect is guessed if it has no errors, or this many times fewer than ours.
const FEWER_ERRORS: usize = 5;

#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) project: Rc<Project>,
    /// From the project's folder.
    pub(crate) entry: String,
    pub(crate) options: Options,
}

impl Plan {
    pub(crate) fn root(&self) -> &Path {
        self.project.folder().root()
    }
}

/// The first of the project's programs that reads `file`; or else the outermost file nearby that does.
pub(crate) fn find(
    file: &Path,
    project: &Rc<Project>,
    settings: &Settings,
    analyze: impl Fn(Plan) -> Unit,
) -> Option<Unit> {
    let plan = |entry: &str, options| Plan {
        project: Rc::clone(project),
        entry: entry.to_owned(),
        options,
    };
    let mut programs = project.programs().map(|(source, options)| analyze(plan(source, options)));
    if let Some(unit) = programs.find(|unit| unit.name_of(file).is_some()) {
        return Some(unit);
    }
    let mut options = project.options();
    options.include_folders.extend(settings.include.iter().cloned());
    let is_bare = project.programs().next().is_none();
    let dialect = if is_bare { settings.dialect } else { Some(Dialect::Native) };
    let entries: Vec<_> = std::iter::successors(Some(file.to_owned()), |file| includer(file))
        .take(INCLUDE_DEPTH)
        .collect();
    entries.iter().rev().find_map(|entry| {
        let entry = entry.strip_prefix(project.folder().root()).unwrap_or(entry).to_str()?;
        let under = |dialect| analyze(plan(entry, Options { dialect, ..options.clone() }));
        Some(dialect.map_or_else(|| guess_dialect(under), under))
            .filter(|unit| unit.name_of(file).is_some())
    })
}

fn guess_dialect(under: impl Fn(Dialect) -> Unit) -> Unit {
    let native = under(Dialect::Native);
    let others = Dialect::ALL
        .into_iter()
        .filter(|&dialect| dialect != Dialect::Native && native.errors() > 0);
    let best = others.map(under).min_by_key(Unit::errors);
    best.filter(|best| best.errors() * FEWER_ERRORS < native.errors()).unwrap_or(native)
}

/// A source in the folder of `file`, or in the one above, that seems to include it.
fn includer(file: &Path) -> Option<PathBuf> {
    let name = file.file_name()?.to_string_lossy().to_lowercase();
    let is_source = |path: &PathBuf| {
        path != file
            && path.extension().is_some_and(|it| {
                SOURCE_EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known))
            })
    };
    let includes_it = |path: &PathBuf| {
        let text =
            String::from_utf8_lossy(&project::disk::read(path).unwrap_or_default()).to_lowercase();
        text.lines()
            .filter_map(|line| line.split(';').next()?.split_once("include"))
            .any(|(_, operand)| operand.contains(&name))
    };
    file.ancestors().skip(1).take(2).find_map(|folder| {
        let mut sources: Vec<_> = folder
            .read_dir()
            .ok()?
            .flatten()
            .map(|entry| entry.path())
            .filter(is_source)
            .take(NEIGHBOURS)
            .collect();
        sources.sort();
        sources.into_iter().find(includes_it)
    })
}
