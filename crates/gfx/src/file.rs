//! Reads PNG, BMP, GIF and Aseprite files, and writes PNG files.
//!
//! Every file is first expanded to 8-bit RGBA, so its type and palette order cannot matter.
//! Samples count as stored: gamma and colour profiles are ignored.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Frames, ImageResult, Pixel as _, Rgba};
use image::{DynamicImage, GrayAlphaImage, ImageDecoder, ImageFormat, ImageReader, LumaA};
use itertools::iproduct;
use serde::{Deserialize, Serialize};

use crate::aseprite::{Aseprite, AsepriteError};
use crate::colour::TOLERANCE;
use crate::limits::MAX_FILE_PIXELS;
use crate::shades::Palette;
use crate::{Colour, Picture, Pixel, Rect};

/// Those of the files that can be read.
pub const EXTENSIONS: [&str; 5] = ["png", "bmp", "gif", "aseprite", "ase"];

/// How the colours of a file become pixels. By default it may have two visible shades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// A colour that counts as transparent, besides what alpha says.
    pub transparent: Option<Colour>,
    /// Lights the pixels whose luma is at least this.
    pub threshold: Option<u8>,
    /// Renders shades as patterns. A threshold then gives the luma that is half lit.
    pub dither: bool,
    /// The art was saved this many times larger.
    pub scale: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { transparent: None, threshold: None, dither: false, scale: 1 }
    }
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ReadError {
    #[error("not a readable PNG, BMP, GIF or Aseprite file: {0}")]
    Unreadable(image::ImageError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Aseprite(#[from] AsepriteError),
    #[error("the PNG file has a damaged palette")]
    DamagedPalette,
    #[error("the picture is {width} x {height}, past the limit of {MAX_FILE_PIXELS} pixels")]
    TooLarge { width: u32, height: u32 },
    #[error("the frames together are past the limit of {MAX_FILE_PIXELS} pixels")]
    TooLong,
    #[error(
        "a third colour, {colour}, first at pixel ({x}, {y}), beside {} and {}",
        .shades[0], .shades[1]
    )]
    #[diagnostic(help(
        "a picture has two visible shades, each within {TOLERANCE} in every channel. Repaint it, or \
         set `transparent` to a key colour, `threshold` to the least luma that is lit, or `dither` \
         (on the command line: --transparent, --threshold, --dither)"
    ))]
    ThirdColour { colour: Colour, x: usize, y: usize, shades: [Colour; 2] },
    #[error(
        "{shade} is the {} shade here, but the {} one in {other}",
        if *.is_lit { "lit" } else { "unlit" }, if *.is_lit { "unlit" } else { "lit" }
    )]
    #[diagnostic(help(
        "a colour means one thing in a whole set. Repaint it, or set `threshold` to the least luma \
         that is lit (on the command line: --threshold)"
    ))]
    TwoMeanings { shade: Colour, is_lit: bool, other: String },
    #[error("a picture of {width} x {height} cannot have been saved at scale {scale}")]
    ScaleDoesNotDivide { width: usize, height: usize, scale: usize },
    #[error("pixel ({x}, {y}) differs from the corner of its {scale} x {scale} block")]
    #[diagnostic(help("check `scale`, and enlarge the art without smoothing"))]
    UnevenBlock { x: usize, y: usize, scale: usize },
}

impl Picture {
    /// Reads the bytes of a PNG, BMP, GIF or Aseprite file.
    pub fn read(file: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        Palette::default().picture("", &Raster::read(file, options)?, options)
    }

    /// The width and height that a PNG, BMP or GIF file states, without decoding it.
    pub fn stated_size(file: &[u8]) -> Option<(usize, usize)> {
        let (width, height) = decoder(file).ok()?.dimensions();
        Some((width as usize, height as usize))
    }

    /// Reads named files that belong together, so that a shade means one thing in all of them.
    pub fn read_set(
        files: &[(&str, &[u8])],
        options: &ReadOptions,
    ) -> Vec<Result<Self, ReadError>> {
        let read_all = |palette: &mut Palette| {
            let read =
                |&(name, file)| palette.picture(name, &Raster::read(file, options)?, options);
            files.iter().map(read).collect()
        };
        let mut palette = Palette::default();
        let pictures = read_all(&mut palette);
        if palette.has_guessed_wrong() { read_all(&mut palette) } else { pictures }
    }

    /// A PNG file in black, white and transparent. An empty picture becomes one transparent pixel.
    pub fn to_png(&self) -> Vec<u8> {
        let (width, height) = (self.width().max(1) as u32, self.height().max(1) as u32);
        png(GrayAlphaImage::from_fn(width, height, |x, y| match self.get(x as usize, y as usize) {
            Pixel::Unlit => LumaA([0, 255]),
            Pixel::Lit => LumaA([255, 255]),
            Pixel::Transparent => LumaA([0, 0]),
        }))
    }
}

/// A decoder for a file that is safe to decode.
fn decoder(file: &[u8]) -> Result<impl ImageDecoder, ReadError> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format();
    let reader = reader.expect("reading memory cannot fail");
    let decoder = reader.into_decoder().map_err(ReadError::Unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_FILE_PIXELS {
        return Err(ReadError::TooLarge { width, height });
    }
    if has_damaged_palette(file) {
        return Err(ReadError::DamagedPalette);
    }
    Ok(decoder)
}

/// `None` unless the file is of a kind that has frames.
fn animation(file: &[u8]) -> Result<Option<Frames<'_>>, ReadError> {
    decoder(file)?;
    let frames = || match image::guess_format(file)? {
        ImageFormat::Gif => Ok(Some(GifDecoder::new(Cursor::new(file))?.into_frames())),
        ImageFormat::Png => {
            let png = PngDecoder::new(Cursor::new(file))?;
            png.is_apng()?.then(|| Ok(png.apng()?.into_frames())).transpose()
        }
        _ => Ok(None),
    };
    frames().map_err(ReadError::Unreadable)
}

