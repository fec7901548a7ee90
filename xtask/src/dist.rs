//! The archive that users download: the tool, the manual and the example.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use miette::{IntoDiagnostic, Result};

use crate::tool::{self, Tool};

/// The example is named in parts, to leave its outputs behind.
const FILES: [&str; 5] = [
    "README.md",
    "CHANGELOG.md",
    "LICENSE",
    "examples/windfall/README.md",
    "examples/windfall/build/project.ron",
];
const FOLDERS: [&str; 3] = ["docs", "examples/windfall/asm", "examples/windfall/assets"];

pub(crate) fn run() -> Result<()> {
    let tool = Tool::build_with("dist")?;
    let name = format!("pmd85-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = tool::target()?.join("dist");
    fs::create_dir_all(&folder).into_diagnostic()?;
    let archive = folder.join(format!("{name}.tar.gz"));
    pack(&archive, Path::new(&name), &tool).into_diagnostic()?;
    println!("{}", archive.display());
    Ok(())
}

fn pack(archive: &Path, top: &Path, tool: &Tool) -> io::Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(archive)?, Compression::best()));
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_path_with_name(&tool.path, top.join(format!("pmd85{EXE_SUFFIX}")))?;
    for file in FILES {
        tar.append_path_with_name(tool::root().join(file), top.join(file))?;
    }
    for folder in FOLDERS {
        tar.append_dir_all(top.join(folder), tool::root().join(folder))?;
    }
    tar.into_inner()?.finish().map(drop)
}
