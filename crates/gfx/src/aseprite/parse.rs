//! The bytes of an Aseprite file: a header, then frames, which consist of chunks.

use nom::Parser;
use nom::bytes::complete::take;
use nom::combinator::{cond, rest};
use nom::multi::length_data;
use nom::number::complete::{le_i16, le_u16, le_u32, u8 as byte};

use super::AsepriteError::{self, Damaged, TooLarge, TooMany};
use super::{Aseprite, Cel, Content, Depth, Frame, Layer, Tag, TileMasks, TileSet};
use crate::limits::{MAX_FILE_PIXELS, MAX_IMAGES, MAX_LAYERS, MAX_TAGS};

const HEADER_SIZE: usize = 128;
const FILE_MAGIC: u16 = 0xA5E0;
const FRAME_MAGIC: u16 = 0xF1FA;

const OLD_PALETTE_CHUNK: u16 = 0x0004;
const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const TAGS_CHUNK: u16 = 0x2018;
const PALETTE_CHUNK: u16 = 0x2019;
const TILE_SET_CHUNK: u16 = 0x2023;

/// Flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

/// Flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

const GROUP_LAYER: u16 = 1;
const TILE_LAYER: u16 = 2;
const NORMAL_BLEND: u16 = 0;
const PALETTE_SIZE: usize = 256;

impl<'a> Aseprite<'a> {
    pub(crate) fn is_one(file: &[u8]) -> bool {
        // Another format may have the magic number by chance, as it is not at the start.
        file.get(4..6) == Some(&FILE_MAGIC.to_le_bytes())
            && file.get(HEADER_SIZE + 4..HEADER_SIZE + 6) == Some(&FRAME_MAGIC.to_le_bytes())
    }

    /// `None` if it is of another format, or cannot be read.
    pub(crate) fn of(file: &'a [u8]) -> Option<Self> {
        Self::is_one(file).then(|| Self::parse(file).ok())?
    }

    pub(crate) fn parse(file: &'a [u8]) -> Result<Self, AsepriteError> {
        let mut input = Input { bytes: file, part: "its header" };
        let (_, count, width, height, depth, flags) =
            input.read((skip(6), le_u16, le_u16, le_u16, le_u16, le_u32))?;
        let (_, transparent, _) = input.read((skip(10), byte, skip(99)))?;
        let depth = match depth {
            32 => Depth::Rgba,
            16 => Depth::Grey,
            8 => Depth::Indexed { transparent },
            _ => return Err(input.damaged()),
        };
        at_most(count.into(), MAX_IMAGES, "frames")?;
        match [count, width, height].map(u64::from).iter().product() {
            0 => return Err(input.damaged()),
            1..=MAX_FILE_PIXELS => {}
            _ => return Err(TooLarge),
        }
        let (layers, tile_sets, frames, tags) = Default::default();
        let file = Self { width, height, depth, layers, tile_sets, frames, tags };
        let palette = vec![[0; 4]; PALETTE_SIZE];
        let mut reader = Reader { file, flags, palette, has_new_palette: false, groups: vec![] };
        for _ in 0..count {
            reader.frame(input.sized("a frame")?)?;
        }
        let is_inside = |tag: &Tag| !tag.frames.is_empty() && *tag.frames.end() < count.into();
        // Aseprite keeps a tag whose frames were deleted.
        reader.file.tags.retain(is_inside);
        Ok(reader.file)
    }
}