pub(crate) fn is_animated(file: &[u8]) -> bool {
    if let Some(aseprite) = Aseprite::of(file) {
        return aseprite.frame_count() > 1;
    }
    animation(file)
        .ok()
        .flatten()
        .is_some_and(|frames| frames.map_while(Result::ok).nth(1).is_some())
}

/// The PNG decoder panics on a palette that ends within a colour, so this is checked before it runs.
fn has_damaged_palette(file: &[u8]) -> bool {
    png::Decoder::new(Cursor::new(file)).read_info().is_ok_and(|reader| {
        reader.info().palette.as_ref().is_some_and(|palette| !palette.len().is_multiple_of(3))
    })
}

/// Encodes an image that is not empty.
pub(crate) fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, ImageFormat::Png).expect("a PNG in memory cannot fail");
    file.into_inner()
}

/// The colours of a file at the art's own scale. `None` is transparent.
#[derive(Clone)]
pub(crate) struct Raster {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Turns a position here into the one that an editor shows.
    pub(crate) scale: usize,
    /// Where it lies in the sheet that it was cut from.
    pub(crate) corner: (usize, usize),
    pub(crate) colours: Vec<Option<Colour>>,
}

impl Raster {
    pub(crate) fn read(file: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        if Aseprite::is_one(file) {
            return Self::new(Aseprite::parse(file)?.render(1)?.remove(0).into(), options);
        }
        Self::new(
            DynamicImage::from_decoder(decoder(file)?).map_err(ReadError::Unreadable)?,
            options,
        )
    }

    /// Every frame of an animation, or the one picture of any other file.
    pub(crate) fn read_animation(
        file: &[u8],
        options: &ReadOptions,
    ) -> Result<Vec<Self>, ReadError> {
        if Aseprite::is_one(file) {
            let aseprite = Aseprite::parse(file)?;
            let frames = aseprite.render(aseprite.frame_count())?;
            return frames.into_iter().map(|frame| Self::new(frame.into(), options)).collect();
        }
        let Some(frames) = animation(file)? else { return Ok(vec![Self::read(file, options)?]) };
        let mut pixels = 0;
        let raster = |frame: ImageResult<image::Frame>| {
            let image = frame.map_err(ReadError::Unreadable)?.into_buffer();
            pixels += u64::from(image.width()) * u64::from(image.height());
            if pixels > MAX_FILE_PIXELS {
                return Err(ReadError::TooLong);
            }
            Self::new(image.into(), options)
        };
        frames.map(raster).collect()
    }

    fn new(image: DynamicImage, options: &ReadOptions) -> Result<Self, ReadError> {
        let (width, height) = (image.width(), image.height());
        let visible = |Rgba([rgb @ .., alpha]): Rgba<u8>| {
            let is_key = options.transparent.is_some_and(|key| key.is_near(Colour(rgb)));
            (alpha >= 128 && !is_key).then_some(Colour(rgb))
        };
        // The general conversion is many times slower.
        let colours = match image {
            DynamicImage::ImageLuma8(it) => it.pixels().map(|it| visible(it.to_rgba())).collect(),
            DynamicImage::ImageLumaA8(it) => it.pixels().map(|it| visible(it.to_rgba())).collect(),
            DynamicImage::ImageRgb8(it) => it.pixels().map(|it| visible(it.to_rgba())).collect(),
            image => image.into_rgba8().pixels().map(|&it| visible(it)).collect(),
        };
        Self { width: width as usize, height: height as usize, scale: 1, corner: (0, 0), colours }
            .reduced(options.scale)
    }

    pub(crate) fn get(&self, x: usize, y: usize) -> Option<Colour> {
        self.colours[y * self.width + x]
    }

    /// Where the colour at `index` lies in the file.
    pub(crate) fn position(&self, index: usize) -> (usize, usize) {
        let (x, y) = (self.corner.0 + index % self.width, self.corner.1 + index / self.width);
        (x * self.scale, y * self.scale)
    }

    /// The part inside `rect`, which must lie within the edges.
    pub(crate) fn crop(&self, Rect { x, y, width, height }: Rect) -> Self {
        let lines = (y..y + height).flat_map(|y| &self.colours[y * self.width + x..][..width]);
        let corner = (self.corner.0 + x, self.corner.1 + y);
        Self { width, height, scale: self.scale, corner, colours: lines.copied().collect() }
    }

    fn reduced(self, scale: usize) -> Result<Self, ReadError> {
        let Self { width, height, .. } = self;
        if scale == 1 {
            return Ok(self);
        }
        if scale == 0 || !width.is_multiple_of(scale) || !height.is_multiple_of(scale) {
            return Err(ReadError::ScaleDoesNotDivide { width, height, scale });
        }
        let is_odd = |&(y, x): &(usize, usize)| match (
            self.get(x, y),
            self.get(x - x % scale, y - y % scale),
        ) {
            (Some(colour), Some(corner)) => !colour.is_near(corner),
            (colour, corner) => colour != corner,
        };
        if let Some((y, x)) = iproduct!(0..height, 0..width).find(is_odd) {
            return Err(ReadError::UnevenBlock { x, y, scale });
        }
        let corners = iproduct!((0..height).step_by(scale), (0..width).step_by(scale));
        let colours = corners.map(|(y, x)| self.get(x, y)).collect();
        Ok(Self { width: width / scale, height: height / scale, scale, corner: (0, 0), colours })
    }
}
