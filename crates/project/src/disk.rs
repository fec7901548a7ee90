//! How every command reads and writes files: bounded reads, and writes that lose nothing.
//!
//! No output replaces an input. Nor does it replace a file of a kind that people make, unless that
//! still has the tool's [`Seal`], or the user has said [`force`].

mod seal;
mod staging;

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use itertools::Itertools;
use miette::Diagnostic;
use walkdir::{DirEntry, WalkDir};

use crate::OUTPUT_FOLDER;
pub use seal::Seal;
pub(crate) use staging::STAGED_PREFIX;
use staging::Staging;

/// The most bytes of any file but a sound recording.
pub const FILE_LIMIT: u64 = 64 << 20;

/// The extensions of what people make, whatever it holds. Any other file is theirs if it is text.
const MADE_BY_PEOPLE: &str =
    "asm inc a80 z80 mac s ron txt md png bmp gif jpg jpeg svg ase aseprite xcf psd kra flac mp3";
/// The extensions of what only tools make, though it may be text.
const MADE_BY_TOOLS: &str = "bin hex ihx lst map sym";
/// So many bytes show whether a file is text.
const TEXT_SAMPLE: u64 = 4096;

static FORCED: AtomicBool = AtomicBool::new(false);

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
    #[error("{} may be your own work, and would be written over", path.display())]
    #[diagnostic(help("choose another name for the output, or replace the file with --force"))]
    OverWork { path: PathBuf },
    #[error("two outputs would be written to {}", path.display())]
    Twice { path: PathBuf },
}

impl Error {
    /// One line on a file that could not be read, under the name by which the user knows it.
    pub fn about(&self, name: &str) -> String {
        let cause = std::error::Error::source(self).unwrap_or(self);
        format!("cannot read `{name}`: {cause}")
    }
}

/// The files with `extension` in a folder and below it, by name, without hidden ones. `None` if
/// `folder` is not a folder.
pub fn files_in(folder: &Path, extension: &str) -> Result<Option<Vec<PathBuf>>, Error> {
    if !folder.is_dir() {
        return Ok(None);
    }
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let failed = |error: walkdir::Error| Error::Read {
        path: error.path().unwrap_or(folder).to_owned(),
        source: error.into(),
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    entries
        .map_ok(DirEntry::into_path)
        .filter_ok(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)))
        .try_collect()
        .map(Some)
        .map_err(failed)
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

/// Lets this process replace people's files from now on. Inputs stay safe.
pub fn force() {
    FORCED.store(true, Ordering::Relaxed);
}

pub fn is_forced() -> bool {
    FORCED.load(Ordering::Relaxed)
}

/// Replaces `path` in one step, unless it is one of `inputs` or people's work. Missing folders are
/// made. Give a picture or a source its [`Seal`], so that the next run may replace it.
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
    let inputs = Inputs::new(inputs);
    replace_all(files, |path, bytes| {
        inputs.refuse(path)?;
        if !is_forced() && would_lose_work(path, bytes) {
            return Err(Error::OverWork { path: path.to_owned() });
        }
        Ok(())
    })
}

/// Replaces a file in a folder that is the tool's own, whatever it holds.
pub fn write_scratch(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    replace_all([(path, bytes)], |_, _| Ok(()))
}

