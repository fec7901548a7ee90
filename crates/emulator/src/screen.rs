//! The picture that video RAM makes.

use hardware::Model;
use hardware::screen::{self, COLUMNS, HEIGHT, PIXEL_MASK, PIXELS_PER_BYTE};

use crate::Machine;

/// What the machine is plugged into, which decides what the attribute bits mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    /// Bright, dim and blinking; four greys on model 3.
    #[default]
    Tv,
    /// Green, red, blue and magenta.
    Rgb,
    /// Each two lines mix their colours.
    ColorAce,
}

impl Palette {
    /// The colour of each of [`Screen::indices`]. The first is black.
    pub fn colours(self) -> [[u8; 3]; 8] {
        let ([bright, dim], [first, second, third, fourth]) = (screen::BRIGHTNESSES, screen::GREYS);
        std::array::from_fn(|index| match self {
            Self::Tv => [[0, bright, dim, first, second, third, fourth, 0][index]; 3],
            _ => [RED, GREEN, BLUE].map(|bit| if index as u8 & bit == 0 { 0x00 } else { 0xFF }),
        })
    }
}

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const BLUE: u8 = 4;

/// What a video byte shows. Cells that look the same are equal, and the default is black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell([u8; 2]);

impl Cell {
    fn new(pixels: u8, ink: u8) -> Self {
        Self(if pixels == 0 || ink == BLACK { [0, BLACK] } else { [pixels, ink] })
    }

    /// Its pixels from the left, as indices into [`Palette::colours`].
    #[inline]
    pub fn indices(self) -> [u8; PIXELS_PER_BYTE] {
        let [pixels, ink] = self.0;
        std::array::from_fn(|bit| (pixels >> bit & 1) * ink)
    }
}

/// The screen at one moment.
#[derive(Clone, Copy)]
pub struct Screen<'a>(&'a Machine);

impl<'a> Screen<'a> {
    pub(crate) fn new(machine: &'a Machine) -> Self {
        Self(machine)
    }

    pub fn byte(self, column: usize, line: usize) -> u8 {
        self.0.ram()[usize::from(screen::address(column, line))]
    }

    /// Whether the pixel's bit is set, whatever its attribute.
    pub fn is_lit(self, x: usize, y: usize) -> bool {
        self.byte(x / PIXELS_PER_BYTE, y) >> (x % PIXELS_PER_BYTE) & 1 != 0
    }

    /// The 48 x 256 cells, line by line.
    pub fn cells(self, palette: Palette) -> Vec<Cell> {
        let (inks, mut cells) = (self.inks(palette), Vec::with_capacity(COLUMNS * HEIGHT));
        let bytes = |line| &self.0.ram()[screen::address(0, line).into()..][..COLUMNS];
        let ink = |byte: u8| inks[usize::from(byte >> PIXELS_PER_BYTE)];
        for line in 0..HEIGHT {
            let partner = if palette == Palette::ColorAce { line ^ 1 } else { line };
            let cell = |(&byte, &other)| Cell::new(byte & PIXEL_MASK, ink(byte) | ink(other));
            cells.extend(bytes(line).iter().zip(bytes(partner)).map(cell));
        }
        cells
    }

    /// The 288 x 256 pixels, line by line, as indices into [`Palette::colours`].
    pub fn indices(self, palette: Palette) -> Vec<u8> {
        self.cells(palette).into_iter().map(Cell::indices).collect::<Vec<_>>().into_flattened()
    }

    /// The 288 x 256 pixels, line by line, as red, green and blue.
    pub fn rgb(self, palette: Palette) -> Vec<[u8; 3]> {
        let colours = palette.colours();
        self.indices(palette).into_iter().map(|index| colours[usize::from(index)]).collect()
    }

    /// The colour of each attribute.
    fn inks(self, palette: Palette) -> [u8; 4] {
        let blinked_off = self.0.clock() / screen::BLINK_CLOCKS % 2 == 1;
        match palette {
            Palette::Tv if self.0.model() == Model::Three => [3, 4, 5, 6],
            Palette::Tv if blinked_off => [1, 2, BLACK, BLACK],
            Palette::Tv => [1, 2, 1, 2],
            Palette::Rgb | Palette::ColorAce => [GREEN, RED, BLUE, RED | BLUE],
        }
    }
}
