//! A part of the screen, as a test draws or expects it.

use emulator::Machine;
use gfx::{Picture, Pixel, ReadOptions};
use hardware::screen::{self, HEIGHT, PIXELS_PER_BYTE, WIDTH};
use serde::Deserialize;

use crate::Read;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Patch {
    x: usize,
    y: usize,
    file: Option<String>,
    /// `#` is lit, `.` unlit, and `-` either.
    rows: Vec<String>,
}

/// A [`Patch`] that has been read and lies within the screen.
pub(crate) struct ReadPatch {
    x: usize,
    y: usize,
    picture: Picture,
}

impl Patch {
    pub(crate) fn read(&self, read: Read) -> Result<ReadPatch, String> {
        let picture = match (&self.file, self.rows.as_slice()) {
            (Some(file), []) => {
                let bytes = read(file).map_err(|error| format!("cannot read {file}: {error}"))?;
                Picture::read(&bytes, &ReadOptions::default())
                    .map_err(|error| format!("{file}: {error}"))?
            }
            (None, rows @ [_, ..]) => rows.join(" ").parse().map_err(|sign| {
                format!("a row holds `{sign}`; write `#` for lit, `.` for unlit and `-` for either")
            })?,
            _ => return Err("a picture needs either a `file` or `rows`".to_owned()),
        };
        let (x, y, width, height) = (self.x, self.y, picture.width(), picture.height());
        if x.saturating_add(width) > WIDTH || y.saturating_add(height) > HEIGHT {
            return Err(format!("{width} x {height} pixels at ({x}, {y}) reach past the screen"));
        }
        Ok(ReadPatch { x, y, picture })
    }

    /// All that lies right of and below its corner, if it is to come from a file.
    pub(crate) fn rest_of_screen(&self, machine: &Machine) -> Option<Picture> {
        let Self { x, y, .. } = *self;
        (self.file.is_some() && x < WIDTH && y < HEIGHT)
            .then(|| cut_out(machine, (x, y), WIDTH - x, HEIGHT - y))
    }
}

impl ReadPatch {
    pub(crate) fn draw(&self, machine: &mut Machine) {
        for (x, y, lit) in self.pixels() {
            let (address, bit) = (screen::address(x / PIXELS_PER_BYTE, y), x % PIXELS_PER_BYTE);
            let others = machine.ram()[usize::from(address)] & !(1 << bit);
            machine.write(address, others | u8::from(lit) << bit);
        }
    }

    /// On a mismatch, says where it is and gives the same part of the screen.
    pub(crate) fn compare(&self, machine: &Machine) -> Result<(), (String, Picture)> {
        let screen = machine.screen();
        let mut wrong = self.pixels().filter(|&(x, y, lit)| screen.is_lit(x, y) != lit);
        let Some((x, y, lit)) = wrong.next() else { return Ok(()) };
        let (count, found) = (1 + wrong.count(), if lit { "unlit" } else { "lit" });
        let drawn = cut_out(machine, (self.x, self.y), self.picture.width(), self.picture.height());
        Err((format!("the pixel at ({x}, {y}) is {found}; wrong pixels: {count}"), drawn))
    }

    fn pixels(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        let (width, height) = (self.picture.width(), self.picture.height());
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y))).filter_map(|(x, y)| {
            let pixel = self.picture.get(x, y);
            (pixel != Pixel::Transparent).then_some((self.x + x, self.y + y, pixel == Pixel::Lit))
        })
    }
}

fn cut_out(machine: &Machine, (left, top): (usize, usize), width: usize, height: usize) -> Picture {
    let screen = machine.screen();
    Picture::from_fn(width, height, |x, y| {
        if screen.is_lit(left + x, top + y) { Pixel::Lit } else { Pixel::Unlit }
    })
}
