//! For each cell, the runs that most often come below it.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::format::{BOOK_SIZE, CELLS, CHOICES, Run, book_index};
use super::grid::LitGrid;
use crate::Frame;
use crate::sprite::SpriteError;

/// The book decides how cells are cut into runs, and those decide the book. This many rounds of
/// that leave next to nothing to gain.
const ROUNDS: usize = 4;
/// A run that the book lacks takes the escape and a whole byte.
const ESCAPED_NIBBLES: usize = 3;

/// What packs a set of compact sprites, and any others that look like them.
#[derive(Clone, Debug, Default)]
pub struct CompactBook {
    /// As the 8080 reads them; none if sprites are not packed.
    bytes: Vec<u8>,
    /// By the cell above and the run's byte.
    nibbles: Vec<[Option<u8>; 256]>,
}

/// A run, and the cell above it.
pub(super) type Step = (u8, Run);

impl CompactBook {
    /// The book that packs `frames` best. It is empty if it would take more bytes than it saves.
    pub fn train(frames: &[Frame]) -> Result<Self, SpriteError> {
        let grids: Vec<_> = frames.iter().map(|frame| LitGrid::all(frame, false)).try_collect()?;
        Ok(Self::for_grids(&grids, None))
    }

    /// Each item holds the grids that one sprite may take.
    pub(super) fn for_grids(sprites: &[Vec<LitGrid>], clocks: Option<u32>) -> Self {
        let book = (0..ROUNDS).fold(Self::default(), |book, _| book.improved(sprites));
        let size = |book: &Self| {
            let sizes = sprites.iter().map(|grids| book.choose(grids, clocks).bytes.len());
            book.bytes.len() + sizes.sum::<usize>()
        };
        [Self::default(), book].into_iter().min_by_key(size).unwrap_or_default()
    }

    /// `None` if `bytes` are no book.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        [0, BOOK_SIZE].contains(&bytes.len()).then(|| Self::new(bytes.to_vec()))
    }

    /// What `sprite_use_book` takes, and `sprite_use_aligned_book` at a multiple of 256.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes.clone()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub(super) fn run(&self, above: u8, nibble: u8) -> Option<Run> {
        self.bytes.get(book_index(above, nibble)).copied().map(Run)
    }

    pub(super) fn nibble(&self, (above, run): Step) -> Option<u8> {
        self.nibbles.get(usize::from(above))?[usize::from(run.0)]
    }

    /// Cuts `cells` into the runs that take the fewest nibbles, and then into the fewest runs.
    /// [`Run::END`] comes last.
    pub(super) fn parse(&self, cells: &[u8]) -> Vec<Step> {
        let above = |at: usize| at.checked_sub(1).map_or(0, |at| cells[at]);
        // The nibbles and runs from each cell on, and the first of those runs.
        let mut best = vec![((0, 0), Run::END); cells.len() + 1];
        for (at, &lit) in cells.iter().enumerate().rev() {
            let equal = cells[at..].iter().take(Run::LONGEST).take_while(|&&it| it == lit).count();
            let ways = (1..=equal).rev().map(|lines| {
                let (run, (nibbles, runs)) = (Run::new(lit, lines), best[at + lines].0);
                ((nibbles + self.nibbles_for((above(at), run)), runs + 1), run)
            });
            best[at] = ways.min_by_key(|&(cost, _)| cost).expect("a cell equals itself");
        }
        let starts = std::iter::successors(Some(0), |&at| {
            (at < cells.len()).then(|| at + best[at].1.lines())
        });
        starts.map(|at| (above(at), best[at].1)).collect()
    }

    fn nibbles_for(&self, step: Step) -> usize {
        self.nibble(step).map_or(ESCAPED_NIBBLES, |_| 1)
    }

    /// The book of the runs that this one cuts the sprites into, each on its best grid.
    fn improved(&self, sprites: &[Vec<LitGrid>]) -> Self {
        let mut counts = vec![[0u32; 256]; CELLS];
        for grids in sprites {
            let parses = grids.iter().map(|grid| {
                grid.strips.iter().flat_map(|strip| self.parse(&strip.cells)).collect_vec()
            });
            let cost = |steps: &Vec<Step>| steps.iter().map(|&it| self.nibbles_for(it)).sum();
            for (above, run) in parses.min_by_key::<usize, _>(cost).unwrap_or_default() {
                counts[usize::from(above)][usize::from(run.0)] += 1;
            }
        }
        let mut bytes = vec![0; BOOK_SIZE];
        for (above, counts) in (0..).zip(counts) {
            let runs = (0..=u8::MAX).filter(|&run| run != Run::ESCAPE.0);
            let common = runs.k_smallest_by_key(CHOICES - 1, |&run| {
                // Spare places go to what other sets are likely to need.
                let change = (Run(run).lit() ^ above).count_ones() as usize + Run(run).lines();
                (Reverse(counts[usize::from(run)]), change, run)
            });
            for (nibble, run) in (0..).zip(common.chain([Run::ESCAPE.0])) {
                bytes[book_index(above, nibble)] = run;
            }
        }
        Self::new(bytes)
    }

    fn new(bytes: Vec<u8>) -> Self {
        let mut nibbles = vec![[None; 256]; bytes.len() / CHOICES];
        for (above, nibble) in iproduct!(0..nibbles.len(), 0..CHOICES as u8) {
            nibbles[above][usize::from(bytes[book_index(above as u8, nibble)])] = Some(nibble);
        }
        Self { bytes, nibbles }
    }
}
