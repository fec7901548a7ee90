//! Chooses the runs of a book so that a set takes the fewest nibbles.
//!
//! A run never crosses from one kind of cell to another. So all that counts of a set is how often
//! each *span* occurs: so many equal cells, below a different one.

use std::array::from_fn;
use std::cmp::Reverse;
use std::iter::once;

use itertools::{Itertools, iproduct};

use super::format::{BOOK_SIZE, CELLS, CHOICES, Run, book_index, nibbles};
use super::grid::Grid;
use crate::sprite::STRIP_LINES;

/// The book decides each sprite's grid, and those decide the book. This many rounds of that leave
/// next to nothing to gain.
const ROUNDS: usize = 5;
/// Stands for the cell after the last one of a strip.
const END: usize = CELLS;

/// Which runs of one cell a book lists: bit 0 for that of one line, and so on.
type Lengths = usize;
const ALL_LENGTHS: usize = 1 << Run::LONGEST;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Span {
    above: usize,
    cell: usize,
    lines: usize,
}

/// The bytes of the book for `sprites`, each of which may take any of its grids.
pub(super) fn train(sprites: &[Vec<Grid>]) -> Vec<u8> {
    let sprites = sprites.iter().map(|grids| grids.iter().map(spans).collect_vec()).collect_vec();
    let mut trainer = Trainer::new();
    for _ in 0..ROUNDS {
        let chosen = sprites.iter().flat_map(|grids| {
            grids.iter().min_by_key(|spans| trainer.nibbles(spans)).into_iter().flatten()
        });
        let counts = chosen.copied().counts();
        (0..CELLS).for_each(|above| trainer.choose_runs(above, counts.iter()));
    }
    trainer.book
}

fn spans(grid: &Grid) -> Vec<Span> {
    let spans = grid.layers().flat_map(|layer| &layer.strips).flat_map(|strip| {
        let cells = strip.cells.iter().map(|&cell| usize::from(cell)).chain([END]);
        let spans = once((0, 0)).chain(cells.dedup_with_count()).tuple_windows();
        spans.map(|((_, above), (lines, cell))| Span { above, cell, lines })
    });
    spans.collect()
}

struct Trainer {
    book: Vec<u8>,
    /// The same by the cell above, and then by the cell.
    listed: Vec<[Lengths; CELLS + 1]>,
    /// The fewest nibbles for a span: by its lines, by what is listed for its first run, and by
    /// what is listed for its cell below itself.
    costs: Vec<[[usize; ALL_LENGTHS]; ALL_LENGTHS]>,
}

impl Trainer {
    fn new() -> Self {
        let mut costs = vec![[[0; ALL_LENGTHS]; ALL_LENGTHS]];
        for lines in 1..=STRIP_LINES {
            let fewest = |first: Lengths, rest: Lengths| {
                let with_run = |run: usize| {
                    nibbles(first >> (run - 1) & 1 == 1) + costs[lines - run][rest][rest]
                };
                (1..=lines.min(Run::LONGEST)).map(with_run).min().expect("a span has lines")
            };
            costs.push(from_fn(|first| from_fn(|rest| fewest(first, rest))));
        }
        Self { book: vec![0; BOOK_SIZE], listed: vec![[0; CELLS + 1]; CELLS + 1], costs }
    }

    fn nibbles(&self, spans: &[Span]) -> usize {
        let cost = |&Span { above, cell, lines }| {
            let head = if cell == END { 2 } else { 0 };
            head + self.costs[lines][self.listed[above][cell]][self.listed[cell][cell]]
        };
        spans.iter().map(cost).sum()
    }

    /// Lists anew what may come below `above`: again and again the run that saves the most.
    fn choose_runs<'a>(
        &mut self,
        above: usize,
        counts: impl Iterator<Item = (&'a Span, &'a usize)>,
    ) {
        // For each cell, what the set takes with each choice of its runs.
        let mut totals = [[0; ALL_LENGTHS]; CELLS + 1];
        for (span, count) in counts.filter(|(it, _)| it.above == above || it.cell == above) {
            for (choice, total) in totals[span.cell].iter_mut().enumerate() {
                let below =
                    |cell: usize| if cell == above { choice } else { self.listed[cell][span.cell] };
                *total += count * self.costs[span.lines][below(span.above)][below(span.cell)];
            }
        }
        let row = &mut self.listed[above];
        row.fill(0);
        for nibble in 0..CHOICES as u8 - 1 {
            let left = iproduct!(0..=END, 0..Run::LONGEST)
                .filter(|&(cell, bit)| bit < longest_run(cell) && row[cell] >> bit & 1 == 0);
            let best = left.min_by_key(|&(cell, bit)| {
                let saved = totals[cell][row[cell]] - totals[cell][row[cell] | 1 << bit];
                // Spare places go to small changes, which other sets are likely to need.
                (Reverse(saved), (cell ^ above).count_ones() as usize + 2 * bit)
            });
            let (cell, bit) = best.expect("there are more runs than places");
            row[cell] |= 1 << bit;
            let run = if cell == END { Run::END } else { Run::new(cell as u8, bit + 1) };
            self.book[book_index(above as u8, nibble)] = run.0;
        }
        self.book[book_index(above as u8, CHOICES as u8 - 1)] = Run::ESCAPE.0;
    }
}

fn longest_run(cell: usize) -> usize {
    match cell {
        0 => Run::LONGEST_EMPTY,
        END => 1,
        _ => Run::LONGEST,
    }
}
