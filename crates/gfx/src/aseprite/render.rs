//! Lays the cels of a frame over each other.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::ZlibDecoder;
use image::{Rgba, RgbaImage};
use itertools::{Itertools, iproduct};

use super::AsepriteError::{self, Damaged, TooMuchPaint, Unsupported};
use super::{Aseprite, Cel, Content, Depth, Frame, Layer, TileMasks, TileSet};
use crate::limits::MAX_CEL_PIXELS;

/// Unpacking anything takes as long as painting so many pixels.
const PIXELS_PER_CEL: u64 = 256;

impl<'a> Aseprite<'a> {
    /// The first `count` frames.
    pub(crate) fn render(&self, count: usize) -> Result<Vec<RgbaImage>, AsepriteError> {
        let frames = &self.frames[..count];
        let mut pixels = 0;
        for cel in frames.iter().flat_map(|frame| self.shown(frame)) {
            pixels = self.work(cel?)?.saturating_add(pixels + PIXELS_PER_CEL);
            if pixels > MAX_CEL_PIXELS {
                return Err(TooMuchPaint);
            }
        }
        let image = |frame| {
            let mut canvas = RgbaImage::new(self.width.into(), self.height.into());
            for cel in self.shown(frame) {
                let cel = cel?;
                let layer = &self.layers[cel.layer];
                Brush { file: self, frame, layer, cel, canvas: &mut canvas }.paint()?;
            }
            Ok(canvas)
        };
        frames.iter().map(image).collect()
    }

    /// The cels of the visible layers, with their links followed.
    fn shown(&self, frame: &Frame<'a>) -> impl Iterator<Item = Result<Cel<'a>, AsepriteError>> {
        frame.cels.iter().filter(|cel| self.layers[cel.layer].is_shown).map(|&cel| {
            let layer = &self.layers[cel.layer];
            if let Some(what) = layer.unsupported {
                return Err(layer.refusal(what));
            }
            let Content::Linked(frame) = cel.content else { return Ok(cel) };
            let mut cels = self.frames.get(frame).into_iter().flat_map(|frame| &frame.cels);
            cels.find(|it| it.layer == cel.layer).copied().ok_or(Damaged("a linked cel"))
        })
    }

    /// The pixels that have to be unpacked and painted for a cel.
    fn work(&self, cel: Cel) -> Result<u64, AsepriteError> {
        Ok(match cel.content {
            Content::Pixels { size, .. } => area(size),
            Content::Tiles { size, .. } => {
                let set = self.tile_set(&self.layers[cel.layer])?;
                (area(size) + u64::from(set.count)).saturating_mul(area(set.tile_size).max(1))
            }
            Content::Linked(_) => 0,
        })
    }

    fn tile_set(&self, layer: &Layer) -> Result<&TileSet<'a>, AsepriteError> {
        let set = self.tile_sets.iter().find(|set| Some(set.id) == layer.tile_set);
        set.ok_or(Damaged("a tile layer"))
    }
}

impl Layer {
    fn refusal(&self, what: &'static str) -> AsepriteError {
        Unsupported { layer: self.name.clone(), what }
    }
}

/// Paints one cel.
struct Brush<'a> {
    file: &'a Aseprite<'a>,
    frame: &'a Frame<'a>,
    layer: &'a Layer,
    cel: Cel<'a>,
    canvas: &'a mut RgbaImage,
}

