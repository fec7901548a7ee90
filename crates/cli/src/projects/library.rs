use miette::Result;

use crate::console::{out, outln};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 library                  list the files
  pmd85 library sprite_draw      what a routine takes, gives and clobbers
  pmd85 library hw/pmd85.inc     the names of keys, ports and the screen's sizes")]
pub(crate) struct Library {
    /// A routine, macro, constant or file
    name: Option<String>,
}

impl Library {
    pub(super) fn run(self) -> Result<()> {
        match self.name {
            Some(name) => out!("{}", crate::ASSET_KINDS.look_up(&name)?),
            None => crate::ASSET_KINDS.paths().iter().for_each(|path| outln!("{path}")),
        }
        Ok(())
    }
}
