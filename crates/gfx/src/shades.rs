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

/// What the shades of a set's files stand for. One shade means one thing in all of them.
#[derive(Default)]
pub(crate) struct Palette {
    /// Shades that a file has beside a lighter or a darker one.
    known: Vec<Meaning>,
    /// Shades that so far stood alone, and were judged by their brightness.
    guessed: Vec<Meaning>,
}

struct Meaning {
    shade: Colour,
    is_lit: bool,
    file: String,
}

impl Palette {
    /// `raster` is that of the file called `file`.
    pub(crate) fn picture(
        &mut self,
        file: &str,
        raster: &Raster,
        options: &ReadOptions,
    ) -> Result<Picture, ReadError> {
        if options.dither {
            let middle = options.threshold.unwrap_or(128);
            return Ok(light(raster, |colour, x, y| {
                colour.luma() >= dither_threshold(middle, x, y)
            }));
        }
        if let Some(threshold) = options.threshold {
            return Ok(light(raster, |colour, _, _| colour.luma() >= threshold));
        }
        Ok(match shades(raster)?[..] {
            [dark, pale] => {
                self.learn(file, [dark, pale])?;
                light(raster, |colour, _, _| {
                    colour == pale
                        || colour != dark && colour.distance(pale) < colour.distance(dark)
                })
            }
            [only] => {
                let is_lit = self.is_lit_alone(file, only);
                light(raster, |_, _, _| is_lit)
            }
            _ => light(raster, |_, _, _| false),
        })
    }

    /// Whether a later file has shown an earlier one to be misread. A second reading is right.
    pub(crate) fn has_guessed_wrong(&self) -> bool {
        let differs = |guess: &Meaning, known: &Meaning| known.is_lit != guess.is_lit;
        self.guessed
            .iter()
            .any(|it| nearest(&self.known, it.shade).is_some_and(|known| differs(it, known)))
    }

    fn learn(&mut self, file: &str, [dark, pale]: [Colour; 2]) -> Result<(), ReadError> {
        let mut new = Vec::new();
        for (shade, is_lit) in [(dark, false), (pale, true)] {
            match nearest(&self.known, shade) {
                Some(known) if known.is_lit != is_lit => {
                    return Err(ReadError::TwoMeanings {
                        shade,
                        is_lit,
                        other: known.file.clone(),
                    });
                }
                Some(_) => {}
                None => new.push(Meaning { shade, is_lit, file: file.to_owned() }),
            }
        }
        self.known.extend(new);
        Ok(())
    }

    fn is_lit_alone(&mut self, file: &str, shade: Colour) -> bool {
        if let Some(meaning) = nearest(&self.known, shade).or(nearest(&self.guessed, shade)) {
            return meaning.is_lit;
        }
        self.guessed.push(Meaning { shade, is_lit: shade.is_bright(), file: file.to_owned() });
        shade.is_bright()
    }
}

fn nearest(meanings: &[Meaning], shade: Colour) -> Option<&Meaning> {
    let near = meanings.iter().filter(|it| it.shade.is_near(shade));
    near.min_by_key(|it| it.shade.distance(shade))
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
