//! Seeded pictures, and the files that hold them.

use std::io::{Cursor, Write};

use fastrand::Rng;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::{DynamicImage, GrayAlphaImage, GrayImage, ImageFormat, Luma, LumaA};
use miette::{IntoDiagnostic, Result};

pub(super) const FRAME: (u32, u32) = (24, 48);

/// A column of frames, in which a chain of discs sways.
pub(super) fn figures(frames: u32, rng: &mut Rng) -> GrayAlphaImage {
    let mut sheet = GrayAlphaImage::new(FRAME.0, FRAME.1 * frames);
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

/// Runs of black and white.
pub(super) fn dashes(width: u32, height: u32, rng: &mut Rng) -> GrayImage {
    let mut shade = 0;
    GrayImage::from_fn(width, height, |_, _| {
        shade ^= if rng.u8(..6) == 0 { u8::MAX } else { 0 };
        Luma([shade])
    })
}

pub(super) fn png(image: impl Into<DynamicImage>) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, ImageFormat::Png).into_diagnostic()?;
    Ok(file.into_inner())
}

/// An Aseprite file in greys, with a figure on each of two layers in every frame.
pub(super) fn aseprite(frames: u16, rng: &mut Rng) -> Result<Vec<u8>> {
    const FILE: u16 = 0xA5E0;
    const FRAME_START: u16 = 0xF1FA;
    const LAYER: u16 = 0x2004;
    const CEL: u16 = 0x2005;
    const HEADER_SIZE: usize = 128;
    const PACKED_PIXELS: u16 = 2;
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
    let sized = |bytes: Vec<u8>| [(bytes.len() as u32 + 4).to_le_bytes().into(), bytes].concat();
    let (width, height) = (FRAME.0 as u16, FRAME.1 as u16);

    let mut file = words(&[FILE, frames, width, height, 16]);
    file.resize(HEADER_SIZE - 4, 0);
    let mut chunks = vec![sized(words(&[LAYER, 1, 0, 0, 0, 0, 0, 255, 0, 0])); 2];
    for _ in 0..frames {
        for layer in 0..2 {
            let place = [words(&[CEL, layer, 0, 0]), vec![255], words(&[PACKED_PIXELS])];
            let cel = [place.concat(), vec![0; 7], words(&[width, height])].concat();
            let mut cel = ZlibEncoder::new(cel, Compression::default());
            cel.write_all(&figures(1, rng)).into_diagnostic()?;
            chunks.push(sized(cel.finish().into_diagnostic()?));
        }
        let header = words(&[FRAME_START, chunks.len() as u16, 100, 0, 0, 0]);
        file.extend(sized([header, std::mem::take(&mut chunks).concat()].concat()));
    }
    Ok(sized(file))
}
