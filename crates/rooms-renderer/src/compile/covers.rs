//! What is drawn among the figures: four scripts, with a directory and images of their own.

use gfx::Cell;
use gfx::coder::{self, Packed};
use itertools::Itertools;
use rooms_tileset::TileSet;

use super::bands::Bands;
use super::frames::Frames;
use super::kind::FlatKind;
use super::pieces::{Area, Catalogue, NOTHING, Piece, PieceId};
use super::script::{Flattener, Groups, Script};
use super::{CompileError, tables};
use crate::format::{KINDS_END, LEDGE_HEIGHT};

pub(super) struct CoverScripts<'a> {
    pub(super) catalogue: Catalogue<'a>,
    pub(super) bars: Script,
    /// The piece that is repeated for the bars of a slide.
    pub(super) bars_piece: PieceId,
    /// Its pieces are masks: all their pixels are unlit.
    pub(super) ledge: Script,
    /// A slab in its own column, and in the next.
    pub(super) slab: [Script; 2],
    /// The kinds that are drawn again after the bars, in rising order.
    pub(super) before_bars: Vec<u8>,
    /// The bytes of the scripts, in the order above.
    encoded: Vec<Vec<u8>>,
}

impl<'a> CoverScripts<'a> {
    pub(super) fn new(
        set: &'a TileSet,
        groups: &mut Groups<'a>,
        gate: &FlatKind,
    ) -> Result<Self, CompileError> {
        let mut draft = Catalogue::new(set);
        let mut flattener = Flattener { catalogue: &mut draft, groups };
        let covers = &set.source().figures;
        let [mut bars, still @ ..] = [&covers.bars, &covers.ledge, &covers.slab, &covers.slab_side]
            .map(|steps| flattener.script(steps));

        // The bars are drawn with the gate's frame, and the others with none.
        let with_bars = Frames::of(&[&gate.scripts[..], std::slice::from_ref(&bars)].concat());
        let is_still = Frames::of(&still).is_ok_and(|frames| frames.samples().len() == 1);
        if !is_still || !with_bars.is_ok_and(|frames| frames == gate.frames) {
            return Err(CompileError::FigureStates);
        }
        let [mut ledge, mut slab @ ..] = still;
        if slab.iter().any(|script| script.contexts().count() > 1) {
            return Err(CompileError::SlabCondition);
        }
        let top = ledge.pieces().map(|id| draft.get(id).top()).max();
        if let Some(top) = top.filter(|&top| top >= LEDGE_HEIGHT) {
            return Err(CompileError::HighLedge(top));
        }

        let mut catalogue = Catalogue::new(set);
        ledge.renumber(|id| catalogue.add(draft.get(id).as_mask(), draft.name(id)));
        for script in slab.iter_mut().chain([&mut bars]) {
            script.renumber(|id| catalogue.add(draft.get(id).clone(), draft.name(id)));
        }
        let bars_piece = bars.bars().map_or(NOTHING, |period| {
            let mut piece = Piece { travel: set.cell_height(), ..draft.get(NOTHING).clone() };
            piece.draw(period, 0);
            catalogue.add(piece, "bars")
        });
        catalogue.check_count()?;
        let scripts = [&bars, &ledge].into_iter().chain(&slab);
        let encoded = scripts.map(|it| it.encode(&gate.frames, |_| bars_piece as u8)).collect();
        Ok(Self { catalogue, bars, bars_piece, ledge, slab, before_bars: vec![], encoded })
    }

    /// The images, within `budget` as for [`coder::pack`].
    pub(super) fn pack(&self, budget: Option<usize>) -> Packed {
        let height = self.catalogue.set.cell_height();
        let (anything, nothing) = (Area::full(height), Area::empty(height));
        let pieces = self.catalogue.pieces.keys();
        let images = pieces.map(|it| it.image(&anything, &nothing, vec![(height, 1)]));
        coder::pack(&images.collect_vec(), budget)
    }

    pub(super) fn encode(self, packed: &Packed, bands: &Bands) -> Result<Vec<u8>, CompileError> {
        let bitmaps = tables::directory_and_images(packed, &self.catalogue, bands)?;
        let mut parts = self.encoded;
        parts.push([self.before_bars, vec![KINDS_END]].concat());
        Ok([tables::chained(parts), bitmaps].concat())
    }
}

impl Piece {
    /// The same shape, with no pixel lit.
    fn as_mask(&self) -> Self {
        let unlit = |cell: Cell| Cell::from_masks(cell.and_mask(), 0);
        Self { lines: self.lines.iter().map(|line| line.map(unlit)).collect(), travel: self.travel }
    }
}
