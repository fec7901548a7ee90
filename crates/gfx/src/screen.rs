//! A picture of the whole screen, for a command that has no options about pictures.

use hardware::screen;
use itertools::Itertools;

use crate::bitmap::{self, BitmapError, Display};
use crate::clash::marked;
use crate::file::Raster;
use crate::shades::Palette;
use crate::{ReadError, ReadOptions};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ScreenError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Read(#[from] ReadError),
    #[error(
        "it measures {width} x {height}, and the screen {} x {}",
        screen::WIDTH,
        screen::HEIGHT
    )]
    Size { width: usize, height: usize },
    #[error("the machine cannot show it: {cause}")]
    #[diagnostic(help(
        "give the lit pixels of each byte one colour, or convert the picture first: to the format \
         ColorAce with `clashes: Nearest`, or to Bitmap with `dither`. On the command line, name the \
         file that `pmd85 gfx encode FILE --format bitmap --dither -o picture.bin` makes"
    ))]
    Colours { cause: BitmapError, picture: Option<Vec<u8>> },
}

impl ScreenError {
    /// A PNG file that shows where the fault is.
    pub fn picture(&self) -> Option<&[u8]> {
        if let Self::Colours { picture, .. } = self { picture.as_deref() } else { None }
    }
}

/// The video bytes of an image file. With more than two shades, they are for the display whose
/// colours are nearest.
pub fn whole_screen(file: &[u8]) -> Result<Vec<u8>, ScreenError> {
    let options = ReadOptions::default();
    let raster = Raster::read(file, &options)?;
    if (raster.width, raster.height) != (screen::WIDTH, screen::HEIGHT) {
        return Err(ScreenError::Size { width: raster.width, height: raster.height });
    }
    if let Ok(picture) = Palette::default().picture("", &raster, &options) {
        return Ok(bitmap::encode(&picture));
    }
    let deviation = |display: &Display| -> u32 {
        raster.colours.iter().flatten().map(|&it| u32::from(display.nearest(it).distance(it))).sum()
    };
    let nearest = Display::ALL.into_iter().min_set_by_key(deviation);
    let results = nearest.into_iter().map(|display| (display, display.encode(&raster)));
    // Where both will do, the bytes for ColorAce are right on the RGB output too.
    let (_, best) = results
        .min_by_key(|(display, result)| match result {
            Ok(_) => (0, *display != Display::ColorAce),
            Err(BitmapError::Clashes { clashes, .. }) => (clashes.len(), false),
            Err(BitmapError::NoSuchColour { .. }) => (usize::MAX, false),
        })
        .expect("there are displays");
    best.map(|(_, bytes)| bytes).map_err(|cause| {
        let picture = match &cause {
            BitmapError::Clashes { clashes, .. } => Some(marked(&raster, clashes)),
            BitmapError::NoSuchColour { .. } => None,
        };
        ScreenError::Colours { cause, picture }
    })
}
