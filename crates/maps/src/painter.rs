//! Paints what lies in one cell, in all layers, as one tile.

use std::collections::HashMap;
use std::path::PathBuf;

use gfx::{Colour, TileSheet};
use itertools::iproduct;
use miette::{Context, Result, bail, ensure};
use project::Folder;
use tiled::{LayerTileData, Tileset};

use crate::files::{self, name_of};
use crate::grid::Grid;
use crate::limits::{self, at_most};
use crate::properties::Properties;

pub(crate) struct Painter<'a> {
    folder: &'a Folder,
    width: usize,
    height: usize,
    sheets: HashMap<(PathBuf, Option<Colour>), TileSheet>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Painting {
    /// One, unless the tile is animated.
    pub(crate) frames: Vec<Colours>,
    /// Of each frame, if it is.
    pub(crate) milliseconds: Vec<u16>,
    pub(crate) class: String,
    pub(crate) properties: Properties,
}

/// In reading order. `None` is transparent.
type Colours = Vec<Option<Colour>>;

/// A tile of a tile set, as one layer has it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Placed {
    pub(crate) set: usize,
    id: u32,
    is_mirrored: bool,
    is_upside_down: bool,
    is_transposed: bool,
}

impl From<&LayerTileData> for Placed {
    fn from(it: &LayerTileData) -> Self {
        let (is_mirrored, is_upside_down, is_transposed) = (it.flip_h, it.flip_v, it.flip_d);
        Self { set: it.tileset_index(), id: it.id(), is_mirrored, is_upside_down, is_transposed }
    }
}

impl Placed {
    pub(crate) fn plain(set: usize, id: u32) -> Self {
        Self { set, id, ..Self::default() }
    }

    /// For errors.
    pub(crate) fn name(self, map: &tiled::Map) -> String {
        let flipped = if self == Self::plain(self.set, self.id) { "" } else { "the flipped " };
        format!("{flipped}tile {} of `{}`", self.id, map.tilesets()[self.set].name)
    }
}

impl<'a> Painter<'a> {
    pub(crate) fn new(folder: &'a Folder, grid: &Grid) -> Self {
        Self { folder, width: grid.tile_width, height: grid.tile_height, sheets: HashMap::new() }
    }

    pub(crate) fn empty(&self) -> Painting {
        Painting {
            frames: vec![vec![None; self.width * self.height]],
            milliseconds: Vec::new(),
            class: String::new(),
            properties: Properties::default(),
        }
    }

    /// `stack` goes from the bottom up.
    pub(crate) fn paint(&mut self, map: &tiled::Map, stack: &[Placed]) -> Result<Painting> {
        let mut painting = self.empty();
        for &placed in stack {
            let set = &map.tilesets()[placed.set];
            self.add(&mut painting, set, placed).with_context(|| placed.name(map))?;
        }
        Ok(painting)
    }

    fn add(&mut self, painting: &mut Painting, set: &Tileset, placed: Placed) -> Result<()> {
        let Some(tile) = set.get_tile(placed.id) else { bail!("the tile set has no such tile") };
        ensure!(
            tile.collision.as_ref().is_none_or(|it| it.object_data().is_empty()),
            help = "give the tile a bool property, which becomes a flag",
            "its collision shapes cannot be converted"
        );
        ensure!((set.offset_x, set.offset_y) == (0, 0), "a drawing offset cannot be converted");
        ensure!(
            !placed.is_transposed || self.width == self.height,
            "only a square tile can be rotated"
        );
        painting.properties.cover(Properties::read(&tile.properties)?);
        if !tile.user_type.is_empty() {
            painting.class.clone_from(&tile.user_type);
        }

        let Some(animation) = tile.animation.as_ref().filter(|it| !it.is_empty()) else {
            return painting.frames.iter_mut().try_for_each(|it| self.draw(it, set, placed));
        };
        ensure!(painting.milliseconds.is_empty(), "it is animated, and so is a tile below it");
        at_most(animation.len(), limits::ANIMATION_FRAMES, "frames in its animation")?;
        let below = painting.frames.remove(0);
        for frame in animation {
            let Ok(milliseconds @ 1..) = u16::try_from(frame.duration) else {
                bail!("a frame lasts {} ms, and must last 1 to {}", frame.duration, u16::MAX);
            };
            let mut colours = below.clone();
            self.draw(&mut colours, set, Placed { id: frame.tile_id, ..placed })
                .with_context(|| format!("in its frame with tile {}", frame.tile_id))?;
            painting.frames.push(colours);
            painting.milliseconds.push(milliseconds);
        }
        Ok(())
    }

