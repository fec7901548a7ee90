//! The picture that video RAM makes.

use image::{Rgb, RgbImage};
use model::Model;
use model::screen::{self, HEIGHT, PIXELS_PER_BYTE, WIDTH};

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
        std::array::from_fn(|index| match self {
            Self::Tv => [[0x00, 0xFF, 0xA0, 0xC8, 0x90, 0x58, 0, 0][index]; 3],
            _ => [RED, GREEN, BLUE].map(|bit| if index as u8 & bit == 0 { 0x00 } else { 0xFF }),
        })
    }
}

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const BLUE: u8 = 4;
const RGB_INKS: [u8; 4] = [GREEN, RED, BLUE, RED | BLUE];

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

    /// The 288 x 256 pixels, line by line, as indices into [`Palette::colours`].
    pub fn indices(self, palette: Palette) -> Vec<u8> {
        let mut pixels = Vec::with_capacity(WIDTH * HEIGHT);
        for line in 0..HEIGHT {
            for column in 0..screen::COLUMNS {
                let (byte, ink) = (self.byte(column, line), self.ink(column, line, palette));
                pixels.extend((0..PIXELS_PER_BYTE).map(|bit| (byte >> bit & 1) * ink));
            }
        }
        pixels
    }

    pub fn image(self, palette: Palette) -> RgbImage {
        let (indices, colours) = (self.indices(palette), palette.colours());
        RgbImage::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| {
            Rgb(colours[usize::from(indices[y as usize * WIDTH + x as usize])])
        })
    }

    fn ink(self, column: usize, line: usize, palette: Palette) -> u8 {
        let attribute = |line| usize::from(self.byte(column, line) >> PIXELS_PER_BYTE);
        let blinked_off = self.0.clock() / screen::BLINK_CLOCKS % 2 == 1;
        match palette {
            Palette::Tv if self.0.model() == Model::Three => [1, 3, 4, 5][attribute(line)],
            Palette::Tv if blinked_off => [1, 2, BLACK, BLACK][attribute(line)],
            Palette::Tv => [1, 2, 1, 2][attribute(line)],
            Palette::Rgb => RGB_INKS[attribute(line)],
            Palette::ColorAce => RGB_INKS[attribute(line)] | RGB_INKS[attribute(line ^ 1)],
        }
    }
}
