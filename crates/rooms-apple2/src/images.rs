//! The image tables `IMG.BGTAB*` and `IMG.CHTAB*`.
//!
//! A table is a count n, then n + 1 addresses, then the images. An image is its width in bytes, its
//! height, and its lines from the bottom up. A byte holds seven pixels, bit 0 leftmost.

use gfx::{Picture, Pixel};

pub(crate) const PIXELS_PER_BYTE: usize = 7;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("it ends inside its list of images")]
    ShortList,
    #[error("image {0} lies outside the file, or runs into the next")]
    Outside(usize),
    #[error("it has {found} images, but the game's has at least {expected}")]
    TooFew { found: usize, expected: usize },
}

/// The images of a table, with lit and unlit pixels only.
pub(crate) fn read(file: &[u8]) -> Result<Vec<Picture>, TableError> {
    let count = usize::from(*file.first().ok_or(TableError::ShortList)?);
    let first_offset = 2 * count + 3;
    let (addresses, _) = file.get(1..first_offset).ok_or(TableError::ShortList)?.as_chunks();
    let address = |index: usize| usize::from(u16::from_le_bytes(addresses[index]));
    let image = |index| {
        let offset = |index| (address(index) + first_offset).checked_sub(address(0));
        let bytes = file.get(offset(index)?..offset(index + 1)?)?;
        let ([width, height], bytes) = bytes.split_first_chunk()?;
        let (width, height) = (usize::from(*width), usize::from(*height));
        let bytes = bytes.get(..width * height)?;
        Some(Picture::from_fn(width * PIXELS_PER_BYTE, height, |x, y| {
            let byte = bytes[(height - 1 - y) * width + x / PIXELS_PER_BYTE];
            if byte >> (x % PIXELS_PER_BYTE) & 1 == 1 { Pixel::Lit } else { Pixel::Unlit }
        }))
    };
    (0..count).map(|index| image(index).ok_or(TableError::Outside(index + 1))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: [u8; 9] = [1, 0x05, 0x60, 0x09, 0x60, 1, 2, 0x81, 0xC0];

    #[test]
    fn lines_go_up_and_bit_7_is_no_pixel() {
        assert_eq!(read(&TABLE), Ok(vec!["......# #......".parse().unwrap()]));
    }

    #[test]
    fn images_cannot_share_their_bytes() {
        let table = [2, 0x07, 0x60, 0x07, 0x60, 0x0B, 0x60, 1, 2, 0x81, 0xC0];
        assert_eq!(read(&table), Err(TableError::Outside(1)));
    }

    #[test]
    fn a_cut_file_is_an_error() {
        assert_eq!(read(&TABLE[..4]), Err(TableError::ShortList));
        assert_eq!(read(&TABLE[..8]), Err(TableError::Outside(1)));
    }
}
