//! The checkout, Cargo, and the `pmd85` that it builds.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use miette::{Context, IntoDiagnostic, Result, ensure};

/// An optimised `pmd85` that is up to date with the checkout.
pub(crate) struct Tool {
    pub(crate) path: PathBuf,
}

impl Tool {
    pub(crate) fn build() -> Result<Self> {
        Self::build_with("release")
    }

    pub(crate) fn build_with(profile: &str) -> Result<Self> {
        let mut build = cargo(["build", "--profile", profile, "--bin", "pmd85", "--target-dir"]);
        run(build.arg(target()?))?;
        let name = format!("pmd85{}", env::consts::EXE_SUFFIX);
        Ok(Self { path: target()?.join(profile).join(name) })
    }

    pub(crate) fn command(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new(&self.path);
        command.args(arguments);
        command
    }
}

/// The checkout that Cargo was called in. Checkouts that share a target folder share this program
/// too, so the place where it was compiled serves only when it is run without Cargo.
pub(crate) fn root() -> &'static Path {
    static PACKAGE: LazyLock<PathBuf> = LazyLock::new(|| {
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()).into()
    });
    PACKAGE.parent().expect("xtask lies in the workspace")
}

/// Cargo's target folder, wherever it was told to keep it: this program is two levels down.
pub(crate) fn target() -> Result<PathBuf> {
    let mut folder = env::current_exe().into_diagnostic()?;
    folder.pop();
    folder.pop();
    Ok(folder)
}

pub(crate) fn cargo(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments).current_dir(root());
    command
}

/// Installs the locked packages of a folder of the repository, and runs its `scripts`.
pub(crate) fn npm(folder: &str, scripts: &[&str], pmd85: &Tool) -> Result<()> {
    // On Windows it is npm.cmd, which `Command` would not find.
    let npm = which::which("npm").into_diagnostic().context("these checks need Node.js and npm")?;
    let call = |arguments: &[&str]| {
        let mut command = Command::new(&npm);
        run(command.args(arguments).current_dir(root().join(folder)).env("PMD85", &pmd85.path))
    };
    call(&["ci", "--no-audit", "--no-fund", "--ignore-scripts"])?;
    scripts.iter().try_for_each(|script| call(&["run", script]))
}

/// What a command prints. It has to succeed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output =
        command.output().into_diagnostic().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).into_diagnostic()
}

/// Runs a command that has to succeed.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().into_diagnostic().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}
