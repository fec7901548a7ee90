//! A map as assembly source, in the layout that `asm/tiles/map/load.asm` reads.

use std::ops::Range;

use include_file::{IncludeFile, identifier};
use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, iproduct};
use miette::{Result, bail};

use crate::limits::{self, at_most};
use crate::map::Map;
use crate::objects::Object;
use crate::properties::tables;

const NO_SCREEN: u8 = u8::MAX;
const NO_GROUND: u8 = u8::MAX;
/// The size of `MapObject`, which the map's own fields follow.
const OBJECT_SIZE: usize = 9;

pub(crate) fn write(map: &Map) -> Result<String> {
    let file = IncludeFile::once("Written by pmd85 from a Tiled map.");
    let mut source = Source { map, file, names: IndexMap::new() };
    source.sizes();
    let (object_size, objects) = source.objects()?;
    source.records(object_size, &objects);
    source.tile_names()?;
    source.tables("tiles", tables(map.tiles.iter().map(|it| &it.numbers), "tiles")?)?;
    source.tables("screens", tables(map.screens.iter().map(|it| &it.numbers), "maps")?)?;
    source.texts()?;
    Ok(source.file.finish())
}

struct Source<'a> {
    map: &'a Map,
    file: IncludeFile,
    /// The symbols that are made of users' names, by what two of them must not have in common.
    names: IndexMap<String, String>,
}

