//! `pmd85 gfx`: image files to what the PMD 85 draws, and back.

mod decode;
mod encode;
mod values;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Convert pictures to packed graphics, and back
    #[command(subcommand)]
    Gfx(Gfx),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Gfx {
    /// Convert PNG, BMP or GIF files to one set of graphics
    Encode(Box<encode::Encode>),
    /// Turn packed graphics back into one PNG file per image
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
