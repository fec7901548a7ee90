//! Tests of 8080 code: a RON file states the machine before and after a routine.
//!
//! The caller assembles the [`Subject`] of a [`Suite`] and hands the program to [`Suite::run`].

mod case;
mod check;
mod picture;
mod run;
mod value;

use std::collections::HashSet;
use std::io;
use std::path::Path;

use indexmap::IndexSet;
use ron_file::{Document, item};
use runner::{Errand, Harness};

use crate::case::{File, Step};
use crate::run::Run;
use crate::value::Value;

/// Reads a file that a test names, by its path from the test file's folder.
pub type Read<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

/// One test file.
pub struct Suite {
    document: Document,
    file: File,
}

/// What a suite tests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A source, by its path from the test file's folder.
    Source(String),
    /// A program of the manifest.
    Program(String),
}

#[derive(Debug)]
pub struct Outcome {
    pub name: String,
    /// The clocks of the test itself, without those of preparing it.
    pub clocks: u64,
    pub failure: Option<ron_file::Error>,
    /// A PNG file of what was drawn, where that is not the expected picture.
    pub screen: Option<Vec<u8>>,
}

/// A test at its start, for a debugger. If a step that prepares it fails, it is that step.
pub struct Stage {
    pub harness: Harness,
    pub errand: Errand,
    /// How the test will fail, if it does.
    pub failure: Option<ron_file::Error>,
}

impl Suite {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, ron_file::Error> {
        let document = Document::new(name, bytes)?;
        let file: File = document.parse()?;
        if file.source.is_some() && file.program.is_some() {
            return Err(document.error_at(&["program"], "give a `source` or a `program`, not both"));
        }
        let mut names = HashSet::new();
        for (index, test) in file.tests.iter().enumerate() {
            if test.name.is_empty() {
                let message = "this test has no `name`";
                return Err(document.error_at(&["tests", &item(index)], message));
            }
            if !names.insert(&test.name) {
                let message = format!("two tests are called {:?}", test.name);
                return Err(document.error_at(&["tests", &item(index), "name"], message));
            }
        }
        Ok(Self { document, file })
    }

    pub fn subject(&self) -> Subject {
        match (&self.file.program, &self.file.source) {
            (Some(program), _) => Subject::Program(program.clone()),
            (None, Some(source)) => Subject::Source(source.clone()),
            (None, None) => {
                let stem = Path::new(self.document.name()).file_stem().unwrap_or_default();
                Subject::Source(format!("{}.asm", stem.display()))
            }
        }
    }

    /// An error that points at the key that names the subject, or else at the start of the file.
    pub fn error_at_subject(&self, message: String) -> ron_file::Error {
        let key = if self.file.program.is_some() { "program" } else { "source" };
        self.document.error_at(&[key], message)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.file.tests.iter().map(|test| test.name.as_str())
    }

    /// The symbols that the tests name. The linker must keep their sections.
    pub fn symbols(&self) -> Vec<String> {
        let values = self.file.prepare.iter().chain(&self.file.tests).flat_map(Step::values);
        let distinct: IndexSet<_> = values.collect();
        let symbols: IndexSet<_> = distinct.into_iter().flat_map(Value::symbols).collect();
        symbols.into_iter().collect()
    }

    /// Sets up the test called `name`.
    pub fn stage(
        &self,
        program: &asm::Program,
        read: Read,
        name: &str,
    ) -> Result<Stage, ron_file::Error> {
        let error = |message| self.document.error_at(&["tests"], message);
        let index = self.names().position(|it| it == name);
        let index = index.ok_or_else(|| error(format!("there is no test {name:?}")))?;
        let mut run = Run::new(&self.document, program, read, self.file.model)?;
        run.keeps_stage = true;
        let mut result = run.prepare(&self.file.prepare);
        if result.is_ok() {
            run = run.for_test(index);
            result = run.step(&self.file.tests[index]);
        }
        match (run.staged, result.err()) {
            (Some((harness, errand)), failure) => Ok(Stage { harness, errand, failure }),
            (None, failure) => {
                Err(failure.unwrap_or_else(|| error(format!("{name:?} runs nothing"))))
            }
        }
    }

    /// Runs the tests whose names `wanted` accepts, each on a machine of its own.
    pub fn run(
        &self,
        program: &asm::Program,
        read: Read,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<Outcome> {
        let prepared = Run::new(&self.document, program, read, self.file.model)
            .and_then(|mut run| run.prepare(&self.file.prepare).map(|()| run));
        let outcome = |(index, test): (usize, &Step)| {
            let name = test.name.clone();
            match prepared.as_ref().map(|run| run.for_test(index)) {
                Ok(mut run) => {
                    let failure = run.step(test).err();
                    Outcome { name, clocks: run.clocks, failure, screen: run.screen }
                }
                Err(error) => {
                    Outcome { name, clocks: 0, failure: Some(error.clone()), screen: None }
                }
            }
        };
        self.file
            .tests
            .iter()
            .enumerate()
            .filter(|(_, test)| wanted(&test.name))
            .map(outcome)
            .collect()
    }
}
