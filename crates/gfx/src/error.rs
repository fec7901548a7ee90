//! Why a set of images cannot be converted.

use miette::Diagnostic;

use crate::Format;
use crate::bitmap::BitmapError;
use crate::font::FontError;
use crate::limits::TooMuch;
use crate::sprite::SpriteError;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum Error {
    #[error("{file}: {cause}")]
    #[diagnostic(forward(cause))]
    InFile { file: String, cause: Box<dyn Diagnostic + Send + Sync> },
    #[error(transparent)]
    #[diagnostic(transparent)]
    Sprites(#[from] SpriteError),
    #[error("{place}: {cause}")]
    #[diagnostic(forward(cause))]
    Clashes { place: String, cause: BitmapError, picture: Vec<u8> },
    #[error(transparent)]
    #[diagnostic(transparent)]
    Font(#[from] FontError),
    #[error("there are no images to convert")]
    NoImages,
    #[error("every pixel of every sprite is transparent")]
    #[diagnostic(help(
        "alpha below 128 is transparent, and so is the colour given as `transparent`. If \
         that is meant, set a `threshold`"
    ))]
    Invisible,
    #[error(transparent)]
    #[diagnostic(transparent)]
    TooMuch(#[from] TooMuch),
    #[error("`{option}` does not apply to the format {format:?}")]
    DoesNotApply { option: &'static str, format: Format },
    #[error("`preshift` is a step of 1, 2 or 3 pixels, not {0}")]
    BadShift(usize),
    #[error("`{option}` names `{name}`, which is not in the set")]
    Unknown { option: &'static str, name: String },
    #[error("`{name}` is {} x {}, but {rule}", .size.0, .size.1)]
    WrongSize { name: String, size: (usize, usize), rule: String },
    #[error("the images take {needed} bytes at their smallest, over the budget of {budget}")]
    OverBudget { needed: usize, budget: usize },
    #[error("{first} and {second} would both be the symbol `{symbol}`")]
    #[diagnostic(help("rename one of them"))]
    SameSymbol { first: String, second: String, symbol: String },
}

impl Error {
    /// A PNG file that shows where the fault is.
    pub fn picture(&self) -> Option<&[u8]> {
        if let Self::Clashes { picture, .. } = self { Some(picture) } else { None }
    }
}
