//! The tiles of a map: colours as their files have them, and then video bytes.

use itertools::Itertools;

use crate::bitmap::Display;
use crate::file::Raster;
use crate::shades::Palette;
use crate::{Clashes, Colour, Error, Format, Graphics, ReadError, ReadOptions, bitmap};

/// The colours of an image file, from which tiles are cut.
pub struct TileSheet(Raster);

impl TileSheet {
    pub fn read(file: &[u8], transparent: Option<Colour>) -> Result<Self, ReadError> {
        Raster::read(file, &ReadOptions { transparent, ..ReadOptions::default() }).map(Self)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.width, self.0.height)
    }

    /// `None` is transparent. The pixel must lie within the sheet.
    pub fn get(&self, x: usize, y: usize) -> Option<Colour> {
        self.0.get(x, y)
    }
}

impl Format {
    /// How many lines share a colour, if this is a format of plain video bytes.
    pub fn colour_lines(self) -> Option<usize> {
        self.is_bitmap().then(|| self.display().map_or(1, Display::lines))
    }
}

impl Graphics {
    /// The video bytes of each tile, which is a name for errors and lines of `width` colours.
    pub fn encode_tiles(
        &self,
        width: usize,
        tiles: &[(&str, &[Option<Colour>])],
    ) -> Result<Vec<Vec<u8>>, Error> {
        self.check()?;
        let encode_all = |palette: &mut Palette| {
            let encode = |&(name, colours): &(&str, &[_])| {
                let height = colours.len() / width;
                let colours = colours.to_vec();
                let mut raster = Raster { width, height, scale: 1, corner: (0, 0), colours };
                let in_tile = |cause| Error::InFile { file: name.to_owned(), cause };
                match self.format.display() {
                    Some(display) => {
                        if self.clashes == Clashes::Nearest {
                            display.resolve(&mut raster);
                        }
                        display.encode(&raster).map(|it| it.1).map_err(|it| in_tile(Box::new(it)))
                    }
                    None => (palette.picture(name, &raster, &self.read_options()))
                        .map(|it| bitmap::encode(&it))
                        .map_err(|it| in_tile(Box::new(it))),
                }
            };
            tiles.iter().map(encode).try_collect()
        };
        let mut palette = Palette::default();
        let bitmaps = encode_all(&mut palette)?;
        if palette.has_guessed_wrong() { encode_all(&mut palette) } else { Ok(bitmaps) }
    }
}