impl Source<'_> {
    /// The library is assembled for these, so all maps of a program must agree on them.
    fn sizes(&mut self) {
        let (name, grid) = (&self.map.name, self.map.grid);
        let sizes = [
            ("TILE_WIDTH", grid.tile_width),
            ("TILE_HEIGHT", grid.tile_height),
            ("MAP_COLUMNS", grid.columns),
            ("MAP_ROWS", grid.rows),
            ("MAP_X", grid.at.0),
            ("MAP_Y", grid.at.1),
            ("MAP_COLOUR_LINES", grid.colour_lines),
        ];
        self.file.unless_defined("MAP_COLUMNS", |file| {
            file.constants(sizes).constant("MAP_NO_SCREEN", NO_SCREEN);
        });
        self.section("records");
        for (size, value) in sizes {
            let message = format!("the maps of a program share {size}, but `{name}` has {value}");
            self.file.assert(&format!("{size} == {value}"), &message);
        }
    }

    fn tile_names(&mut self) -> Result<()> {
        let Map { tiles, flags, screens, .. } = self.map;
        self.constant("screen", "count", screens.len())?;
        self.constant("tile", "count", tiles.len())?;
        for (bit, flag) in flags.iter().enumerate() {
            self.constant("flag", flag, 1 << bit)?;
        }
        let classes = tiles.iter().enumerate().dedup_by_with_count(|a, b| a.1.class == b.1.class);
        for (count, (number, tile)) in classes.filter(|(_, (_, tile))| !tile.class.is_empty()) {
            self.class(&tile.class, number..number + count)?;
        }
        Ok(())
    }

    /// A program that compared cells with one number of a class would overlook its other tiles.
    fn class(&mut self, class: &str, numbers: Range<usize>) -> Result<()> {
        let Map { name, screens, grid, .. } = self.map;
        let symbol = self.symbol("tile", class)?;
        self.constant("tile", &format!("{class}_first"), numbers.start)?;
        self.constant("tile", &format!("{class}_count"), numbers.len())?;
        let is_other = |&it: &u8| (numbers.start + 1..numbers.end).contains(&it.into());
        let mut cells = screens.iter().map(|it| it.cells.iter().position(is_other)).enumerate();
        let Some((screen, Some(cell))) = cells.find(|(_, cell)| cell.is_some()) else {
            self.file.constant(&symbol, numbers.start);
            return Ok(());
        };
        let message = format!(
            "the program uses `{symbol}`, but the map has several tiles of that class: at column \
             {}, row {} of screen {screen} is another picture, a flip or a stack of layers. Test \
             a flag, or use `{symbol}_first` and `{symbol}_count`",
            cell % grid.columns,
            cell / grid.columns
        );
        self.file.refused_constant(&symbol, &format!("maps.{name}.classes.{symbol}"), &message);
        Ok(())
    }

    /// Names the kinds and the fields. Gives the size of a record, and the list of each screen.
    fn objects(&mut self) -> Result<(usize, Vec<Vec<u8>>)> {
        let screens = &self.map.screens;
        let all = screens.iter().flat_map(|screen| &screen.objects);
        let kinds: IndexSet<&str> = all.clone().map(|it| &*it.kind).sorted().collect();
        at_most(kinds.len(), limits::KINDS, "kinds of object")?;
        for (number, kind) in (1..).zip(&kinds) {
            self.constant("kind", kind, number)?;
        }
        let most = screens.iter().map(|screen| screen.objects.len()).max();
        self.constant("most", "objects", most.unwrap_or(0))?;
        let fields = tables(all.map(|it| &it.fields), "objects")?;
        for (offset, (field, _)) in (OBJECT_SIZE..).zip(&fields) {
            self.constant("field", field, offset)?;
        }
        let record = |Object { kind, corner, size, cell, fields: own, .. }: &Object| {
            let kind = kinds.get_index_of(&**kind).expect("all kinds are listed") as u8 + 1;
            let ([x_low, x_high], [y_low, y_high]) =
                (corner.0.to_le_bytes(), corner.1.to_le_bytes());
            let head: [u8; OBJECT_SIZE] =
                [kind, x_low, x_high, y_low, y_high, size.0, size.1, cell.0, cell.1];
            let own = fields.iter().map(|(name, _)| own.get(*name).map_or(0, |&it| it));
            head.into_iter().chain(own).collect_vec()
        };
        let lists =
            screens.iter().map(|it| it.objects.iter().flat_map(record).chain([0]).collect());
        Ok((OBJECT_SIZE + fields.len(), lists.collect()))
    }

    fn records(&mut self, object_size: usize, objects: &[Vec<u8>]) {
        let Map { name, tiles, screens, grid, .. } = self.map;
        let strips = |bitmap: &[u8]| strips(bitmap, grid.tile_columns());
        let mut parts = ["bitmaps", "cells", "objects"].map(|it| Part::new(name, it));
        let [bitmaps, cells, lists] = &mut parts;
        let [animations, table] = ["animations", "screens"].map(|it| format!("{name}.{it}"));
        let entry = |number: usize| format!("{name}.tile_{number}");
        self.file.label(name).bytes(&[screens.len(), object_size, tiles.len()].map(|it| it as u8));
        self.file.addresses([&animations, &table]);
        for (number, tile) in tiles.iter().enumerate() {
            self.file.label(&entry(number));
            self.file.addresses([bitmaps.label_of(&strips(&tile.bitmaps[0]))]).bytes(&[tile.flags]);
        }

        let animated = tiles.iter().enumerate().filter(|(_, tile)| tile.bitmaps.len() > 1);
        let frame = |number: usize, index: usize| format!("{}_frame_{index}", entry(number));
        self.file.label(&animations);
        for (number, tile) in animated.clone() {
            let [low, high] = (tile.milliseconds[0] - 1).to_le_bytes();
            self.file
                .bytes(&[number as u8, low, high])
                .addresses([frame(number, 1), entry(number)]);
        }
        self.file.bytes(&[0]);
        for (number, tile) in animated {
            for (index, (bitmap, time)) in tile.bitmaps.iter().zip(&tile.milliseconds).enumerate() {
                let next = frame(number, (index + 1) % tile.bitmaps.len());
                self.file.label(&frame(number, index)).bytes(&time.to_le_bytes());
                self.file.addresses([bitmaps.label_of(&strips(bitmap)), next]);
            }
        }

        self.file.label(&table);
        for (screen, objects) in screens.iter().zip(objects) {
            self.file.addresses([cells.label_of(&screen.packed), lists.label_of(objects)]);
            self.file.bytes(&screen.neighbours.map(|it| it.unwrap_or(NO_SCREEN)));
            self.file.bytes(&[ground(&screen.cells, grid.columns).unwrap_or(NO_GROUND)]);
        }
        parts.iter().for_each(|part| part.write(&mut self.file));
    }

    fn tables(&mut self, group: &str, tables: Vec<(&str, Vec<u8>)>) -> Result<()> {
        for (name, bytes) in tables {
            let label = self.symbol(group, name)?;
            self.section(&label);
            self.file.label(&label).bytes(&bytes);
        }
        Ok(())
    }

    /// For each `string` property of the files, a table with a string for each screen.
    fn texts(&mut self) -> Result<()> {
        for (name, texts) in tables(self.map.screens.iter().map(|it| &it.texts), "maps")? {
            let label = self.symbol("texts", name)?;
            let different: IndexSet<&String> = texts.iter().collect();
            let entry =
                |text| format!("{label}.text_{}", different.get_index_of(text).unwrap_or(0));
            self.section(&label);
            self.file.label(&label).addresses(texts.iter().map(entry));
            for &text in &different {
                self.file.label(&entry(text)).string(text);
            }
        }
        Ok(())
    }

    fn constant(&mut self, group: &str, name: &str, value: usize) -> Result<()> {
        let symbol = self.symbol(group, name)?;
        self.file.constant(&symbol, value);
        Ok(())
    }

    fn symbol(&mut self, group: &str, name: &str) -> Result<String> {
        let symbol = identifier(&format!("{}_{group}_{name}", self.map.name));
        let family = match group {
            "flag" => "tiles",
            "texts" => "screens",
            other => other,
        };
        let key = identifier(&format!("{family}_{name}")).to_lowercase();
        match self.names.insert(key, symbol.clone()) {
            None => Ok(symbol),
            Some(other) if other == symbol => bail!(
                help = "rename it",
                "`{name}` would be the symbol `{symbol}`, which stands for something else already"
            ),
            Some(other) => bail!(
                help = "give it the same spelling and the same type everywhere",
                "`{name}` would be both `{other}` and `{symbol}`"
            ),
        }
    }

    fn section(&mut self, name: &str) {
        self.file.section(&format!("maps.{}.{name}", self.map.name));
    }
}

