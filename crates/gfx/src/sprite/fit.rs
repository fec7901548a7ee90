//! Chooses the code book of a set, and merges cells that do not fit in it.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::code_book::{CODES, CodeBook, bare_pixels};
use super::grid::CellGrid;
use super::{SpriteError, SpriteOptions};
use crate::{Cell, Frame};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum BookChoice {
    /// The fixed book if it holds the set, else a fitted one.
    #[default]
    Auto,
    /// The fixed book of all 239 cells in which no lit pixel touches a transparent one.
    Outlined,
    /// Just the cells of this set.
    Fitted,
}

/// Picks the book, and keeps of each frame's `grids` those that it can express.
pub(super) fn choose(
    frames: &[Frame],
    grids: &mut [Vec<CellGrid>],
    options: &SpriteOptions,
) -> Result<CodeBook, SpriteError> {
    let is_outlined = |grid: &CellGrid| grid.cells().all(|cell| bare_pixels(cell) == 0);
    match (options.book, grids.iter().position(|all| !all.iter().any(is_outlined))) {
        (BookChoice::Auto | BookChoice::Outlined, None) => {
            grids.iter_mut().for_each(|all| all.retain(is_outlined));
            Ok(CodeBook::outlined())
        }
        (BookChoice::Outlined, Some(bare)) => Err(not_outlined(&frames[bare], &grids[bare][0])),
        _ => fit(frames, grids, options.merge),
    }
}

fn not_outlined(frame: &Frame, grid: &CellGrid) -> SpriteError {
    let ((x, y), bare) = (grid.placed_cells().map(|(place, cell)| (place, bare_pixels(cell))))
        .find(|&(_, bare)| bare != 0)
        .expect("the grid is not outlined");
    let x = x + bare.trailing_zeros() as isize + frame.origin.0;
    SpriteError::NotOutlined { name: frame.name.clone(), x, y: y + frame.origin.1 }
}

fn fit(
    frames: &[Frame],
    grids: &mut [Vec<CellGrid>],
    may_merge: bool,
) -> Result<CodeBook, SpriteError> {
    // Every further grid would bring cells of its own, so each frame keeps only its fastest.
    for all in grids.iter_mut() {
        all.sort_by_key(CellGrid::plain_clocks);
        all.truncate(1);
    }
    let mut uses = IndexMap::<Cell, usize>::new();
    for cell in grids.iter().flatten().flat_map(CellGrid::cells) {
        *uses.entry(cell).or_default() += 1;
    }
    if uses.len() > CODES && !may_merge {
        return Err(too_many_codes(frames, grids, uses.len()));
    }
    let replacements = merge(&mut uses);
    for strip in grids.iter_mut().flatten().flat_map(|grid| &mut grid.strips) {
        strip.cells.iter_mut().for_each(|cell| *cell = *replacements.get(cell).unwrap_or(cell));
    }
    Ok(CodeBook::fitted(uses.into_keys()).expect("the rest was merged"))
}

/// Names images without which the set would fit: again and again those with the most cells that
/// few others share. The rounds grow, so that thousands of images take only a few dozen.
fn too_many_codes(frames: &[Frame], grids: &[Vec<CellGrid>], needed: usize) -> SpriteError {
    let cells = |all: &Vec<CellGrid>| all[0].cells().unique().collect_vec();
    let mut left = frames.iter().zip(grids.iter().map(cells)).collect_vec();
    let mut users = left.iter().flat_map(|(_, cells)| cells).copied().counts();
    let mut culprits = Vec::new();
    while users.len() > CODES {
        let rarity =
            |cells: &[Cell]| cells.iter().map(|it| 65536 / users[it].pow(2)).sum::<usize>();
        left.sort_by_cached_key(|(_, cells)| Reverse(rarity(cells)));
        let mut worst = left.drain(..left.len().min(1 + culprits.len() / 4));
        while users.len() > CODES
            && let Some((frame, cells)) = worst.next()
        {
            cells.iter().for_each(|&cell| *users.entry(cell).or_default() -= 1);
            users.retain(|_, &mut count| count > 0);
            culprits.push(frame.name.clone());
        }
    }
    SpriteError::TooManyCodes { needed, culprits }
}

/// Drops cells until the rest fit, each time the one that changes the fewest pixels. Returns what
/// stands in for each. No transparent pixel becomes visible, so no sprite outgrows its frame.
fn merge(uses: &mut IndexMap<Cell, usize>) -> IndexMap<Cell, Cell> {
    if uses.len() > CODES {
        // This one can stand in for any other, so it must stay.
        uses.insert(Cell::TRANSPARENT, usize::MAX / 16);
    }
    let nearest = |cell: Cell, uses: &IndexMap<Cell, usize>| {
        let others =
            uses.iter().filter(|&(&it, _)| it != cell && cell.and_mask() & !it.and_mask() == 0);
        let best = others.min_by_key(|&(&other, &count)| (distance(cell, other), Reverse(count)));
        *best.expect("the transparent cell is there").0
    };
    let mut dropped = Vec::new();
    while uses.len() > CODES {
        // A cell changes at least one pixel per use, so common ones need no look.
        let mut best = (usize::MAX, Cell::TRANSPARENT, Cell::TRANSPARENT);
        for (&cell, &count) in uses.iter().sorted_by_key(|&(_, &count)| count) {
            if count >= best.0 {
                break;
            }
            let other = nearest(cell, uses);
            best = best.min((count * distance(cell, other), cell, other));
        }
        let (_, cell, other) = best;
        uses[&other] += uses.shift_remove(&cell).unwrap_or(0);
        dropped.push(cell);
    }
    dropped.into_iter().map(|cell| (cell, nearest(cell, uses))).collect()
}

fn distance(a: Cell, b: Cell) -> usize {
    ((a.and_mask() ^ b.and_mask()) | (a.or_mask() ^ b.or_mask())).count_ones() as usize
}
