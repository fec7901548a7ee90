//! Screenshots, animations and sound, as the bytes of their files.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use machine::{Machine, Palette, SAMPLE_RATE};
use miette::{IntoDiagnostic, Result, ensure};
use model::CLOCK_HZ;
use model::screen::{FRAME_CLOCKS, HEIGHT, WIDTH};

const FRAMES_PER_SECOND: u16 = (CLOCK_HZ / FRAME_CLOCKS) as u16;
const MOST_PICTURES: usize = 3000;
const LONGEST_SOUND_SECONDS: usize = 600;

pub(super) fn screenshot(machine: &Machine, palette: Palette, scale: u8) -> Result<Vec<u8>> {
    let still = Picture { indices: machine.screen().indices(palette), frames: 1 };
    png(&[still], palette, scale.into()).into_diagnostic()
}

pub(super) fn animation_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let known = ["gif", "png", "apng"].into_iter().any(|it| has_extension(&path, it));
    known.then_some(path).ok_or("expected a name that ends in .gif or .png")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

#[derive(Default)]
pub(super) struct Animation(Vec<Picture>);

struct Picture {
    indices: Vec<u8>,
    /// For how long it stays.
    frames: u16,
}

/// The part of a picture that differs from the one before, scaled: left, top, width and height.
struct Change {
    rectangle: [u16; 4],
    indices: Vec<u8>,
}

impl Animation {
    pub(super) fn add(&mut self, indices: Vec<u8>) -> Result<()> {
        match self.0.last_mut() {
            Some(last) if last.indices == indices && last.frames < u16::MAX / 2 => last.frames += 1,
            _ => self.0.push(Picture { indices, frames: 1 }),
        }
        ensure!(
            self.0.len() <= MOST_PICTURES,
            "the animation is past the limit of {MOST_PICTURES} pictures"
        );
        Ok(())
    }

    pub(super) fn encode(&self, path: &Path, palette: Palette, scale: u8) -> Result<Vec<u8>> {
        if has_extension(path, "gif") {
            gif(&self.0, palette, scale.into()).into_diagnostic()
        } else {
            png(&self.0, palette, scale.into()).into_diagnostic()
        }
    }
}

fn changes(pictures: &[Picture], scale: usize) -> impl Iterator<Item = (&Picture, Change)> {
    pictures.iter().enumerate().map(move |(index, picture)| {
        let earlier = index.checked_sub(1).map(|index| &pictures[index].indices);
        let differs = |&at: &usize| earlier.is_none_or(|it| it[at] != picture.indices[at]);
        let grow = |[left, top, right, bottom]: [usize; 4], at| {
            let (x, y) = (at % WIDTH, at / WIDTH);
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let [left, top, right, bottom] =
            (0..WIDTH * HEIGHT).filter(differs).fold([WIDTH, HEIGHT, 0, 0], grow);
        let [columns, lines] = [(left, right), (top, bottom)]
            .map(|(first, last)| first.min(last) * scale..(last + 1) * scale);
        let rectangle =
            [columns.start, lines.start, columns.len(), lines.len()].map(|it| it as u16);
        let pixel = |(y, x)| picture.indices[y / scale * WIDTH + x / scale];
        (
            picture,
            Change {
                rectangle,
                indices: itertools::iproduct!(lines, columns).map(pixel).collect(),
            },
        )
    })
}

fn png(
    pictures: &[Picture],
    palette: Palette,
    scale: usize,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (WIDTH * scale) as u32, (HEIGHT * scale) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.colours().concat());
    let is_animated = pictures.len() > 1;
    if is_animated {
        encoder.set_animated(pictures.len() as u32, 0)?;
    }
    let mut writer = encoder.write_header()?;
    for (picture, change) in changes(pictures, scale) {
        if is_animated {
            let [left, top, width, height] = change.rectangle.map(u32::from);
            writer.reset_frame_position()?;
            writer.set_frame_dimension(width, height)?;
            writer.set_frame_position(left, top)?;
            writer.set_frame_delay(picture.frames, FRAMES_PER_SECOND)?;
        }
        writer.write_image_data(&change.indices)?;
    }
    writer.finish()?;
    Ok(file)
}

fn gif(
    pictures: &[Picture],
    palette: Palette,
    scale: usize,
) -> Result<Vec<u8>, gif::EncodingError> {
    let (width, height) = ((WIDTH * scale) as u16, (HEIGHT * scale) as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.colours().concat())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for (picture, Change { rectangle: [left, top, width, height], indices }) in
        changes(pictures, scale)
    {
        let (delay, buffer) = (picture.frames * (100 / FRAMES_PER_SECOND), indices.into());
        encoder.write_frame(&gif::Frame {
            delay,
            left,
            top,
            width,
            height,
            buffer,
            ..Default::default()
        })?;
    }
    encoder.into_inner()
}

pub(super) struct Sound(Vec<i16>);

impl Sound {
    pub(super) fn new(machine: &mut Machine) -> Self {
        Self(machine.take_sound())
    }

    pub(super) fn add(&mut self, machine: &mut Machine, is_wanted: bool) -> Result<()> {
        self.0.extend(machine.take_sound().into_iter().filter(|_| is_wanted));
        let fits = self.0.len() <= LONGEST_SOUND_SECONDS * SAMPLE_RATE as usize;
        ensure!(fits, "the sound is past the limit of {LONGEST_SOUND_SECONDS} seconds");
        Ok(())
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).into_diagnostic()?;
        self.0.iter().try_for_each(|&sample| writer.write_sample(sample)).into_diagnostic()?;
        writer.finalize().into_diagnostic()?;
        Ok(file.into_inner())
    }
}
