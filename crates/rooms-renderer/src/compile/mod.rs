//! Compiles a tile set into the bytes that the renderer draws from.

mod bands;
mod bars;
mod covers;
mod direct;
mod doors;
mod flat;
mod frames;
mod hook;
mod kind;
mod pieces;
mod prediction;
mod script;
mod shortcuts;
mod tables;
mod tally;
mod usage;

use gfx::coder;
use itertools::{Itertools, izip};
use rooms_level::Level;
use rooms_tileset::TileSet;
use serde::{Deserialize, Serialize};

use crate::format::{DISTANCE_BITS, LEDGE_HEIGHT, op};
use flat::FlatSet;

/// Every byte below the first operation is a piece's number; one is taken by the empty piece.
const MAX_PIECES: usize = op::END as usize - 1;

/// Both blobs can lie at any address.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct CompiledSet {
    /// Tables, directory and images: what `background_use_set` takes.
    pub bytes: Vec<u8>,
    /// What only figures need. The first `shortcut_bytes` of it are for the full renderer alone.
    figure_bytes: Vec<u8>,
    shortcut_bytes: usize,
    /// Whether it had an allowance. If no set of a program has, the renderer too is built small.
    pub is_for_speed: bool,
    /// Whether a plane can take so long that the hook must also be called within its pieces.
    pub has_slow_planes: bool,
    /// How much of `bytes` is directory and images.
    pub bitmap_bytes: usize,
    /// The bytes of each picture, over all the places where it is drawn.
    pub pieces: Vec<(String, usize)>,
}

impl CompiledSet {
    /// What `figures_use_set` takes, in a program with the full renderer of figures or the small one.
    pub fn figure_bytes(&self, is_full: bool) -> &[u8] {
        &self.figure_bytes[if is_full { 0 } else { self.shortcut_bytes }..]
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum CompileError {
    #[error("the set has {0} pieces, but the renderer can tell only {MAX_PIECES} apart")]
    #[diagnostic(help("a piece is a picture at one place"))]
    ManyPieces(usize),
    #[error("the packed pictures take {0} bytes, but the renderer reaches only {most}", most = 1 << DISTANCE_BITS)]
    LargeImages(usize),
    #[error("the steps of `{0}` of all kinds together are too long for the renderer's table")]
    #[diagnostic(help(
        "they have about 226 bytes: 1 for each picture, and 2 or 3 for a choice or condition"
    ))]
    LongScripts(&'static str),
    #[error("the kinds together have too many different `bars`; 8 always fit")]
    ManyBars,
    #[error("the kinds together tell too many ranges of states apart; about 100 fit")]
    ManyRanges,
    #[error("{0} tells too many states apart")]
    #[diagnostic(help("a kind has 64 looks at most; one that slides has only its lift and bit 0"))]
    ManyLooks(String),
    #[error("`figures` can choose by state only in `bars`, and there only as the gate does")]
    FigureStates,
    #[error("`slab` and `slab_side` under `figures` cannot have `IfOwn` or `IfLeft`")]
    #[diagnostic(help("a falling slab has no cell of its own to ask about"))]
    SlabCondition,
    #[error("`ledge` under `figures` reaches line {0}, but must lie in the lowest {LEDGE_HEIGHT}")]
    HighLedge(usize),
    #[error(
        "`bars` under `figures` differ from the `b` of `Gate` at x {x}, y {y}, in state {state}"
    )]
    #[diagnostic(help(
        "they are drawn over the gate wherever a figure is near, so each of their pixels must be \
         transparent or as `b` leaves it; if `b` draws a jamb after its `Slide`, draw it there too"
    ))]
    OtherBars { x: usize, y: usize, state: u8 },
}

/// Compiles `set` into `allowance` bytes, made as fast as that allows for the rooms of `levels`.
///
/// With no allowance, or one that cannot be met, the result is as small as it can be.
pub fn compile(
    set: &TileSet,
    levels: &[&Level],
    allowance: Option<usize>,
) -> Result<CompiledSet, CompileError> {
    let flat = FlatSet::new(set, allowance.is_some())?;
    let windows = usage::windows(levels);
    let bands = usage::bands(&flat, &windows);
    let (tables, bars_bytes) = tables::encode(&flat, &bands)?;
    let images = izip!(
        flat.catalogue.pieces.keys(),
        prediction::under(&flat.kinds, &flat.catalogue),
        prediction::hidden(&flat.kinds, &flat.catalogue),
        usage::uses(&flat, &bands, &windows),
    );
    let images = images.map(|(piece, under, hidden, uses)| piece.image(&under, &hidden, uses));
    let mut images = images.collect_vec();
    for id in flat.kinds.iter().flat_map(|kind| kind.direct_pieces()) {
        images[id].is_single_pass = true;
    }
    let fixed = tables.len() + tables::ENTRY_SIZE * images.len();
    let packed = coder::pack(&images, allowance.map(|bytes| bytes.saturating_sub(fixed)));

    let mut pieces = indexmap::IndexMap::<String, usize>::new();
    for (&name, image) in flat.catalogue.pieces.values().zip(&packed.images).skip(1) {
        *pieces.entry(name.to_owned()).or_default() += tables::ENTRY_SIZE + image.len();
    }
    let bitmaps = tables::directory_and_images(&packed, &flat.catalogue, &bands)?;
    // Covers are drawn in few ticks, so they are small, unless that would make the hook wait.
    let packed_covers = Some(flat.covers.pack(None))
        .filter(|small| !hook::has_slow_planes(&flat, &packed, small))
        .unwrap_or_else(|| flat.covers.pack(Some(usize::MAX)));
    let shortcuts = shortcuts::encode(&flat);
    Ok(CompiledSet {
        is_for_speed: allowance.is_some(),
        has_slow_planes: allowance.is_none()
            || hook::has_slow_planes(&flat, &packed, &packed_covers),
        bitmap_bytes: bars_bytes + bitmaps.len(),
        bytes: [tables, bitmaps].concat(),
        shortcut_bytes: shortcuts.len(),
        figure_bytes: [shortcuts, flat.covers.encode(&packed_covers, &bands)?].concat(),
        pieces: pieces.into_iter().collect(),
    })
}
