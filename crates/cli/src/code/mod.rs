//! The commands for source code.

mod assemble;
mod disassemble;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Assemble and link one program
    Asm(assemble::Options),
    /// Turn machine code into source that assembles to the same bytes
    Disasm(disassemble::Options),
    /// Serve an editor over the Language Server Protocol, on standard input and output
    #[command(after_help = "Examples:\n  pmd85 lsp    (started by the editor, not by hand)")]
    Lsp {
        /// Accepted because some editors add it
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Self::Asm(options) => options.run(),
            Self::Disasm(options) => options.run(),
            Self::Lsp { .. } => lsp::serve_stdio(crate::ASSET_KINDS),
        }
    }
}

/// The extension of `path` in lower case, or nothing.
fn extension(path: &std::path::Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
