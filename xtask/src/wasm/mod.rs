//! `player.wasm`, the emulator of a web page.
//!
//! It is committed, so that building the tool needs no WebAssembly target. Its stamp tells whether
//! it is stale.

mod sources;
mod toolchain;

use std::fs;

use miette::{IntoDiagnostic, Result, ensure};

use self::sources::Sources;
use self::toolchain::Toolchain;
use crate::tool::{self, root};

const PACKAGE: &str = "web-player";
const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "wasm";
const COMMITTED: &str = "crates/web-page/player.wasm";
/// Parts of the paths at which a computer keeps Rust and its packages.
const LOCAL_WORDS: [&str; 4] = [".cargo", ".rustup", "registry", "rustlib"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Build nothing, but fail if the file is stale
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if options.check { ensure_fresh() } else { build() }
}

pub(crate) fn ensure_fresh() -> Result<()> {
    let module = fs::read(root().join(COMMITTED)).into_diagnostic()?;
    ensure!(
        module.ends_with(&stamp(&Sources::find()?)?),
        help = "run `cargo xtask wasm`, and commit the file",
        "{COMMITTED} is stale: `{PACKAGE}` or a crate that it uses has changed"
    );
    ensure_anonymous(&module)
}

fn build() -> Result<()> {
    let sources = Sources::find()?;
    // Taken first, so that an edit during the build leaves the file stale.
    let stamp = stamp(&sources)?;
    let folder = tool::target()?.join("web");
    let toolchain = Toolchain::get(&folder)?;
    let mut cargo = toolchain.cargo()?;
    cargo.args(["rustc", "--locked", "--package", PACKAGE, "--crate-type", "cdylib"]);
    tool::run(cargo.args(["--target", TARGET, "--profile", PROFILE, "--target-dir"]).arg(&folder))?;

    let built = folder.join(TARGET).join(PROFILE).join("web_player.wasm");
    sources.ensure_cover(&fs::read_to_string(built.with_extension("d")).into_diagnostic()?)?;
    let module = [fs::read(built).into_diagnostic()?, stamp].concat();
    ensure_anonymous(&module)?;
    fs::write(root().join(COMMITTED), &module).into_diagnostic()?;
    println!("{COMMITTED}: {} bytes", module.len());
    Ok(())
}

/// A custom section of WebAssembly whose name holds the hash of the sources.
fn stamp(sources: &Sources) -> Result<Vec<u8>> {
    const CUSTOM_SECTION: u8 = 0;
    let name = format!("sources {:032x}", sources.hash()?);
    Ok([&[CUSTOM_SECTION, name.len() as u8 + 1, name.len() as u8], name.as_bytes()].concat())
}

/// The file goes into every page, so it must not tell where it was built.
fn ensure_anonymous(module: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(module);
    for word in LOCAL_WORDS {
        ensure!(!text.contains(word), "{COMMITTED} names a folder with `{word}`");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_file_names_no_local_folder() {
        ensure_anonymous(&fs::read(root().join(COMMITTED)).unwrap()).unwrap();
        assert!(ensure_anonymous(b"\xFF/a/.cargo/git/b.rs").is_err());
    }
}
