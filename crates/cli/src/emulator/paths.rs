//! Finds the project that a file named on the command line belongs to.

use std::path::{self, Path};

use miette::{IntoDiagnostic, Result};
use project::{Folder, Project};

/// The project in which a file lies, or a bare one, and the file's path as that project reads it.
pub(super) fn project_around(file: &Path) -> Result<(Project, String)> {
    let Some(folder) = Project::around(file) else {
        return Ok((Project::bare(&Folder::default(), crate::ASSET_KINDS)?, slashed(file)));
    };
    let whole = path::absolute(file).into_diagnostic()?;
    let inside = whole.strip_prefix(path::absolute(folder.root()).into_diagnostic()?);
    let path = slashed(inside.unwrap_or(&whole));
    Ok((Project::open(&folder, crate::projects::settings())?, path))
}

pub(super) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}
