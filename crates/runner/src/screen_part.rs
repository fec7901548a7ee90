//! A rectangle of the screen, as the pictures of an animation store it.

use std::ops::Range;

use emulator::Cell;
use hardware::screen::{COLUMNS, PIXELS_PER_BYTE};

pub struct ScreenPart {
    columns: Range<usize>,
    lines: Range<usize>,
    cells: Vec<Cell>,
}

impl ScreenPart {
    /// Cuts it from the cells of a whole screen. It must not be empty.
    pub fn of(screen: &[Cell], columns: Range<usize>, lines: Range<usize>) -> Self {
        let rows = lines.clone().map(|line| &screen[line * COLUMNS..][columns.clone()]);
        Self { cells: rows.collect::<Vec<_>>().concat(), columns, lines }
    }

    /// The smallest part of the screen `new` that has all in which it differs from `old`.
    pub fn changed(old: &[Cell], new: &[Cell]) -> Option<Self> {
        let (mut columns, mut lines) = ([false; COLUMNS], Vec::new());
        for (old, new) in old.as_chunks::<COLUMNS>().0.iter().zip(new.as_chunks::<COLUMNS>().0) {
            let mut is_changed = false;
            for ((column, old), new) in columns.iter_mut().zip(old).zip(new) {
                *column |= old != new;
                is_changed |= old != new;
            }
            lines.push(is_changed);
        }
        let extent = |changed: &[bool]| {
            Some(changed.iter().position(|&it| it)?..changed.iter().rposition(|&it| it)? + 1)
        };
        Some(Self::of(new, extent(&columns)?, extent(&lines)?))
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Left, top, width and height, in pixels that are `scale` times as many.
    pub fn rectangle(&self, scale: usize) -> [u16; 4] {
        let [left, width] = [self.columns.start, self.columns.len()].map(|it| it * PIXELS_PER_BYTE);
        [left, self.lines.start, width, self.lines.len()].map(|it| (it * scale) as u16)
    }

    /// Those pixels, line by line, as indices into the palette.
    pub fn indices(&self, scale: usize) -> Vec<u8> {
        let width = self.columns.len() * PIXELS_PER_BYTE * scale;
        let mut indices = Vec::with_capacity(width * self.lines.len() * scale);
        let sources: Vec<_> = (0..width).map(|x| x / scale).collect();
        for cells in self.cells.chunks(self.columns.len()) {
            let pixels: Vec<_> = cells.iter().map(|cell| cell.indices()).collect();
            indices.extend(sources.iter().map(|&x| pixels.as_flattened()[x]));
            (1..scale).for_each(|_| indices.extend_from_within(indices.len() - width..));
        }
        indices
    }

    /// The same, with two in a byte.
    pub fn nibbles(&self, scale: usize) -> Vec<u8> {
        self.indices(scale).as_chunks().0.iter().map(|&[left, right]| left << 4 | right).collect()
    }
}
