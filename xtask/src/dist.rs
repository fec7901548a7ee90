//! The archive that users download: the tool, the manual, the examples and the extension for VS Code.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use miette::{IntoDiagnostic, Result};

use crate::tool::{self, Tool};

pub(crate) const EXTENSION: &str = "crates/dap/vscode";
/// What its script `package` leaves in its folder `out`.
const EXTENSION_FILE: &str = "pmd85.vsix";
const PARTS: [&str; 4] = ["README.md", "CHANGELOG.md", "LICENSE", "docs"];
const EXAMPLES: [&str; 2] = ["examples/cave", "examples/windfall"];
/// An example is named in parts, to leave its outputs behind.
const EXAMPLE_PARTS: [&str; 4] = ["README.md", "build/project.ron", "asm", "assets"];

pub(crate) fn run() -> Result<()> {
    let tool = Tool::build_with("dist")?;
    tool::npm(EXTENSION, &["package"], &tool)?;
    let name = format!("pmd85-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = tool::target()?.join("dist");
    fs::create_dir_all(&folder).into_diagnostic()?;
    let (archive, extension) = (folder.join(format!("{name}.tar.gz")), folder.join(EXTENSION_FILE));
    fs::copy(tool::root().join(EXTENSION).join("out").join(EXTENSION_FILE), &extension)
        .into_diagnostic()?;
    pack(&archive, Path::new(&name), &tool, &extension).into_diagnostic()?;
    println!("{}\n{}", archive.display(), extension.display());
    Ok(())
}

fn pack(archive: &Path, top: &Path, tool: &Tool, extension: &Path) -> io::Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(archive)?, Compression::best()));
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_path_with_name(&tool.path, top.join(format!("pmd85{EXE_SUFFIX}")))?;
    tar.append_path_with_name(extension, top.join(EXTENSION_FILE))?;
    let examples =
        EXAMPLES.iter().flat_map(|it| EXAMPLE_PARTS.map(|part| Path::new(it).join(part)));
    for part in PARTS.map(PathBuf::from).into_iter().chain(examples) {
        let (source, name) = (tool::root().join(&part), top.join(&part));
        if source.is_dir() {
            tar.append_dir_all(name, source)?;
        } else {
            tar.append_path_with_name(source, name)?;
        }
    }
    tar.into_inner()?.finish().map(drop)
}
