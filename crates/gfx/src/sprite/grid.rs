//! Lays a grid of cells over a frame and cuts its columns into strips.

use std::iter::successors;
use std::ops::Range;

use super::clocks;
use super::format::{BIAS, MAX_COLUMNS, MAX_LINES, STEP, STRIP_LINES};
use crate::{Cell, Frame, PIXELS_PER_CELL};

const CELL: isize = PIXELS_PER_CELL as isize;

/// For more transparent cells than this, a new strip is faster than drawing them.
const LONGEST_GAP: usize = 7;

/// The visible part of a frame, on one of the grids that it may take.
#[derive(Default)]
pub(super) struct CellGrid {
    /// The grid's corner, in pixels from the frame's origin.
    pub(super) left: isize,
    pub(super) top: isize,
    pub(super) strips: Vec<Strip>,
}

pub(super) struct Strip {
    pub(super) column: usize,
    pub(super) line: usize,
    pub(super) cells: Vec<Cell>,
}

impl CellGrid {
    /// Each grid that the format can express; first the one through the origin, on which a sprite
    /// is not shifted when x is a multiple of six.
    pub(super) fn all(frame: &Frame, only_through_origin: bool) -> Vec<Self> {
        let Some(bounds) = frame.picture.bounds() else { return vec![Self::default()] };
        let (x, y) = (bounds.x as isize - frame.origin.0, bounds.y as isize - frame.origin.1);
        let (right, bottom) = (x + bounds.width as isize, y + bounds.height as isize);
        let x = x.min(STEP * (BIAS - 1));
        let top = y.min(BIAS - 1);
        let grids = grid_lefts(x, only_through_origin).filter_map(|left| {
            let columns = right.abs_diff(left).div_ceil(PIXELS_PER_CELL);
            let lines = bottom.abs_diff(top);
            let is_near = left >= -STEP * BIAS && top >= -BIAS;
            (is_near && columns <= MAX_COLUMNS && lines <= MAX_LINES).then(|| {
                let strips = (0..columns).flat_map(|column| {
                    let x = left + CELL * column as isize;
                    strips(column, &Vec::from_iter((top..bottom).map(|y| frame.cell_at(x, y))))
                });
                Self { left, top, strips: strips.collect() }
            })
        });
        grids.collect()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.strips.iter().flat_map(|strip| strip.cells.iter().copied())
    }

    /// Each cell with the place of its first pixel, from the frame's origin.
    pub(super) fn placed_cells(&self) -> impl Iterator<Item = ((isize, isize), Cell)> {
        self.strips.iter().flat_map(|strip| {
            let x = self.left + CELL * strip.column as isize;
            let places = (self.top + strip.line as isize..).map(move |y| (x, y));
            places.zip(strip.cells.iter().copied())
        })
    }

    /// The time to draw it with no strip packed.
    pub(super) fn plain_clocks(&self) -> u32 {
        clocks::SPRITE + self.strips.iter().map(|it| clocks::strip(it.cells.len())).sum::<u32>()
    }

    /// The time that it would take with no strip packed and no cell left out.
    pub(super) fn solid_clocks(&self) -> u32 {
        let columns = self.strips.last().map_or(0, |strip| strip.column + 1);
        let lines = self.strips.iter().map(|strip| strip.line + strip.cells.len()).max();
        let lengths = successors(lines, |left| left.checked_sub(STRIP_LINES).filter(|&it| it > 0));
        let column: u32 = lengths.map(|left| clocks::strip(left.min(STRIP_LINES))).sum();
        clocks::SPRITE + columns as u32 * column
    }
}

/// The left edge of each grid whose first column holds `x`; first of the one through the origin.
pub(crate) fn grid_lefts(x: isize, only_through_origin: bool) -> impl Iterator<Item = isize> {
    let phases = (0..if only_through_origin { 1 } else { CELL }).step_by(STEP as usize);
    phases.map(move |phase| x - (x - phase).rem_euclid(CELL))
}

/// The lines of each strip in a column. A strip bridges up to `longest_gap` lines that are not
/// visible. An empty column still gets one strip, as that is what steps to the next.
pub(crate) fn strip_lines(
    height: usize,
    is_visible: impl Fn(usize) -> bool,
    longest_gap: usize,
) -> Vec<Range<usize>> {
    let mut strips: Vec<Range<usize>> = Vec::new();
    for line in (0..height).filter(|&line| is_visible(line)) {
        match strips.last_mut() {
            Some(strip) if line - strip.start < STRIP_LINES && line - strip.end <= longest_gap => {
                strip.end = line + 1;
            }
            _ => strips.push(line..line + 1),
        }
    }
    if strips.is_empty() {
        strips.push(0..1);
    }
    strips
}

fn strips(column: usize, cells: &[Cell]) -> Vec<Strip> {
    let all = strip_lines(cells.len(), |line| cells[line] != Cell::TRANSPARENT, LONGEST_GAP);
    let strip =
        |lines: Range<usize>| Strip { column, line: lines.start, cells: cells[lines].into() };
    all.into_iter().map(strip).collect()
}
