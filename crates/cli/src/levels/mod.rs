//! `pmd85 level`: check, draw and merge levels.

mod check;
mod map;
mod merge;

use std::path::{Path, PathBuf};

use miette::Result;
use project::{Folder, Project, Setup, disk};
use rooms_level::{Kinds, Source};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Check, draw and merge levels
    #[command(subcommand)]
    Level(Verb),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Verb {
    /// Check levels, and point at the characters at fault
    Check(check::Check),
    /// Draw a whole level as one PNG file
    Map(map::Map),
    /// Make one level file of two, and list the new numbers of the second's rooms
    Merge(merge::Merge),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Self::Level(verb) = self;
        match verb {
            Verb::Check(command) => command.run(),
            Verb::Map(command) => command.run(),
            Verb::Merge(command) => command.run(),
        }
    }
}

fn open(folder: &Folder) -> Result<Setup> {
    Setup::open(folder, crate::projects::settings())
}

fn read(path: &Path, kinds: &Kinds) -> Result<Source> {
    Ok(Source::parse(&path.to_string_lossy(), disk::read(path)?, kinds)?)
}

// The option that says whose kinds and tile sets a level uses.
#[derive(clap::Args)]
struct Home {
    /// The project's folder [default: the one around the level file, or around the current folder]
    #[arg(short = 'C', long = "project", value_name = "PROJECT", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

impl Home {
    /// The project of `file`, unless it has none and none is named.
    fn setup(&self, file: &Path) -> Result<Option<Setup>> {
        match self.find(Some(file)) {
            Ok(folder) => open(&folder).map(Some),
            Err(error) if self.folder.is_some() => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn find(&self, file: Option<&Path>) -> Result<Folder> {
        let around = file.filter(|_| self.folder.is_none()).and_then(Project::around);
        around.map_or_else(|| Project::find(self.folder.as_deref()), Ok)
    }
}
