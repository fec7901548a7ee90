//! One picture of a whole set, with what each image costs.

use std::sync::LazyLock;

use image::{Rgb, RgbImage};
use itertools::{Itertools, iproduct};

use crate::convert::Entry;
use crate::file::png;
use crate::{Converted, Pixel};

const ZOOM: usize = 2;
const WIDTH: usize = 1200;
/// No row of images starts below this line.
const LOWEST_ROW: usize = 10_000;
const GAP: usize = 12;
const LETTER_WIDTH: usize = 6;
const LINE_HEIGHT: usize = 10;
const LONGEST_LABEL: usize = 32;
/// An image is shown up to this size, as it may have a wide empty margin.
const LONGEST_SIDE: usize = 512;

const PAPER: Rgb<u8> = Rgb([0x20, 0x24, 0x30]);
const TEXT: Rgb<u8> = Rgb([0xE8, 0xD8, 0xA0]);
const TRANSPARENT: Rgb<u8> = Rgb([0x50, 0x68, 0x88]);
const CHANGED: Rgb<u8> = Rgb([0xFF, 0x20, 0x20]);

/// The lines of the library's font as they stand in its source: eight glyphs side by side.
static FONT: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let lines = include_str!("../../../asm/lib/font.asm").lines();
    let rows = lines.filter_map(|line| line.strip_prefix("        font_line "));
    rows.map(|row| row.split(", ").collect()).collect()
});

impl Converted {
    /// A PNG file. Transparent pixels are blue, and those that merging changed are red.
    pub fn contact_sheet(&self) -> Vec<u8> {
        let cards = self.entries.iter().map(Card::new).collect_vec();
        let (mut x, mut y) = (GAP, 2 * GAP + LINE_HEIGHT);
        let (mut right, mut bottom) = (0, y);
        let mut place = |card: &Card| {
            if x + card.width() > WIDTH {
                (x, y) = (GAP, bottom + GAP);
            }
            let corner = (y <= LOWEST_ROW).then_some((x, y))?;
            (right, bottom) = (right.max(x + card.width()), bottom.max(y + card.height()));
            x += card.width() + GAP;
            Some(corner)
        };
        let corners = cards.iter().map_while(&mut place).collect_vec();
        let (bytes, book) = (self.bytes.len(), self.book.len());
        let mut title = format!("{} images in {bytes} bytes, code book {book}", cards.len());
        if corners.len() < cards.len() {
            title += &format!("; only the first {} are shown", corners.len());
        }
        let right = right.max(GAP + title.len() * LETTER_WIDTH);
        let mut sheet = RgbImage::from_pixel((right + GAP) as u32, (bottom + GAP) as u32, PAPER);
        print(&mut sheet, &title, (GAP, GAP));
        cards.iter().zip(corners).for_each(|(card, corner)| card.draw(&mut sheet, corner));
        png(sheet)
    }
}

struct Card<'a> {
    entry: &'a Entry,
    labels: Vec<String>,
    size: (usize, usize),
}

impl<'a> Card<'a> {
    fn new(entry: &'a Entry) -> Self {
        let name = entry.frame.name.chars().take(LONGEST_LABEL).collect();
        let mut labels = vec![name, format!("{} B", entry.bytes.len())];
        labels.extend(entry.clocks.map(|clocks| format!("{clocks} T")));
        let picture = &entry.frame.picture;
        let size = (picture.width().min(LONGEST_SIDE), picture.height().min(LONGEST_SIDE));
        Self { entry, labels, size }
    }

    fn width(&self) -> usize {
        let labels = self.labels.iter().map(|label| label.chars().count() * LETTER_WIDTH);
        labels.fold(ZOOM * self.size.0, usize::max)
    }

    fn height(&self) -> usize {
        self.labels.len() * LINE_HEIGHT + ZOOM * self.size.1
    }

    fn draw(&self, sheet: &mut RgbImage, (left, mut top): (usize, usize)) {
        for label in &self.labels {
            print(sheet, label, (left, top));
            top += LINE_HEIGHT;
        }
        let mut plot = |x: usize, y: usize, colour| {
            for (across, down) in iproduct!(0..ZOOM, 0..ZOOM) {
                sheet[((left + ZOOM * x + across) as u32, (top + ZOOM * y + down) as u32)] = colour;
            }
        };
        for (y, x) in iproduct!(0..self.size.1, 0..self.size.0) {
            let colour = match self.entry.frame.picture.get(x, y) {
                Pixel::Unlit => Rgb([0; 3]),
                Pixel::Lit => Rgb([255; 3]),
                Pixel::Transparent => TRANSPARENT,
            };
            plot(x, y, colour);
        }
        let shown = self.entry.changed.iter().filter(|(x, y)| *x.max(y) < LONGEST_SIDE);
        shown.for_each(|&(x, y)| plot(x, y, CHANGED));
    }
}

fn print(sheet: &mut RgbImage, text: &str, (left, top): (usize, usize)) {
    for (left, letter) in (left..).step_by(LETTER_WIDTH).zip(text.chars()) {
        let glyph = if matches!(letter, ' '..='~') { letter } else { '?' } as usize - ' ' as usize;
        for (y, row) in (top..).zip(&FONT[glyph / 8 * 8..][..8]) {
            for (x, _) in row[glyph % 8].match_indices('1') {
                sheet[((left + x) as u32, y as u32)] = TEXT;
            }
        }
    }
}
