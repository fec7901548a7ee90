//! From image files to video bytes with attributes.

use hardware::screen;

use crate::bitmap::{BitmapError, Display};
use crate::clash::marked;
use crate::convert::{fits, in_file};
use crate::graphics::stem;
use crate::limits::{MAX_IMAGES, MAX_SET_PIXELS, at_most};
use crate::{Clashes, Cut, Error, Frame, Graphics};

impl Graphics {
    /// The bytes and the lit pixels of each image.
    pub(crate) fn coloured(
        &self,
        display: Display,
        files: &[(&str, &[u8])],
    ) -> Result<Vec<(Vec<u8>, Frame)>, Error> {
        let (mut images, mut pixels) = (Vec::new(), 0);
        for &(file, bytes) in files {
            let (cut, sheets) = (self.cut_of(file, bytes), self.rasters(file, bytes)?);
            let mut clashes = Vec::new();
            for (name, mut raster) in cut.apply(&stem(file), &sheets).map_err(in_file(file))? {
                fits(&name, (raster.width, raster.height), screen::HEIGHT)?;
                pixels += raster.colours.len();
                at_most(images.len() + 1, MAX_IMAGES, "images")?;
                at_most(pixels, MAX_SET_PIXELS, "pixels")?;
                if self.clashes == Clashes::Nearest {
                    display.resolve(&mut raster);
                }
                match display.encode(&raster) {
                    Ok((picture, bytes)) => {
                        images.push((bytes, Frame::new(name, picture, self.origin)));
                    }
                    Err(BitmapError::Clashes { clashes, lines }) if *cut == Cut::Frames => {
                        let (place, picture) =
                            (format!("{file}, `{name}`"), marked(&raster, &clashes));
                        let cause = BitmapError::Clashes { clashes, lines };
                        return Err(Error::Clashes { place, cause, picture });
                    }
                    Err(BitmapError::Clashes { clashes: more, .. }) => clashes.extend(more),
                    Err(error) => return Err(in_file(file)(error)),
                }
            }
            if !clashes.is_empty() {
                let picture = marked(&sheets[0], &clashes);
                let cause = BitmapError::Clashes { clashes, lines: display.lines() };
                return Err(Error::Clashes { place: file.to_owned(), cause, picture });
            }
        }
        Ok(images)
    }
}
