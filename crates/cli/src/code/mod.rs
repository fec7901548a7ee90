//! The commands for source code.

mod assemble;
mod disassemble;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Assemble and link one program
    Asm(assemble::Options),
    /// Turn machine code into source that assembles to the same bytes
    Disasm(disassemble::Options),
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Self::Asm(options) => options.run(),
            Self::Disasm(options) => options.run(),
        }
    }
}

/// The extension of `path` in lower case, or nothing.
fn extension(path: &std::path::Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
