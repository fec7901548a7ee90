//! Reads compact sprites back, as the 8080 does.

use super::CompactBook;
use super::format::{BOX_SIZE, Head, LAYERED, Run, UNPACKED, cleared, with_halo};
use crate::{Cell, Frame, PIXELS_PER_CELL};

/// Draws the sprite that `bytes` start with on `frame`, origin on origin. Returns its size in
/// bytes, or `None` if it is damaged.
pub(crate) fn draw(book: &CompactBook, bytes: &[u8], frame: &mut Frame) -> Option<usize> {
    let Some([LAYERED, low, high, layers @ ..]) = bytes.get(BOX_SIZE..) else {
        return draw_layer(book, bytes, with_halo, frame);
    };
    let underlay = draw_layer(book, layers, cleared, frame)
        .filter(|size| size + 1 == u16::from_le_bytes([*low, *high]).into())?;
    let lit = draw_layer(book, &layers[underlay..], with_halo, frame)?;
    Some(bytes.len() - layers.len() + underlay + lit)
}

fn draw_layer(
    book: &CompactBook,
    bytes: &[u8],
    cell: fn(u8) -> Cell,
    frame: &mut Frame,
) -> Option<usize> {
    let (&[left, width, top, height], rest) = bytes.split_first_chunk::<BOX_SIZE>()?;
    let mut reader = match rest.strip_prefix(&[UNPACKED]) {
        Some(rest) => Reader { rest, book: None, high_nibble: None },
        None => Reader { rest, book: Some(book), high_nibble: None },
    };
    let (left, top) = (isize::from(left as i8), isize::from(top as i8));
    for x in (left..left + isize::from(width)).step_by(PIXELS_PER_CELL) {
        loop {
            let Head { mut line, is_last } = Head::from_byte(reader.byte()?);
            let mut above = 0;
            while let run = reader.run(above)?
                && run != Run::END
            {
                above = run.lit();
                for _ in 0..run.lines() {
                    frame.draw_cell(x, top + isize::from(line), cell(above));
                    line = line.checked_add(1).filter(|&line| line <= height)?;
                }
            }
            if is_last {
                break;
            }
        }
    }
    Some(bytes.len() - reader.rest.len())
}

struct Reader<'a> {
    rest: &'a [u8],
    /// `None` if the sprite is not packed.
    book: Option<&'a CompactBook>,
    high_nibble: Option<u8>,
}

impl Reader<'_> {
    fn run(&mut self, above: u8) -> Option<Run> {
        let listed = match self.book {
            Some(book) => book.run(above, self.nibble()?)?,
            None => Run::ESCAPE,
        };
        if listed == Run::ESCAPE { self.byte().map(Run) } else { Some(listed) }
    }

    fn nibble(&mut self) -> Option<u8> {
        self.high_nibble.take().or_else(|| {
            let byte = self.byte()?;
            self.high_nibble = Some(byte >> 4);
            Some(byte & 0xF)
        })
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }
}
