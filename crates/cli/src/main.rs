//! The `pmd85` command.

mod code;
mod console;
mod emulator;
mod graphics;
mod levels;
mod moves;
mod projects;
mod tapes;

use std::process::ExitCode;

use clap::Parser;
use project::AssetKinds;

/// Every kind of asset that a manifest can name.
const ASSET_KINDS: AssetKinds =
    AssetKinds(&[::graphics::KIND, maps::KIND, rooms::KIND, ::moves::KIND, rooms_replay::KIND]);

/// A toolchain for the Tesla PMD 85: from sources and PNG files to a tape.
#[derive(Parser)]
#[command(
    name = "pmd85",
    version,
    after_help = "Examples:
  pmd85 new hello
  pmd85 run -C hello
  pmd85 asm game.asm -o game.ptp

`pmd85 COMMAND --help` has more."
)]
struct Arguments {
    /// Let outputs replace sources, pictures and other files that people make
    #[arg(long, global = true, display_order = 900)]
    force: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Projects(projects::Command),
    #[command(flatten)]
    Emulator(emulator::Command),
    #[command(flatten)]
    Code(code::Command),
    #[command(flatten)]
    Graphics(graphics::Command),
    #[command(flatten)]
    Levels(levels::Command),
    #[command(flatten)]
    Moves(moves::Command),
    #[command(flatten)]
    Tapes(tapes::Command),
}

/// Exits with 0 when done and 1 on bad input. A wrong call exits with 2, inside `parse`.
fn main() -> ExitCode {
    console::install();
    let Arguments { force, command } = Arguments::parse();
    if force {
        project::disk::force();
    }
    let result = match command {
        Command::Projects(command) => command.run(),
        Command::Emulator(command) => command.run(),
        Command::Code(command) => command.run(),
        Command::Graphics(command) => command.run(),
        Command::Levels(command) => command.run(),
        Command::Moves(command) => command.run(),
        Command::Tapes(command) => command.run(),
    };
    match result.map_err(console::report) {
        Ok(()) if !console::output_lost() => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
