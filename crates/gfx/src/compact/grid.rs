//! Lays a grid of cells over a frame, parts it into layers, and cuts their columns into strips.

use hardware::screen::PIXEL_MASK;
use itertools::Itertools;

use super::format::{Head, MAX_SIZE, Run, cleared, with_halo};
use crate::sprite::{SpriteError, grid_lefts, strip_lines};
use crate::{Cell, Frame, PIXELS_PER_CELL, Rect};

/// One way to cut up a frame.
pub(super) struct Grid {
    /// The corner, in pixels from the frame's origin.
    pub(super) left: i8,
    pub(super) top: i8,
    pub(super) height: u8,
    /// Clears at least the unlit pixels that are in no halo, if there are any.
    pub(super) underlay: Option<Layer>,
    pub(super) lit: Layer,
}

pub(super) struct Layer {
    /// Up to the last pixel that it changes.
    pub(super) width: usize,
    pub(super) strips: Vec<LayerStrip>,
}

pub(super) struct LayerStrip {
    pub(super) head: Head,
    /// The layer's pixels in each cell.
    pub(super) cells: Vec<u8>,
}

impl Grid {
    /// Each one that the format can hold. There is at least one.
    pub(super) fn all(frame: &Frame, only_through_origin: bool) -> Result<Vec<Self>, SpriteError> {
        // An empty frame still has a box: one pixel at its origin.
        let (x, y, width, height) = frame.picture.bounds().map_or((0, 0, 1, 1), |bounds| {
            let Rect { x, y, width, height } = bounds;
            (x as isize - frame.origin.0, y as isize - frame.origin.1, width, height)
        });
        let corners = grid_lefts(x, only_through_origin)
            .filter(|_| width.max(height) <= MAX_SIZE)
            .filter_map(|left| i8::try_from(left).ok().zip(i8::try_from(y).ok()));
        let grids = corners.flat_map(|(left, top)| {
            let column = |x| (y..).take(height).map(|y| frame.cell_at(x, y)).collect_vec();
            let columns = (left.into()..x + width as isize).step_by(PIXELS_PER_CELL).map(column);
            let columns = columns.collect_vec();
            underlays(&columns).into_iter().map(move |underlay| {
                let lit = Layer::new(&columns, Cell::or_mask, with_halo);
                Self { left, top, height: height as u8, underlay, lit }
            })
        });
        let grids = grids.filter(|grid| grid.width() <= MAX_SIZE).collect_vec();
        if grids.is_empty() {
            return Err(SpriteError::TooLargeForCompact { name: frame.name.clone() });
        }
        Ok(grids)
    }

    pub(super) fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.underlay.iter().chain([&self.lit])
    }

    pub(super) fn width(&self) -> usize {
        self.layers().map(|layer| layer.width).fold(0, usize::max)
    }
}

/// The underlays that are worth trying: just what the halo misses, or the whole silhouette, which
/// has more cells but fewer strips.
fn underlays(columns: &[Vec<Cell>]) -> Vec<Option<Layer>> {
    let visible: fn(Cell) -> u8 = |cell| PIXEL_MASK & !cell.and_mask();
    let missed: fn(Cell) -> u8 = |cell| with_halo(cell.or_mask()).and_mask() & !cell.and_mask();
    if columns.iter().flatten().all(|&cell| missed(cell) == 0) {
        return vec![None];
    }
    [missed, visible].map(|pixels| Some(Layer::new(columns, pixels, cleared))).into()
}

impl Layer {
    /// Takes some `pixels` of each cell, which are `drawn` as another.
    fn new(columns: &[Vec<Cell>], pixels: fn(Cell) -> u8, drawn: fn(u8) -> Cell) -> Self {
        let columns = columns.iter().map(|cells| cells.iter().copied().map(pixels).collect_vec());
        let columns = columns.collect_vec();
        let ends = (0..).step_by(PIXELS_PER_CELL).zip(&columns).filter_map(|(x, cells)| {
            let changed = PIXEL_MASK & !drawn(cells.iter().fold(0, |all, it| all | it)).and_mask();
            Some(x + changed.checked_ilog2()? as usize + 1)
        });
        let width = ends.last().unwrap_or(1);
        let strips = columns[..width.div_ceil(PIXELS_PER_CELL)].iter().flat_map(|cells| {
            let all = strip_lines(cells.len(), |line| cells[line] != 0, Run::LONGEST_EMPTY);
            let count = all.len();
            all.into_iter().enumerate().map(move |(index, lines)| LayerStrip {
                head: Head { line: lines.start as u8, is_last: index + 1 == count },
                cells: cells[lines].to_vec(),
            })
        });
        Self { width, strips: strips.collect() }
    }
}