impl Brush<'_> {
    fn paint(&mut self) -> Result<(), AsepriteError> {
        match self.cel.content {
            Content::Pixels { size, bytes, is_packed } => {
                let length = area(size) as usize * self.pixel_size();
                let bytes =
                    if is_packed { Cow::from(unpack(bytes, length)?) } else { bytes.into() };
                let pixels = bytes.get(..length).ok_or(Damaged("a cel"))?;
                self.stamp(pixels, size, (0, 0), (false, false));
                Ok(())
            }
            Content::Tiles { size, bytes, masks } => self.tiles(size, bytes, masks),
            Content::Linked(_) => Err(Damaged("a linked cel")),
        }
    }

    fn tiles(
        &mut self,
        (columns, rows): (u16, u16),
        bytes: &[u8],
        masks: TileMasks,
    ) -> Result<(), AsepriteError> {
        let set = self.file.tile_set(self.layer)?;
        let pixels = set.pixels.ok_or_else(|| self.layer.refusal("tiles in another file"))?;
        let length = area(set.tile_size) as usize * self.pixel_size();
        let pixels = unpack(pixels, length * set.count as usize)?;
        let entries = unpack(bytes, 4 * area((columns, rows)) as usize)?;
        let entries = entries.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        for ((row, column), entry) in iproduct!(0..rows, 0..columns).zip(entries) {
            if entry & masks.flip_diagonally != 0 {
                return Err(self.layer.refusal("a tile that is flipped diagonally"));
            }
            let start = (entry & masks.number) as usize * length;
            let offset = (area((column, set.tile_size.0)), area((row, set.tile_size.1)));
            let flips = (entry & masks.flip_x != 0, entry & masks.flip_y != 0);
            // A tile that the set lacks is empty.
            let tile = pixels.get(start..start + length).unwrap_or_default();
            self.stamp(tile, set.tile_size, offset, flips);
        }
        Ok(())
    }

    /// Paints a rectangle of pixels at `offset` from the cel's corner.
    fn stamp(&mut self, pixels: &[u8], size: (u16, u16), offset: (u64, u64), flips: (bool, bool)) {
        let opacity = scaled(self.cel.opacity, self.layer.opacity);
        let axis = |corner: i16, offset: u64, size: u16, is_flipped: bool| {
            (0..size).map(move |index| {
                let index = if is_flipped { size - 1 - index } else { index };
                u32::try_from(i64::from(corner) + offset as i64 + i64::from(index)).ok()
            })
        };
        let across = axis(self.cel.corner.0, offset.0, size.0, flips.0);
        let down = axis(self.cel.corner.1, offset.1, size.1, flips.1);
        for ((y, x), pixel) in down.cartesian_product(across).zip(pixels.chunks(self.pixel_size()))
        {
            let colour = self.colour(pixel);
            if let Some(below) = x.zip(y).and_then(|(x, y)| self.canvas.get_pixel_mut_checked(x, y))
            {
                *below = Rgba(over(colour, opacity, below.0));
            }
        }
    }

    fn pixel_size(&self) -> usize {
        match self.file.depth {
            Depth::Rgba => 4,
            Depth::Grey => 2,
            Depth::Indexed { .. } => 1,
        }
    }

    fn colour(&self, pixel: &[u8]) -> [u8; 4] {
        match self.file.depth {
            Depth::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
            Depth::Grey => [pixel[0], pixel[0], pixel[0], pixel[1]],
            Depth::Indexed { transparent }
                if pixel[0] == transparent && !self.layer.is_background =>
            {
                [0; 4]
            }
            Depth::Indexed { .. } => self.frame.palette[usize::from(pixel[0])],
        }
    }
}

fn area((width, height): (u16, u16)) -> u64 {
    u64::from(width) * u64::from(height)
}

/// The first `length` bytes of a zlib stream.
fn unpack(packed: &[u8], length: usize) -> Result<Vec<u8>, AsepriteError> {
    let mut bytes = vec![0; length];
    ZlibDecoder::new(packed).read_exact(&mut bytes).map_err(|_| Damaged("its pixels"))?;
    Ok(bytes)
}

fn scaled(value: u8, part_of_255: u8) -> u8 {
    ((u16::from(value) * u16::from(part_of_255) + 127) / 255) as u8
}

/// The usual blend of a colour over another, of which neither is multiplied by its alpha.
fn over(above: [u8; 4], opacity: u8, below: [u8; 4]) -> [u8; 4] {
    let cover = scaled(above[3], opacity);
    if cover == 0 {
        return below;
    }
    let alpha = cover + (below[3] - scaled(below[3], cover));
    let mix = |channel: usize| {
        let (from, to) = (i32::from(below[channel]), i32::from(above[channel]));
        (from + (to - from) * i32::from(cover) / i32::from(alpha)) as u8
    };
    [mix(0), mix(1), mix(2), alpha]
}
