#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {}
    }
}
