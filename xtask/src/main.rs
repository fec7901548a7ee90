//! `cargo xtask`: builds this repository's tapes, and the chores of its developers.

#![allow(clippy::print_stdout, clippy::print_stderr)]

mod bench;
mod ci;
mod dist;
mod tool;
mod verify;
mod wasm;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, Parser};
use miette::{IntoDiagnostic, Result};

use crate::tool::Tool;

/// Tasks for this repository. Most run an optimised `pmd85`, built from the checkout.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the tapes into build/out
    Build(Forwarded),
    /// Hold the build to its budgets
    Check(Forwarded),
    /// Play the game in the emulator, or with `--program demo` run the demo
    Run(Forwarded),
    /// Run every check that a change must pass
    Ci,
    /// Import the Apple II game, compare its rooms with the original's, and check its budgets
    Verify(verify::Options),
    /// Time the commands, beside the peers that are on PATH
    Bench(bench::Options),
    /// Build crates/web-page/player.wasm, the emulator of web pages, and install what that needs
    Wasm(wasm::Options),
    /// Check the script of web pages, and play the game in Chromium
    Web {
        /// Time the pages instead
        #[arg(long)]
        bench: bool,
    },
    /// Make an archive of the tool for this platform in target/dist
    Dist,
    #[command(hide = true)]
    Measure(bench::Measure),
}

#[derive(Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    /// Passed on to `pmd85`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn main() -> Result<ExitCode> {
    match Task::parse() {
        Task::Build(forwarded) => return forwarded.run("build"),
        Task::Check(forwarded) => return forwarded.run("check"),
        Task::Run(forwarded) => return forwarded.or_the_game().run("run"),
        Task::Ci => ci::run()?,
        Task::Verify(options) => verify::run(&options)?,
        Task::Bench(options) => bench::run(&options)?,
        Task::Wasm(options) => wasm::run(&options)?,
        Task::Web { bench: false } => web::check(&Tool::build()?)?,
        Task::Web { bench: true } => web::bench(&Tool::build()?)?,
        Task::Dist => dist::run()?,
        Task::Measure(measure) => measure.run()?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Forwarded {
    /// The manifest's first program is the demo, as in an import.
    fn or_the_game(mut self) -> Self {
        if !self.arguments.iter().any(|it| it.to_string_lossy().starts_with("--program")) {
            self.arguments.push("--program=game".into());
        }
        self
    }

    fn run(self, verb: &str) -> Result<ExitCode> {
        let mut command = Tool::build()?.command([verb, "-C"]);
        let status = command.arg(tool::root()).args(self.arguments).status().into_diagnostic()?;
        Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
    }
}
