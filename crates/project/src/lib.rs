//! From a manifest to tapes and a report.
//!
//! [`Project::open`] reads the manifest and has each [`AssetKind`] turn its assets into generated files.
//! [`Project::link`]
//! assembles one program from those, the project's sources and the [`LIBRARY`]. A [`Build`] does so
//! for every program, makes the outputs, and measures the budgets into a [`Report`].

mod assets;
mod blocks;
mod budget;
mod build;
mod cache;
pub mod disk;
pub mod faults;
mod folder;
mod leftovers;
mod library;
mod link;
mod lock;
mod manifest;
mod outputs;
mod page;
mod patterns;
mod project;
mod report;
mod scaffold;
mod setup;
mod testing;

pub use assets::{
    AssetKind, AssetKinds, Assets, Gallery, GalleryStyle, ReportPicture, TapeExtras, names_of,
};
pub use blocks::TapeBlock;
pub use budget::{Amount, Meter};
pub use build::Build;
pub use cache::digest;
pub use folder::{Folder, beside, slashed};
pub use library::{LIBRARY, Library};
pub use link::Linked;
pub use manifest::{FileName, Named, SourcePath, Word};
pub use outputs::loadable;
pub use page::{is_page, page};
pub use project::Project;
pub use report::{Comparison, Part, Report, Unit};
pub use scaffold::Scaffold;
pub use setup::{MANIFEST, OUTPUT_FOLDER, Settings, Setup};
