//! Pictures for the tests, and a short way to convert them.

use std::io::Cursor;

use fastrand::Rng;
use gfx::{Converted, Graphics, Picture, Pixel};
use image::{ImageFormat, Rgba, RgbaImage};

pub(crate) fn picture(text: &str) -> Picture {
    text.parse().unwrap()
}

/// A PNG file of rows of 0xRRGGBBAA.
pub(crate) fn painting<const WIDTH: usize>(rows: &[[u32; WIDTH]]) -> Vec<u8> {
    let colour = |x, y| Rgba(rows[y as usize][x as usize].to_be_bytes());
    save(&RgbaImage::from_fn(WIDTH as u32, rows.len() as u32, colour), ImageFormat::Png)
}

pub(crate) fn save(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub(crate) fn noise(rng: &mut Rng, width: usize, height: usize, pixels: &[Pixel]) -> Picture {
    Picture::from_fn(width, height, |_, _| *rng.choice(pixels).unwrap())
}

/// Frames in which a few lit boxes drift, so that there is much to repeat and to call.
pub(crate) fn animation(rng: &mut Rng, width: usize, height: usize, count: usize) -> Vec<Picture> {
    let mut parts = Vec::new();
    for _ in 0..rng.usize(1..8) {
        let size = (rng.usize(1..=width), rng.usize(1..=height.div_ceil(2)));
        let pixels = [Pixel::Lit, Pixel::Lit, Pixel::Lit, Pixel::Unlit];
        let pixels = &pixels[..rng.usize(3..=4)];
        let corner = (rng.isize(-2..width as isize), rng.isize(-2..height as isize));
        parts.push((noise(rng, size.0, size.1, pixels), corner));
    }
    let frame = |_| {
        let mut frame = Picture::filled(width, height, Pixel::Transparent);
        for (part, (x, y)) in &mut parts {
            (*x, *y) = (*x + rng.isize(-1..=1) * rng.isize(0..=1), *y + rng.isize(-1..=1));
            frame.draw(part, *x, *y);
        }
        frame
    };
    (0..count).map(frame).collect()
}

/// Lit shapes on transparent whose edges wander as those of a body do, with stripes, specks and gaps.
pub(crate) fn figures(rng: &mut Rng, width: usize, height: usize, count: usize) -> Vec<Picture> {
    let figure = |_| {
        let mut figure = Picture::filled(width, height, Pixel::Transparent);
        for _ in 0..rng.usize(1..5) {
            let (mut left, mut right) = (rng.usize(..width), rng.usize(..width));
            let (top, step) = (rng.usize(..height.div_ceil(2)), rng.usize(2..5) / 2);
            for y in top..=rng.usize(top..height) {
                for edge in [&mut left, &mut right] {
                    *edge = edge.saturating_add_signed(rng.isize(-3..=3) / 3).min(width - 1);
                }
                let lit = (left.min(right)..=left.max(right)).filter(|x| x % step == 0);
                lit.for_each(|x| figure.set(x, y, Pixel::Lit));
            }
            figure.set(rng.usize(..width), rng.usize(..height), Pixel::Lit);
        }
        figure
    };
    (0..count).map(figure).collect()
}

/// Converts `files`, named `a0.png` and so on, with the fields of a manifest entry.
pub(crate) fn convert_files(fields: &str, files: &[Vec<u8>]) -> Result<Converted, gfx::Error> {
    let text = format!("#![enable(implicit_some)] ({fields})");
    let mut graphics: Graphics = ron::from_str(&text).unwrap();
    if graphics.files.is_empty() {
        graphics.files = (0..files.len()).map(|number| format!("a{number}.png")).collect();
    }
    graphics.convert(files)
}

pub(crate) fn convert(fields: &str, pictures: &[Picture]) -> Result<Converted, gfx::Error> {
    convert_files(fields, &Vec::from_iter(pictures.iter().map(Picture::to_png)))
}

pub(crate) fn refusal(fields: &str, pictures: &[Picture]) -> String {
    convert(fields, pictures).unwrap_err().to_string()
}

pub(crate) fn pictures(converted: &Converted) -> Vec<Picture> {
    converted.images().map(|image| image.picture.clone()).collect()
}

/// The pictures after a trip through a binary file.
pub(crate) fn decoded(converted: &Converted) -> Vec<Picture> {
    pictures(&Converted::from_file(&converted.to_file().unwrap()).unwrap())
}
