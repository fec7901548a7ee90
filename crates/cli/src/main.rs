//! The `pmd85` command.

mod code;
mod emulator;
mod graphics;
mod levels;
mod projects;
mod tapes;

use clap::Parser;

/// A toolchain for the Tesla PMD 85: from sources and PNG files to a tape.
#[derive(Parser)]
#[command(version)]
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
    Tapes(tapes::Command),
}

fn main() -> miette::Result<()> {
    match Command::parse() {
        Command::Projects(command) => command.run(),
        Command::Emulator(command) => command.run(),
        Command::Code(command) => command.run(),
        Command::Graphics(command) => command.run(),
        Command::Levels(command) => command.run(),
        Command::Tapes(command) => command.run(),
    }
}
