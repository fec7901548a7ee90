//! 8080 sources that travel inside the tool.

use std::io;

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use miette::{Report, Result, miette};

use crate::{AssetKinds, slashed};

/// The files behind `include "hw/..."` and `"lib/..."`.
pub static LIBRARY: Library = Library {
    folders: &[("lib", include_dir!("$CARGO_MANIFEST_DIR/../../asm/lib"))],
    generated: &[
        (hardware::INCLUDE_NAME, hardware::include),
        (gfx::SPRITE_FORMAT_NAME, gfx::sprite_format),
    ],
};

pub struct Library {
    /// Each by the name under which a source includes from it.
    pub folders: &'static [(&'static str, Dir<'static>)],
    /// Files that are written from the tool's own constants, by their paths.
    pub generated: &'static [(&'static str, Writer)],
}

type Writer = fn() -> String;

impl Library {
    pub const EMPTY: Self = Self { folders: &[], generated: &[] };

    /// The files that a program may want to include, or to read.
    fn paths(&self) -> impl Iterator<Item = String> {
        let stored = self.folders.iter().flat_map(|(name, folder)| {
            // Only the tape writer assembles the loaders.
            let inner =
                folder.dirs().filter(|it| !it.path().ends_with("boot")).flat_map(Dir::files);
            folder
                .files()
                .chain(inner)
                .map(move |file| format!("{name}/{}", slashed(&file.path().to_string_lossy())))
        });
        stored.chain(self.generated.iter().map(|(path, _)| (*path).to_owned()))
    }
}

impl AssetKinds {
    /// The files of all libraries.
    pub fn paths(self) -> Vec<String> {
        self.libraries().flat_map(Library::paths).sorted().collect()
    }

    /// The text of the file called `name`, or else the line that defines `name` under its comment.
    pub fn look_up(self, name: &str) -> Result<String> {
        let text = |path: &str| {
            let bytes = asm::Files::read(&self, path).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        if let Some(text) = text(name) {
            return Ok(text);
        }
        let files: Vec<(String, String)> =
            self.paths().into_iter().filter_map(|path| Some((text(&path)?, path))).collect();
        for (text, path) in &files {
            let lines: Vec<&str> = text.lines().collect();
            if let Some(at) = lines.iter().position(|line| defined_by(line) == Some(name)) {
                let comment = lines[..at].iter().rev().take_while(|it| it.starts_with(';')).count();
                return Ok(format!("{path}:{}\n{}\n", at + 1, lines[at - comment..=at].join("\n")));
            }
        }
        let names = files
            .iter()
            .flat_map(|(text, path)| text.lines().filter_map(defined_by).chain([path.as_str()]));
        let help = ron_file::nearest(name, names).map_or_else(
            || "`pmd85 library` lists its files".to_owned(),
            |nearest| format!("did you mean `{nearest}`?"),
        );
        Err(miette!(help = help, "the library has no `{name}`"))
    }
}

/// In the library, a definition starts in the first column.
fn defined_by(line: &str) -> Option<&str> {
    line.split([':', ' ']).next().filter(|word| word.starts_with(char::is_alphabetic))
}

impl asm::Files for Library {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if let Some((_, text)) = self.generated.iter().find(|(name, _)| *name == path) {
            return Ok(text().into_bytes());
        }
        let stored = path.split_once('/').and_then(|(first, rest)| {
            self.folders.iter().find(|(name, _)| *name == first)?.1.get_file(rest)
        });
        Ok(stored.ok_or(io::ErrorKind::NotFound)?.contents().to_vec())
    }
}

impl tape::Loaders for Library {
    fn assemble(
        &self,
        path: &str,
        address: u16,
        constants: &[(&str, usize)],
    ) -> Result<tape::Loader, Report> {
        let options = asm::Options {
            defines: constants
                .iter()
                .map(|&(name, value)| (name.to_owned(), asm::Define::Number(value as i64)))
                .collect(),
            regions: vec![asm::Region { name: "ram".to_owned(), ranges: vec![address..=u16::MAX] }],
            ..asm::Options::default()
        };
        let program = asm::assemble(path, self, &options)?;
        Ok(tape::Loader { entry: program.entry.unwrap_or(address), bytes: program.image.bytes })
    }
}
