//! From image files to the bytes of a format.

use std::ops::Range;

use hardware::screen;
use itertools::{Either, Itertools};
use miette::Diagnostic;

use crate::file::Raster;
use crate::font::Font;
use crate::graphics::stem;
use crate::limits::{MAX_BYTES, MAX_IMAGES, MAX_SET_PIXELS, at_most};
use crate::shades::Palette;
use crate::sprite::{Decoder, SpriteOptions, SpriteSet};
use crate::{Animation, CompactBook, Cut, Error, Format, Frame, Graphics, Picture, Pixel, Warning};
use crate::{bitmap, coder};

/// A set of images in one format.
#[derive(Clone, Debug)]
pub struct Converted {
    pub(crate) format: Format,
    /// The bytes are video bytes, with no packing of any kind.
    pub(crate) is_plain: bool,
    /// Empty unless these are sprites.
    pub(crate) book: Vec<u8>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) animations: Vec<Animation>,
    pub(crate) font: Option<Font>,
    pub(crate) warnings: Vec<Warning>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// As it will be drawn.
    pub(crate) frame: Frame,
    pub(crate) bytes: Range<usize>,
    pub(crate) clocks: Option<u32>,
    /// The pixels of the picture that merging changed.
    pub(crate) changed: Vec<(usize, usize)>,
}

/// One image and what it costs.
#[derive(Clone, Copy, Debug)]
pub struct Cost<'a> {
    pub name: &'a str,
    pub picture: &'a Picture,
    pub bytes: usize,
    /// The most that a sprite takes to draw.
    pub clocks: Option<u32>,
}

impl Graphics {
    /// `contents` are the bytes of [`Self::files`], in that order.
    pub fn convert(&self, contents: &[impl AsRef<[u8]>]) -> Result<Converted, Error> {
        self.check()?;
        let files =
            self.files.iter().map(String::as_str).zip_eq(contents.iter().map(AsRef::as_ref));
        let files = &files.collect_vec();
        let converted = match self.format {
            Format::Sprites => self.sprites(self.visible_frames(files)?)?,
            Format::Compact => self.compact(&self.visible_frames(files)?)?,
            Format::Background => self.background(self.frames(files)?)?,
            _ => self.bitmaps(files)?,
        };
        if converted.entries.is_empty() {
            return Err(Error::NoImages);
        }
        let font = self.charset.as_ref().map(|it| Font::new(it, &converted)).transpose()?;
        let (animations, warnings) = (self.animations(files)?, self.warnings(files, &converted));
        Ok(Converted { animations, font, warnings, ..converted })
    }

    fn frames(&self, files: &[(&str, &[u8])]) -> Result<Vec<Frame>, Error> {
        let mut palette = Palette::default();
        let frames = self.read_frames(files, &mut palette)?;
        if palette.has_guessed_wrong() { self.read_frames(files, &mut palette) } else { Ok(frames) }
    }

    fn read_frames(
        &self,
        files: &[(&str, &[u8])],
        palette: &mut Palette,
    ) -> Result<Vec<Frame>, Error> {
        let (mut frames, mut pixels, options) = (Vec::new(), 0, self.read_options());
        for &(file, bytes) in files {
            let (cut, rasters) = (self.cut_of(file, bytes), self.rasters(file, bytes)?);
            let sheets = rasters.iter().map(|raster| palette.picture(file, raster, &options));
            let sheets: Vec<_> = sheets.try_collect().map_err(in_file(file))?;
            for (name, picture) in cut.apply(&stem(file), &sheets).map_err(in_file(file))? {
                for frame in self.prepare(Frame::new(name, picture, self.origin)) {
                    pixels += frame.picture.width() * frame.picture.height();
                    frames.push(frame);
                    at_most(frames.len(), MAX_IMAGES, "images")?;
                    at_most(pixels, MAX_SET_PIXELS, "pixels")?;
                }
            }
        }
        Ok(frames)
    }

    /// The frames of a file that its cut takes.
    pub(crate) fn rasters(&self, file: &str, bytes: &[u8]) -> Result<Vec<Raster>, Error> {
        let rasters = match self.cut_of(file, bytes) {
            Cut::Frames => Raster::read_animation(bytes, &self.read_options()),
            _ => Raster::read(bytes, &self.read_options()).map(|raster| vec![raster]),
        };
        rasters.map_err(in_file(file))
    }

