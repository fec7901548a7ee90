use std::path::PathBuf;

use miette::{Diagnostic, Result};
use project::disk::{self, Seal};
use rooms_level::Seam;

use super::Home;
use crate::console::outln;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 level merge keep.ron bridge.ron --seam \"Keep(4, 1)\" -o both.ron
  pmd85 level merge cellar.ron hall.ron --seam \"Join(3, Up, 7), Join(4, Up, 8)\" -o both.ron")]
pub(crate) struct Merge {
    /// The level whose rooms keep their numbers
    first: PathBuf,
    /// The level that is added to it
    second: PathBuf,
    /// Where they meet, as in the manifest: Keep(a, b), Replace(a, b), Blend(a, b), Join(a, Side, b), Close(a, Side)
    #[arg(long, required = true, value_parser = seam)]
    seam: Vec<Seams>,
    /// The level file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    home: Home,
}

/// Named, so that clap takes the list as one value.
type Seams = Vec<Seam>;

impl Merge {
    pub(crate) fn run(self) -> Result<()> {
        let kinds = self
            .home
            .setup(&self.first)?
            .map(|setup| rooms::Manifest::new(&setup).map(|it| it.kinds));
        let kinds = kinds.transpose()?.unwrap_or_default();
        let (first, second) =
            (super::read(&self.first, &kinds)?, super::read(&self.second, &kinds)?);
        let merged = rooms_level::merge(&first.level, &second.level, &self.seam.concat(), &kinds)?;
        disk::write(
            &self.output,
            &Seal::Ron.apply(rooms_level::to_ron(&merged.level, &kinds)),
            &[self.first, self.second],
        )?;
        for (old, new) in merged.numbers {
            outln!("{old} -> {new}");
        }
        Ok(())
    }
}

fn seam(text: &str) -> Result<Seams, String> {
    let list = format!("[{}]", text.trim().trim_matches(['[', ']']));
    ron_file::parse("--seam", list.as_bytes()).map_err(|error| match error.help() {
        Some(help) => format!("{error}; {help}"),
        None => error.to_string(),
    })
}
