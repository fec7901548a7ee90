//! No other tool writes these formats. The peers read the same PNG file and write plain bytes, which
//! is the job of `--format bitmap`; ImageMagick also does the dithering.

use std::io::Cursor;

use fastrand::Rng;
use image::{GrayImage, ImageFormat, Luma, LumaA};
use miette::{IntoDiagnostic, Result};

use super::Bench;

const FRAME: (u32, u32) = (24, 48);

pub(super) fn run(bench: &Bench) -> Result<()> {
    let words = |text: &'static str| text.split(' ');
    for frames in [1, 30, 300] {
        bench.write("sheet.png", png(sheet(frames))?)?;
        for (name, options) in [("sprites", "--outline"), ("background", "--format=background")] {
            let encode = words("gfx encode sheet.png --grid 24x48 -o set.gfx").chain([options]);
            let decode = bench.pmd85(words("gfx decode set.gfx -o decoded"));
            bench.time(&format!("gfx encode, {frames} {name}"), bench.pmd85(encode), [])?;
            bench.time(&format!("gfx decode, {frames} {name}"), decode, [])?;
        }
    }

    let shade = |x: u32, y: u32| (x * x / 300 + y) as u8;
    bench.write("grey.png", png(GrayImage::from_fn(288, 256, |x, y| Luma([shade(x, y)])))?)?;
    let two_shades = GrayImage::from_fn(288, 256, |x, y| Luma([shade(x, y) / 4 % 2 * 255]));
    bench.write("screen.png", png(two_shades)?)?;
    bench.time(
        "gfx encode, a screen",
        bench.pmd85(words("gfx encode screen.png --format bitmap -o screen.bin")),
        [
            bench.peer("rgbgfx", words("-d 1 -o screen.1bpp screen.png")),
            bench.peer("convert", words("screen.png mono:screen.mono")),
        ],
    )?;
    bench.time(
        "gfx encode, a dithered screen",
        bench.pmd85(words("gfx encode grey.png --format bitmap --dither -o screen.bin")),
        [bench.peer("convert", words("grey.png -ordered-dither o4x4 mono:screen.mono"))],
    )
}

/// A column of frames, in which a chain of discs sways.
fn sheet(frames: u32) -> image::GrayAlphaImage {
    let mut rng = Rng::with_seed(frames.into());
    let mut sheet = image::GrayAlphaImage::new(FRAME.0, FRAME.1 * frames);
    for top in (0..frames).map(|frame| frame * FRAME.1) {
        for centre_y in (6..FRAME.1 - 5).step_by(6) {
            let (centre_x, radius) = (rng.u32(7..17), rng.u32(3..7));
            for (x, y) in (0..FRAME.0 * FRAME.1).map(|it| (it % FRAME.0, it / FRAME.0)) {
                if x.abs_diff(centre_x).pow(2) + y.abs_diff(centre_y).pow(2) < radius.pow(2) {
                    sheet[(x, top + y)] = LumaA([255, 255]);
                }
            }
        }
    }
    sheet
}

fn png(image: impl Into<image::DynamicImage>) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, ImageFormat::Png).into_diagnostic()?;
    Ok(file.into_inner())
}
