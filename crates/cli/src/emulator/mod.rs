//! The commands that run 8080 code: `run`, `dap`, `profile`, `test` and `replay`.

mod breaks;
mod debug;
mod flame;
mod headless;
mod launch;
mod live;
mod paths;
pub(crate) mod pictures;
mod profile;
mod replay;
mod run;
mod sound;
mod tables;
mod test;

pub(crate) use breaks::Breaks;
pub(crate) use launch::{Hardware, Launch};
pub(crate) use live::{View, show};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Run a program in the emulator
    ///
    /// In the window, Ctrl with R starts again, Backspace resets, S takes a screenshot, P pauses,
    /// F switches fast loading, T works the tape's motor, Left rewinds, J makes the cursor keys a
    /// joystick and Q quits.
    Run(Box<run::Run>),
    /// Debug for an editor over the Debug Adapter Protocol, on standard input and output
    #[command(after_help = "Examples:\n  pmd85 dap    (started by the editor, not by hand)")]
    Dap,
    /// Show where a program's clocks go, by routine and by source line
    Profile(Box<profile::Profile>),
    /// Run tests of 8080 routines in the emulator
    Test(test::Test),
    /// Play recordings through the game's 8080 code, and name the first tick that differs
    Replay(Box<replay::Replay>),
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Self::Run(command) => command.run(),
            Self::Dap => debug::serve(),
            Self::Profile(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Replay(command) => command.run(),
        }
    }
}
