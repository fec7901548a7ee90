//! From the files of an entry under `maps` to its screens.

use std::iter::once;

use itertools::{Itertools, iproduct};
use miette::{Context, Result};
use project::Setup;
use rayon::prelude::*;

use crate::asset::Entry;
use crate::files;
use crate::grid::Grid;
use crate::layers::Layers;
use crate::limits::{self, at_most};
use crate::objects::Object;
use crate::properties::{Numbers, Properties, Texts};
use crate::tiles::{Catalogue, Numbered, Tile};

pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) format: gfx::Format,
    pub(crate) grid: Grid,
    pub(crate) tiles: Vec<Tile>,
    /// From bit 0 up.
    pub(crate) flags: Vec<String>,
    pub(crate) screens: Vec<Screen>,
}

#[derive(Default)]
pub(crate) struct Screen {
    /// Tile numbers, in reading order.
    pub(crate) cells: Vec<u8>,
    /// The same as a ZX0 stream.
    pub(crate) packed: Vec<u8>,
    pub(crate) objects: Vec<Object>,
    /// Left, right, above and below.
    pub(crate) neighbours: [Option<u8>; 4],
    /// The properties of its file.
    pub(crate) numbers: Numbers,
    pub(crate) texts: Texts,
}

/// A screen, with its cells as indices into the catalogue.
type Draft = (Screen, Vec<usize>);

impl Map {
    pub(crate) fn convert(setup: &Setup, name: &str, entry: &Entry) -> Result<Self> {
        let load = |path: &str| {
            // This points at the manifest if the file is missing.
            setup.read("maps", path)?;
            files::load(setup.folder(), path).context(path.to_owned())
        };
        let first = load(&entry.source)?;
        let grid = Grid::new(entry, &first).context(entry.source.to_string())?;
        let (mut catalogue, mut drafts) = (Catalogue::new(setup.folder(), grid), Vec::new());
        let more = setup.expand("maps", &entry.more, &["tmx"])?;
        // A folder may well hold the first file too.
        let more = more.iter().filter(|path| **path != *entry.source);
        for file in once(Ok(first)).chain(more.map(|path| load(path))) {
            let file = file?;
            let added = add_screens(&mut drafts, &file, &grid, &mut catalogue);
            added.context(files::name_of(&file.source))?;
        }

        let Numbered { tiles, numbers, flags } = catalogue.finish(&entry.graphics())?;
        let numbered = |indices: &[usize]| indices.iter().map(|&it| numbers[it]).collect_vec();
        let cells = drafts.iter().map(|(_, indices)| numbered(indices)).collect_vec();
        let pack = |cells: &Vec<u8>| {
            zx0::pack(cells, zx0::Format::V2).expect("a screen is neither empty nor large").bytes
        };
        let packed: Vec<Vec<u8>> =
            setup.cached(&format!("packing the map {name}"), &cells, || {
                Ok(cells.par_iter().map(pack).collect())
            })?;
        let screens = itertools::izip!(drafts, cells, packed)
            .map(|((screen, _), cells, packed)| Screen { cells, packed, ..screen });
        let (name, format) = (name.to_owned(), entry.format);
        Ok(Self { name, format, grid, tiles, flags, screens: screens.collect() })
    }

    /// What `screen` looks like, line after line.
    pub(crate) fn video_bytes(&self, screen: &Screen) -> Vec<u8> {
        let width = self.grid.tile_columns();
        let lines = iproduct!(screen.cells.chunks(self.grid.columns), 0..self.grid.tile_height);
        let parts = lines.flat_map(|(row, line)| {
            row.iter()
                .map(move |&it| &self.tiles[usize::from(it)].bitmaps[0][line * width..][..width])
        });
        parts.collect_vec().concat()
    }
}

/// Cuts a file into screens, in reading order.
fn add_screens(
    drafts: &mut Vec<Draft>,
    file: &tiled::Map,
    grid: &Grid,
    catalogue: &mut Catalogue,
) -> Result<()> {
    let (first, (across, down)) = (drafts.len(), grid.screens_of(file)?);
    at_most(across.saturating_mul(down).saturating_add(first), limits::SCREENS, "screens")?;
    let layers = Layers::of(file)?;
    let cells = catalogue.add(file, &layers)?;
    let (numbers, texts) = Properties::read_with_texts(&file.properties)?;

    let number = |x: usize, y: usize| (x < across && y < down).then(|| first + y * across + x);
    for (y, x) in iproduct!(0..down, 0..across) {
        let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        let neighbours = around.map(|(x, y)| number(x, y).map(|it| it as u8));
        let rows = cells.chunks(file.width as usize).skip(y * grid.rows).take(grid.rows);
        let own = rows.flat_map(|row| &row[x * grid.columns..][..grid.columns]).copied().collect();
        let (numbers, texts) = (numbers.clone(), texts.clone());
        drafts.push((Screen { neighbours, numbers, texts, ..Screen::default() }, own));
    }

    let before: usize = drafts.iter().map(|(screen, _)| screen.objects.len()).sum();
    let objects = layers.objects.iter().flat_map(|it| it.objects()).filter(|it| it.visible);
    for (count, object) in (before + 1..).zip(objects) {
        at_most(count, limits::OBJECTS, "objects")?;
        let object = Object::read(object, grid)?;
        drafts[first + object.screen.1 * across + object.screen.0].0.objects.push(object);
    }
    Ok(())
}
