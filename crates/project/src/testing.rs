//! Finds a project's 8080 tests, and assembles what each of them tests.

use std::io;
use std::path::Path;

use itertools::Itertools;
use miette::{IntoDiagnostic, Result};
use tester::{Outcome, Subject, Suite};
use walkdir::WalkDir;

use crate::Project;
use crate::folder::beside;

impl Project {
    /// The manifest's test files, and the `.ron` files in its test folders, by their paths from the project's folder.
    pub fn test_files(&self) -> Result<Vec<String>> {
        let mut files = Vec::new();
        for path in &self.setup.manifest.tests {
            let root = self.folder().root().join(&**path);
            if !root.is_dir() {
                self.setup.read("tests", path)?;
                files.push(path.to_string());
                continue;
            }
            for entry in WalkDir::new(&root).sort_by_file_name() {
                let entry = entry.into_diagnostic()?;
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                if !is_hidden
                    && entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
                {
                    let inner = entry.path().strip_prefix(&root).into_diagnostic()?;
                    let parts = inner.iter().map(|part| Path::new(part).display());
                    files.push(format!("{}/{}", path.trim_end_matches('/'), parts.format("/")));
                }
            }
        }
        Ok(files)
    }

    /// Runs the tests of one file whose names `wanted` accepts.
    pub fn test(&self, file: &str, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Outcome>> {
        let suite = Suite::parse(file, &self.folder().read(file)?)?;
        if !suite.names().any(wanted) {
            return Ok(Vec::new());
        }
        let program = match suite.subject() {
            Subject::Program(name) => self.link_keeping(Some(&name), suite.symbols())?.program,
            Subject::Source(path) => {
                let options = asm::Options { keep: suite.symbols(), ..self.options() };
                asm::assemble(&beside(file, &path), &self.files(), &options)?
            }
        };
        let read =
            |path: &str| -> io::Result<_> { asm::Files::read(self.folder(), &beside(file, path)) };
        Ok(suite.run(&program, &read, wanted))
    }

    pub(crate) fn test_names(&self) -> Result<Vec<(String, String)>> {
        let mut names = Vec::new();
        for file in self.test_files()? {
            let suite = Suite::parse(&file, &self.folder().read(&file)?)?;
            names.extend(suite.names().map(|name| (file.clone(), name.to_owned())));
        }
        Ok(names)
    }
}
