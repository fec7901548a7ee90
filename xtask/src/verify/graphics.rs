//! Holds the graphics converter to PngSuite and to the original game's character frames.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{GrayAlphaImage, LumaA};
use miette::{IntoDiagnostic, Result, ensure};
use png::ColorType;

use crate::tool::{self, Tool};

/// Two thirds of the 24,339 bytes that CHTAB1-3 take with no mask.
const CHARACTER_BUDGET: u64 = 16_226;
const THRESHOLD: u32 = 128;

const UNLIT: LumaA<u8> = LumaA([0, 255]);
const LIT: LumaA<u8> = LumaA([255, 255]);
const TRANSPARENT: LumaA<u8> = LumaA([0, 0]);

/// Every file converts with a threshold, to the pixels that its raw samples call for.
pub(super) fn png_suite(tool: &Tool, suite: &Path) -> Result<()> {
    let files = pictures_in(suite)?;
    let (_, decoded) = round_trip(tool, &files, &["--threshold", &THRESHOLD.to_string()])?;
    for (file, decoded) in files.iter().zip(decoded) {
        ensure!(decoded == by_samples(file)?, "{} converts to wrong pixels", file.display());
    }
    println!("All {} files of PngSuite convert to the right pixels.", files.len());
    Ok(())
}

/// The frames of an imported project, outlined, come back unchanged and fit their budget.
pub(super) fn characters(tool: &Tool, project: &Path) -> Result<()> {
    let files = pictures_in(&project.join("assets/characters"))?;
    let (size, decoded) = round_trip(tool, &files, &["--outline"])?;
    for (file, decoded) in files.iter().zip(decoded) {
        ensure!(decoded == outlined(&by_samples(file)?), "{} came back changed", file.display());
    }
    ensure!(size <= CHARACTER_BUDGET, "the characters take {size} of {CHARACTER_BUDGET} bytes");
    println!("All {} character frames come back from {size} bytes.", files.len());
    Ok(())
}

/// The size of the packed file, and what it decodes to.
fn round_trip(
    tool: &Tool,
    files: &[PathBuf],
    options: &[&str],
) -> Result<(u64, Vec<GrayAlphaImage>)> {
    let scratch = tempfile::tempdir().into_diagnostic()?;
    let (packed, folder) = (scratch.path().join("set.gfx"), scratch.path().join("decoded"));
    tool::run(tool.command(["gfx", "encode", "-o"]).arg(&packed).args(options).args(files))?;
    tool::run(tool.command(["gfx", "decode", "-o"]).arg(&folder).arg(&packed))?;
    let decoded = pictures_in(&folder)?;
    ensure!(decoded.len() == files.len(), "{} of {} images came back", decoded.len(), files.len());
    let decoded = decoded.iter().map(|path| image::open(path).map(|it| it.into_luma_alpha8()));
    let size = fs::metadata(packed).into_diagnostic()?.len();
    Ok((size, decoded.collect::<Result<_, _>>().into_diagnostic()?))
}

fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = super::file_names(folder)?.into_iter().map(|name| folder.join(name));
    let pictures: Vec<_> = paths.filter(|it| it.extension() == Some("png".as_ref())).collect();
    ensure!(!pictures.is_empty(), "there are no pictures in {}", folder.display());
    Ok(pictures)
}

/// Reads a file without the expansions that the converter relies on.
fn by_samples(path: &Path) -> Result<GrayAlphaImage> {
    let file = Cursor::new(fs::read(path).into_diagnostic()?);
    let mut reader = png::Decoder::new(file).read_info().into_diagnostic()?;
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut data).into_diagnostic()?;
    let (info, bits) = (reader.info(), frame.bit_depth as usize);
    let (palette, key) = (info.palette.as_deref(), info.trns.as_deref());
    let count = frame.color_type.samples();
    Ok(GrayAlphaImage::from_fn(frame.width, frame.height, |x, y| {
        let line = &data[y as usize * frame.line_size..];
        let raw: Vec<u32> =
            (0..count).map(|it| sample(line, x as usize * count + it, bits)).collect();
        let full = (1 << bits) - 1;
        let level = |channel: usize| (raw[channel] * 255 + full / 2) / full;
        let is_key =
            key.is_some_and(|key| (0..count).all(|it| sample(key, it, bits.max(8)) == raw[it]));
        let opacity = if is_key { 0 } else { 255 };
        let [red, green, blue, alpha] = match frame.color_type {
            ColorType::Grayscale => [level(0), level(0), level(0), opacity],
            ColorType::GrayscaleAlpha => [0, 0, 0, 1].map(level),
            ColorType::Rgb => [level(0), level(1), level(2), opacity],
            ColorType::Rgba => [0, 1, 2, 3].map(level),
            ColorType::Indexed => {
                let index = raw[0] as usize;
                let colour = &palette.unwrap_or_default()[3 * index..];
                let alpha = key.and_then(|alphas| alphas.get(index)).unwrap_or(&255);
                [colour[0], colour[1], colour[2], *alpha].map(u32::from)
            }
        };
        match (alpha, (299 * red + 587 * green + 114 * blue + 500) / 1000) {
            (..128, _) => TRANSPARENT,
            (_, THRESHOLD..) => LIT,
            _ => UNLIT,
        }
    }))
}

fn sample(bytes: &[u8], index: usize, bits: usize) -> u32 {
    let bit = |at: usize| u32::from(bytes[at / 8] >> (7 - at % 8) & 1);
    (index * bits..(index + 1) * bits).fold(0, |sample, at| sample << 1 | bit(at))
}

fn outlined(frame: &GrayAlphaImage) -> GrayAlphaImage {
    let old = |x: u32, y: u32| *frame.get_pixel_checked(x, y).unwrap_or(&TRANSPARENT);
    GrayAlphaImage::from_fn(frame.width() + 2, frame.height() + 2, |x, y| {
        let is_lit = |step: u32| old(x.wrapping_sub(step % 3), y.wrapping_sub(step / 3)) == LIT;
        match old(x.wrapping_sub(1), y.wrapping_sub(1)) {
            TRANSPARENT if (0..9).any(is_lit) => UNLIT,
            pixel => pixel,
        }
    })
}
