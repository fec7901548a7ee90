//! The visible layers of a map, from the bottom up.

use miette::{Context, Result, bail, ensure};
use tiled::{FiniteTileLayer, Layer, LayerType, ObjectLayer, Orientation, TileLayer};

use crate::properties;

#[derive(Default)]
pub(crate) struct Layers<'a> {
    pub(crate) tiles: Vec<FiniteTileLayer<'a>>,
    pub(crate) objects: Vec<ObjectLayer<'a>>,
}

impl<'a> Layers<'a> {
    pub(crate) fn of(map: &'a tiled::Map) -> Result<Self> {
        ensure!(
            map.orientation == Orientation::Orthogonal,
            "the map is {}, and only an orthogonal one can be drawn",
            map.orientation
        );
        let mut layers = Self::default();
        layers.add_all(map.layers())?;
        Ok(layers)
    }

    fn add_all(&mut self, layers: impl Iterator<Item = Layer<'a>>) -> Result<()> {
        layers.filter(|layer| layer.visible).try_for_each(|layer| {
            self.add(layer).with_context(|| format!("in the layer `{}`", layer.name))
        })
    }

    fn add(&mut self, layer: Layer<'a>) -> Result<()> {
        // Objects are not drawn, so how the editor shows them does not matter.
        let is_drawn = layer.as_object_layer().is_none();
        let effects = [
            ("an offset", (layer.offset_x, layer.offset_y) != (0.0, 0.0)),
            ("a parallax factor", (layer.parallax_x, layer.parallax_y) != (1.0, 1.0)),
            ("an opacity below 1", is_drawn && layer.opacity != 1.0),
            ("a tint colour", is_drawn && layer.tint_color.is_some()),
            ("a blend mode", is_drawn && layer.blend_mode != "normal"),
        ];
        if let Some((effect, _)) = effects.iter().find(|(_, is_used)| *is_used) {
            bail!(help = "reset it, or hide the layer", "{effect} cannot be converted");
        }
        properties::refuse_any(&layer.properties)?;
        match layer.layer_type() {
            LayerType::Tiles(TileLayer::Finite(tiles)) => {
                let map = layer.map();
                let has_size = (tiles.width(), tiles.height()) == (map.width, map.height);
                ensure!(has_size, "it has no data, or not the size of the map");
                self.tiles.push(tiles);
            }
            LayerType::Tiles(TileLayer::Infinite(_)) => bail!("it is infinite"),
            LayerType::Objects(objects) => self.objects.push(objects),
            LayerType::Group(group) => self.add_all(group.layers())?,
            LayerType::Image(_) => {
                bail!(
                    help = "hide it, or paint it with tiles",
                    "an image layer cannot be converted"
                )
            }
        }
        Ok(())
    }
}