    fn draw(&mut self, colours: &mut Colours, set: &Tileset, placed: Placed) -> Result<()> {
        let Some(tile) = set.get_tile(placed.id) else { bail!("the tile set has no such tile") };
        let (width, height) = (self.width, self.height);
        let (image, corner, size) = source_of(set, &tile, placed.id)?;
        ensure!(
            size == (width, height),
            "it measures {} x {}, and the cells of the map {width} x {height}",
            size.0,
            size.1
        );
        let sheet = self.sheet(image)?;
        ensure!(
            corner.0.saturating_add(width) <= sheet.size().0
                && corner.1.saturating_add(height) <= sheet.size().1,
            "it lies outside {}",
            name_of(&image.source)
        );
        if tile.image.is_none() {
            check_columns(set, image, sheet.size().0)?;
        }
        for (colour, (y, x)) in colours.iter_mut().zip(iproduct!(0..height, 0..width)) {
            let x = if placed.is_mirrored { width - 1 - x } else { x };
            let y = if placed.is_upside_down { height - 1 - y } else { y };
            let (x, y) = if placed.is_transposed { (y, x) } else { (x, y) };
            *colour = sheet.get(corner.0 + x, corner.1 + y).or(*colour);
        }
        Ok(())
    }

    fn sheet(&mut self, image: &tiled::Image) -> Result<&TileSheet> {
        let transparent = image.transparent_colour.map(|it| Colour([it.red, it.green, it.blue]));
        let key = (image.source.clone(), transparent);
        if !self.sheets.contains_key(&key) {
            let bytes = files::read(self.folder, &image.source)?;
            let sheet = TileSheet::read(&bytes, transparent).context(name_of(&image.source))?;
            self.sheets.insert(key.clone(), sheet);
            let pixels = self.sheets.values().map(|it| it.size().0 * it.size().1).sum();
            at_most(pixels, limits::SHEET_PIXELS, "pixels in its pictures")?;
        }
        Ok(&self.sheets[&key])
    }
}

/// Tiled goes by the picture, so with other `columns` it would show other tiles.
fn check_columns(set: &Tileset, image: &tiled::Image, width: usize) -> Result<()> {
    let [margin, spacing, tile] = [set.margin, set.spacing, set.tile_width].map(|it| it as usize);
    let columns = (width + spacing).saturating_sub(margin) / (tile + spacing);
    ensure!(
        columns == set.columns as usize,
        help = "if the picture has changed, open the map in Tiled and let it adjust the tiles",
        "the tile set has {} columns, but {} has {columns}",
        set.columns,
        name_of(&image.source)
    );
    Ok(())
}

type Point = (usize, usize);

/// The picture that has a tile, with its corner there and its size.
fn source_of<'a>(
    set: &'a Tileset,
    tile: &'a tiled::TileData,
    id: u32,
) -> Result<(&'a tiled::Image, Point, Point)> {
    if let Some((image, rect)) = tile.image.as_ref().zip(tile.image_rect) {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|it| it as usize);
        return Ok((image, (x, y), (width, height)));
    }
    let (Some(image), 1..) = (&set.image, set.columns) else { bail!("it has no picture") };
    let start = |index: u32, size: u32| {
        index.saturating_mul(size.saturating_add(set.spacing)).saturating_add(set.margin) as usize
    };
    let corner =
        (start(id % set.columns, set.tile_width), start(id / set.columns, set.tile_height));
    Ok((image, corner, (set.tile_width as usize, set.tile_height as usize)))
}
