//! The size of a tile and of a screen, and where the screen is drawn.

use hardware::screen::{HEIGHT, PIXELS_PER_BYTE, WIDTH};
use miette::{Result, bail, ensure};

use crate::asset::Entry;
use crate::limits::{LEAST_TILE_HEIGHT, TILE_HEIGHT, TILE_WIDTH};

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) tile_width: usize,
    pub(crate) tile_height: usize,
    /// Of a screen.
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) at: (usize, usize),
    /// How many lines share a colour.
    pub(crate) colour_lines: usize,
}

impl Grid {
    pub(crate) fn new(entry: &Entry, map: &tiled::Map) -> Result<Self> {
        let (format, (x, y)) = (entry.format, entry.at);
        let Some(colour_lines) = format.colour_lines() else {
            bail!(
                help = "choose Bitmap, Brightness, Greys, Rgb or ColorAce",
                "tiles cannot have the format {format:?}"
            );
        };
        let (tile_width, tile_height) = (map.tile_width as usize, map.tile_height as usize);
        ensure!(
            (1..=TILE_WIDTH).contains(&tile_width)
                && tile_width.is_multiple_of(PIXELS_PER_BYTE)
                && (LEAST_TILE_HEIGHT..=TILE_HEIGHT).contains(&tile_height),
            help = format!(
                "a video byte has {PIXELS_PER_BYTE} pixels, so a tile is 6, 12, 18... \
                 {TILE_WIDTH} wide. It is {LEAST_TILE_HEIGHT} to {TILE_HEIGHT} high"
            ),
            "tiles of {tile_width} x {tile_height} cannot be drawn"
        );
        ensure!(
            tile_height.is_multiple_of(colour_lines) && y.is_multiple_of(colour_lines),
            "in {format:?} two lines share a colour, so the height of a tile and the y of `at` \
             must be even"
        );
        ensure!(x.is_multiple_of(PIXELS_PER_BYTE), "the x of `at` must be a multiple of 6");

        let most = (WIDTH.saturating_sub(x) / tile_width, HEIGHT.saturating_sub(y) / tile_height);
        let (width, height) = (map.width as usize, map.height as usize);
        let even = || even_part(width, most.0).zip(even_part(height, most.1));
        let Some((columns, rows)) = entry.screen.or_else(even) else {
            bail!(
                help = format!(
                    "a screen holds up to {} x {} tiles. Resize the map to a multiple of its \
                     screen, and give that as `screen: (COLUMNS, ROWS)`",
                    most.0, most.1
                ),
                "a map of {width} x {height} tiles cannot be cut into equal screens"
            );
        };
        ensure!(
            (1..=most.0).contains(&columns) && (1..=most.1).contains(&rows),
            "a screen of {columns} x {rows} tiles does not fit: at ({x}, {y}) there is room for \
             {} x {}",
            most.0,
            most.1
        );
        Ok(Self { tile_width, tile_height, columns, rows, at: entry.at, colour_lines })
    }

    /// How many screens `map` has across and down.
    pub(crate) fn screens_of(&self, map: &tiled::Map) -> Result<(usize, usize)> {
        let Self { tile_width, tile_height, columns, rows, .. } = *self;
        ensure!(
            (map.tile_width as usize, map.tile_height as usize) == (tile_width, tile_height),
            "its tiles are {} x {}, and those of the first file {tile_width} x {tile_height}",
            map.tile_width,
            map.tile_height
        );
        let (width, height) = (map.width as usize, map.height as usize);
        ensure!(
            width.min(height) > 0 && width.is_multiple_of(columns) && height.is_multiple_of(rows),
            help = "resize it with Map > Resize Map, or set `screen: (COLUMNS, ROWS)`",
            "its {width} x {height} tiles are not whole screens of {columns} x {rows}"
        );
        Ok((width / columns, height / rows))
    }

    /// The video bytes across a tile.
    pub(crate) fn tile_columns(&self) -> usize {
        self.tile_width / PIXELS_PER_BYTE
    }

    /// The size of a screen in pixels.
    pub(crate) fn pixels(&self) -> (usize, usize) {
        (self.columns * self.tile_width, self.rows * self.tile_height)
    }
}

/// The largest part, of at most `most`, that divides `whole`. Less than half the screen is more
/// likely a mistake than a wish.
fn even_part(whole: usize, most: usize) -> Option<usize> {
    if whole <= most {
        return Some(whole);
    }
    (most / 2 + 1..=most).rev().find(|&part| whole.is_multiple_of(part))
}