    fn prepare(&self, frame: Frame) -> impl Iterator<Item = Frame> {
        let frame = if self.outline { frame.outlined() } else { frame };
        let frame = if self.trim { frame.trimmed() } else { frame };
        match self.shifts() {
            Some(shifts) => Either::Left(shifts.map(move |pixels| frame.shifted(pixels))),
            None => Either::Right(std::iter::once(frame)),
        }
    }

    fn visible_frames(&self, files: &[(&str, &[u8])]) -> Result<Vec<Frame>, Error> {
        let frames = self.frames(files)?;
        let is_invisible = frames.iter().all(|frame| frame.picture.bounds().is_none());
        if is_invisible && !frames.is_empty() && self.threshold.is_none() {
            return Err(Error::Invisible);
        }
        Ok(frames)
    }

    fn sprites(&self, frames: Vec<Frame>) -> Result<Converted, Error> {
        let Self { book, merge, clocks, .. } = *self;
        let byte_aligned = self.is_byte_aligned();
        let set = SpriteSet::encode(&frames, &SpriteOptions { book, merge, clocks, byte_aligned })?;
        let decoder = Decoder::new(&set.book, &set.bytes).expect("the book was just written");
        let entries = frames.into_iter().zip(&set.sprites).map(|(frame, sprite)| {
            let mut entry = Entry::new(frame, sprite.offset..sprite.offset + sprite.size);
            entry.clocks = Some(sprite.clocks);
            if merge {
                entry.show_merged(&decoder);
            }
            entry
        });
        let entries = entries.collect();
        Ok(Converted { book: set.book, ..Converted::new(self.format, set.bytes, entries) })
    }

    fn compact(&self, frames: &[Frame]) -> Result<Converted, Error> {
        let (book, sprites) = CompactBook::encode_set(frames, self.clocks, self.is_byte_aligned())?;
        let (mut bytes, mut entries) = (Vec::new(), Vec::new());
        for sprite in sprites {
            let own = bytes.len()..bytes.len() + sprite.bytes.len();
            entries.push(Entry { clocks: Some(sprite.clocks), ..Entry::new(sprite.frame, own) });
            bytes.extend(sprite.bytes);
        }
        at_most(bytes.len(), MAX_BYTES, "bytes")?;
        Ok(Converted { book: book.to_bytes(), ..Converted::new(self.format, bytes, entries) })
    }

    fn background(&self, frames: Vec<Frame>) -> Result<Converted, Error> {
        if let Some(name) = self.weights.keys().find(|&it| frames.iter().all(|f| f.name != *it)) {
            return Err(Error::Unknown { option: "weights", name: name.clone() });
        }
        check_background(&frames)?;
        let weight = |frame: &Frame| self.weights.get(&frame.name).map_or(1, |&it| it.into());
        let images = frames.iter().map(|it| coder::UnpackedImage::new(&it.picture, weight(it)));
        let packed = coder::pack(&images.collect_vec(), self.budget);
        if let Some(budget) = self.budget.filter(|&budget| packed.bytes.len() > budget) {
            return Err(Error::OverBudget { needed: packed.bytes.len(), budget });
        }
        let entries = frames.into_iter().zip(packed.images);
        let entries = entries.map(|(frame, bytes)| Entry::new(frame, bytes)).collect();
        Ok(Converted::new(self.format, packed.bytes, entries))
    }

    fn bitmaps(&self, files: &[(&str, &[u8])]) -> Result<Converted, Error> {
        let images: Vec<(Vec<u8>, Frame)> = match self.format.display() {
            None => self
                .frames(files)?
                .into_iter()
                .map(|it| (bitmap::encode(&it.picture), it))
                .collect(),
            Some(display) => self.coloured(display, files)?,
        };
        let (mut all, mut entries) = (Vec::new(), Vec::new());
        for (bytes, frame) in images {
            fits(&frame.name, frame.size(), screen::HEIGHT)?;
            let start = all.len();
            all.extend(if self.packed { packed_screen(&frame, &bytes)? } else { bytes });
            entries.push(Entry::new(frame, start..all.len()));
        }
        Ok(Converted { is_plain: !self.packed, ..Converted::new(self.format, all, entries) })
    }
}

