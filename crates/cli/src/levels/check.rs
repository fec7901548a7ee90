use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use rooms::Manifest;
use rooms_level::Kinds;

use super::Home;
use crate::console::{self, status};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 level check
  pmd85 level check assets/levels/level03.ron")]
pub(crate) struct Check {
    /// Level files [default: the project's levels, and its merges]
    files: Vec<PathBuf>,
    #[command(flatten)]
    home: Home,
}

impl Check {
    pub(crate) fn run(self) -> Result<()> {
        if self.files.is_empty() {
            let levels = Manifest::new(&super::open(&self.home.find(None)?)?)?.built_levels()?;
            let rooms: usize = levels.iter().map(|(_, level)| level.rooms.len()).sum();
            status!("No faults. Levels as built: {}; rooms: {rooms}.", levels.len());
            return Ok(());
        }
        if let [file] = &self.files[..] {
            return self.check(file);
        }
        let failed = self
            .files
            .iter()
            .filter_map(|file| self.check(file).err())
            .map(console::report)
            .count();
        ensure!(failed == 0, "there are faults in {failed} of {} levels", self.files.len());
        Ok(())
    }

    fn check(&self, file: &Path) -> Result<()> {
        let Some(setup) = self.home.setup(file)? else {
            super::read(file, &Kinds::default())?;
            let file = file.display();
            status!("{file}: no faults, but there is no project to check its tile set in");
            return Ok(());
        };
        let manifest = Manifest::new(&setup)?;
        manifest.tile_set_for(&super::read(file, &manifest.kinds)?)?;
        status!("{}: no faults", file.display());
        Ok(())
    }
}
