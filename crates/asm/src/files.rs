//! How the assembler gets its files.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::limits;

/// A tree of files. Paths are separated by `/`.
pub trait Files {
    /// After [`ErrorKind::NotFound`] the assembler looks in the next place.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a folder, `""` being the current one. With them, a source may write a path in
    /// another letter case.
    fn list(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

impl<T: Files + ?Sized> Files for &T {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        (**self).read(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        (**self).list(folder)
    }
}

/// The first tree laid over the second.
impl<A: Files, B: Files> Files for (A, B) {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.0.read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => self.1.read(path),
            result => result,
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        [self.0.list(folder), self.1.list(folder)].concat()
    }
}

#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<String, Vec<u8>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    pub fn with(mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.insert(path, bytes);
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = join(folder, "");
        let inside = self.0.keys().filter_map(|path| path.strip_prefix(&prefix));
        inside.filter_map(|rest| rest.split('/').next()).map(str::to_owned).collect()
    }
}

pub(crate) struct File {
    pub(crate) path: String,
    pub(crate) bytes: Vec<u8>,
}

/// Finds the files that a source names, and reads each of them once for all passes.
pub(crate) struct Finder<'a> {
    files: &'a dyn Files,
    include_folders: &'a [String],
    /// By the folder of the file that asked, and the path as it was written.
    found: FxHashMap<(String, String), Rc<File>>,
    /// By its real path, which a source can write in any number of ways.
    read: FxHashMap<String, Rc<File>>,
    pub(crate) inputs: Vec<String>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(files: &'a dyn Files, include_folders: &'a [String]) -> Self {
        let (found, read) = Default::default();
        Self { files, include_folders, found, read, inputs: Vec::new() }
    }

    /// Looks beside the file `from`, in the include folders, beside the entry file, and at the bare path.
    pub(crate) fn find(&mut self, path: &str, from: Option<&str>) -> Result<Rc<File>, String> {
        let beside = from.map(folder_of);
        let key = (beside.unwrap_or_default().to_owned(), path.to_owned());
        if let Some(file) = self.found.get(&key) {
            return Ok(Rc::clone(file));
        }
        let mut places: Vec<&str> = beside.into_iter().collect();
        if from.is_some() {
            places.extend(self.include_folders.iter().map(String::as_str));
            places.extend(self.inputs.first().map(|entry| folder_of(entry)));
        }
        places.push("");
        let mut paths: Vec<_> = places.iter().map(|place| normalise(place, path)).collect();
        paths.dedup();
        let respelled = paths.iter().filter_map(|path| self.respell(path));
        let file = self.first_of(paths.iter().cloned().chain(respelled))?;
        let file = file.ok_or_else(|| format!("cannot find `{path}`"))?;
        if self.read.insert(file.path.clone(), Rc::clone(&file)).is_none() {
            self.inputs.push(file.path.clone());
        }
        self.found.insert(key, Rc::clone(&file));
        Ok(file)
    }

    fn first_of(&self, paths: impl Iterator<Item = String>) -> Result<Option<Rc<File>>, String> {
        for path in paths {
            if let Some(file) = self.read.get(&path) {
                return Ok(Some(Rc::clone(file)));
            }
            match self.files.read(&path) {
                Ok(bytes) if bytes.len() > limits::FILE_SIZE => {
                    let limit = limits::FILE_SIZE >> 20;
                    return Err(format!("`{path}` is larger than the limit of {limit} MiB"));
                }
                Ok(bytes) => return Ok(Some(Rc::new(File { path, bytes }))),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(format!("cannot read `{path}`: {error}")),
            }
        }
        Ok(None)
    }

    /// The existing path that differs from `path` in letter case only.
    fn respell(&self, path: &str) -> Option<String> {
        let mut real = if path.starts_with('/') { "/" } else { "" }.to_owned();
        for part in path.split('/').filter(|part| !part.is_empty()) {
            let (names, lower) = (self.files.list(&real), part.to_lowercase());
            let alike = names.iter().filter(|name| name.to_lowercase() == lower);
            let best = alike.min_by_key(|&name| (name != part, name));
            real = join(&real, best.map_or(part, String::as_str));
        }
        (real != path).then_some(real)
    }
}

/// `path` as seen from `folder`, with forward slashes and without needless `.` and `..`.
pub(crate) fn normalise(folder: &str, path: &str) -> String {
    let is_absolute = path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
    let whole = if is_absolute { path.to_owned() } else { join(folder, path) };
    let mut parts: Vec<&str> = Vec::new();
    for part in whole.split(['/', '\\']) {
        match (part, parts.last()) {
            (".", _) => {}
            ("", Some(last)) if !last.is_empty() => {}
            ("..", Some(&last)) if !matches!(last, ".." | "") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn folder_of(path: &str) -> &str {
    path.rfind('/').map_or("", |slash| &path[..=slash])
}

fn join(folder: &str, name: &str) -> String {
    let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
    format!("{folder}{slash}{name}")
}
