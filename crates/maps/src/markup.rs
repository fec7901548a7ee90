//! Looks through a file before the `tiled` crate does.
//!
//! That crate trusts the sizes in a file, and lacks two encodings of layers: XML, and Zstandard
//! without a C library. So each element is checked, and layers are handed on as plain Base64.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use miette::{Context, IntoDiagnostic, Result, bail, ensure, miette};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::structure::{Structure, attribute};

/// The bytes of a cell in a layer's data.
const CELL: usize = 4;

/// The same file, safe to hand on. `elements` counts those of all files of the map.
pub(crate) fn checked(text: &str, elements: &mut usize) -> Result<String> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let structure = Structure::new(elements);
    let mut walk = Walk { reader, text, copied: 0, out: String::new(), structure };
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
    structure: Structure<'a>,
}

impl Walk<'_> {
    fn run(&mut self) -> Result<()> {
        loop {
            let start = self.reader.buffer_position();
            match self.reader.read_event().into_diagnostic()? {
                Event::Start(tag) => {
                    self.structure.enter(&tag)?;
                    if let Some((name, cells)) = self.structure.layer_of_data() {
                        let data = self.data(&tag, cells);
                        let data = data.with_context(|| format!("in the layer `{name}`"))?;
                        self.out += &self.text[self.copied..start];
                        self.out += &format!(r#"<data encoding="base64">{data}</data>"#);
                        self.copied = self.reader.buffer_position();
                        self.structure.leave();
                    }
                }
                Event::End(_) => self.structure.leave(),
                Event::Eof => {
                    ensure!(self.structure.is_closed(), "the file ends too early");
                    return Ok(());
                }
                _ => {}
            }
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
        let cells = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        self.structure.check_cells(cells)?;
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
