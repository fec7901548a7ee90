//! How every command reads and writes files: bounded reads, and writes that lose nothing.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use miette::Diagnostic;
use tempfile::NamedTempFile;

/// The most bytes of any file but a sound recording.
pub const FILE_LIMIT: u64 = 64 << 20;
/// How the name of a file starts until it is complete.
pub(crate) const STAGED_PREFIX: &str = ".pmd85-";

#[derive(Debug, Diagnostic, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{} is larger than the limit of {} MiB", path.display(), limit >> 20)]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{} is an input, and would be written over", path.display())]
    #[diagnostic(help("choose another name for the output"))]
    OverInput { path: PathBuf },
    #[error("two outputs would be written to {}", path.display())]
    Twice { path: PathBuf },
}

impl Error {
    /// One line on a file that could not be read, under the name by which the user knows it.
    pub(crate) fn about(&self, name: &str) -> String {
        let cause = std::error::Error::source(self).unwrap_or(self);
        format!("cannot read `{name}`: {cause}")
    }
}

/// Reads a file of at most [`FILE_LIMIT`] bytes.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    read_up_to(path, FILE_LIMIT)
}

/// Reads a file of at most `limit` bytes.
pub fn read_up_to(path: impl AsRef<Path>, limit: u64) -> Result<Vec<u8>, Error> {
    let path = path.as_ref();
    let failed = |source| Error::Read { path: path.to_owned(), source };
    let file = File::open(path).map_err(failed)?;
    let stated = file.metadata().map_err(failed)?.len();
    if stated <= limit {
        // A pipe or a device states no length, so the read is bounded too.
        let mut bytes = Vec::with_capacity(stated as usize);
        if file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)? as u64 <= limit {
            return Ok(bytes);
        }
    }
    Err(Error::TooLarge { path: path.to_owned(), limit })
}

/// Replaces `path` in one step, unless it is one of `inputs`. Missing folders are made.
pub fn write(
    path: impl AsRef<Path>,
    bytes: &[u8],
    inputs: &[impl AsRef<Path>],
) -> Result<(), Error> {
    write_all([(path, bytes)], inputs)
}

/// Like [`write`], but no file is replaced until all of them have been written in full.
pub fn write_all(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    inputs: &[impl AsRef<Path>],
) -> Result<(), Error> {
    let failed = |path: &Path, source| Error::Write { path: path.to_owned(), source };
    let inputs = Inputs::new(inputs);
    let (mut staged, mut taken) = (Vec::new(), HashSet::new());
    for (path, bytes) in files {
        let (path, bytes) = (path.as_ref(), bytes.as_ref());
        inputs.refuse(path)?;
        // Following a link keeps it a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            // A pipe or a device is written to, never replaced.
            fs::write(path, bytes).map_err(|source| failed(path, source))?;
        } else if !taken.insert(path::absolute(&target).map_err(|source| failed(path, source))?) {
            return Err(Error::Twice { path: path.to_owned() });
        } else {
            let file = stage(&target, bytes).map_err(|source| failed(path, source))?;
            staged.push((file.into_temp_path(), target));
        }
    }
    staged.into_iter().try_for_each(|(file, target)| {
        file.persist(&target).map_err(|error| failed(&target, error.error))
    })
}

/// Fails if `output` is one of `inputs` under any name. For use before long work.
pub fn refuse_input(output: impl AsRef<Path>, inputs: &[impl AsRef<Path>]) -> Result<(), Error> {
    Inputs::new(inputs).refuse(output.as_ref())
}

/// For [`write`] where the command has read no file.
pub const NO_INPUTS: &[&Path] = &[];

/// A file's length and time of change, if it exists.
pub(crate) type Stamp = Option<(u64, SystemTime)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Files by their stamps, so that few have to be opened to find whether an output is one of them.
struct Inputs<'a>(HashMap<Stamp, Vec<&'a Path>>);

impl<'a> Inputs<'a> {
    fn new(paths: &'a [impl AsRef<Path>]) -> Self {
        let files = paths.iter().map(AsRef::as_ref).filter(|path| path.is_file());
        Self(files.into_group_map_by(|path| stamp(path)))
    }

    fn refuse(&self, output: &Path) -> Result<(), Error> {
        let mut alike = self.0.get(&stamp(output)).into_iter().flatten();
        if alike.any(|input| same_file::is_same_file(input, output).unwrap_or(false)) {
            return Err(Error::OverInput { path: output.to_owned() });
        }
        Ok(())
    }
}

fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made like any other file, since a temporary one would be readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(STAGED_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_not_written_over_under_another_name() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("sub/a.bin");
        write(&input, b"old", NO_INPUTS).unwrap();
        let error = write(folder.path().join("sub/../sub/a.bin"), b"new", &[&input]).unwrap_err();
        assert!(matches!(error, Error::OverInput { .. }));
        assert_eq!(read(&input).unwrap(), b"old");
    }

    #[test]
    fn a_failed_write_replaces_nothing_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let first = folder.path().join("a");
        write(&first, b"old", NO_INPUTS).unwrap();
        write_all([(first.clone(), b"new"), (first.join("b"), b"new")], NO_INPUTS).unwrap_err();
        assert_eq!(read(&first).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn one_output_does_not_replace_another() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["a", "./a"].map(|name| (folder.path().join(name), name));
        assert!(matches!(write_all(files, NO_INPUTS), Err(Error::Twice { .. })));
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        write(&path, b"1234", NO_INPUTS).unwrap();
        assert_eq!(read_up_to(&path, 4).unwrap(), b"1234");
        assert!(matches!(read_up_to(&path, 3), Err(Error::TooLarge { .. })));
    }
}
