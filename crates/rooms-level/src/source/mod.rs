//! The RON form of a level, which `docs/levels.md` describes.

mod check;
mod file;
mod glyphs;
mod read;
mod spans;
mod write;

use ron_file::Document;

pub use write::to_ron;

use crate::{Level, Place};
use spans::Spans;

/// The most faults that are shown for one file.
const MAX_FAULTS: usize = 20;
/// A level of 31 rooms takes some 10 kB, and this leaves room for ample comments.
const MAX_FILE_SIZE: usize = 256 << 10;

/// A level that has passed its checks, with the text that it came from.
#[derive(Clone, Debug)]
pub struct Source {
    pub level: Level,
    document: Document,
    spans: Spans,
}

/// The faults of one level file, in the order of the text.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{name} has {count} {}", if *count == 1 { "fault" } else { "faults" })]
pub struct Errors {
    name: String,
    count: usize,
    /// The first few, if there are many.
    #[related]
    pub faults: Vec<ron_file::Error>,
}

impl Source {
    /// Reads and checks the level file called `name`.
    pub fn parse(name: &str, bytes: impl AsRef<[u8]>) -> Result<Source, Errors> {
        let alone = |fault| Errors::new(name, vec![fault]);
        let document = Document::new(name, bytes.as_ref()).map_err(alone)?;
        if document.text().len() > MAX_FILE_SIZE {
            return Err(alone(document.error(0..0, "a level file can have 256 KiB at most")));
        }
        let file = document.parse().map_err(alone)?;
        let spans = Spans::find(&document, &file).map_err(alone)?;
        let level =
            read::level(&document, &spans, &file).map_err(|faults| Errors::new(name, faults))?;
        let source = Source { level, document, spans };
        source.outcome(check::faults(&source))?;
        Ok(source)
    }

    /// Points at each cell for which `lack` gives a message, such as a piece that the set lacks.
    pub fn check_pieces(
        &self,
        lack: impl Fn(&Level, Place) -> Option<String>,
    ) -> Result<(), Errors> {
        let faults = self
            .level
            .tiles()
            .filter_map(|(place, _)| Some(self.error_at(place, lack(&self.level, place)?)));
        self.outcome(faults.collect())
    }

    /// An error that points at the name of the tile set.
    pub fn error_at_tile_set(&self, message: impl Into<String>) -> ron_file::Error {
        self.document.error(self.spans.tile_set.clone(), message)
    }

    fn error_at(&self, place: Place, message: impl Into<String>) -> ron_file::Error {
        self.document.error(self.spans.cell(place), message)
    }

    fn outcome(&self, faults: Vec<ron_file::Error>) -> Result<(), Errors> {
        if faults.is_empty() { Ok(()) } else { Err(Errors::new(self.document.name(), faults)) }
    }
}

impl Errors {
    fn new(name: &str, mut faults: Vec<ron_file::Error>) -> Errors {
        let count = faults.len();
        faults.sort_by_key(|fault| fault.span().start);
        faults.truncate(MAX_FAULTS);
        Errors { name: name.to_owned(), count, faults }
    }
}
