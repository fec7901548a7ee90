//! The numbered blocks that the manifest puts on a tape after a program.

use hardware::MEMORY_SIZE;
use miette::Result;

use crate::manifest::{self, BlockSource};
use crate::{Linked, Project};

/// A [`tape::Numbered`] that owns its bytes.
pub struct TapeBlock {
    /// For the report.
    pub name: String,
    pub number: u8,
    pub address: u16,
    pub data: Vec<u8>,
    pub pause: f64,
}

impl TapeBlock {
    pub(crate) fn numbered(&self) -> (&str, tape::Numbered<'_>) {
        let &Self { number, address, pause, .. } = self;
        (&self.name, tape::Numbered { number, address, data: &self.data, pause })
    }
}

impl Project {
    pub(crate) fn blocks(&self, linked: &Linked) -> Result<Vec<TapeBlock>> {
        linked.recipe.blocks.iter().map(|block| self.block(linked, block)).collect()
    }

    fn block(&self, linked: &Linked, block: &manifest::Block) -> Result<TapeBlock> {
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
        Ok(TapeBlock { name, number: block.number, address, data, pause: block.pause.into() })
    }
}