struct Reader<'a> {
    file: Aseprite<'a>,
    flags: u32,
    palette: Vec<[u8; 4]>,
    /// If so, the old kind of chunk only repeats it, without alpha.
    has_new_palette: bool,
    /// The latest layer at each level of nesting.
    groups: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn frame(&mut self, mut input: Input<'a>) -> Result<(), AsepriteError> {
        let (magic, _, milliseconds, _) = input.read((le_u16, skip(2), le_u16, skip(6)))?;
        if magic != FRAME_MAGIC {
            return Err(input.damaged());
        }
        let mut cels = Vec::new();
        while !input.bytes.is_empty() {
            let mut chunk = input.sized("a chunk")?;
            match chunk.read(le_u16)? {
                LAYER_CHUNK => self.layer(chunk.named("a layer"))?,
                CEL_CHUNK => cels.push(self.cel(chunk.named("a cel"))?),
                TAGS_CHUNK => self.tags(chunk.named("its tags"))?,
                PALETTE_CHUNK => self.palette(chunk.named("its palette"))?,
                OLD_PALETTE_CHUNK if !self.has_new_palette => {
                    self.old_palette(chunk.named("its palette"))?;
                }
                TILE_SET_CHUNK => self.tile_set(chunk.named("a tile set"))?,
                _ => {}
            }
            at_most(cels.len(), MAX_LAYERS, "layers")?;
        }
        cels.sort_by_key(|cel| (cel.layer as i32 + i32::from(cel.z_index), cel.z_index));
        self.file.frames.push(Frame { milliseconds, palette: self.palette.clone(), cels });
        Ok(())
    }

    fn layer(&mut self, mut input: Input) -> Result<(), AsepriteError> {
        let (flags, kind, level, _, blend, opacity, _) =
            input.read((le_u16, le_u16, le_u16, skip(4), le_u16, byte, skip(3)))?;
        let (name, tile_set) = (input.text()?, input.read(cond(kind == TILE_LAYER, le_u32))?);
        let has = if kind == GROUP_LAYER { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let opacity = if self.flags & has == 0 { u8::MAX } else { opacity };
        let blends = blend != NORMAL_BLEND && (kind != GROUP_LAYER || self.flags & has != 0);
        let unsupported = if blends {
            Some("a blend mode other than Normal")
        } else {
            (kind == GROUP_LAYER && opacity != u8::MAX).then_some("a group that is not opaque")
        };
        let layers = &mut self.file.layers;
        self.groups.truncate(level.into());
        let group = self.groups.last().map(|&index| &layers[index]);
        let layer = Layer {
            name,
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && group.is_none_or(|group| group.is_shown),
            is_background: flags & BACKGROUND != 0,
            unsupported: unsupported.or(group.and_then(|group| group.unsupported)),
            opacity,
            tile_set,
        };
        self.groups.push(layers.len());
        layers.push(layer);
        at_most(layers.len(), MAX_LAYERS, "layers")
    }

    fn cel(&self, mut input: Input<'a>) -> Result<Cel<'a>, AsepriteError> {
        let (layer, corner, opacity, kind, z_index, _) = input.read((
            le_u16.map(usize::from),
            (le_i16, le_i16),
            byte,
            le_u16,
            le_i16,
            skip(5),
        ))?;
        let content =
            match kind {
                0 | 2 => {
                    let (size, bytes) = input.read(((le_u16, le_u16), rest))?;
                    Content::Pixels { size, bytes, is_packed: kind == 2 }
                }
                1 => Content::Linked(input.read(le_u16)?.into()),
                3 => {
                    let (size, _, number, flip_x, flip_y, flip_diagonally, _, bytes) = input.read(
                        ((le_u16, le_u16), skip(2), le_u32, le_u32, le_u32, le_u32, skip(10), rest),
                    )?;
                    let masks = TileMasks { number, flip_x, flip_y, flip_diagonally };
                    Content::Tiles { size, bytes, masks }
                }
                _ => return Err(input.damaged()),
            };
        if layer >= self.file.layers.len() {
            return Err(input.damaged());
        }
        Ok(Cel { layer, corner, opacity, z_index, content })
    }

    fn tags(&mut self, mut input: Input) -> Result<(), AsepriteError> {
        let (count, _) = input.read((le_u16, skip(8)))?;
        at_most(self.file.tags.len() + usize::from(count), MAX_TAGS, "tags")?;
        for _ in 0..count {
            let (first, last, direction, _) = input.read((le_u16, le_u16, byte, skip(12)))?;
            self.file.tags.push(Tag {
                name: input.text()?,
                frames: first.into()..=last.into(),
                is_reversed: direction & 1 != 0,
                is_ping_pong: direction & 2 != 0,
            });
        }
        Ok(())
    }

    fn palette(&mut self, mut input: Input) -> Result<(), AsepriteError> {
        let (_, first, last, _) = input.read((skip(4), le_u32, le_u32, skip(8)))?;
        for index in first as usize..PALETTE_SIZE.min((last as usize).saturating_add(1)) {
            let (flags, rgba) = input.read((le_u16, le_u32))?;
            let has_name = flags & 1 != 0;
            input.read(cond(has_name, length_data(le_u16)))?;
            self.palette[index] = rgba.to_le_bytes();
        }
        self.has_new_palette = true;
        Ok(())
    }

    fn old_palette(&mut self, mut input: Input) -> Result<(), AsepriteError> {
        let mut index = 0;
        for _ in 0..input.read(le_u16)? {
            let (skipped, count) = input.read((byte, byte))?;
            index += usize::from(skipped);
            // A count of 0 means 256.
            for _ in 0..=count.wrapping_sub(1) {
                let (red, green, blue) = input.read((byte, byte, byte))?;
                *self.palette.get_mut(index).ok_or(input.damaged())? = [red, green, blue, u8::MAX];
                index += 1;
            }
        }
        Ok(())
    }

    fn tile_set(&mut self, mut input: Input<'a>) -> Result<(), AsepriteError> {
        let (id, flags, count, tile_size, _, _) = input.read((
            le_u32,
            le_u32,
            le_u32,
            (le_u16, le_u16),
            skip(16),
            length_data(le_u16),
        ))?;
        let (is_linked, is_inside) = (flags & 1 != 0, flags & 2 != 0);
        let (_, pixels) =
            input.read((cond(is_linked, skip(8)), cond(is_inside, length_data(le_u32))))?;
        self.file.tile_sets.push(TileSet { id, count, tile_size, pixels });
        at_most(self.file.tile_sets.len(), MAX_LAYERS, "tile sets")
    }
}

/// The bytes that are left of one part of the file.
struct Input<'a> {
    bytes: &'a [u8],
    part: &'static str,
}

impl<'a> Input<'a> {
    fn read<P: Parser<&'a [u8], Error = ()>>(
        &mut self,
        mut parser: P,
    ) -> Result<P::Output, AsepriteError> {
        let value;
        (self.bytes, value) = parser.parse(self.bytes).map_err(|_| self.damaged())?;
        Ok(value)
    }

    fn text(&mut self) -> Result<String, AsepriteError> {
        Ok(String::from_utf8_lossy(self.read(length_data(le_u16))?).into_owned())
    }

    /// A part that starts with its own size, which counts itself.
    fn sized(&mut self, part: &'static str) -> Result<Self, AsepriteError> {
        let bytes = self.read(length_data(le_u32.map(|size: u32| size.saturating_sub(4))));
        Ok(Self { bytes: bytes.map_err(|_| Damaged(part))?, part })
    }

    fn named(self, part: &'static str) -> Self {
        Self { part, ..self }
    }

    fn damaged(&self) -> AsepriteError {
        Damaged(self.part)
    }
}

fn skip<'a>(count: usize) -> impl Parser<&'a [u8], Output = &'a [u8], Error = ()> {
    take(count)
}

fn at_most(count: usize, most: usize, what: &'static str) -> Result<(), AsepriteError> {
    if count > most { Err(TooMany { most, what }) } else { Ok(()) }
}