fn replace_all(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    check: impl Fn(&Path, &[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let failed = |path: &Path, source| Error::Write { path: path.to_owned(), source };
    let mut staging = Staging::default();
    let (mut staged, mut taken) = (Vec::new(), HashSet::new());
    for (path, bytes) in files {
        let (path, bytes) = (path.as_ref(), bytes.as_ref());
        check(path, bytes)?;
        // Following a link keeps it a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            // A pipe or a device is written to, never replaced.
            fs::write(path, bytes).map_err(|source| failed(path, source))?;
        } else if !taken.insert(path::absolute(&target).map_err(|source| failed(path, source))?) {
            return Err(Error::Twice { path: path.to_owned() });
        } else {
            let file = staging.stage(&target, bytes).map_err(|source| failed(path, source))?;
            staged.push((file, target));
        }
    }
    staged.into_iter().try_for_each(|(file, target)| {
        file.persist(&target).map_err(|error| failed(&target, error.error))
    })
}

/// Whether what `path` holds now may be people's work, and is not in `bytes`.
fn would_lose_work(path: &Path, bytes: &[u8]) -> bool {
    let Ok(path) = fs::canonicalize(path) else { return false };
    if !path.is_file() || !is_of_peoples_kind(&path) {
        return false;
    }
    let Ok(old) = read_up_to(&path, FILE_LIMIT.max(2 * bytes.len() as u64)) else { return true };
    let unsealed = Seal::open(bytes);
    let is_same = old == bytes || unsealed.as_ref() == Some(&old);
    // Unsealed bytes over a sealed file are of another kind, as machine code over a screenshot.
    !(old.is_empty() || is_same || unsealed.is_some() && Seal::open(&old).is_some())
}

fn is_of_peoples_kind(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_among = |list: &str| list.split(' ').any(|it| extension.eq_ignore_ascii_case(it));
    let is_built = path.ancestors().any(|folder| folder.ends_with(OUTPUT_FOLDER));
    !is_built && !is_among(MADE_BY_TOOLS) && (is_among(MADE_BY_PEOPLE) || is_text(path))
}

/// Lines in any 8-bit code.
fn is_text(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(TEXT_SAMPLE).read_to_end(&mut start));
    let is_sign = |byte: &u8| !byte.is_ascii_control() || b"\t\n\r\x0C\x1A".contains(byte);
    start.contains(&b'\n') && start.iter().all(is_sign)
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

    /// Whether `new` may replace `old` in a file called `name`.
    fn replaces(name: &str, old: &[u8], new: &[u8]) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        write(&path, old, NO_INPUTS).unwrap();
        let outcome = write(&path, new, NO_INPUTS);
        assert!(matches!(outcome, Ok(()) | Err(Error::OverWork { .. })));
        assert_eq!(read(&path).unwrap(), if outcome.is_ok() { new } else { old });
        outcome.is_ok()
    }

    #[test]
    fn what_people_make_is_not_replaced() {
        for name in ["a.asm", "A.INC", "a.png", "a.ron", "Makefile", "a.py"] {
            assert!(!replaces(name, b"mine\n", b"\0"), "{name}");
            assert!(!replaces(name, b"mine\n", &Seal::Assembly.apply("nop\n")), "{name}");
            assert!(replaces(name, b"same\n", b"same\n") && replaces(name, b"", b"\0"), "{name}");
        }
        for name in ["a.bin", "a.hex", "a.lst", "build/out/tests/a.png"] {
            assert!(replaces(name, b"old\n", b"\0"), "{name}");
        }
        assert!(replaces("ram", b"\0\n", b"\x01"));
    }

    #[test]
    fn a_sealed_file_is_replaced_until_it_is_edited() {
        let png = |art: &str| art.parse::<gfx::Picture>().unwrap().to_png();
        for (name, seal, old, new) in [
            ("a.inc", Seal::Assembly, b"nop\n".to_vec(), b"ret\n".to_vec()),
            ("a.ron", Seal::Ron, b"(1)\n".to_vec(), b"(2)\n".to_vec()),
            ("a.png", Seal::Png, png("#."), png(".#")),
        ] {
            assert!(replaces(name, &old, &seal.apply(&*old)), "{name}");
            let (mut old, new) = (seal.apply(old), seal.apply(new));
            assert!(replaces(name, &old, &new) && !replaces(name, &old, b"\0"), "{name}");
            assert!(!replaces(name, &[&old[..], b"\n"].concat(), &new), "{name}");
            old[1] ^= 1;
            assert!(!replaces(name, &old, &new), "{name}");
        }
        let checked_out =
            String::from_utf8(Seal::Ron.apply("(1)\n")).unwrap().replace('\n', "\r\n");
        assert!(replaces("a.ron", checked_out.as_bytes(), &Seal::Ron.apply("(2)\n")));
    }

    #[cfg(unix)]
    #[test]
    fn what_a_killed_command_left_is_removed_but_not_what_a_running_one_writes() {
        let folder = tempfile::tempdir().unwrap();
        let mut running = Staging::default();
        let left = running.stage(&folder.path().join("a"), b"half").unwrap().keep().unwrap();
        write(folder.path().join("b"), b"1", NO_INPUTS).unwrap();
        assert!(left.exists());
        drop(running);
        write(folder.path().join("b"), b"2", NO_INPUTS).unwrap();
        assert!(!left.exists());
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
