//! For each cell, the runs that most often come below it.

use itertools::{Itertools, iproduct};

use super::format::{BOOK_SIZE, CHOICES, Run, book_index, nibbles};
use super::grid::Grid;
use super::train::train;
use crate::Frame;
use crate::sprite::SpriteError;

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
        let grids: Vec<_> = frames.iter().map(|frame| Grid::all(frame, false)).try_collect()?;
        Ok(Self::for_grids(&grids, None))
    }

    /// Each item holds the grids that one sprite may take.
    pub(super) fn for_grids(sprites: &[Vec<Grid>], clocks: Option<u32>) -> Self {
        let book = Self::new(train(sprites));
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
                let (run, (rest, runs)) = (Run::new(lit, lines), best[at + lines].0);
                ((rest + nibbles(self.nibble((above(at), run)).is_some()), runs + 1), run)
            });
            best[at] = ways.min_by_key(|&(cost, _)| cost).expect("a cell equals itself");
        }
        let starts = std::iter::successors(Some(0), |&at| {
            (at < cells.len()).then(|| at + best[at].1.lines())
        });
        starts.map(|at| (above(at), best[at].1)).collect()
    }

    fn new(bytes: Vec<u8>) -> Self {
        let mut nibbles = vec![[None; 256]; bytes.len() / CHOICES];
        for (above, nibble) in iproduct!(0..nibbles.len(), 0..CHOICES as u8) {
            nibbles[above][usize::from(bytes[book_index(above as u8, nibble)])] = Some(nibble);
        }
        Self { bytes, nibbles }
    }
}
