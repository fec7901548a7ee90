//! Sizes far past what fits in the machine. Input that exceeds one is refused before it is worked on.

pub(crate) const MAX_FILE_PIXELS: u64 = 4096 * 4096;
pub(crate) const MAX_IMAGES: usize = 8192;
/// In all images of a set together.
pub(crate) const MAX_SET_PIXELS: usize = 4096 * 4096;
pub(crate) const MAX_BYTES: usize = 0xFFFF;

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
