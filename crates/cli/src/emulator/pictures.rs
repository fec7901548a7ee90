//! Screenshots and animations, as the bytes of their files.

use std::path::{Path, PathBuf};

use emulator::{Cell, Machine, Palette};
use hardware::CLOCK_HZ;
use hardware::screen::{COLUMNS, FRAME_CLOCKS, HEIGHT, WIDTH};
use miette::{IntoDiagnostic, Result, ensure};
use runner::ScreenPart;

const FRAMES_PER_SECOND: u16 = (CLOCK_HZ / FRAME_CLOCKS) as u16;
/// A GIF counts a picture's time in hundredths of a second, in one word.
const GIF_TICKS_PER_FRAME: u16 = 100 / FRAMES_PER_SECOND;
/// All changes together may cover this many screens, divided by the scale.
const MOST_SCREENS: usize = 6000;

pub(super) fn screenshot(machine: &Machine, palette: Palette, scale: u8) -> Result<Vec<u8>> {
    let mut still = Animation::new(palette, scale);
    still.add(machine)?;
    still.png().into_diagnostic()
}

pub(crate) fn animation_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let known = ["gif", "png", "apng"].into_iter().any(|it| has_extension(&path, it));
    known.then_some(path).ok_or("expected a name that ends in .gif or .png")
}

/// A slip such as `-o level02.ron` must not cost a level.
pub(crate) fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("this is a PNG file, so its name ends in .png") }
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) struct Animation {
    palette: Palette,
    scale: usize,
    changes: Vec<Change>,
    /// The cells in all changes.
    size: usize,
    /// The picture after the last one.
    shown: Vec<Cell>,
}

/// The first is the whole screen.
struct Change {
    part: ScreenPart,
    /// For how long it stays.
    frames: u16,
}

impl Animation {
    pub(super) fn new(palette: Palette, scale: u8) -> Self {
        Self { palette, scale: scale.into(), changes: Vec::new(), size: 0, shown: Vec::new() }
    }

    /// Adds one frame.
    pub(super) fn add(&mut self, machine: &Machine) -> Result<()> {
        let cells = machine.screen().cells(self.palette);
        let part = match (&mut self.changes[..], ScreenPart::changed(&self.shown, &cells)) {
            ([.., last], None) if last.frames < u16::MAX / GIF_TICKS_PER_FRAME => {
                last.frames += 1;
                return Ok(());
            }
            // The darkness before the first picture is left out.
            ([] | [_], _) if self.shown.iter().all(|&cell| cell == Cell::default()) => {
                (self.changes, self.size) = Default::default();
                ScreenPart::of(&cells, 0..COLUMNS, 0..HEIGHT)
            }
            // Neither format has empty frames.
            (_, changed) => changed.unwrap_or_else(|| ScreenPart::of(&cells, 0..1, 0..1)),
        };
        (self.size, self.shown) = (self.size + part.cell_count(), cells);
        self.changes.push(Change { part, frames: 1 });
        let (scale, screens) = (self.scale, MOST_SCREENS / self.scale);
        ensure!(
            self.size <= screens * COLUMNS * HEIGHT,
            help = "record a shorter time, or at a smaller `--scale`",
            "the animation's changes are past the limit of {screens} whole screens at scale {scale}"
        );
        Ok(())
    }

    pub(super) fn encode(&self, path: &Path) -> Result<Vec<u8>> {
        if has_extension(path, "gif") {
            self.gif().into_diagnostic()
        } else {
            self.png().into_diagnostic()
        }
    }

    fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let [width, height] = [WIDTH, HEIGHT].map(|side| (side * self.scale) as u32);
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        // Scaling repeats lines, which this filter turns into zeros.
        encoder.set_filter(if self.scale > 1 { png::Filter::Up } else { png::Filter::NoFilter });
        encoder.set_palette(self.palette.colours().concat());
        let is_animated = self.changes.len() > 1;
        if is_animated {
            encoder.set_animated(self.changes.len() as u32, 0)?;
        }
        let mut writer = encoder.write_header()?;
        for change in &self.changes {
            if is_animated {
                let [left, top, width, height] = change.part.rectangle(self.scale).map(u32::from);
                writer.reset_frame_position()?;
                writer.set_frame_dimension(width, height)?;
                writer.set_frame_position(left, top)?;
                writer.set_frame_delay(change.frames, FRAMES_PER_SECOND)?;
            }
            writer.write_image_data(&change.part.nibbles(self.scale))?;
        }
        writer.finish()?;
        Ok(file)
    }

    fn gif(&self) -> Result<Vec<u8>, gif::EncodingError> {
        let [width, height] = [WIDTH, HEIGHT].map(|side| (side * self.scale) as u16);
        let colours = self.palette.colours().concat();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for change in &self.changes {
            let [left, top, width, height] = change.part.rectangle(self.scale);
            let delay = change.frames * GIF_TICKS_PER_FRAME;
            let buffer = change.part.indices(self.scale).into();
            let frame =
                gif::Frame { delay, left, top, width, height, buffer, ..Default::default() };
            encoder.write_frame(&frame)?;
        }
        encoder.into_inner()
    }
}
