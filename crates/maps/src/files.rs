//! Gives the `tiled` crate a project's files, so that `watch` follows them.

use std::io::{self, Cursor};
use std::path::Path;

use miette::{Context, IntoDiagnostic, Report, Result, bail, miette};
use project::{Folder, slashed};

use crate::{limits, markup};

/// Reads a map, with the tile sets and templates that it refers to.
pub(crate) fn load(folder: &Folder, path: &str) -> Result<tiled::Map> {
    let reader = Reader { folder, paths: Vec::new(), bytes: 0, elements: 0, fault: None };
    let mut loader = tiled::Loader::with_reader(reader);
    loader.load_tmx_map(path).map_err(|error| {
        let Reader { paths, fault, .. } = loader.into_inner().1;
        fault.unwrap_or_else(|| match paths.len() {
            1 => miette!("{error}"),
            _ => miette!("{error}").context(format!("in it or in {}", paths[1..].join(", "))),
        })
    })
}

/// A file that another one refers to.
pub(crate) fn read(folder: &Folder, path: &Path) -> Result<Vec<u8>> {
    let path = name_of(path);
    folder.read(&path).map_err(|error| miette!("{}", error.about(&path)))
}

pub(crate) fn name_of(path: &Path) -> String {
    slashed(&path.to_string_lossy())
}

struct Reader<'a> {
    folder: &'a Folder,
    paths: Vec<String>,
    /// Of all those files.
    bytes: usize,
    elements: usize,
    /// The crate would keep only the text of an error, and lose its help.
    fault: Option<Report>,
}

impl Reader<'_> {
    fn text(&mut self, path: &Path) -> Result<String> {
        limits::at_most(self.paths.len(), limits::FILES, "tile sets and templates")?;
        let bytes = read(self.folder, path)?;
        self.paths.push(name_of(path));
        self.bytes += bytes.len();
        let mut checked = || {
            limits::at_most(self.bytes, limits::FILE_BYTES, "bytes")?;
            let text = str::from_utf8(&bytes).into_diagnostic().context("it is not UTF-8")?;
            let text = text.trim_start_matches('\u{FEFF}');
            if text.trim_start().starts_with('{') {
                bail!(help = "save it as a .tmx, .tsx or .tx file", "Tiled's JSON is not read");
            }
            if text.contains("<template") {
                limits::at_most(text.len(), limits::TEMPLATE_BYTES, "bytes in a template")?;
            }
            markup::checked(&text.replace("\r\n", "\n"), &mut self.elements)
        };
        if self.paths.len() == 1 { checked() } else { checked().context(name_of(path)) }
    }
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        self.text(path).map(Cursor::new).map_err(|fault| {
            self.fault = Some(fault);
            io::ErrorKind::InvalidData.into()
        })
    }
}
