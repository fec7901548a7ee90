//! `build/project.ron`, as it is written. `docs/projects.md` is its reference.
//!
//! The kinds of asset read further keys with structs of their own, so it is [`Setup`](crate::Setup) that refuses unknown ones.

mod names;

use std::ops::RangeInclusive;

use hardware::Model;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub use names::{FileName, Named, SourcePath, Word};
pub(crate) use names::{Format, OutputName};

#[derive(Debug, Deserialize)]
#[serde(rename = "Project")]
pub(crate) struct Manifest {
    /// The first is the one that commands and budgets mean when they name none.
    pub(crate) programs: Named<FileName, Program>,
    /// Folders in which `include` looks.
    #[serde(default)]
    pub(crate) include: Vec<SourcePath>,
    /// Files that are not in the dialect of their includer.
    #[serde(default)]
    pub(crate) dialects: Named<SourcePath, asm::Dialect>,
    #[serde(default)]
    pub(crate) layout: Regions,
    /// Test files, and folders of them.
    #[serde(default)]
    pub(crate) tests: Vec<SourcePath>,
    #[serde(default)]
    pub(crate) budgets: Named<String, Budget>,
}

/// Regions by name. They replace or add to the model's.
pub(crate) type Regions = Named<Word, Vec<Span>>;

/// Written as the first and the last address.
#[derive(Debug, Deserialize)]
#[serde(try_from = "(u16, u16)")]
pub(crate) struct Span(pub(crate) RangeInclusive<u16>);

impl TryFrom<(u16, u16)> for Span {
    type Error = &'static str;

    fn try_from((first, last): (u16, u16)) -> Result<Self, Self::Error> {
        if first <= last {
            Ok(Self(first..=last))
        } else {
            Err("expected the first address, then the last")
        }
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Program {
    pub(crate) source: SourcePath,
    #[serde(default)]
    pub(crate) dialect: asm::Dialect,
    #[serde(default)]
    pub(crate) defines: Named<String, asm::Define>,
    /// Letter case matters in the names of AS sources too.
    #[serde(default)]
    pub(crate) case_sensitive: bool,
    /// The byte for the gaps of its image.
    #[serde(default)]
    pub(crate) fill: u8,
    /// The label at which it starts, for a source that does not say so.
    pub(crate) entry: Option<String>,
    /// Labels whose sections stay though nothing refers to them.
    #[serde(default)]
    pub(crate) keep: Vec<String>,
    /// Empty means all.
    #[serde(default)]
    pub(crate) models: Vec<Model>,
    /// Laid over the project's.
    #[serde(default)]
    pub(crate) layout: Regions,
    /// What follows the program on tape, for it to load.
    #[serde(default)]
    pub(crate) blocks: Vec<Block>,
    pub(crate) outputs: Option<Vec<OutputName>>,
    #[serde(default)]
    pub(crate) tape: tape::Options,
    #[serde(default)]
    pub(crate) page: web_page::Options,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Block {
    pub(crate) number: u8,
    pub(crate) of: BlockSource,
    /// Seconds of filler before it.
    #[serde(default)]
    pub(crate) pause: u8,
}

#[derive(Debug, Deserialize)]
pub(crate) enum BlockSource {
    File(SourcePath),
    /// One of the program's, as a rule an overlay.
    Section(String),
}

impl BlockSource {
    pub(crate) fn section(&self) -> Option<&str> {
        if let Self::Section(name) = self { Some(name) } else { None }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Budget {
    pub(crate) limit: f64,
    /// A [`Measure`], or one of an asset kind.
    #[serde(rename = "of")]
    _of: IgnoredAny,
    /// Sections that do not count.
    #[serde(default)]
    pub(crate) except: Vec<String>,
    pub(crate) program: Option<String>,
}

/// What a budget counts.
#[derive(Debug, Deserialize)]
pub(crate) enum Measure {
    /// Sections with these names, or with names that go on from them after a dot.
    Sections(Vec<String>),
    /// The sections of the asset with this name.
    Asset(String),
    Region(String),
    /// Every section but those on the visible screen and the variables in the hidden columns.
    Ram,
    /// As `Sections`, but only what counts for `Ram`.
    RamOf(Vec<String>),
    /// The bytes from this label to the next global one.
    Routine(String),
    /// The clocks of the test with this name.
    Clocks(String),
    /// The time from PLAY to the program's first instruction.
    Load,
    /// The same for its fast tape.
    FastLoad,
}
