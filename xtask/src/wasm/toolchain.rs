//! A Rust that can build for WebAssembly.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use miette::{Context, Result};

use super::TARGET;
use crate::tool::{self, root};

pub(super) enum Toolchain {
    /// The one that runs this task.
    Usual,
    /// One from conda-forge, in this folder.
    Conda(PathBuf),
}

impl Toolchain {
    /// Has rustup add the target. Where it cannot, another Rust is installed below `folder`.
    pub(super) fn get(folder: &Path) -> Result<Self> {
        let add_target =
            || tool::run(Self::Usual.command("rustup").args(["target", "add", TARGET]));
        if Self::Usual.has_target() || add_target().is_ok() && Self::Usual.has_target() {
            return Ok(Self::Usual);
        }
        let prefix = folder.join("rust");
        let conda = Self::Conda(prefix.clone());
        if !conda.has_target() {
            let version = env!("CARGO_PKG_RUST_VERSION");
            let mut create = Command::new("micromamba");
            create.args(["create", "--yes", "--override-channels", "--channel", "conda-forge"]);
            create.args([format!("rust={version}"), format!("rust-std-{TARGET}={version}")]);
            tool::run(create.arg("--prefix").arg(prefix))
                .with_context(|| format!("neither rustup nor micromamba can install {TARGET}"))?;
        }
        Ok(conda)
    }

    /// The messages of panics name source files. This Cargo leaves out where those lie.
    pub(super) fn cargo(&self) -> Result<Command> {
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
        let registries = fs::read_dir(home.join("registry").join("src")).into_iter().flatten();
        let library = self.path("sysroot")?.join("lib/rustlib/src/rust");
        // Of the folders that fit a path, the last counts.
        let folders = [root().to_owned(), library].into_iter();
        let folders = folders.chain(registries.flatten().map(|registry| registry.path()));
        let flags = folders.map(|folder| format!("--remap-path-prefix={}=", folder.display()));
        let mut cargo = self.command("cargo");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", Vec::from_iter(flags).join("\x1F"));
        Ok(cargo)
    }

    fn has_target(&self) -> bool {
        self.path("target-libdir").is_ok_and(|folder| folder.is_dir())
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        let text = tool::output(self.command("rustc").args(["--target", TARGET, "--print", name]))?;
        Ok(text.trim_end().into())
    }

    fn command(&self, program: &str) -> Command {
        let mut command = match self {
            Self::Usual => Command::new(program),
            Self::Conda(prefix) => {
                let mut micromamba = Command::new("micromamba");
                micromamba.args(["run", "--prefix"]).arg(prefix).arg(program);
                micromamba
            }
        };
        command.current_dir(root());
        command
    }
}
