//! New projects: from a template, or from the Apple II game's files.
//!
//! Both the `rooms` template and an import are this repository's own project, so that there is one
//! manifest to keep right. The engine stays in the library; the programs are copied, to be edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use miette::{Result, bail};
use ron_file::Document;

use crate::{MANIFEST, disk, library};

static HELLO: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates/hello");
static ROOMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates/rooms");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
const OUR_MANIFEST: &str = include_str!("../../../build/project.ron");

/// The files of a project that is not on the disk yet.
#[derive(Default)]
pub struct Scaffold {
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Scaffold {
    /// A sprite, keys, a test and budgets.
    pub fn hello() -> Self {
        let mut scaffold = Self::default();
        scaffold.add("", &HELLO);
        scaffold
    }

    /// The background engine with our art and levels.
    pub fn rooms() -> Self {
        let mut scaffold = Self::default();
        scaffold.add("", &ROOMS);
        scaffold.add("assets", &ASSETS);
        for program in
            library::PROGRAMS.into_iter().filter_map(|name| library::FOLDER.get_dir(name))
        {
            scaffold.add("asm", program);
        }
        scaffold.files.insert(MANIFEST.into(), OUR_MANIFEST.into());
        scaffold
    }

    /// The background engine with imported art and levels.
    pub fn apple2(import: rooms_apple2::Import) -> Result<Self> {
        let imported = import.assets;
        let mut scaffold = Self::rooms();
        for (folder, _) in imported.iter().filter_map(|(path, _)| path.split_once('/')) {
            let folder = Path::new("assets").join(folder);
            scaffold.files.retain(|path, _| !path.starts_with(&folder));
        }
        scaffold.files.extend(
            imported.into_iter().map(|(path, bytes)| (Path::new("assets").join(path), bytes)),
        );
        scaffold.files.insert(MANIFEST.into(), imported_manifest(import.seam.as_deref())?.into());
        Ok(scaffold)
    }

    /// Writes every file into `folder`, or none if one of them is there already.
    pub fn create(&self, folder: &Path) -> Result<()> {
        let files = self.files.iter().map(|(path, bytes)| (folder.join(path), bytes));
        if let Some((path, _)) = files.clone().find(|(path, _)| path.symlink_metadata().is_ok()) {
            bail!(
                help = "choose a new or an empty folder",
                "{} exists, and would be written over",
                path.display()
            );
        }
        Ok(disk::write_all(files, disk::NO_INPUTS)?)
    }

    fn add(&mut self, under: &str, folder: &Dir) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => self.add(under, inner),
                DirEntry::File(file) => drop(
                    self.files.insert(Path::new(under).join(file.path()), file.contents().into()),
                ),
            }
        }
    }
}

fn imported_manifest(seam: Option<&[rooms_level::Seam]>) -> Result<String> {
    match seam {
        Some(seam) => with_value(OUR_MANIFEST, &["merges", "seam"], &format!("{seam:?}")),
        None => with_value(OUR_MANIFEST, &["merges"], "[]"),
    }
}

/// `text` with another value for the key at the end of `path`.
fn with_value(text: &str, path: &[&str], value: &str) -> Result<String> {
    let document = Document::new(MANIFEST, text.as_bytes())?;
    let (text, part) = (document.text(), document.root().find(path));
    if path.last() != Some(&&text[part.span()]) {
        bail!("the tool's own manifest has no value at {path:?}");
    }
    let old = part.value_span();
    Ok([&text[..old.start], value, &text[old.end..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_replaced_and_the_rest_is_kept() {
        let text = "(a: (n: 1), b: (n: [1, (2, 3)], m: 4)) // end";
        assert_eq!(
            with_value(text, &["b", "n"], "7").unwrap(),
            "(a: (n: 1), b: (n: 7, m: 4)) // end"
        );
        assert!(with_value(text, &["b", "x"], "7").is_err());
    }

    #[test]
    fn the_manifest_of_an_import_is_valid() {
        let merges = |seam| {
            let text = imported_manifest(seam).unwrap();
            ron_file::parse::<crate::manifest::Manifest>(MANIFEST, text.as_bytes()).unwrap().merges
        };
        let seam = [rooms_level::Seam::Replace(2, 3)];
        assert_eq!(merges(Some(&seam))[0].seam, seam);
        assert!(merges(None).is_empty());
    }
}
