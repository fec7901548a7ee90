use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use miette::Result;
use project::Scaffold;
use rooms_apple2::Narrowing;

use crate::console::status;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 new hello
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
    /// The background engine, with two tile sets and fourteen levels
    Rooms,
}

#[derive(clap::Subcommand)]
#[command(defer = true, after_help = IMPORT_EXAMPLES)]
pub(crate) enum Import {
    /// From the images and levels of Prince of Persia for the Apple II
    #[command(after_help = IMPORT_EXAMPLES)]
    Apple2 {
        /// The folder that holds Images/ and Levels/
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        game: PathBuf,
        /// Where to put the project. No file there is written over
        #[arg(short, long, value_name = "PROJECT", value_hint = ValueHint::DirPath)]
        output: PathBuf,
        /// How 28 pixels become 24: `seam` cuts where it shows least, `drop` every seventh column
        #[arg(long, value_name = "seam|drop", default_value = "seam")]
        narrow: Narrowing,
    },
}

const IMPORT_EXAMPLES: &str = "Examples:
  pmd85 import apple2 \"01 POP Source\" -o prince
  pmd85 run -C prince";

impl New {
    pub(super) fn run(self) -> Result<()> {
        let scaffold = match self.template {
            Template::Hello => Scaffold::hello(),
            Template::Rooms => Scaffold::rooms(),
        };
        create(&scaffold, &self.folder)
    }
}

impl Import {
    pub(super) fn run(self) -> Result<()> {
        let Self::Apple2 { game, output, narrow } = self;
        create(&Scaffold::apple2(&game, narrow)?, &output)
    }
}

fn create(scaffold: &Scaffold, folder: &Path) -> Result<()> {
    scaffold.create(folder)?;
    status!("Made a project in {}. To see it, go there and type `pmd85 run`.", folder.display());
    Ok(())
}
