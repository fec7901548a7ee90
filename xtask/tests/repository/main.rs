//! What the architecture page says of the crates is true, and the manual's links lead somewhere.

mod crates;
mod manual;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

/// The files with `extension` in and below a folder of the repository.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = WalkDir::new(root().join(folder)).into_iter().map(|it| it.unwrap().into_path());
    all.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}
