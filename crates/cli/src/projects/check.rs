use std::path::PathBuf;

use miette::Result;
use project::{OUTPUT_FOLDER, Project, Report, Settings, disk};

use super::{Location, build};
use crate::console::{self, out};

#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if a budget is exceeded.

Examples:
  pmd85 check
  pmd85 check --compare                  what grew since the last build
  pmd85 check --compare main/report.json --markdown >> \"$GITHUB_STEP_SUMMARY\"")]
pub(crate) struct Check {
    #[command(flatten)]
    location: Location,
    /// Show what changed since an earlier report.json [default: that of the last build]
    #[arg(long, value_name = "REPORT")]
    compare: Option<Option<PathBuf>>,
    /// Print Markdown, as for the summary of a CI run
    #[arg(long)]
    markdown: bool,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let folder = self.location.find()?;
        let earlier = self.compare.map(|path| {
            let path =
                path.unwrap_or_else(|| folder.root().join(OUTPUT_FOLDER).join("report.json"));
            Report::from_json(&path.to_string_lossy(), &disk::read(&path)?)
        });
        let earlier = earlier.transpose()?;
        let project = Project::open(&folder, Settings { read_only: true, ..super::settings() })?;
        let report = build::in_memory(&project)?.report()?;

        let comparison = report.since(earlier.as_ref());
        match (self.markdown, &earlier) {
            (true, _) => out!("{}", comparison.to_markdown()),
            (false, Some(_)) => out!("{report}\n{comparison}"),
            (false, None) => out!("{report}"),
        }
        let mut excesses: Vec<_> = report.excesses().collect();
        let last = excesses.pop();
        excesses.into_iter().for_each(console::report);
        last.map_or(Ok(()), |excess| Err(excess.into()))
    }
}
