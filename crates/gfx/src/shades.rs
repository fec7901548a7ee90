//! Decides which colours are lit.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::colour::TOLERANCE;
use crate::file::Raster;
use crate::{Colour, Picture, Pixel, ReadError, ReadOptions};

/// An ordered dither: unlike error diffusion, it does not crawl from frame to frame.
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub(crate) fn to_picture(raster: &Raster, options: &ReadOptions) -> Result<Picture, ReadError> {
    if options.dither {
        let middle = options.threshold.unwrap_or(128);
        return Ok(light(raster, |colour, x, y| colour.luma() >= dither_threshold(middle, x, y)));
    }
    if let Some(threshold) = options.threshold {
        return Ok(light(raster, |colour, _, _| colour.luma() >= threshold));
    }
    Ok(match shades(raster)?[..] {
        [dark, pale] => light(raster, |colour, _, _| {
            colour == pale || colour != dark && colour.distance(pale) < colour.distance(dark)
        }),
        [only] => light(raster, |_, _, _| only.is_bright()),
        _ => light(raster, |_, _, _| false),
    })
}

/// The least luma that is lit at this place. Black and white stay solid whatever `middle` is.
fn dither_threshold(middle: u8, x: usize, y: usize) -> u8 {
    (i32::from(middle) + BAYER[y % 4][x % 4] * 16 - 120).clamp(1, 255) as u8
}

fn light(raster: &Raster, is_lit: impl Fn(Colour, usize, usize) -> bool) -> Picture {
    Picture::from_fn(raster.width, raster.height, |x, y| match raster.get(x, y) {
        None => Pixel::Transparent,
        Some(colour) if is_lit(colour, x, y) => Pixel::Lit,
        Some(_) => Pixel::Unlit,
    })
}

/// At most two shades, the darker first. The commonest colours found them, so that a stray pixel
/// is the one to be blamed.
fn shades(raster: &Raster) -> Result<Vec<Colour>, ReadError> {
    let mut counts = IndexMap::<Colour, usize, FxBuildHasher>::default();
    for (count, &colour) in raster.colours.iter().flatten().dedup_with_count() {
        *counts.entry(colour).or_default() += count;
        // So many colours cannot be two shades, and a photograph has millions more.
        if counts.len() > 2 * (2 * usize::from(TOLERANCE) + 1).pow(3) {
            break;
        }
    }
    counts.sort_by_key(|_, &count| Reverse(count));
    let mut shades: Vec<Colour> = Vec::new();
    for colour in counts.into_keys() {
        if shades.iter().any(|shade| shade.is_near(colour)) {
            continue;
        }
        if let Ok(shades) = shades[..].try_into() {
            let first = raster.colours.iter().position(|&it| it == Some(colour));
            let (x, y) = raster.position(first.expect("the colour was counted"));
            return Err(ReadError::ThirdColour { colour, x, y, shades });
        }
        shades.push(colour);
    }
    shades.sort_by_key(|&shade| (shade.luma(), shade));
    Ok(shades)
}
