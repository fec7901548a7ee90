//! The files of a program, as paths that an editor can open.

use std::path::{self, Path, PathBuf};

use debugger::SourceMap;
use miette::{IntoDiagnostic, Result};
use project::Project;
use serde_json::{Value, json};
use tempfile::TempDir;

/// The default has none.
#[derive(Default)]
pub struct Sources {
    files: Vec<File>,
    /// It holds the copies for as long as the session lasts.
    _copies: Option<TempDir>,
}

struct File {
    /// What the assembler calls it.
    name: String,
    path: PathBuf,
    /// It is built into the tool or generated, so `path` is that of a copy.
    is_copy: bool,
}

impl Sources {
    pub fn new(project: &Project, map: &SourceMap) -> Result<Self> {
        let copies = TempDir::with_prefix("pmd85-").into_diagnostic()?;
        let file = |name: &str| {
            let mut path = path::absolute(project.folder().root().join(name)).into_diagnostic()?;
            let is_copy = !path.is_file();
            if is_copy {
                path = copies.path().join(name.trim_start_matches(['/', '.']));
                let bytes = asm::Files::read(&project.files(), name).into_diagnostic()?;
                project::disk::write_scratch(&path, &bytes)?;
            }
            Ok(File { name: name.to_owned(), path, is_copy })
        };
        let files = map.files().into_iter().map(file).collect::<Result<_>>()?;
        Ok(Self { files, _copies: Some(copies) })
    }

    /// The name of the file at `path`. Any copy of a library file will do, such as one that the
    /// language server or an earlier session has made.
    pub(crate) fn name_of(&self, path: &Path) -> Option<&str> {
        let own =
            self.files.iter().find(|it| same_file::is_same_file(&it.path, path).unwrap_or(false));
        let alike = self
            .files
            .iter()
            .filter(|it| it.is_copy && path.ends_with(&it.name) || *path == *it.name);
        Some(&own.or(alike.max_by_key(|it| it.name.len()))?.name)
    }

    pub(crate) fn is_own(&self, name: &str) -> bool {
        self.files.iter().any(|it| it.name == name && !it.is_copy)
    }

    /// The protocol's `Source`.
    pub(crate) fn describe(&self, name: &str) -> Value {
        let file = self.files.iter().find(|it| it.name == name);
        json!(file.map(|it| json!({
            "name": name,
            "path": it.path.to_string_lossy(),
            "origin": it.is_copy.then_some("a copy of a library file or a generated file"),
        })))
    }
}
