//! A whole level as one picture.

use std::collections::BTreeMap;

use gfx::{Picture, Pixel};
use itertools::iproduct;

use crate::{COLUMNS, Kind, Level, ROWS, RoomCell, RoomGrid};

/// Pixels between rooms, where the map is marked.
const GAP: usize = 2;
/// Three pixels by five, a line to each octal digit.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717];
const DIGIT_SCALE: usize = 2;

/// An index into `PALETTE`.
#[derive(Clone, Copy)]
enum Ink {
    Outside,
    Unlit,
    Lit,
    Number,
    Opens,
    Closes,
}

const PALETTE: [[u8; 3]; 6] =
    [[40, 48, 72], [0, 0, 0], [255, 255, 255], [255, 216, 0], [0, 208, 64], [255, 64, 48]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapStyle {
    /// The rooms alone, with no gaps.
    Plain,
    /// With room numbers, and a line from each plate to what it works.
    Marked,
}

/// A PNG file of all rooms. `draw` gives a room's picture, in which a cell has `cell_height` lines.
pub fn map(
    level: &Level,
    style: MapStyle,
    cell_height: usize,
    draw: impl Fn(u8) -> Picture,
) -> Vec<u8> {
    let grid = RoomGrid::of(level);
    let pictures: Vec<(u8, Picture)> = grid.rooms().map(|(room, ..)| (room, draw(room))).collect();
    let (width, height) = (pictures[0].1.width(), pictures[0].1.height());
    let (pitch_x, pitch_y) = match style {
        // The strip on top of a room lies exactly on the floor edge that it repeats.
        MapStyle::Plain => (width, ROWS * cell_height),
        MapStyle::Marked => (width + GAP, height + GAP),
    };
    let corners: BTreeMap<u8, (usize, usize)> =
        grid.rooms().map(|(room, x, y)| (room, (x * pitch_x, y * pitch_y))).collect();
    let (right, bottom) =
        corners.values().fold((0, 0), |(right, bottom), &(x, y)| (x.max(right), y.max(bottom)));
    let mut sheet = Sheet::new(right + width, bottom + height);

    for (room, picture) in &pictures {
        let (left, top) = corners[room];
        for (y, line) in (top..).zip(picture.lines()) {
            for (ink, &pixel) in sheet.line(y)[left..].iter_mut().zip(line) {
                *ink = if pixel == Pixel::Lit { Ink::Lit } else { Ink::Unlit };
            }
        }
    }
    if style == MapStyle::Marked {
        let cell_width = width / COLUMNS;
        let floor = |place: &RoomCell| {
            let (left, top) = corners[&place.room];
            (
                left + place.column() * cell_width + cell_width * 3 / 4,
                top + (place.row() + 1) * cell_height - 4,
            )
        };
        for (plate, targets) in &level.links {
            let closes = level[*plate].kind == Kind::Closer;
            for target in targets {
                sheet.arrow(
                    floor(plate),
                    floor(target),
                    if closes { Ink::Closes } else { Ink::Opens },
                );
            }
        }
        for (&room, &corner) in &corners {
            sheet.number(corner, room);
        }
    }
    sheet.to_png().expect("a picture can be written to memory")
}

struct Sheet {
    width: usize,
    height: usize,
    inks: Vec<Ink>,
}

impl Sheet {
    fn new(width: usize, height: usize) -> Sheet {
        // Two pixels make a byte of the file.
        let width = width.next_multiple_of(2);
        Sheet { width, height, inks: vec![Ink::Outside; width * height] }
    }

    fn line(&mut self, y: usize) -> &mut [Ink] {
        &mut self.inks[y * self.width..][..self.width]
    }

    fn fill(&mut self, (left, top): (usize, usize), width: usize, height: usize, ink: Ink) {
        (top..top + height).for_each(|y| self.line(y)[left..][..width].fill(ink));
    }

    /// A square on the plate, and a line that ends half way up the target, clear of the floors.
    fn arrow(&mut self, from: (usize, usize), (to_x, to_y): (usize, usize), ink: Ink) {
        let to = (to_x + 4, to_y - 24);
        self.fill((from.0 - 3, from.1 - 3), 7, 7, ink);
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        for step in 0..=steps {
            let between = |from, to| (from * (steps - step) + to * step) / steps;
            self.fill((between(from.0, to.0), between(from.1, to.1)), 2, 2, ink);
        }
    }

    fn number(&mut self, (left, top): (usize, usize), number: u8) {
        let digits = number.to_string();
        self.fill((left, top), (4 * digits.len() + 1) * DIGIT_SCALE, 7 * DIGIT_SCALE, Ink::Outside);
        for (index, digit) in digits.bytes().enumerate() {
            let shape = DIGITS[usize::from(digit - b'0')];
            for (y, x) in iproduct!(0..5, 0..3).filter(|(y, x)| shape >> (14 - 3 * y - x) & 1 == 1)
            {
                let corner =
                    (left + (1 + 4 * index + x) * DIGIT_SCALE, top + (1 + y) * DIGIT_SCALE);
                self.fill(corner, DIGIT_SCALE, DIGIT_SCALE, Ink::Number);
            }
        }
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(PALETTE.as_flattened());
        encoder.set_filter(png::Filter::NoFilter);
        // The default takes three times as long, to save a quarter.
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        let mut writer = encoder.write_header()?;
        let (pairs, _) = self.inks.as_chunks();
        let bytes = pairs.iter().map(|&[left, right]| (left as u8) << 4 | right as u8);
        writer.write_image_data(&Vec::from_iter(bytes))?;
        writer.finish()?;
        Ok(file)
    }
}
