//! What is drawn among the figures: four scripts, with a directory and images of their own.

use gfx::coder;
use itertools::Itertools;
use rooms_tileset::TileSet;

use super::bands::Bands;
use super::frames::Frames;
use super::kind::FlatKind;
use super::pieces::{Area, Catalogue, NOTHING, Piece};
use super::script::{Flattener, Groups};
use super::{CompileError, layout};

pub(super) struct CoverScripts<'a> {
    catalogue: Catalogue<'a>,
    /// In the order of the fields of [`rooms_tileset::Covers`].
    scripts: Vec<Vec<u8>>,
}

impl<'a> CoverScripts<'a> {
    pub(super) fn new(
        set: &'a TileSet,
        groups: &mut Groups<'a>,
        gate: &FlatKind,
    ) -> Result<Self, CompileError> {
        let mut catalogue = Catalogue::new(set);
        let mut flattener = Flattener { catalogue: &mut catalogue, groups };
        let covers = &set.source().figures;
        let [bars, still @ ..] = [&covers.bars, &covers.ledge, &covers.slab, &covers.slab_side]
            .map(|steps| flattener.script(steps));

        // The bars are drawn with the gate's frame, and the others with none.
        let with_bars = Frames::of(&[&gate.scripts[..], std::slice::from_ref(&bars)].concat());
        let is_still = Frames::of(&still).is_ok_and(|frames| frames.samples().len() == 1);
        if !is_still || !with_bars.is_ok_and(|frames| frames == gate.frames) {
            return Err(CompileError::FigureStates);
        }
        let mut number = |period: &Piece| {
            let mut piece = Piece { travel: set.cell_height(), ..catalogue.get(NOTHING).clone() };
            piece.draw(period, 0);
            catalogue.add(piece, "bars") as u8
        };
        let scripts =
            [bars].into_iter().chain(still).map(|it| it.encode(&gate.frames, &mut number));
        let scripts = scripts.collect();
        catalogue.check_count()?;
        Ok(Self { catalogue, scripts })
    }

    pub(super) fn encode(self, bands: &Bands) -> Result<Vec<u8>, CompileError> {
        let height = self.catalogue.set.cell_height();
        let (anything, nothing) = (Area::full(height), Area::empty(height));
        let pieces = self.catalogue.pieces.keys();
        let images = pieces.map(|it| it.image(&anything, &nothing, vec![(height, 1)]));
        let packed = coder::pack(&images.collect_vec(), Some(usize::MAX));
        let bitmaps = layout::directory_and_images(&packed, &self.catalogue, bands)?;
        Ok([layout::with_header(self.scripts), bitmaps].concat())
    }
}
