//! What the adapter needs of the command that it runs in.

use std::path::{Path, PathBuf};

use debugger::Debugger;
use emulator::Machine;
use miette::Result;
use serde::Deserialize;

use crate::Sources;

pub trait Host {
    fn launch(&self, launch: &Launch) -> Result<Target>;

    fn open_window(&self, launch: &Launch) -> Result<Box<dyn Window>>;

    fn screenshot(&self, launch: &Launch, machine: &Machine, path: &Path) -> Result<()>;
}

/// The arguments of `launch`. `docs/debugger.md` explains them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    pub cwd: PathBuf,
    pub project: Option<PathBuf>,
    pub program: Option<PathBuf>,
    pub program_name: Option<String>,
    pub test: Option<String>,
    pub recording: Option<PathBuf>,
    pub tick: Option<usize>,
    pub stop_on_entry: bool,
    pub headless: bool,
    pub no_debug: bool,
    pub keys: Option<String>,
    /// Further options, as for `pmd85 run`.
    pub args: Vec<String>,
}

impl Launch {
    /// Where a path of the user's leads: it starts at the project, or else at `cwd`.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.cwd.join(self.project.as_deref().unwrap_or(Path::new(""))).join(path)
    }
}

/// A program that stands ready.
pub struct Target {
    pub name: String,
    pub debugger: Debugger,
    pub sources: Sources,
    /// How a test or a recording fails, or that it does not.
    pub verdict: Option<String>,
    /// It is to wait where it stands, even without `stopOnEntry`.
    pub waits: bool,
}

pub trait Window {
    /// Shows the screen, plays the sound and passes the keys on. It is called once in a frame.
    fn refresh(&mut self, title: String, debugger: &mut Debugger) -> Option<Wish>;
}

/// What the user asks for in the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    PauseOrGoOn,
    Quit,
}
