//! A picture of the whole screen, for a command that has no options about pictures.

use hardware::screen;
use itertools::Itertools;

use crate::bitmap::{self, BitmapError, Display};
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
    #[error("the machine cannot show it: {0}")]
    #[diagnostic(help(
        "give the lit pixels of each byte one colour, or make video bytes in two shades with \
         `pmd85 gfx encode FILE --format bitmap --dither -o picture.bin` and name that file"
    ))]
    Colours(BitmapError),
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
    let encoded = nearest.into_iter().map(|display| display.encode(&raster)).reduce(Result::or);
    Ok(encoded.expect("there are displays").map_err(ScreenError::Colours)?.1)
}
