//! What to convert and how: one entry of a manifest, or the options of `pmd85 gfx encode`.

use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::aseprite::Aseprite;
use crate::bitmap::Display;
use crate::font::FontError;
use crate::{BookChoice, Clashes, Colour, Cut, Error, Origin, PIXELS_PER_CELL, ReadOptions};

/// A set of images that are converted together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Graphics {
    pub files: Vec<String>,
    pub format: Format,

    /// These four are those of [`ReadOptions`].
    pub transparent: Option<Colour>,
    pub threshold: Option<u8>,
    pub dither: bool,
    pub scale: Option<usize>,
    /// For the formats with colours or greys.
    pub clashes: Clashes,

    pub cut: Cut,
    /// Cuts for single files, in place of `cut`.
    pub cuts: IndexMap<String, Cut>,
    pub origin: Origin,
    /// Adds an unlit outline, and so one pixel on every side.
    pub outline: bool,
    /// Shrinks each image to what is visible. Its origin stays on the same pixel.
    pub trim: bool,
    /// Stores each image once for every this many pixels of a cell: 1, 2 or 3.
    pub preshift: Option<usize>,

    /// These four are for sprites, and the last two also for compact ones.
    pub book: BookChoice,
    pub merge: bool,
    pub clocks: Option<u32>,
    pub byte_aligned: bool,

    /// The bytes that background images may take; what is spare goes to drawing speed.
    pub budget: Option<usize>,
    /// How often a background image is drawn, by name. The default is 1.
    pub weights: IndexMap<String, u32>,

    /// Stores a picture as wide as the screen in ZX0, to be unpacked straight onto it.
    pub packed: bool,
    /// Makes a grid of bitmaps a font: the character of each, in reading order.
    pub charset: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Format {
    /// Masked and packed, for `sprite_draw`.
    #[default]
    Sprites,
    /// Smaller, and with a halo, for `sprite_draw` with `SPRITE_COMPACT`.
    Compact,
    /// Masked and packed, for the background engine.
    Background,
    /// Plain video bytes, for `screen_copy`. The rest are the same with attributes.
    Bitmap,
    /// Bright and dim.
    Brightness,
    /// The four greys of model 3.
    Greys,
    Rgb,
    ColorAce,
}

impl Format {
    pub(crate) fn display(self) -> Option<Display> {
        match self {
            Self::Sprites | Self::Compact | Self::Background | Self::Bitmap => None,
            Self::Brightness => Some(Display::Brightness),
            Self::Greys => Some(Display::Greys),
            Self::Rgb => Some(Display::Rgb),
            Self::ColorAce => Some(Display::ColorAce),
        }
    }

    pub(crate) fn is_bitmap(self) -> bool {
        !self.is_sprites() && self != Self::Background
    }

    pub(crate) fn is_sprites(self) -> bool {
        matches!(self, Self::Sprites | Self::Compact)
    }
}

impl Graphics {
    pub(crate) fn read_options(&self) -> ReadOptions {
        let Self { transparent, threshold, dither, scale, .. } = *self;
        ReadOptions { transparent, threshold, dither, scale: scale.unwrap_or(1) }
    }

    /// Refuses what would otherwise be silently ignored.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let format = self.format;
        let (sprites, background) = (format == Format::Sprites, format == Format::Background);
        let two_shades = format.display().is_none();
        let options = [
            ("threshold", self.threshold.is_some(), two_shades),
            ("dither", self.dither, two_shades),
            ("clashes", self.clashes != Clashes::Refuse, !two_shades),
            ("outline", self.outline, two_shades),
            ("trim", self.trim, two_shades),
            ("preshift", self.preshift.is_some(), two_shades),
            ("book", self.book != BookChoice::Auto, sprites),
            ("merge", self.merge, sprites),
            ("clocks", self.clocks.is_some(), format.is_sprites()),
            ("byte_aligned", self.byte_aligned, format.is_sprites()),
            ("budget", self.budget.is_some(), background),
            ("weights", !self.weights.is_empty(), background),
            ("packed", self.packed, format.is_bitmap()),
            ("charset", self.charset.is_some(), format.is_bitmap()),
        ];
        if let Some(&(option, ..)) = options.iter().find(|&&(_, set, applies)| set && !applies) {
            return Err(Error::DoesNotApply { option, format });
        }
        let is_reshaped = self.trim || self.outline || self.preshift.is_some() || self.packed;
        let is_grid = matches!(self.cut, Cut::Grid { .. }) && self.cuts.is_empty();
        if self.charset.is_some() && (is_reshaped || !is_grid) {
            return Err(FontError::NotAGrid.into());
        }
        if let Some(step @ (0 | 4..)) = self.preshift {
            return Err(Error::BadShift(step));
        }
        if let Some(file) = self.cuts.keys().find(|file| !self.files.contains(file)) {
            return Err(Error::Unknown { option: "cuts", name: file.clone() });
        }
        Ok(())
    }

    pub(crate) fn is_byte_aligned(&self) -> bool {
        self.byte_aligned || self.preshift.is_some()
    }

    /// The frames of an Aseprite file need no asking for.
    pub(crate) fn cut_of(&self, file: &str, bytes: &[u8]) -> &Cut {
        let has_frames = || Aseprite::of(bytes).is_some_and(|it| it.frame_count() > 1);
        match self.cuts.get(file).unwrap_or(&self.cut) {
            Cut::Whole if has_frames() => &Cut::Frames,
            cut => cut,
        }
    }

    pub(crate) fn shifts(&self) -> Option<impl Iterator<Item = usize>> {
        self.preshift.map(|step| (0..PIXELS_PER_CELL).step_by(step))
    }
}

/// The name of the image in `file`.
pub(crate) fn stem(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
