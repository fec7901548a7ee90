use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use miette::Result;
use project::Scaffold;

use crate::console::status;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 new hello
  pmd85 new cave --template tiles
  pmd85 new castle --template rooms")]
pub(crate) struct New {
    /// Where to put it. No file there is written over
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    #[arg(long, default_value = "hello")]
    template: Template,
}

#[derive(Clone, Copy, ValueEnum)]
enum Template {
    /// A sprite, keys, a test and budgets
    Hello,
    /// A small game with a Tiled map, actors, a font and music
    Tiles,
    /// A platform game with sword fights: two small levels, a hero and a test
    Rooms,
}

impl New {
    pub(super) fn run(self) -> Result<()> {
        let scaffold = match self.template {
            Template::Hello => Scaffold::hello(),
            Template::Tiles => maps::template(),
            Template::Rooms => rooms::scaffold::template(),
        };
        create(&scaffold, &self.folder)
    }
}

pub(super) fn create(scaffold: &Scaffold, folder: &Path) -> Result<()> {
    scaffold.create(folder)?;
    status!("Made a project in {}. To see it, go there and type `pmd85 run`.", folder.display());
    Ok(())
}
