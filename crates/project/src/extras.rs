//! What the manifest puts on a tape besides the program: a loading picture, and numbered blocks.

use hardware::MEMORY_SIZE;
use miette::Result;

use crate::manifest::{self, BlockSource};
use crate::{Linked, Project};

pub(crate) struct Block {
    name: String,
    number: u8,
    address: u16,
    data: Vec<u8>,
    pause: f64,
}

impl Block {
    pub(crate) fn numbered(&self) -> (&str, tape::Numbered<'_>) {
        let &Self { number, address, pause, .. } = self;
        (&self.name, tape::Numbered { number, address, data: &self.data, pause })
    }
}

impl Project {
    /// The video bytes of the loading picture.
    pub(crate) fn picture(&self, linked: &Linked) -> Result<Option<&[u8]>> {
        let Some(name) = &linked.recipe.picture else { return Ok(None) };
        let (known, place) =
            (&self.setup.manifest.graphics, ["programs", linked.name, "picture", name]);
        let index = known
            .position(name)
            .ok_or_else(|| self.setup.unknown(&place, "graphics entry", known.names()))?;
        let screen = self.assets.graphics[index].screen.as_deref().ok_or_else(|| {
            let error = self.setup.error(&place, format!("`{name}` cannot be a loading picture"));
            error
                .with_help("it must be one picture of 288 x 256 in a bitmap format, and not packed")
        })?;
        Ok(Some(screen))
    }

    pub(crate) fn blocks(&self, linked: &Linked) -> Result<Vec<Block>> {
        linked.recipe.blocks.iter().map(|block| self.block(linked, block)).collect()
    }

    fn block(&self, linked: &Linked, block: &manifest::Block) -> Result<Block> {
        let (name, address, data) = match &block.of {
            BlockSource::File(path) => (path.to_string(), 0, self.setup.read("blocks", path)?),
            BlockSource::Section(name) => {
                let stored =
                    || linked.program.sections.iter().filter(|section| !section.bytes.is_empty());
                let section = stored().find(|section| section.name == *name).ok_or_else(|| {
                    let place = ["programs", linked.name, "blocks", name];
                    self.setup.unknown(
                        &place,
                        "stored section",
                        stored().map(|section| &*section.name),
                    )
                })?;
                (name.clone(), section.address, section.bytes.clone())
            }
        };
        if data.len() >= MEMORY_SIZE {
            let message = format!("`{name}` has {} bytes, more than a block holds", data.len());
            return Err(self
                .setup
                .error(&["programs", linked.name, "blocks", &name], message)
                .into());
        }
        Ok(Block { name, number: block.number, address, data, pause: block.pause.into() })
    }
}
