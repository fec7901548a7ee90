//! The commands that run 8080 code: `run`, `profile` and `test`.

mod debug;
mod flame;
mod headless;
mod launch;
mod live;
mod pictures;
mod profile;
mod run;
mod sound;
mod source;
mod subject;
mod test;

pub(crate) use launch::Launch;
pub(crate) use live::{View, show};
pub(crate) use subject::Hardware;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Run(Box<run::Run>),
    Profile(Box<profile::Profile>),
    Test(test::Test),
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Self::Run(command) => command.run(),
            Self::Profile(command) => command.run(),
            Self::Test(command) => command.run(),
        }
    }
}
