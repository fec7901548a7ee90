//! Sizes far past what fits in the machine. Input that exceeds one is refused before it is worked on.

pub(crate) const MAX_FILE_PIXELS: u64 = 4096 * 4096;
pub(crate) const MAX_IMAGES: usize = 8192;
/// In all images of a set together.
pub(crate) const MAX_SET_PIXELS: usize = 4096 * 4096;
pub(crate) const MAX_BYTES: usize = 0xFFFF;
/// In all animations of a set together. Each takes a word.
pub(crate) const MAX_ANIMATION_FRAMES: usize = MAX_BYTES / 2;

/// These three are for one Aseprite file, and the first for all visible layers of all its frames.
pub(crate) const MAX_CEL_PIXELS: u64 = 4 * MAX_FILE_PIXELS;
pub(crate) const MAX_LAYERS: usize = 256;
pub(crate) const MAX_TAGS: usize = 1024;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("the set has more than {most} {what}")]
#[diagnostic(help("that is far more than fits in the machine; check how the sheets are cut"))]
pub struct TooMuch {
    most: usize,
    what: &'static str,
}

pub(crate) fn at_most(count: usize, most: usize, what: &'static str) -> Result<(), TooMuch> {
    if count > most { Err(TooMuch { most, what }) } else { Ok(()) }
}
