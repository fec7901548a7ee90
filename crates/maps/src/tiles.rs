//! Numbers the tiles of a map, so that equal ones are stored once.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, iproduct};
use miette::{Context, Result, ensure};
use project::Folder;
use tiled::PropertyValue;

use crate::grid::Grid;
use crate::layers::Layers;
use crate::limits::{self, at_most};
use crate::painter::{Painter, Painting, Placed};
use crate::properties::{self, Numbers, Properties};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    /// One, unless the tile is animated.
    pub(crate) bitmaps: Vec<Vec<u8>>,
    /// Of each bitmap, if it is.
    pub(crate) milliseconds: Vec<u16>,
    /// It may be empty.
    pub(crate) class: String,
    pub(crate) flags: u8,
    pub(crate) numbers: Numbers,
}

/// The tiles of all files of a map, before they are converted. The first is the empty cell.
pub(crate) struct Catalogue<'a> {
    painter: Painter<'a>,
    tile_width: usize,
    /// Each with its name for errors.
    paintings: IndexMap<Painting, String>,
    flags: BTreeSet<String>,
}

pub(crate) struct Numbered {
    pub(crate) tiles: Vec<Tile>,
    /// For each index that [`Catalogue::add`] gave.
    pub(crate) numbers: Vec<u8>,
    /// From bit 0 up.
    pub(crate) flags: Vec<String>,
}

impl<'a> Catalogue<'a> {
    pub(crate) fn new(folder: &'a Folder, grid: Grid) -> Self {
        let painter = Painter::new(folder, &grid);
        let paintings = IndexMap::from([(painter.empty(), "the empty cell".to_owned())]);
        Self { painter, tile_width: grid.tile_width, paintings, flags: BTreeSet::new() }
    }

    /// Takes in the tiles of a file, and gives an index for each of its cells, in reading order.
    pub(crate) fn add(&mut self, map: &tiled::Map, layers: &Layers) -> Result<Vec<usize>> {
        // Each different stack of tiles, with the first cell that has it.
        let mut stacks = IndexMap::<Vec<Placed>, (i32, i32)>::new();
        let mut cells = Vec::new();
        for (y, x) in iproduct!(0..map.height as i32, 0..map.width as i32) {
            let stack = layers.tiles.iter().filter_map(|it| it.get_tile_data(x, y));
            let entry = stacks.entry(stack.map(Placed::from).collect());
            cells.push(entry.index());
            entry.or_insert((x, y));
            at_most(stacks.len(), limits::STACKS, "different cells")?;
        }

        // The program can put a tile with a class anywhere. A set that only objects use is not art.
        let used: BTreeSet<usize> = stacks.keys().flatten().map(|it| it.set).collect();
        for set in used {
            let tiles = &map.tilesets()[set];
            properties::refuse_any(&tiles.properties)
                .with_context(|| format!("in the tile set `{}`", tiles.name))?;
            for (id, tile) in tiles.tiles().sorted_by_key(|(id, _)| *id) {
                let flags = properties::wanted(&tile.properties)
                    .filter(|(_, value)| matches!(value, PropertyValue::BoolValue(_)));
                self.flags.extend(flags.map(|(name, _)| name.clone()));
                if !tile.user_type.is_empty() {
                    self.paint(map, &[Placed::plain(set, id)])?;
                }
            }
        }
        let paint = |(stack, (x, y)): (&Vec<Placed>, &(i32, i32))| {
            self.paint(map, stack).with_context(|| format!("in the cell at column {x}, row {y}"))
        };
        let indices: Vec<usize> = stacks.iter().map(paint).try_collect()?;
        Ok(cells.into_iter().map(|stack| indices[stack]).collect())
    }

    /// Converts the tiles, and numbers those that differ. Tiles of one class follow each other.
    pub(crate) fn finish(self, graphics: &gfx::Graphics) -> Result<Numbered> {
        let flags = self.flags.into_iter().collect_vec();
        at_most(flags.len(), limits::FLAGS, "bool properties of tiles")
            .with_context(|| format!("among the flags {}", flags.iter().take(20).join(", ")))?;
        let named = (self.paintings.iter())
            .flat_map(|(painting, name)| painting.frames.iter().map(|it| (&**name, &**it)));
        let mut encoded = graphics.encode_tiles(self.tile_width, &named.collect_vec())?.into_iter();
        let tiles = self.paintings.into_keys().map(|painting| {
            let Painting { frames, milliseconds, class, properties } = painting;
            let Properties { flags: own, numbers } = properties;
            let bitmaps = encoded.by_ref().take(frames.len()).collect();
            let is_on = |name: &&String| own.get(*name) == Some(&true);
            let bits = flags.iter().positions(|name| is_on(&name)).map(|bit| 1 << bit);
            Tile { bitmaps, milliseconds, class, flags: bits.sum(), numbers }
        });
        let tiles = tiles.collect_vec();

        let classes: IndexSet<&str> = tiles.iter().map(|tile| &*tile.class).collect();
        let place = |&(index, tile): &(usize, &Tile)| {
            (index > 0, tile.class.is_empty(), classes.get_index_of(&*tile.class))
        };
        let ordered: IndexSet<&Tile> =
            tiles.iter().enumerate().sorted_by_key(place).map(|(_, tile)| tile).collect();
        ensure!(
            ordered.len() <= limits::TILES,
            help = "each flip of a tile counts, and so does each stack of tiles in layers",
            "it has {} different tiles, and the limit is {}",
            ordered.len(),
            limits::TILES
        );
        let number = |tile| ordered.get_index_of(tile).expect("all tiles are ordered") as u8;
        let numbers = tiles.iter().map(number).collect();
        Ok(Numbered { tiles: ordered.into_iter().cloned().collect(), numbers, flags })
    }

    /// The index of the tile that `stack` makes, from the bottom up.
    fn paint(&mut self, map: &tiled::Map, stack: &[Placed]) -> Result<usize> {
        let entry = self.paintings.entry(self.painter.paint(map, stack)?);
        let index = entry.index();
        entry.or_insert_with(|| stack.iter().rev().map(|it| it.name(map)).join(" over "));
        at_most(self.paintings.len(), limits::STACKS, "different tiles")?;
        let animated = self.paintings.keys().filter(|it| !it.milliseconds.is_empty());
        at_most(animated.count(), limits::ANIMATIONS, "animated tiles")?;
        Ok(index)
    }
}