/// The tile with which `map_draw` had best cover the screen first, if that saves time.
fn ground(cells: &[u8], columns: usize) -> Option<u8> {
    // What a run costs beyond passing over it, in the time that covering takes for a cell.
    let saving = |length: usize| (length * 7 / 2).min(8 + length / 2);
    let runs = cells.chunks(columns).flat_map(|row| row.iter().dedup_with_count());
    let savings = runs.map(|(length, &tile)| (tile, saving(length))).into_grouping_map().sum();
    let (tile, saving) = savings.into_iter().max_by_key(|&(tile, saving)| (saving, tile))?;
    (saving > cells.len()).then_some(tile)
}

/// A bitmap of `columns` bytes across, in the order that `asm/tiles/map/draw.asm` reads.
fn strips(bitmap: &[u8], columns: usize) -> Vec<u8> {
    let width = 2 - columns % 2;
    let parts = iproduct!((0..columns).step_by(width), bitmap.chunks(columns));
    parts.flat_map(|(first, line)| &line[first..][..width]).copied().collect()
}

/// A section of blocks, of which equal ones are stored once.
struct Part {
    name: String,
    blocks: IndexSet<Vec<u8>>,
}

impl Part {
    fn new(map: &str, name: &str) -> Self {
        Self { name: format!("{map}.{name}"), blocks: IndexSet::new() }
    }

    fn label_of(&mut self, block: &[u8]) -> String {
        format!("{}_{}", self.name, self.blocks.insert_full(block.to_vec()).0)
    }

    fn write(&self, file: &mut IncludeFile) {
        file.section(&format!("maps.{}", self.name));
        for (index, block) in self.blocks.iter().enumerate() {
            file.label(&format!("{}_{index}", self.name)).bytes(block);
        }
    }
}
