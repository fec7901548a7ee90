//! The commands that work on a whole project.

mod build;
mod check;
mod import;
mod library;
mod new;
mod shot;
mod watch;

use std::path::PathBuf;

use clap::{CommandFactory, ValueHint};
use clap_complete::Shell;
use miette::Result;
use project::{Folder, Project, Settings};

use crate::console::{out, status};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Start a project that builds and runs at once
    New(new::New),
    /// Make a project from your own copy of another game's data
    #[command(subcommand)]
    Import(import::Import),
    /// Build a project's tapes into build/out, and show its budgets
    Build(build::Build),
    /// Hold a project to its budgets, without writing anything
    Check(check::Check),
    #[command(about = watch::ABOUT)]
    Watch(Box<watch::Watch>),
    /// Draw rooms with the project's 8080 code, and save them as PNG files
    Shot(shot::Shot),
    /// Show a routine's contract, or a file of the assembly library
    Library(library::Library),
    /// Print a script that lets a shell complete commands and options
    #[command(after_help = "Examples:
  pmd85 completions bash > ~/.local/share/bash-completion/completions/pmd85
  pmd85 completions fish > ~/.config/fish/completions/pmd85.fish
  pmd85 completions powershell >> $PROFILE")]
    Completions { shell: Shell },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::New(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Shot(command) => command.run(),
            Self::Library(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut crate::Arguments::command(),
                    "pmd85",
                    &mut script,
                );
                out!("{}", String::from_utf8_lossy(&script));
                Ok(())
            }
        }
    }
}

// The option that says which project a command works on. A doc comment would become the
// description of each such command.
#[derive(clap::Args)]
pub(crate) struct Location {
    /// The project's folder [default: the current one, or the nearest above it with a manifest]
    #[arg(short = 'C', long = "project", value_name = "PROJECT", value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

impl Location {
    pub(crate) fn is_given(&self) -> bool {
        self.folder.is_some()
    }

    pub(crate) fn find(&self) -> Result<Folder> {
        Project::find(self.folder.as_deref())
    }

    pub(crate) fn open(&self) -> Result<Project> {
        Project::open(&self.find()?, settings())
    }
}

pub(crate) fn settings() -> Settings {
    Settings {
        kinds: crate::ASSET_KINDS,
        read_only: false,
        progress: |doing| status!("{doing}..."),
    }
}
