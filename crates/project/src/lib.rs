//! From a manifest to tapes and a report.
//!
//! [`Project::open`] reads the manifest and turns the assets into generated files. [`Project::link`]
//! assembles one program from those, the project's sources and the [`Library`]. A [`Build`] does so
//! for every program, makes the outputs, and measures the budgets into a [`Report`].

mod assets;
mod budget;
mod build;
mod cache;
pub mod disk;
mod edition;
mod extras;
mod faults;
mod folder;
mod leftovers;
mod library;
mod link;
mod lock;
mod manifest;
mod outputs;
mod project;
mod report;
mod rooms;
mod scaffold;
mod setup;
mod testing;

pub use build::Build;
pub use folder::Folder;
pub use library::Library;
pub use link::Linked;
pub use outputs::loadable;
pub use project::Project;
pub use report::{Comparison, Report};
pub use rooms::RoomNumber;
pub use scaffold::Scaffold;
pub use setup::{MANIFEST, OUTPUT_FOLDER, Settings, Setup};
