//! Cuts a sheet into named pictures.

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use crate::file::Raster;
use crate::limits::{MAX_IMAGES, MAX_SET_PIXELS, TooMuch, at_most};
use crate::{Picture, Rect};

/// How a file is divided into images.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub enum Cut {
    /// One image, named as the sheet is.
    #[default]
    Whole,
    /// Equal tiles in reading order. With `names`, that many tiles are taken. Without, they are
    /// `SHEET_0`, `SHEET_1` and so on, up to the last one that is not all transparent.
    Grid {
        width: usize,
        height: usize,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        names: Vec<String>,
    },
    Rectangles(IndexMap<String, Rect>),
    /// The frames of an Aseprite file or an animated GIF or PNG, named as tiles are.
    Frames,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub(crate) enum CutError {
    #[error("tiles of {} x {} do not divide a sheet of {} x {}", .tile.0, .tile.1, .sheet.0, .sheet.1)]
    #[diagnostic(help("if the art was saved enlarged, set `scale`"))]
    GridDoesNotDivide { tile: (usize, usize), sheet: (usize, usize) },
    #[error("{names} names for {tiles} tiles")]
    TooManyNames { names: usize, tiles: usize },
    #[error("rectangle `{name}` reaches past the sheet of {} x {}", .sheet.0, .sheet.1)]
    Outside { name: String, sheet: (usize, usize) },
    #[error(transparent)]
    #[diagnostic(transparent)]
    TooMuch(#[from] TooMuch),
}

/// What can be cut: pixels in two shades, or in colours.
pub(crate) trait Sheet: Clone {
    fn size(&self) -> (usize, usize);
    fn part(&self, rect: Rect) -> Self;
    fn is_transparent(&self) -> bool;
}

impl Sheet for Picture {
    fn size(&self) -> (usize, usize) {
        (self.width(), self.height())
    }

    fn part(&self, rect: Rect) -> Self {
        self.crop(rect)
    }

    fn is_transparent(&self) -> bool {
        self.bounds().is_none()
    }
}

impl Sheet for Raster {
    fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    fn part(&self, rect: Rect) -> Self {
        self.crop(rect)
    }

    fn is_transparent(&self) -> bool {
        self.colours.iter().all(Option::is_none)
    }
}

impl Cut {
    /// The images of the file called `name`, each with its own name. Only an animation has more
    /// than one of `frames`.
    pub(crate) fn apply<S: Sheet>(
        &self,
        name: &str,
        frames: &[S],
    ) -> Result<Vec<(String, S)>, CutError> {
        let Some(sheet) = frames.first() else { return Ok(Vec::new()) };
        let size = sheet.size();
        let numbered = || (0..).map(|number| numbered(name, number));
        match self {
            Self::Frames => Ok(numbered().zip(frames.iter().cloned()).collect()),
            Self::Whole => Ok(vec![(name.to_owned(), sheet.clone())]),
            Self::Grid { width, height, names } => {
                let mut tiles = tiles(sheet, *width, *height)?;
                if names.len() > tiles.len() {
                    return Err(CutError::TooManyNames { names: names.len(), tiles: tiles.len() });
                }
                if !names.is_empty() {
                    return Ok(names.iter().cloned().zip(tiles).collect());
                }
                while tiles.pop_if(|tile| tile.is_transparent()).is_some() {}
                Ok(numbered().zip(tiles).collect())
            }
            Self::Rectangles(rectangles) => {
                let mut pixels = 0;
                let crop = |(name, &rect): (&String, &Rect)| {
                    if rect.x.saturating_add(rect.width) > size.0
                        || rect.y.saturating_add(rect.height) > size.1
                    {
                        return Err(CutError::Outside { name: name.clone(), sheet: size });
                    }
                    pixels += rect.width * rect.height;
                    at_most(pixels, MAX_SET_PIXELS, "pixels")?;
                    Ok((name.clone(), sheet.part(rect)))
                };
                rectangles.iter().map(crop).collect()
            }
        }
    }
}

pub(crate) fn numbered(name: &str, number: usize) -> String {
    format!("{name}_{number}")
}

fn tiles<S: Sheet>(sheet: &S, width: usize, height: usize) -> Result<Vec<S>, CutError> {
    let size = sheet.size();
    if size.0.checked_rem(width) != Some(0) || size.1.checked_rem(height) != Some(0) {
        return Err(CutError::GridDoesNotDivide { tile: (width, height), sheet: size });
    }
    at_most(size.0 / width * (size.1 / height), MAX_IMAGES, "images")?;
    let corners = iproduct!((0..size.1).step_by(height), (0..size.0).step_by(width));
    Ok(corners.map(|(y, x)| sheet.part(Rect { x, y, width, height })).collect_vec())
}
