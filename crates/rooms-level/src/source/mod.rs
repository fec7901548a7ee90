//! The RON form of a level, which `docs/levels.md` describes.

mod file;
pub(crate) mod glyphs;
mod place;
mod read;
mod write;

use std::collections::BTreeMap;
use std::ops::Range;

use ron_file::{Document, item};

pub(crate) use place::{WrittenCell, WrittenPose};
pub use write::to_ron;

use crate::{Fault, Kinds, Level, RoomCell, Subject};

/// The most faults that are shown for one file.
const MAX_FAULTS: usize = 20;
/// A level of 31 rooms takes some 10 kB, and this leaves room for ample comments.
const MAX_FILE_SIZE: usize = 256 << 10;

/// Where the character of each cell stands in a file.
type CellSpans = BTreeMap<RoomCell, Range<usize>>;

/// A level that has passed its checks, with the text that it came from.
#[derive(Clone, Debug)]
pub struct Source {
    pub level: Level,
    document: Document,
    cells: CellSpans,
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
    pub fn parse(name: &str, bytes: impl AsRef<[u8]>, kinds: &Kinds) -> Result<Source, Errors> {
        let alone = |fault| Errors::new(name, vec![fault]);
        let document = Document::up_to(name, bytes.as_ref(), MAX_FILE_SIZE).map_err(alone)?;
        let file = document.parse().map_err(alone)?;
        let (level, cells) =
            read::level(&document, &file, kinds).map_err(|faults| Errors::new(name, faults))?;
        let source = Source { level, document, cells };
        source.report(source.level.faults(kinds))?;
        Ok(source)
    }

    /// Points at each of `faults` in the file, if there are any.
    pub fn report(&self, faults: Vec<Fault>) -> Result<(), Errors> {
        if faults.is_empty() {
            return Ok(());
        }
        let errors = faults.into_iter().map(|fault| self.error(fault));
        Err(Errors::new(self.document.name(), errors.collect()))
    }

    /// An error that points at the name of the tile set.
    pub fn error_at_tile_set(&self, message: impl Into<String>) -> ron_file::Error {
        self.error(Fault::new(Subject::Key("tile_set"), message))
    }

    fn error(&self, Fault { subject, message, help }: Fault) -> ron_file::Error {
        let root = self.document.root();
        let plan = |start: usize| match start.checked_sub(1) {
            None => root.find(&["plan"]),
            Some(checkpoint) => root.find(&["checkpoints", &item(checkpoint), "plan"]),
        };
        let span = match subject {
            Subject::Cell(place) => self.cells[&place].clone(),
            Subject::Room(room) => root.find(&["rooms", &room.to_string()]).span(),
            Subject::Key(key @ "rooms") => root.find(&[key]).span(),
            Subject::Key(key) => root.find(&[key]).value_span(),
            Subject::Plan { start, key } => plan(start).find(&[key]).value_span(),
            Subject::Event { start, index } => {
                plan(start).find(&["events", &item(index)]).value_span()
            }
        };
        help.into_iter().fold(self.document.error(span, message), ron_file::Error::with_help)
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
