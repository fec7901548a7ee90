//! Converts the manifest's pictures.

use miette::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Image;
use crate::folder::slashed;
use crate::{Setup, disk, faults};

/// One entry under `graphics`, converted.
#[derive(Serialize, Deserialize)]
pub(crate) struct Graphics {
    pub(crate) name: String,
    /// The text of `graphics/NAME.inc`.
    pub(crate) include: String,
    pub(crate) images: Vec<Image>,
    /// Its video bytes, if it is one whole screen.
    pub(crate) screen: Option<Vec<u8>>,
    pub(crate) warnings: Vec<String>,
}

pub(super) fn convert_all(setup: &Setup) -> Result<Vec<Graphics>> {
    let entries: Vec<_> = setup.manifest.graphics.iter().collect();
    faults::all(
        entries.par_iter().map(|(name, recipe)| convert(setup, name, recipe)).collect::<Vec<_>>(),
    )
}

fn convert(setup: &Setup, name: &str, recipe: &gfx::Graphics) -> Result<Graphics> {
    let contents = read(setup, name, &recipe.files)?;
    // An image is named after its file, which has to mean the same on every system.
    let recipe = gfx::Graphics {
        files: recipe.files.iter().map(|file| slashed(file)).collect(),
        cuts: recipe.cuts.iter().map(|(file, cut)| (slashed(file), cut.clone())).collect(),
        ..recipe.clone()
    };
    let converted = setup.cache.stage(
        &format!("converting {name}"),
        (format!("{recipe:?}"), &contents),
        || {
            let converted = recipe.convert(&contents)?;
            let images = converted.images().map(|it| Image {
                name: it.name.to_owned(),
                png: it.picture.to_png(),
                bytes: it.bytes,
            });
            Ok(Graphics {
                name: name.to_owned(),
                include: converted.include(name)?,
                images: images.collect(),
                screen: converted.screen().map(Vec::from),
                warnings: converted.warnings().map(|it| format!("in `{name}`, {it}")).collect(),
            })
        },
    );
    converted.with_context(|| format!("cannot convert the graphics `{name}`"))
}

/// The files of one entry are in memory together, so they share one file's limit.
fn read(setup: &Setup, name: &str, files: &[String]) -> Result<Vec<Vec<u8>>> {
    let mut total = 0;
    let read = |file: &String| {
        let bytes = setup.read("graphics", file)?;
        total += bytes.len() as u64;
        if total > disk::FILE_LIMIT {
            let limit = disk::FILE_LIMIT >> 20;
            let message = format!("the files of `{name}` are larger than the limit of {limit} MiB");
            return Err(setup.error(&["graphics", name], message).into());
        }
        Ok(bytes)
    };
    files.iter().map(read).collect()
}
