//! Finds a project's 8080 tests, and assembles what each of them tests.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use itertools::Itertools;
use miette::{IntoDiagnostic, Result};
use tester::{Outcome, Stage, Subject, Suite};

use crate::folder::beside;
use crate::{Project, disk};

impl Project {
    /// The manifest's test files, and the `.ron` files in its test folders, by their paths from
    /// the project's folder.
    pub fn test_files(&self) -> Result<Vec<String>> {
        let mut files = Vec::new();
        for path in &self.setup.manifest.tests {
            let root = self.folder().root().join(&**path);
            let Some(found) = disk::files_in(&root, "ron")? else {
                self.setup.read("tests", path)?;
                files.push(path.to_string());
                continue;
            };
            for file in found {
                let inner = file.strip_prefix(&root).into_diagnostic()?;
                let parts = inner.iter().map(|part| Path::new(part).display());
                files.push(format!("{}/{}", path.trim_end_matches('/'), parts.format("/")));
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
        Ok(suite.run(&self.subject_of(&suite, file)?, &self.reader_for(file), wanted))
    }

    /// Sets up one test of a file, for a debugger.
    pub fn stage_test(&self, file: &str, name: &str) -> Result<Stage> {
        let suite = Suite::parse(file, &self.folder().read(file)?)?;
        Ok(suite.stage(&self.subject_of(&suite, file)?, &self.reader_for(file), name)?)
    }

    /// Runs the assets that are tests, and gives each outcome with the path of its file.
    pub fn test_assets(&self, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<(String, Outcome)>> {
        self.assets.iter().map(|assets| assets.test(self, wanted)).flatten_ok().collect()
    }

    /// Reads the files that the tests in `file` name.
    fn reader_for(&self, file: &str) -> impl Fn(&str) -> io::Result<Vec<u8>> {
        move |path| asm::Files::read(self.folder(), &beside(file, path))
    }

    fn subject_of(&self, suite: &Suite, file: &str) -> Result<asm::Program> {
        let (source, options) = match suite.subject() {
            Subject::Source(path) => {
                (beside(file, &path), asm::Options { start: asm::Start::Nowhere, ..self.options() })
            }
            Subject::Program(name) => {
                let programs = &self.setup.manifest.programs;
                let index = programs.position(&name).ok_or_else(|| {
                    let error = suite.error_at_subject(format!("there is no program `{name}`"));
                    error.with_help(ron_file::suggestion(&name, programs.names()))
                })?;
                (programs[index].source.to_string(), self.options_of(&programs[index]))
            }
        };
        let files = self.files();
        let assemble = |symbols: Vec<String>| {
            let keep = [options.keep.clone(), symbols].concat();
            asm::assemble(&source, &files, &asm::Options { keep, ..options.clone() })
        };
        // A misspelt symbol is left to fail its own test, which knows its place.
        let mut symbols = suite.symbols();
        Ok(assemble(symbols.clone()).or_else(|_| {
            let definitions = asm::analyze(&source, &files, &options).definitions;
            let defined: HashSet<String> = definitions.into_iter().map(|it| it.name).collect();
            symbols.retain(|symbol| defined.contains(symbol));
            assemble(symbols)
        })?)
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
