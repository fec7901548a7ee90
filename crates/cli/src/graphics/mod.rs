//! `pmd85 gfx`: image files to what the PMD 85 draws, and back.

mod decode;
mod encode;
mod values;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Convert pictures to packed graphics, and back
    #[command(subcommand)]
    Gfx(Gfx),
}

#[derive(clap::Subcommand)]
pub(crate) enum Gfx {
    Encode(Box<encode::Encode>),
    Decode(decode::Decode),
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Self::Gfx(Gfx::Encode(command)) => command.run(),
            Self::Gfx(Gfx::Decode(command)) => command.run(),
        }
    }
}
