//! A converted set as one binary file, which the 8080 can draw from wherever it lies.
//!
//! ```text
//! 0  "GS" for sprites, "GC" for compact ones, "GB" for background images
//! 2  word   the number of images
//! 4  word   the offset of the frames
//! 6  words  the offset of each image
//!           the code book, for sprites
//!           the images
//!           the frames, which only decoding needs: a ZX0 stream of the low bytes of all widths,
//!           their high bytes, and the same for heights and for each half of the origins
//! ```
//!
//! Bitmaps are written as they are, with no header.

use std::ops::Range;

use hardware::screen;
use itertools::Itertools;

use crate::bitmap::Display;
use crate::convert::{Entry, check_background};
use crate::font::FontError;
use crate::limits::{MAX_BYTES, MAX_IMAGES, MAX_SET_PIXELS, at_most};
use crate::sprite::Decoder;
use crate::{CompactBook, Converted, Error, Format, Frame, Origin, Picture, Pixel, coder, compact};

const SIGNATURES: [(Format, &[u8]); 3] =
    [(Format::Sprites, b"GS"), (Format::Compact, b"GC"), (Format::Background, b"GB")];
const HEADER: usize = 6;
/// Width, height and origin, each a word.
const FRAME_BYTES: usize = 8;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum DecodeError {
    #[error("this is not a file of packed graphics")]
    #[diagnostic(help("for plain video bytes, give their format"))]
    Foreign,
    #[error("the file is damaged in {0}")]
    Damaged(String),
    #[error("{size} bytes are not 1 to {} lines of {columns}", screen::HEIGHT)]
    NotLines { size: usize, columns: usize },
    #[error(transparent)]
    Packed(#[from] zx0::Error),
}

impl Converted {
    /// Image names are left out, so that equal pictures make equal files.
    pub fn to_file(&self) -> Result<Vec<u8>, Error> {
        if self.font.is_some() {
            return Err(FontError::NotSource.into());
        }
        let Some((_, signature)) = SIGNATURES.iter().find(|it| it.0 == self.format) else {
            return Ok(self.bytes.clone());
        };
        let images = HEADER + 2 * self.entries.len() + self.book.len();
        let frames = images + self.bytes.len();
        at_most(frames, MAX_BYTES, "bytes")?;
        let offsets = self.entries.iter().map(|entry| images + entry.bytes.start);
        let words = [self.entries.len(), frames].into_iter().chain(offsets);
        let mut file = signature.to_vec();
        file.extend(words.flat_map(|word| (word as u16).to_le_bytes()));
        file.extend([&self.book[..], &self.bytes, &self.packed_frames()?].concat());
        Ok(file)
    }

    fn packed_frames(&self) -> Result<Vec<u8>, Error> {
        let mut planes = vec![Vec::new(); FRAME_BYTES];
        for Entry { frame: Frame { picture, origin, .. }, .. } in &self.entries {
            let words = [picture.width() as isize, picture.height() as isize, origin.0, origin.1];
            let longest = words.iter().fold(0, |most, word| word.unsigned_abs().max(most));
            at_most(longest, i16::MAX as usize, "pixels across an image, or to its origin")?;
            let bytes = words.into_iter().flat_map(|word| (word as i16).to_le_bytes());
            planes.iter_mut().zip(bytes).for_each(|(plane, byte)| plane.push(byte));
        }
        Ok(zx0::pack(&planes.concat(), zx0::Format::V2).expect("a set has some images").bytes)
    }

    /// Reads what [`Self::to_file`] wrote. The images are named `000`, `001` and so on.
    pub fn from_file(file: &[u8]) -> Result<Self, DecodeError> {
        let signed = SIGNATURES.iter().find(|(_, signature)| file.starts_with(signature));
        let &(format, _) = signed.ok_or(DecodeError::Foreign)?;
        let damaged = |part: &str| DecodeError::Damaged(part.to_owned());
        let (offsets, end) = directory(file).ok_or_else(|| damaged("its directory"))?;
        // The size of a background image bounds the work of drawing it.
        let frames = blank_frames(&file[end..], offsets.len())
            .filter(|frames| format.is_sprites() || check_background(frames).is_ok());
        let frames = frames.ok_or_else(|| damaged("its table of frames"))?;
        let (book_start, start) = (HEADER + 2 * offsets.len(), offsets.iter().copied().min());
        let start = start.filter(|_| format.is_sprites()).unwrap_or(book_start);
        let (book, bytes) = (&file[book_start..start], &file[start..end]);
        let reader =
            ImageReader::new(format, book, bytes).ok_or_else(|| damaged("its code book"))?;
        let starts = offsets.iter().copied().sorted().collect_vec();
        // No two sprites share a start, which bounds the work that a file can ask for.
        if format.is_sprites() && !starts.iter().all_unique() {
            return Err(damaged("its directory"));
        }
        let mut entries = Vec::new();
        for (mut frame, &offset) in frames.into_iter().zip(&offsets) {
            let next = starts.get(starts.partition_point(|&it| it <= offset)).unwrap_or(&end);
            let own = offset - start..next - start;
            if !reader.draw(own.clone(), &mut frame) {
                return Err(damaged(&format!("image {}, at byte {offset}", entries.len())));
            }
            entries.push(Entry::new(frame, own));
        }
        Ok(Self { book: book.to_vec(), ..Self::new(format, bytes.to_vec(), entries) })
    }
}

/// Draws the images of one file.
enum ImageReader<'a> {
    Sprites(Decoder<'a>),
    Compact(CompactBook, &'a [u8]),
    Background(&'a [u8]),
}

impl<'a> ImageReader<'a> {
    /// `None` if the book is damaged.
    fn new(format: Format, book: &[u8], bytes: &'a [u8]) -> Option<Self> {
        Some(match format {
            Format::Sprites => Self::Sprites(Decoder::new(book, bytes)?),
            Format::Compact => Self::Compact(CompactBook::from_bytes(book)?, bytes),
            _ => Self::Background(bytes),
        })
    }

    /// Whether the image with the bytes `own` is sound.
    fn draw(&self, own: Range<usize>, frame: &mut Frame) -> bool {
        let size = Some(own.len());
        match self {
            Self::Sprites(decoder) => decoder.draw(own.start, frame) == size,
            Self::Compact(book, bytes) => compact::draw(book, &bytes[own], frame) == size,
            Self::Background(bytes) => coder::draw(bytes, own.start, &mut frame.picture).is_ok(),
        }
    }
}

/// The offset of each image, and of the end of them all.
fn directory(file: &[u8]) -> Option<(Vec<usize>, usize)> {
    let mut words = file.as_chunks().0.iter().map(|&word| usize::from(u16::from_le_bytes(word)));
    let (_, count, end) = words.next_tuple()?;
    let offsets = words.take(count).collect_vec();
    let images = HEADER + 2 * count..=end;
    let is_sound = offsets.iter().all(|offset| images.contains(offset));
    (is_sound && (1..=MAX_IMAGES).contains(&count) && offsets.len() == count && end <= file.len())
        .then_some((offsets, end))
}

fn blank_frames(stream: &[u8], count: usize) -> Option<Vec<Frame>> {
    let planes = zx0::unpack(stream, zx0::Format::V2).ok();
    let planes = planes.filter(|planes| planes.len() == FRAME_BYTES * count)?;
    let digits = count.to_string().len().max(3);
    let mut pixels = 0;
    let frame = |index: usize| {
        let byte = |plane: usize| planes[plane * count + index];
        let [width, height, x, y] =
            [0, 2, 4, 6].map(|it| i16::from_le_bytes([it, it + 1].map(byte)));
        let (width, height) = (usize::try_from(width).ok()?, usize::try_from(height).ok()?);
        pixels += width.max(1) * height.max(1);
        (pixels <= 2 * MAX_SET_PIXELS).then(|| {
            let picture = Picture::filled(width, height, Pixel::Transparent);
            Frame::new(format!("{index:0digits$}"), picture, Origin::At(x, y))
        })
    };
    (0..count).map(frame).collect()
}

/// A PNG file of plain video bytes in `format`. A line of 64 has its hidden columns left out.
pub fn bitmap_to_png(bytes: &[u8], columns: usize, format: Format) -> Result<Vec<u8>, DecodeError> {
    let height = bytes.len().checked_div(columns).filter(|_| bytes.len().is_multiple_of(columns));
    if !height.is_some_and(|height| (1..=screen::HEIGHT).contains(&height)) {
        return Err(DecodeError::NotLines { size: bytes.len(), columns });
    }
    let lines = bytes.chunks(columns).map(|line| &line[..columns.min(screen::COLUMNS)]);
    Ok(format.display().unwrap_or(Display::Brightness).to_png(&lines.collect_vec()))
}

/// The same for a picture that was stored with [`Graphics::packed`](crate::Graphics::packed).
pub fn packed_bitmap_to_png(stream: &[u8], format: Format) -> Result<Vec<u8>, DecodeError> {
    let mut lines = zx0::unpack(stream, zx0::Format::V2)?;
    // The stream ends with the last visible column.
    lines.extend([0; screen::HIDDEN_COLUMNS]);
    bitmap_to_png(&lines, screen::LINE_STRIDE, format)
}
