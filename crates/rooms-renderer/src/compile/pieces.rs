//! Pieces: pictures at their place in a cell, each numbered once however often it is used.

use gfx::coder::{Spot, UnpackedImage, token::PIXELS};
use gfx::{Cell, Picture, Pixel};
use indexmap::IndexMap;
use rooms_tileset::{CELL_WIDTH, TileSet};

use super::{CompileError, MAX_PIECES};

pub(super) const CELL_BYTES: usize = CELL_WIDTH / gfx::PIXELS_PER_CELL;

pub(super) type PieceId = usize;
/// The piece that draws nothing.
pub(super) const NOTHING: PieceId = 0;

/// Some pixels of a cell: its lines from the bottom up.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Area(pub(super) Vec<[u8; CELL_BYTES]>);

impl Area {
    pub(super) fn empty(height: usize) -> Self {
        Self(vec![[0; CELL_BYTES]; height])
    }

    pub(super) fn full(height: usize) -> Self {
        Self(vec![[PIXELS; CELL_BYTES]; height])
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.bytes_with(other).for_each(|(own, other)| *own |= other);
    }

    pub(super) fn keep(&mut self, other: &Self) {
        self.bytes_with(other).for_each(|(own, other)| *own &= other);
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0
            .as_flattened()
            .iter()
            .zip(other.0.as_flattened())
            .any(|(own, other)| own & other != 0)
    }

    pub(super) fn inverted(&self) -> Self {
        Self(self.0.iter().map(|line| line.map(|byte| PIXELS & !byte)).collect())
    }

    /// Each pixel drawn out to the top of a cell that is `height` high.
    pub(super) fn smeared_up(&self, height: usize) -> Self {
        let lines = (0..height).scan([0; CELL_BYTES], |smear, y| {
            let line = self.0.get(y).unwrap_or(&[0; CELL_BYTES]);
            *smear = std::array::from_fn(|x| smear[x] | line[x]);
            Some(*smear)
        });
        Self(lines.collect())
    }

    fn bytes_with(&mut self, other: &Self) -> impl Iterator<Item = (&mut u8, u8)> {
        self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened().iter().copied())
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    /// The cell's lines from the bottom up.
    pub(super) lines: Vec<[Cell; CELL_BYTES]>,
    /// How many lines higher it may also be drawn.
    pub(super) travel: usize,
}

impl Piece {
    /// `picture` at `x`, with its bottom on each of `lines`, in a cell that is `height` high.
    pub(super) fn new(
        picture: &Picture,
        x: usize,
        lines: impl IntoIterator<Item = usize>,
        height: usize,
    ) -> Self {
        let mut cell = Picture::filled(CELL_WIDTH, height, Pixel::Transparent);
        for line in lines {
            cell.draw(picture, x as isize, height as isize - (line + picture.height()) as isize);
        }
        let lines = (0..height).rev().map(|y| std::array::from_fn(|x| cell.cell(x, y))).collect();
        Self { lines, travel: 0 }
    }

    /// Draws `other`, raised by `lift` lines, over this piece.
    pub(super) fn draw(&mut self, other: &Self, lift: usize) {
        for (line, above) in self.lines.iter_mut().skip(lift).zip(&other.lines) {
            *line = std::array::from_fn(|x| above[x].over(line[x]));
        }
    }

    pub(super) fn area(&self, pixels: impl Fn(Cell) -> u8) -> Area {
        Area(self.lines.iter().map(|line| line.map(&pixels)).collect())
    }

    pub(super) fn opaque(&self) -> Area {
        self.area(|cell| PIXELS & !cell.and_mask())
    }

    pub(super) fn drawn_lines(&self) -> impl Iterator<Item = usize> {
        (0..self.lines.len()).filter(|&y| self.lines[y] != [Cell::TRANSPARENT; CELL_BYTES])
    }

    /// How many bytes it draws on.
    pub(super) fn size(&self) -> u64 {
        self.lines.as_flattened().iter().filter(|&&cell| cell != Cell::TRANSPARENT).count() as u64
    }

    /// The highest line that it can reach.
    pub(super) fn top(&self) -> usize {
        self.drawn_lines().last().map_or(0, |line| line + self.travel)
    }

    pub(super) fn image(
        &self,
        under: &Area,
        hidden: &Area,
        uses: Vec<(usize, u64)>,
    ) -> UnpackedImage {
        let spot = |x: usize, y: usize| Spot {
            cell: self.lines[y][x],
            under: under.0[y][x],
            hidden: hidden.0[y][x],
        };
        let column = |x| (0..self.lines.len()).map(|y| spot(x, y)).collect();
        UnpackedImage {
            columns: (0..CELL_BYTES).map(column).collect(),
            is_single_pass: false,
            uses,
        }
    }
}

/// Pieces by number, each with the name of its picture.
pub(super) struct Catalogue<'a> {
    pub(super) set: &'a TileSet,
    pub(super) pieces: IndexMap<Piece, &'a str>,
}

impl<'a> Catalogue<'a> {
    pub(super) fn new(set: &'a TileSet) -> Self {
        let lines = vec![[Cell::TRANSPARENT; CELL_BYTES]; set.cell_height()];
        Self { set, pieces: IndexMap::from([(Piece { lines, travel: 0 }, "nothing")]) }
    }

    pub(super) fn get(&self, id: PieceId) -> &Piece {
        self.pieces.get_index(id).expect("numbers come from this catalogue").0
    }

    pub(super) fn check_count(&self) -> Result<(), CompileError> {
        match self.pieces.len() - 1 {
            ..=MAX_PIECES => Ok(()),
            count => Err(CompileError::ManyPieces(count)),
        }
    }

    pub(super) fn name(&self, id: PieceId) -> &'a str {
        self.pieces[id]
    }

    /// The number of `piece`, which is made of the picture `name`.
    pub(super) fn add(&mut self, piece: Piece, name: &'a str) -> PieceId {
        let entry = self.pieces.entry(piece);
        let id = entry.index();
        entry.or_insert(name);
        id
    }
}
