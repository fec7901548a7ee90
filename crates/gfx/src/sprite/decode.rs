//! Reads sprites back, as the 8080 does.

use super::code_book::CodeBook;
use super::format::{
    BIAS, FIRST_CALL, FIRST_REPEAT, MAX_COLUMNS, MAX_DEPTH, NEXT_COLUMN, PACKED, STEP, STRIP_LINES,
    call_length, repeat_length,
};
use super::grid::{CellGrid, Strip};
use crate::Frame;

pub(crate) struct Decoder<'a> {
    book: CodeBook,
    bytes: &'a [u8],
}

impl<'a> Decoder<'a> {
    /// `None`, here and below, means that the bytes are damaged.
    pub(crate) fn new(book: &[u8], bytes: &'a [u8]) -> Option<Self> {
        Some(Self { book: CodeBook::from_bytes(book)?, bytes })
    }

    /// Draws the sprite at `offset` on `frame`, origin on origin. Returns its size in bytes.
    pub(crate) fn draw(&self, offset: usize, frame: &mut Frame) -> Option<usize> {
        let mut at = offset;
        let top = isize::from(self.next(&mut at)?) - BIAS;
        let left = (isize::from(self.next(&mut at)?) - BIAS) * STEP;
        let mut grid = CellGrid { left, top, strips: Vec::new() };
        let mut column = 0;
        while let head @ 1.. = self.next(&mut at)? {
            column += usize::from(head & NEXT_COLUMN != 0);
            let line = self.next(&mut at)?.into();
            let codes = self.codes(head, &mut at).filter(|_| column < MAX_COLUMNS)?;
            let cells =
                codes.into_iter().map(|code| self.book.cell(code)).collect::<Option<_>>()?;
            grid.strips.push(Strip { column, line, cells });
        }
        for ((x, y), cell) in grid.placed_cells() {
            frame.draw_cell(x, y, cell);
        }
        Some(at - offset)
    }

    fn codes(&self, head: u8, at: &mut usize) -> Option<Vec<u8>> {
        let count = usize::from(head) & STRIP_LINES;
        if head & PACKED == 0 {
            return (0..count).map(|_| self.next(at)).collect();
        }
        let mut codes = Vec::new();
        self.play(at, count, 0, &mut codes)?;
        Some(codes)
    }

    /// Plays tokens until `codes` has `end` of them, which may cut the last token short.
    fn play(&self, at: &mut usize, end: usize, depth: u8, codes: &mut Vec<u8>) -> Option<()> {
        while codes.len() < end {
            match self.next(at)? {
                code @ ..FIRST_REPEAT => codes.push(code),
                token @ FIRST_REPEAT..FIRST_CALL => {
                    codes.resize(end.min(codes.len() + repeat_length(token)), *codes.last()?);
                }
                _ if depth == MAX_DEPTH => return None,
                token => {
                    let distance = u16::from_le_bytes([self.next(at)?, self.next(at)?]);
                    let mut target = (*at as u16).wrapping_sub(1).wrapping_add(distance).into();
                    let end = end.min(codes.len() + call_length(token));
                    self.play(&mut target, end, depth + 1, codes)?;
                }
            }
        }
        Some(())
    }

    fn next(&self, at: &mut usize) -> Option<u8> {
        *at += 1;
        self.bytes.get(*at - 1).copied()
    }
}
