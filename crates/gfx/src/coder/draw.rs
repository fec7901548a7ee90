//! Draws a packed image, as `draw_piece` does on the 8080.

use super::token::{
    self, FAR_REACH, MAX_CALL, MAX_DEPTH, MAX_NEAR_CALL, Mode, NEAR_REACH, PIXELS, SHORTEST_CALL,
    outline,
};
use crate::{Cell, Picture};

/// What is wrong with packed bytes, and at which offset.
#[derive(Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum DrawError {
    #[error("the packed image runs out of its data at byte {0}")]
    Truncated(usize),
    #[error("byte {0} of the packed image draws outside it")]
    Outside(usize),
    #[error("the call before byte {0} of the packed image nests too deeply or never ends")]
    Endless(usize),
}

/// Draws the image at offset `start` on `picture`, whose bottom left corner is its origin.
pub fn draw(bytes: &[u8], start: usize, picture: &mut Picture) -> Result<(), DrawError> {
    // No pass of a sound image has more tokens than two for each byte that it could draw.
    let fuel = 2 * (picture.columns() + 1) * (picture.height() + 1) * usize::from(MAX_DEPTH) * 6;
    let mut pen = Pen { bytes, picture, mode: Mode::Or, first_line: 0, column: 0, line: 0, fuel };
    let mut at = start;
    pen.start_pass(&mut at)?;
    pen.run(at, bytes.len() + 1, 0)
}

struct Pen<'a> {
    bytes: &'a [u8],
    picture: &'a mut Picture,
    mode: Mode,
    first_line: usize,
    column: usize,
    line: usize,
    fuel: usize,
}

impl Pen<'_> {
    fn run(&mut self, mut at: usize, end: usize, depth: u8) -> Result<(), DrawError> {
        if depth > MAX_DEPTH {
            return Err(DrawError::Endless(end));
        }
        while at != end {
            self.fuel = self.fuel.checked_sub(1).ok_or(DrawError::Endless(at))?;
            let byte = self.next(&mut at)?;
            let code = byte.wrapping_add(token::BIAS);
            match code {
                _ if byte >= token::VALUE => self.put(byte, at)?,
                _ if byte == token::END => break,
                0 | token::COLUMN.. => {
                    self.column += 1;
                    self.line = self.first_line + usize::from(code.wrapping_neg());
                }
                token::SKIP.. => self.line += usize::from((code | token::COLUMN).wrapping_neg()),
                token::LOOP.. => {
                    let (end, times) = (at - 1, self.next(&mut at)?);
                    let start = end.checked_sub(MAX_CALL - usize::from(code - token::LOOP));
                    let start = start.ok_or(DrawError::Truncated(at))?;
                    (0..times).try_for_each(|_| self.run(start, end, depth + 1))?;
                }
                _ if code == token::RUN => self.start_pass(&mut at)?,
                token::RUN.. => {
                    let first = self.next(&mut at)?;
                    let last =
                        if first & token::RUN_OF_TWO == 0 { first } else { self.next(&mut at)? };
                    let is_odd = first & token::RUN_IS_ODD != 0;
                    let length = 2 * usize::from(code - token::RUN) - usize::from(is_odd);
                    (0..length).rev().try_for_each(|left| self.put([last, first][left % 2], at))?;
                }
                _ => {
                    let (distance, length) = match code {
                        token::FAR_CALL.. => {
                            let offset = u16::from_le_bytes([self.next(&mut at)?, code >> 3 & 7]);
                            (FAR_REACH - usize::from(offset), MAX_CALL - usize::from(code & 7))
                        }
                        _ => (
                            NEAR_REACH - usize::from(code >> 2 & 0x0F),
                            MAX_NEAR_CALL - usize::from(code & 3),
                        ),
                    };
                    let back = |bytes| at.checked_sub(bytes).ok_or(DrawError::Truncated(at));
                    let start = distance + length;
                    match length {
                        SHORTEST_CALL if code >= token::FAR_CALL => at = back(distance)?,
                        _ => self.run(back(start)?, back(distance)?, depth + 1)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn start_pass(&mut self, at: &mut usize) -> Result<(), DrawError> {
        (self.mode, self.first_line) = token::read_header(self.next(at)?);
        (self.column, self.line) = (0, self.first_line);
        Ok(())
    }

    fn put(&mut self, value: u8, at: usize) -> Result<(), DrawError> {
        let y = self.picture.height().checked_sub(self.line + 1);
        let y = y.filter(|_| self.column < self.picture.columns());
        let y = y.ok_or(DrawError::Outside(at - 1))?;
        let cell = match self.mode {
            Mode::And => Cell::from_masks(value, 0),
            Mode::Outlined => Cell::from_masks(!outline(value & PIXELS), value),
            Mode::Or => Cell::from_masks(PIXELS, value),
            Mode::Copy => Cell::from_masks(0, value),
        };
        self.picture.set_cell(self.column, y, cell.over(self.picture.cell(self.column, y)));
        self.line += 1;
        Ok(())
    }

    fn next(&self, at: &mut usize) -> Result<u8, DrawError> {
        *at += 1;
        self.bytes.get(*at - 1).copied().ok_or(DrawError::Truncated(*at - 1))
    }
}
