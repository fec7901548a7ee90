//! What a kind of asset gives to a project.
//!
//! This crate knows no kind. Each is a crate of its own with one [`AssetKind`], and the command
//! hands the list of them to [`Settings`](crate::Settings).

use std::any::Any;
use std::io;

use miette::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tester::Outcome;

use crate::{Amount, Library, Linked, Meter, Project, Setup, TapeBlock};

type Names = fn() -> &'static [&'static str];

pub struct AssetKind {
    /// The keys that it reads at the top of a manifest, as [`names_of`] its own struct.
    pub manifest_keys: Names,
    /// The same for the keys of a program.
    pub program_keys: Names,
    /// The same for what a budget can be `of`.
    pub measures: Names,
    /// The 8080 code that uses such assets.
    pub library: Library,
    /// Converts what the manifest names. It is called for every project, also one with none.
    pub convert: fn(&Setup) -> Result<Box<dyn Assets>>,
}

/// The keys of a struct, or the variants of an enum, as they are written.
pub fn names_of<T: DeserializeOwned>() -> &'static [&'static str] {
    serde_aux::serde_introspection::serde_introspect::<T>()
}

/// A project's assets of one kind, converted.
pub trait Assets: Any + Send + Sync {
    /// The files that a source can include, by their paths.
    fn files(&self) -> Vec<(String, Vec<u8>)>;

    /// The name of each asset, with the sections that the budget `Asset(name)` counts.
    fn sections(&self) -> Vec<(&str, Vec<String>)>;

    /// The pictures for the report.
    fn galleries(&self, setup: &Setup) -> Result<Vec<Gallery>>;

    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Refuses a program that uses the assets wrongly.
    fn check(&self, _linked: &Linked) -> Result<()> {
        Ok(())
    }

    /// Adds to the tape of a program.
    fn add_to_tape<'a>(
        &'a self,
        _project: &Project,
        _linked: &Linked,
        _tape: &mut TapeExtras<'a>,
    ) -> Result<()> {
        Ok(())
    }

    /// Runs the tests that such assets are, from the files whose paths `wanted` accepts. Each
    /// outcome comes with its path.
    fn test(
        &self,
        _project: &Project,
        _wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<(String, Outcome)>> {
        Ok(Vec::new())
    }

    /// Reads a budget that is `of` one of the kind's [`AssetKind::measures`].
    fn measure(&self, meter: &Meter) -> Result<Amount> {
        Err(meter.error("of", "this cannot be measured").into())
    }
}

/// What a tape holds besides its program.
#[derive(Default)]
pub struct TapeExtras<'a> {
    /// The video bytes that are shown while it loads.
    pub picture: Option<&'a [u8]>,
    /// What follows the program.
    pub blocks: Vec<TapeBlock>,
}

pub struct Gallery {
    pub title: String,
    /// How to read the pictures.
    pub note: &'static str,
    pub style: GalleryStyle,
    pub pictures: Vec<ReportPicture>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GalleryStyle {
    /// Small pictures, enlarged, the most expensive first.
    Thumbnails,
    /// Large pictures, reduced, in their order.
    Maps,
}

impl Gallery {
    pub fn thumbnails(title: String, pictures: Vec<ReportPicture>) -> Self {
        let note = "The most expensive first, at twice their size. Blue is transparent.";
        Self { title, note, style: GalleryStyle::Thumbnails, pictures }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReportPicture {
    pub name: String,
    pub png: Vec<u8>,
    /// What it takes in the program.
    pub bytes: usize,
}

/// Every kind of asset that a tool knows. As files, it is their libraries and the general one.
#[derive(Clone, Copy)]
pub struct AssetKinds(pub &'static [AssetKind]);

impl AssetKinds {
    pub(crate) fn libraries(self) -> impl Iterator<Item = &'static Library> {
        std::iter::once(&crate::LIBRARY).chain(self.0.iter().map(|kind| &kind.library))
    }
}

impl asm::Files for AssetKinds {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.libraries()
            .find_map(|library| library.read(path).ok())
            .ok_or(io::ErrorKind::NotFound.into())
    }
}
