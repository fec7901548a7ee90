use miette::{Result, Severity};
use project::Project;

use super::Location;
use crate::console::{self, out, outln};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 build
  pmd85 build -C games/castle")]
pub(crate) struct Build {
    #[command(flatten)]
    location: Location,
}

impl Build {
    pub(super) fn run(self) -> Result<()> {
        write(&in_memory(&self.location.open()?)?)
    }
}

/// Builds, and shows the warnings.
pub(super) fn in_memory(project: &Project) -> Result<project::Build<'_>> {
    let build = project::Build::new(project)?;
    build.warnings().for_each(console::report);
    Ok(build)
}

pub(super) fn write(build: &project::Build) -> Result<()> {
    let report = build.write()?;
    outln!("{}", report.instructions());
    out!("{report}");
    report.excesses().for_each(|excess| console::report(excess.with_severity(Severity::Warning)));
    Ok(())
}
