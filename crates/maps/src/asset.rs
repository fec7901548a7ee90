//! The manifest's `maps`.

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use miette::{Context, IntoDiagnostic, Result};
use project::{
    Amount, AssetKind, Assets, Gallery, GalleryStyle, Library, Meter, Named, ReportPicture,
    Scaffold, Setup, SourcePath, Word, faults, names_of,
};
use serde::Deserialize;

use crate::map::Map;
use crate::measure::Measure;
use crate::{include, limits};

pub const KIND: AssetKind = AssetKind {
    manifest_keys: names_of::<Keys>,
    program_keys: || &[],
    measures: names_of::<Measure>,
    library: Library { folders: &CODE, generated: &[] },
    convert: |setup| Ok(Box::new(Maps::convert(setup)?)),
};

static CODE: [(&str, Dir); 1] = [("tiles", include_dir!("$CARGO_MANIFEST_DIR/../../asm/tiles"))];
static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates/tiles");

/// A small game with a map and actors.
pub fn template() -> Scaffold {
    let mut scaffold = Scaffold::default();
    scaffold.add("", &TEMPLATE);
    scaffold
}

#[derive(Deserialize)]
#[serde(rename = "Project")]
struct Keys {
    #[serde(default)]
    maps: Named<Word, Entry>,
}

#[derive(Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) source: SourcePath,
    /// Files, folders or patterns whose screens follow those of `source`.
    #[serde(default)]
    pub(crate) more: Vec<String>,
    #[serde(default = "two_shades")]
    pub(crate) format: gfx::Format,
    /// Columns and rows of tiles.
    pub(crate) screen: Option<(usize, usize)>,
    /// Pixels from the left and from the top.
    #[serde(default)]
    pub(crate) at: (usize, usize),
    pub(crate) threshold: Option<u8>,
    #[serde(default)]
    pub(crate) dither: bool,
    #[serde(default)]
    pub(crate) clashes: gfx::Clashes,
}

fn two_shades() -> gfx::Format {
    gfx::Format::Bitmap
}

impl Entry {
    pub(crate) fn graphics(&self) -> gfx::Graphics {
        let Self { format, threshold, dither, clashes, .. } = *self;
        gfx::Graphics { format, threshold, dither, clashes, ..gfx::Graphics::default() }
    }
}

/// Each map, with the text of its `.inc` file.
struct Maps(Vec<(Map, String)>);

impl Maps {
    fn convert(setup: &Setup) -> Result<Self> {
        let Keys { maps } = setup.keys()?;
        setup.check_count(&["maps"], maps.len(), limits::MAPS)?;
        let maps = maps.iter().map(|(name, entry)| {
            let converted = Map::convert(setup, name, entry)
                .and_then(|map| include::write(&map).map(|text| (map, text)));
            converted.with_context(|| format!("cannot convert the map `{name}`"))
        });
        faults::all(maps).map(Self)
    }

    fn maps(&self) -> impl Iterator<Item = &Map> + Clone {
        self.0.iter().map(|(map, _)| map)
    }
}

impl Assets for Maps {
    fn files(&self) -> Vec<(String, Vec<u8>)> {
        let file = |(map, text): &(Map, String)| {
            (format!("maps/{}.inc", map.name), text.clone().into_bytes())
        };
        self.0.iter().map(file).collect()
    }

    fn sections(&self) -> Vec<(&str, Vec<String>)> {
        self.maps().map(|map| (&*map.name, vec![format!("maps.{}", map.name)])).collect()
    }

    fn galleries(&self, _: &Setup) -> Result<Vec<Gallery>> {
        self.maps().map(galleries).flatten_ok().collect()
    }

    fn measure(&self, meter: &Meter) -> Result<Amount> {
        let measure: Measure = meter.measure()?;
        let name = measure.map();
        let unknown = || meter.unknown("map", name, self.maps().map(|map| &*map.name));
        let map = self.maps().find(|map| map.name == name).ok_or_else(unknown)?;
        measure.read(map, meter)
    }
}

fn galleries(map: &Map) -> Result<[Gallery; 2]> {
    let picture = |name: String, video: &[u8], tiles: usize, bytes: usize| {
        let png = gfx::bitmap_to_png(video, tiles * map.grid.tile_columns(), map.format);
        Ok::<_, miette::Report>(ReportPicture { name, png: png.into_diagnostic()?, bytes })
    };
    let screens = map.screens.iter().enumerate().map(|(number, screen)| {
        let name = format!("Screen {number}");
        picture(name, &map.video_bytes(screen), map.grid.columns, screen.packed.len())
    });
    let tiles = map.tiles.iter().enumerate().map(|(number, tile)| {
        let name = format!("{number} {}", tile.class);
        picture(name, &tile.bitmaps[0], 1, tile.bitmaps.concat().len())
    });
    Ok([
        Gallery {
            title: format!("Map {}", map.name),
            note: "Its screens, without their objects.",
            style: GalleryStyle::Maps,
            pictures: screens.try_collect()?,
        },
        Gallery {
            title: format!("Tiles of {}", map.name),
            note: "With their numbers, at twice their size. Equal pictures are stored once.",
            style: GalleryStyle::Thumbnails,
            pictures: tiles.try_collect()?,
        },
    ])
}