/// The stream covers the hidden columns between the lines too, as the unpacker cannot skip them.
fn packed_screen(frame: &Frame, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    if frame.picture.width() != screen::WIDTH || bytes.is_empty() {
        let rule = format!("a packed picture is {} wide", screen::WIDTH);
        return Err(Error::WrongSize { name: frame.name.clone(), size: frame.size(), rule });
    }
    let lines = bytes.chunks(screen::COLUMNS).collect_vec().join(&[0; screen::HIDDEN_COLUMNS][..]);
    Ok(zx0::pack(&lines, zx0::Format::V2).expect("a screen is neither empty nor large").bytes)
}

/// Holds the frames of background images to their limits.
pub(crate) fn check_background(frames: &[Frame]) -> Result<(), Error> {
    for frame in frames {
        fits(&frame.name, frame.size(), coder::MAX_HEIGHT)?;
    }
    let cells = frames.iter().map(|it| it.picture.columns() * it.picture.height()).sum();
    at_most(cells, MAX_BYTES, "cells")?;
    Ok(())
}

pub(crate) fn fits(name: &str, size: (usize, usize), height: usize) -> Result<(), Error> {
    if size.0 > screen::WIDTH || size.1 > height {
        let rule = format!("this format holds at most {} x {height}", screen::WIDTH);
        return Err(Error::WrongSize { name: name.to_owned(), size, rule });
    }
    Ok(())
}

pub(crate) fn in_file<E: Diagnostic + Send + Sync + 'static>(
    file: &str,
) -> impl FnOnce(E) -> Error {
    |cause| Error::InFile { file: file.to_owned(), cause: Box::new(cause) }
}

impl Entry {
    pub(crate) fn new(frame: Frame, bytes: Range<usize>) -> Self {
        Self { frame, bytes, clocks: None, changed: Vec::new() }
    }

    /// Replaces the picture by what its sprite draws, and notes where they differ.
    fn show_merged(&mut self, decoder: &Decoder) {
        let (width, height) = self.frame.size();
        let blank = Picture::filled(width, height, Pixel::Transparent);
        let wanted = std::mem::replace(&mut self.frame.picture, blank);
        decoder.draw(self.bytes.start, &mut self.frame).expect("the sprite was just written");
        let places = (0..height).cartesian_product(0..width).map(|(y, x)| (x, y));
        let drawn = &self.frame.picture;
        self.changed = places.filter(|&(x, y)| drawn.get(x, y) != wanted.get(x, y)).collect();
    }
}

impl Converted {
    /// A packed set with no code book.
    pub(crate) fn new(format: Format, bytes: Vec<u8>, entries: Vec<Entry>) -> Self {
        let (book, animations, font, warnings) = Default::default();
        Self { format, is_plain: false, book, bytes, entries, animations, font, warnings }
    }

    pub fn images(&self) -> impl ExactSizeIterator<Item = Cost<'_>> {
        self.entries.iter().map(|Entry { frame, bytes, clocks, .. }| Cost {
            name: &frame.name,
            picture: &frame.picture,
            bytes: bytes.len(),
            clocks: *clocks,
        })
    }

    /// A PNG file of each image, in its colours if the format has them and is not packed.
    pub fn pngs(&self) -> impl Iterator<Item = Vec<u8>> {
        self.entries.iter().map(|Entry { frame: Frame { picture, .. }, bytes, .. }| {
            match self.format.display().filter(|_| self.is_plain && !bytes.is_empty()) {
                Some(display) => display
                    .to_png(&self.bytes[bytes.clone()].chunks(picture.columns()).collect_vec()),
                None => picture.to_png(),
            }
        })
    }

    /// The tags of its Aseprite files.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The bytes of the images and the code book.
    pub fn size(&self) -> usize {
        self.book.len() + self.bytes.len()
    }

    /// The video bytes, if the set is one bitmap that fills the screen and is not packed.
    pub fn screen(&self) -> Option<&[u8]> {
        let [Entry { frame: Frame { picture, .. }, .. }] = &self.entries[..] else { return None };
        let fills = (picture.columns(), picture.height()) == (screen::COLUMNS, screen::HEIGHT);
        (fills && self.is_plain).then_some(&self.bytes)
    }

    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.warnings.iter().cloned()
    }
}
