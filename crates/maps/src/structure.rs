//! The elements of a file, held to the limits and to what the `tiled` crate would pass over in
//! silence.

use std::collections::HashSet;

use miette::{IntoDiagnostic, Result, bail, ensure, miette};
use quick_xml::events::BytesStart;

use crate::limits::{self, at_most};

/// The bits of a cell that flip its tile.
const FLIPS: u32 = 0xE000_0000;

pub(crate) struct Structure<'a> {
    /// From the outermost in.
    open: Vec<Element>,
    elements: &'a mut usize,
    counts: Counts,
    lowest_tile: usize,
}

#[derive(Default)]
struct Counts {
    layers: usize,
    cells: usize,
    tile_sets: usize,
    tiles: usize,
    objects: usize,
}

#[derive(Default)]
struct Element {
    kind: Vec<u8>,
    name: String,
    /// The cells of a layer, or the tiles of a tile set.
    size: usize,
    /// It is a tile set of one picture.
    is_sheet: bool,
    /// The names of its properties, or the numbers of its tiles.
    children: HashSet<String>,
}

impl<'a> Structure<'a> {
    pub(crate) fn new(elements: &'a mut usize) -> Self {
        Self { open: Vec::new(), elements, counts: Counts::default(), lowest_tile: usize::MAX }
    }

    pub(crate) fn enter(&mut self, tag: &BytesStart) -> Result<()> {
        count(self.elements, 1, limits::ELEMENTS, "elements")?;
        at_most(self.open.len() + 1, limits::DEPTH, "elements inside one another")?;
        for key in ["name", "type", "class"] {
            at_most(attribute(tag, key)?.len(), limits::NAME_BYTES, "bytes in a name")?;
        }
        let (kind, name) = (tag.local_name().as_ref().to_vec(), attribute(tag, "name")?);
        let size = self.count(&kind, tag)?;
        if let Some(parent) = self.open.last_mut() {
            parent.adopt(&kind, tag)?;
        }
        self.open.push(Element { kind, name, size, ..Element::default() });
        Ok(())
    }

    pub(crate) fn leave(&mut self) {
        self.open.pop();
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// The name and the number of cells of the layer, if its `data` has just been entered.
    pub(crate) fn layer_of_data(&self) -> Option<(String, usize)> {
        let (data, outer) = self.open.split_last()?;
        let layer = outer.iter().rfind(|it| data.kind == b"data" && it.kind == b"layer")?;
        Some((layer.name.clone(), layer.size))
    }

    /// A number below all tile sets would become an empty cell.
    pub(crate) fn check_cells(&self, cells: impl Iterator<Item = u32>) -> Result<()> {
        let mut tiles = cells.map(|cell| (cell & !FLIPS) as usize);
        let Some(tile) = tiles.find(|tile| (1..self.lowest_tile).contains(tile)) else {
            return Ok(());
        };
        bail!("no tile set above it has the tile {tile}")
    }

    /// Gives the element's size.
    fn count(&mut self, kind: &[u8], tag: &BytesStart) -> Result<usize> {
        let counts = &mut self.counts;
        let mut size = 0;
        match kind {
            b"layer" => {
                size = number(tag, "width")?.saturating_mul(number(tag, "height")?);
                count(&mut counts.cells, size, limits::CELLS, "cells in its layers")?;
                count(&mut counts.layers, 1, limits::LAYERS, "tile layers")?;
            }
            b"tileset" => {
                count(&mut counts.tile_sets, 1, limits::FILES, "tile sets")?;
                if !attribute(tag, "firstgid")?.is_empty() {
                    self.lowest_tile = self.lowest_tile.min(number(tag, "firstgid")?);
                    ensure!(self.lowest_tile > 0, "`firstgid` is 0, which is the empty cell");
                }
                if !attribute(tag, "tilecount")?.is_empty() {
                    number(tag, "columns")?;
                    size = number(tag, "tilecount")?;
                    count(&mut counts.tiles, size, limits::SHEET_TILES, "tiles in its tile sets")?;
                }
            }
            b"object" => count(&mut counts.objects, 1, limits::OBJECTS, "objects")?,
            b"map" if attribute(tag, "infinite")? == "1" => {
                bail!(help = "untick Infinite in Map > Map Properties", "the map is infinite")
            }
            b"image" if attribute(tag, "source")?.is_empty() => {
                bail!("a picture that is stored inside the file is not read")
            }
            _ => {}
        }
        Ok(size)
    }
}

impl Element {
    fn adopt(&mut self, kind: &[u8], tag: &BytesStart) -> Result<()> {
        match (&*self.kind, kind) {
            (b"properties", b"property") => {
                let name = attribute(tag, "name")?;
                ensure!(self.children.insert(name.clone()), "the property `{name}` comes twice");
                at_most(self.children.len(), limits::PROPERTIES, "properties in one place")?;
            }
            (_, b"property") => bail!("a `property` must stand inside `properties`"),
            (b"tileset", b"image") => self.is_sheet = true,
            (b"tileset", b"tile") => {
                let id = number(tag, "id")?;
                ensure!(self.children.insert(id.to_string()), "tile {id} comes twice");
                ensure!(
                    !self.is_sheet || id < self.size,
                    "there is no tile {id}: those of `{}` count from 0, and are {}",
                    self.name,
                    self.size
                );
            }
            _ => {}
        }
        Ok(())
    }
}

fn count(sum: &mut usize, more: usize, limit: usize, what: &str) -> Result<()> {
    *sum = sum.saturating_add(more);
    at_most(*sum, limit, what)
}

/// It is empty if the tag has none. Like the crate, this takes the last of that name.
pub(crate) fn attribute(tag: &BytesStart, name: &str) -> Result<String> {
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
