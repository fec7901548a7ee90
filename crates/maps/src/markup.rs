//! Looks through a file before the `tiled` crate does.
//!
//! That crate trusts the sizes in a file, and lacks two encodings of layers: XML, and Zstandard
//! without a C library. So sizes are checked here, and layers are handed on as plain Base64.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use miette::{Context, IntoDiagnostic, Result, bail, ensure, miette};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::limits::{self, at_most};

/// The bytes of a cell in a layer's data.
const CELL: usize = 4;

/// The same file, safe to hand on.
pub(crate) fn checked(text: &str) -> Result<String> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut walk = Walk { reader, text, copied: 0, out: String::new(), counts: Counts::default() };
    walk.run().with_context(|| {
        let before = &text.as_bytes()[..walk.reader.buffer_position().min(text.len())];
        format!("at line {}", before.split(|&it| it == b'\n').count())
    })?;
    Ok(walk.out + &text[walk.copied..])
}

struct Walk<'a> {
    reader: Reader<&'a [u8]>,
    text: &'a str,
    /// How much of the text has gone into `out`.
    copied: usize,
    out: String,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    depth: usize,
    layers: usize,
    cells: usize,
    tiles: usize,
}

impl Walk<'_> {
    fn run(&mut self) -> Result<()> {
        // The name and the number of cells of each tile layer that is open, by its depth.
        let mut layers: Vec<(usize, String, usize)> = Vec::new();
        loop {
            let start = self.reader.buffer_position();
            match self.reader.read_event().into_diagnostic()? {
                Event::Start(tag) => match (tag.local_name().as_ref(), layers.last()) {
                    (b"data", Some((_, name, cells))) => {
                        let data = self.data(&tag, *cells);
                        let data = data.with_context(|| format!("in the layer `{name}`"))?;
                        self.out += &self.text[self.copied..start];
                        self.out += &format!(r#"<data encoding="base64">{data}</data>"#);
                        self.copied = self.reader.buffer_position();
                    }
                    (name, _) => {
                        if name == b"layer" {
                            let cells =
                                number(&tag, "width")?.saturating_mul(number(&tag, "height")?);
                            self.counts.cells = self.counts.cells.saturating_add(cells);
                            at_most(self.counts.cells, limits::CELLS, "cells in its layers")?;
                            layers.push((self.counts.depth, attribute(&tag, "name")?, cells));
                        }
                        self.enter(&tag)?;
                    }
                },
                Event::End(_) => {
                    self.counts.depth = self.counts.depth.saturating_sub(1);
                    layers.pop_if(|layer| layer.0 == self.counts.depth);
                }
                Event::Eof => {
                    ensure!(self.counts.depth == 0, "the file ends too early");
                    return Ok(());
                }
                _ => {}
            }
        }
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<()> {
        self.counts.depth += 1;
        at_most(self.counts.depth, limits::DEPTH, "elements inside one another")?;
        match tag.local_name().as_ref() {
            b"layer" => {
                self.counts.layers += 1;
                at_most(self.counts.layers, limits::LAYERS, "tile layers")
            }
            b"map" if attribute(tag, "infinite")? == "1" => {
                bail!(help = "untick Infinite in Map > Map Properties", "the map is infinite")
            }
            b"tileset" if !attribute(tag, "tilecount")?.is_empty() => {
                number(tag, "columns")?;
                self.counts.tiles = self.counts.tiles.saturating_add(number(tag, "tilecount")?);
                at_most(self.counts.tiles, limits::SHEET_TILES, "tiles in its tile sets")
            }
            b"image" if attribute(tag, "source")?.is_empty() => {
                bail!("a picture that is stored inside the file is not read")
            }
            _ => Ok(()),
        }
    }

    /// Reads up to the end of a `data` element, and gives its cells in Base64.
    fn data(&mut self, tag: &BytesStart, cells: usize) -> Result<String> {
        let (mut text, mut listed, mut depth) = (String::new(), Vec::new(), 0);
        loop {
            match self.reader.read_event().into_diagnostic()? {
                Event::Text(part) => text += &part.unescape().into_diagnostic()?,
                Event::CData(part) => text += &String::from_utf8_lossy(&part),
                Event::Start(tile) => {
                    depth += 1;
                    let gid = attribute(&tile, "gid")?;
                    listed.extend(cell(if gid.is_empty() { "0" } else { &gid })?);
                }
                Event::End(_) if depth > 0 => depth -= 1,
                Event::End(_) | Event::Eof => break,
                _ => {}
            }
        }
        let bytes = match &*attribute(tag, "encoding")? {
            "" => listed,
            "csv" => text.split(',').map(cell).flatten_ok().try_collect()?,
            "base64" => {
                let bytes = BASE64_STANDARD.decode(text.split_whitespace().join(""));
                let bytes = bytes.into_diagnostic().context("its Base64 is damaged")?;
                unpack(&bytes, &attribute(tag, "compression")?, CELL * cells)?
            }
            other => bail!("there is no encoding `{other}`"),
        };
        let amount = if bytes.len() < CELL * cells { "fewer" } else { "more" };
        ensure!(bytes.len() == CELL * cells, "its data has {amount} than its {cells} cells");
        Ok(BASE64_STANDARD.encode(bytes))
    }
}

/// Stops as soon as there is more than `size`.
fn unpack(bytes: &[u8], compression: &str, size: usize) -> Result<Vec<u8>> {
    let stream: io::Result<Box<dyn Read>> = match compression {
        "" => Ok(Box::new(bytes)),
        "zlib" => Ok(Box::new(flate2::read::ZlibDecoder::new(bytes))),
        "gzip" => Ok(Box::new(flate2::read::GzDecoder::new(bytes))),
        "zstd" => match ruzstd::decoding::StreamingDecoder::new(bytes) {
            Ok(decoder) => Ok(Box::new(decoder)),
            Err(error) => Err(io::Error::other(error)),
        },
        other => bail!("there is no compression `{other}`"),
    };
    let mut unpacked = Vec::new();
    let read = stream.and_then(|it| it.take(size as u64 + 1).read_to_end(&mut unpacked));
    read.into_diagnostic().with_context(|| format!("its {compression} data is damaged"))?;
    Ok(unpacked)
}

fn cell(text: &str) -> Result<[u8; CELL]> {
    let number = text.trim().parse().map(u32::to_le_bytes);
    number.map_err(|_| miette!("`{:.20}` is not the number of a tile", text.trim()))
}

/// It is empty if the tag has none. Like the crate, this takes the last of that name.
fn attribute(tag: &BytesStart, name: &str) -> Result<String> {
    let mut value = String::new();
    for attribute in tag.attributes() {
        let attribute = attribute.into_diagnostic()?;
        if attribute.key.local_name().as_ref() == name.as_bytes() {
            value = attribute.unescape_value().into_diagnostic()?.into_owned();
        }
    }
    Ok(value)
}

fn number(tag: &BytesStart, name: &str) -> Result<usize> {
    attribute(tag, name)?.parse().map_err(|_| miette!("`{name}` is missing, or not a whole number"))
}
