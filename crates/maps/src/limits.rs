//! How much a map may have. docs/maps.md lists these.

use miette::{Result, ensure};

pub(crate) const MAPS: usize = 64;
/// The number 255 stands for no screen.
pub(crate) const SCREENS: usize = 255;
pub(crate) const TILES: usize = 256;
/// Before those that convert to the same bytes have become one.
pub(crate) const STACKS: usize = 4096;
pub(crate) const FLAGS: usize = 8;
/// Properties that are numbers, of tiles, objects or maps.
pub(crate) const NUMBERS: usize = 16;
pub(crate) const TEXT_BYTES: usize = 2048;
pub(crate) const OBJECTS: usize = 4096;
/// The kind 0 ends a list.
pub(crate) const KINDS: usize = 255;
/// Tiles that have one.
pub(crate) const ANIMATIONS: usize = 32;
pub(crate) const ANIMATION_FRAMES: usize = 32;
/// The library counts rows in signed bytes.
pub(crate) const LEAST_TILE_HEIGHT: usize = 4;
pub(crate) const TILE_WIDTH: usize = 48;
pub(crate) const TILE_HEIGHT: usize = 32;

/// These two are for a map with its tile sets and templates. Cells are no elements.
pub(crate) const FILE_BYTES: usize = 16 << 20;
pub(crate) const ELEMENTS: usize = 1 << 17;
/// Each of its objects gets a copy.
pub(crate) const TEMPLATE_BYTES: usize = 16 << 10;
/// Of one tile, object or map, with its notes.
pub(crate) const PROPERTIES: usize = 64;
pub(crate) const NAME_BYTES: usize = 255;
/// Tile sets and templates that one map refers to. It also ends a circle of references.
pub(crate) const FILES: usize = 64;
/// Of tiles, in one file.
pub(crate) const LAYERS: usize = 32;
/// In all layers of one file.
pub(crate) const CELLS: usize = 1 << 21;
/// In the tile sets of one file.
pub(crate) const SHEET_TILES: usize = 1 << 16;
pub(crate) const SHEET_PIXELS: usize = 1 << 25;
pub(crate) const DEPTH: usize = 32;

pub(crate) fn at_most(count: usize, limit: usize, what: &str) -> Result<()> {
    ensure!(count <= limit, "there are more {what} than the limit of {limit}");
    Ok(())
}
