//! The objects of a map, each on the screen that has its centre.

use miette::{Context, Result, bail, ensure};
use tiled::{ObjectAlignment, ObjectShape};

use crate::grid::Grid;
use crate::properties::{Numbers, Properties};

/// The field that tells that a tile object is flipped.
const MIRRORED: &str = "mirrored";

pub(crate) struct Object {
    pub(crate) kind: String,
    /// Across and down in its file.
    pub(crate) screen: (usize, usize),
    /// Its top left corner, from that of its screen.
    pub(crate) corner: (i16, i16),
    pub(crate) size: (u8, u8),
    /// The column and the row that have its centre.
    pub(crate) cell: (u8, u8),
    pub(crate) fields: Numbers,
}

impl Object {
    pub(crate) fn read(object: tiled::Object, grid: &Grid) -> Result<Self> {
        let name = || format!("the object {} `{}`", object.id(), object.name).replace(" ``", "");
        Self::new(object, grid).with_context(name)
    }

    fn new(object: tiled::Object, grid: &Grid) -> Result<Self> {
        ensure!(object.rotation == 0.0, "its rotation cannot be converted");
        let (width, height) = size_of(&object.shape)?;
        let (mut x, mut y) = (object.x, object.y);
        let (mut class, mut fields) = (String::new(), Numbers::new());
        if let Some(placed) = object.get_tile() {
            let Some(tile) = placed.get_tile() else { bail!("its tile is in no tile set") };
            ensure!(!placed.flip_v && !placed.flip_d, "its vertical flip cannot be converted");
            let (across, down) = anchor(placed.get_tileset().object_alignment);
            (x, y) = (x - across * width, y - down * height);
            class.clone_from(&tile.user_type);
            fields = Properties::read(&tile.properties)?.into_numbers();
            fields.insert(MIRRORED.to_owned(), placed.flip_h.into());
        }
        fields.extend(Properties::read(&object.properties)?.into_numbers());
        let Some(kind) =
            [&object.user_type, &class, &object.name].into_iter().find(|it| !it.is_empty())
        else {
            bail!(
                help = "the program tells objects apart by that",
                "it has no class, type or name"
            );
        };

        ensure!(!(x + y + width + height).is_nan(), "its place or its size is not a number");
        let [x, y, width, height] = [x, y, width, height].map(|it| it.round() as i32);
        let (Ok(width), Ok(height)) = (u8::try_from(width), u8::try_from(height)) else {
            bail!("it measures {width} x {height}, and the limit is 255 x 255");
        };
        let (map, (screen_width, screen_height)) = (object.map(), grid.pixels());
        let centre = |start: i32, size: u8, end: usize| {
            usize::try_from(start.saturating_add(i32::from(size / 2))).ok().filter(|&it| it < end)
        };
        let (Some(across), Some(down)) = (
            centre(x, width, map.width as usize * grid.tile_width),
            centre(y, height, map.height as usize * grid.tile_height),
        ) else {
            bail!("at ({x}, {y}), it lies outside the map");
        };
        let screen = (across / screen_width, down / screen_height);
        let (across, down) = (across % screen_width, down % screen_height);
        Ok(Self {
            kind: kind.clone(),
            screen,
            corner: (across as i16 - i16::from(width / 2), down as i16 - i16::from(height / 2)),
            size: (width, height),
            cell: ((across / grid.tile_width) as u8, (down / grid.tile_height) as u8),
            fields,
        })
    }
}

fn size_of(shape: &ObjectShape) -> Result<(f32, f32)> {
    let name = match *shape {
        ObjectShape::Rect { width, height } => return Ok((width, height)),
        ObjectShape::Point(..) => return Ok((0.0, 0.0)),
        ObjectShape::Ellipse { .. } => "an ellipse",
        ObjectShape::Capsule { .. } => "a capsule",
        ObjectShape::Polyline { .. } => "a polyline",
        ObjectShape::Polygon { .. } => "a polygon",
        ObjectShape::Text { .. } => "a text",
    };
    bail!(help = "use a rectangle, a point or a tile, or hide it", "{name} cannot be converted")
}

/// The point of a tile object that its position gives, in parts of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
