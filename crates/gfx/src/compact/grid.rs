//! Lays a grid of cells over the lit pixels of a frame, and cuts its columns into strips.

use itertools::{Itertools, iproduct};

use super::format::{Head, MAX_SIZE, Run, with_halo};
use crate::sprite::{SpriteError, grid_lefts, strip_lines};
use crate::{Frame, PIXELS_PER_CELL, Pixel, Rect};

/// A frame on one of the grids that it may take.
pub(super) struct LitGrid {
    /// The box, in pixels from the frame's origin. Its left edge is that of the grid.
    pub(super) left: i8,
    pub(super) width: u8,
    pub(super) top: i8,
    pub(super) height: u8,
    pub(super) strips: Vec<LitStrip>,
}

pub(super) struct LitStrip {
    pub(super) head: Head,
    /// The lit pixels of each cell.
    pub(super) cells: Vec<u8>,
}

impl LitGrid {
    /// Each grid that shows all of the frame's pixels. There is at least one.
    pub(super) fn all(frame: &Frame, only_through_origin: bool) -> Result<Vec<Self>, SpriteError> {
        let name = || frame.name.clone();
        // An empty frame still has a box: one pixel at its origin.
        let (x, top, size) = frame.picture.bounds().map_or((0, 0, (1, 1)), |bounds| {
            let Rect { x, y, width, height } = bounds;
            (x as isize - frame.origin.0, y as isize - frame.origin.1, (width, height))
        });
        let grids = grid_lefts(x, only_through_origin)
            .filter_map(|left| Self::new(frame, (left, top), (x.abs_diff(left) + size.0, size.1)));
        let (whole, lossy): (Vec<_>, Vec<_>) =
            grids.partition(|grid| grid.lost_pixel(frame).is_none());
        match lossy.first().and_then(|grid| grid.lost_pixel(frame)) {
            _ if !whole.is_empty() => Ok(whole),
            Some((x, y)) => Err(SpriteError::NotCompact { name: name(), x, y }),
            None => Err(SpriteError::TooLargeForCompact { name: name() }),
        }
    }

    /// `None` if the format cannot hold such a box.
    fn new(frame: &Frame, corner: (isize, isize), (width, height): (usize, usize)) -> Option<Self> {
        let (left, top) = (i8::try_from(corner.0).ok()?, i8::try_from(corner.1).ok()?);
        if width.max(height) > MAX_SIZE {
            return None;
        }
        let (mut strips, mut right) = (Vec::new(), 1);
        for x in (0..width).step_by(PIXELS_PER_CELL) {
            let cell = |y| frame.cell_at(corner.0 + x as isize, corner.1 + y as isize).or_mask();
            let cells = (0..height).map(cell).collect_vec();
            let lit = cells.iter().fold(0, |all, lit| all | lit);
            let mut pixels = with_halo(lit).pixels().into_iter();
            right = pixels.rposition(|it| it != Pixel::Transparent).map_or(right, |it| x + it + 1);
            let lines = strip_lines(height, |line| cells[line] != 0, Run::LONGEST_EMPTY);
            strips.extend(lines.iter().enumerate().map(|(index, own)| LitStrip {
                head: Head { line: own.start as u8, is_last: index + 1 == lines.len() },
                cells: cells[own.clone()].to_vec(),
            }));
        }
        // Columns with only unlit pixels may be left at the end; `lost_pixel` finds those.
        (right <= MAX_SIZE).then_some(Self {
            left,
            width: right as u8,
            top,
            height: height as u8,
            strips,
        })
    }

    /// The first unlit pixel of the picture that is in no halo.
    fn lost_pixel(&self, frame: &Frame) -> Option<(usize, usize)> {
        let (width, height) = frame.size();
        let is_lost = |&(x, y): &(usize, usize)| {
            let (x, y) = (x as isize - frame.origin.0, y as isize - frame.origin.1);
            let step = (x - isize::from(self.left)).rem_euclid(PIXELS_PER_CELL as isize);
            with_halo(frame.cell_at(x - step, y).or_mask()).and_mask() >> step & 1 == 1
        };
        let places = iproduct!(0..height, 0..width).map(|(y, x)| (x, y));
        places.filter(|&(x, y)| frame.picture.get(x, y) == Pixel::Unlit).find(is_lost)
    }
}
