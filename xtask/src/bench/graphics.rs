//! No other tool writes these formats. The peers read the same PNG file and write plain bytes, which
//! is the job of `--format bitmap`; ImageMagick also does the dithering.

use fastrand::Rng;
use image::{GrayImage, Luma};
use miette::Result;

use super::Bench;
use super::art::{self, png};

pub(super) fn run(bench: &Bench) -> Result<()> {
    let words = |text: &'static str| text.split(' ');
    for frames in [1u16, 30, 300] {
        let rng = &mut Rng::with_seed(frames.into());
        bench.write("sheet.png", png(art::figures(frames.into(), rng))?)?;
        for (name, options) in [
            ("sprites", "--outline"),
            ("compact", "--format=compact"),
            ("background", "--format=background"),
        ] {
            let encode = words("gfx encode sheet.png --grid 24x48 -o set.gfx").chain([options]);
            let decode = bench.pmd85(words("gfx decode set.gfx -o decoded"));
            bench.time(&format!("gfx encode, {frames} {name}"), bench.pmd85(encode), [])?;
            bench.time(&format!("gfx decode, {frames} {name}"), decode, [])?;
        }
        bench.write("hero.aseprite", art::aseprite(frames, rng)?)?;
        let encode = bench.pmd85(words("gfx encode hero.aseprite -o hero.inc"));
        bench.time(&format!("gfx encode, {frames} frames of Aseprite"), encode, [])?;
    }
    for glyphs in [2, 25, 250] {
        let charset = String::from_iter(('\u{2500}'..).take(glyphs as usize));
        bench.write("font.png", png(art::dashes(12 * glyphs, 16, &mut Rng::with_seed(85)))?)?;
        let mut encode = bench.pmd85(words("gfx encode font.png --format bitmap --grid 12x16"));
        encode.args(["--charset", &charset, "-o", "font.inc"]);
        bench.time(&format!("gfx encode, a font of {glyphs} glyphs"), encode, [])?;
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
