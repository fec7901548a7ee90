//! One program, assembled from what the editor holds.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{io, ops};

use asm::{Analysis, Files, Severity};
use lsp_types::{Position, Range, Uri};
use project::Folder;

use crate::locations::{self, tidy};
use crate::plan::Plan;
use crate::workspace::Documents;

pub(crate) struct Unit {
    pub(crate) plan: Plan,
    pub(crate) analysis: Analysis,
    /// By the names that the assembler gives them.
    files: HashMap<String, File>,
}

/// Some bytes of a line, which counts from 1.
pub(crate) struct Edit {
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) bytes: ops::Range<usize>,
}

struct File {
    path: PathBuf,
    /// The editor's own spelling, for a file that it has open.
    uri: Option<Uri>,
    /// It is built into the tool or generated, so `path` is that of a copy, made on demand.
    is_virtual: bool,
    bytes: Vec<u8>,
    lines: OnceCell<Vec<Vec<u8>>>,
}

/// The open documents, laid over the disk, laid over the project's other files.
struct Reader<'a, F> {
    documents: &'a Documents,
    disk: Folder,
    others: F,
    copies: &'a Path,
    read: RefCell<HashMap<String, File>>,
}

impl<F: Files> Files for Reader<'_, F> {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let mut path = tidy(&self.disk.root().join(name));
        let document = self.documents.get(&path);
        let own = document
            .map_or_else(|| Files::read(&self.disk, name), |it| Ok(it.text.clone().into_bytes()));
        let is_virtual = own.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        let bytes = if is_virtual { self.others.read(name)? } else { own? };
        if is_virtual {
            path = self.copies.join(name.trim_start_matches(['/', '.']));
        }
        let uri = document.map(|document| document.uri.clone());
        self.read.borrow_mut().insert(
            name.to_owned(),
            File { path, uri, is_virtual, bytes: bytes.clone(), lines: OnceCell::new() },
        );
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.disk.list(folder)
    }
}

impl Unit {
    /// Copies of the files that are not on the disk go to the folder `copies`.
    pub(crate) fn new(plan: Plan, documents: &Documents, copies: &Path) -> Self {
        // The project's own folder would take a saved source for a reason to remake the assets.
        let disk = Folder::new(plan.root());
        let reader = Reader {
            documents,
            disk,
            others: plan.project.files(),
            copies,
            read: RefCell::default(),
        };
        let analysis = asm::analyze(&plan.entry, &reader, &plan.options);
        let files = reader.read.take();
        drop(reader);
        Self { plan, analysis, files }
    }

    pub(crate) fn errors(&self) -> usize {
        self.analysis.diagnostics.iter().filter(|it| it.severity == Severity::Error).count()
    }

    /// The assembler's name for the file at `path`, if the program reads it.
    pub(crate) fn name_of(&self, path: &Path) -> Option<&str> {
        self.files.iter().find(|(_, file)| file.path == path).map(|(name, _)| &**name)
    }

    pub(crate) fn is_open(&self, name: &str) -> bool {
        self.files.get(name).is_some_and(|file| file.uri.is_some())
    }

    pub(crate) fn is_virtual(&self, name: &str) -> bool {
        self.files.get(name).is_none_or(|file| file.is_virtual)
    }

    /// `number` counts from 1.
    pub(crate) fn line(&self, name: &str, number: usize) -> &[u8] {
        let lines = self.files.get(name).map(|file| {
            file.lines.get_or_init(|| asm::lines(&file.bytes).map(<[u8]>::to_vec).collect())
        });
        lines.and_then(|lines| lines.get(number - 1)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn text(&self, location: &asm::Location) -> Cow<'_, str> {
        let (line, start) = (self.line(&location.file, location.line), location.column - 1);
        String::from_utf8_lossy(line.get(start..start + location.length).unwrap_or_default())
    }

    pub(crate) fn range(&self, location: &asm::Location) -> Range {
        let bytes = location.column - 1..location.column - 1 + location.length;
        self.range_of(&Edit { file: location.file.clone(), line: location.line, bytes })
    }

    pub(crate) fn range_of(&self, Edit { file, line, bytes }: &Edit) -> Range {
        let text = self.line(file, *line);
        let position = |byte| Position::new(*line as u32 - 1, locations::utf16_column(text, byte));
        Range::new(position(bytes.start), position(bytes.end))
    }

    /// The program as it would be with `new` in each of `edits`, which are in order.
    pub(crate) fn analyze_with(&self, edits: &[Edit], new: &str) -> Analysis {
        let mut files = asm::MemoryFiles::default();
        for (name, file) in &self.files {
            let mut bytes = file.bytes.clone();
            if edits.iter().any(|edit| edit.file == *name) {
                let mut lines = Vec::from_iter(asm::lines(&bytes).map(<[u8]>::to_vec));
                for edit in edits.iter().rev().filter(|edit| edit.file == *name) {
                    lines[edit.line - 1].splice(edit.bytes.clone(), new.bytes());
                }
                bytes = lines.join(&b'\n');
            }
            files.insert(name, bytes);
        }
        asm::analyze(&self.plan.entry, &files, &self.plan.options)
    }

    pub(crate) fn path(&self, name: &str) -> Option<&Path> {
        Some(&self.files.get(name)?.path)
    }

    pub(crate) fn uri(&self, name: &str) -> Option<Uri> {
        let file = self.files.get(name)?;
        if file.is_virtual && project::disk::read(&file.path).ok().as_ref() != Some(&file.bytes) {
            project::disk::write_scratch(&file.path, &file.bytes).ok()?;
        }
        file.uri.clone().or_else(|| locations::uri_of(&file.path))
    }

    pub(crate) fn location(&self, location: &asm::Location) -> Option<lsp_types::Location> {
        Some(lsp_types::Location::new(self.uri(&location.file)?, self.range(location)))
    }
}
