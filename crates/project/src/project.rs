use std::path::{self, Path, PathBuf};

use miette::{Result, miette};
use rooms_level::Level;
use rooms_tileset::TileSet;

use crate::assets::Assets;
use crate::{Folder, MANIFEST, Settings, Setup};

/// A manifest, with the assets that it names ready for the assembler.
pub struct Project {
    pub(crate) setup: Setup,
    pub(crate) assets: Assets,
}

impl Project {
    /// The project in `folder`, or else the one that the current folder lies in.
    pub fn find(folder: Option<&Path>) -> Result<Folder> {
        let found = match folder {
            Some(folder) => folder.join(MANIFEST).exists().then(|| Folder::new(folder)),
            None => Self::around(Path::new(".")),
        };
        found.ok_or_else(|| {
            let place = folder.map_or("this folder or above it".into(), Path::to_string_lossy);
            miette!(
                help = "`pmd85 new FOLDER` starts a project",
                "there is no {MANIFEST} in {place}"
            )
        })
    }

    /// The project that a file or folder lies in.
    pub fn around(path: &Path) -> Option<Folder> {
        let path: PathBuf = path::absolute(path).ok()?;
        path.ancestors().find(|root| root.join(MANIFEST).exists()).map(Folder::new)
    }

    pub fn open(folder: &Folder, settings: Settings) -> Result<Self> {
        Self::new(Setup::open(folder, settings)?)
    }

    /// Stands in for a project where there is no manifest: it has the library, and no programs.
    pub fn bare(folder: &Folder) -> Result<Self> {
        Self::new(Setup::new(
            folder,
            b"(programs: {})",
            Settings { read_only: true, ..Settings::default() },
        )?)
    }

    fn new(setup: Setup) -> Result<Self> {
        Ok(Self { assets: Assets::make(&setup)?, setup })
    }

    pub fn folder(&self) -> &Folder {
        &self.setup.folder
    }

    /// The levels after merging, each with its tile set and that set's number.
    pub fn levels(&self) -> impl Iterator<Item = (&Level, &TileSet, u8)> {
        let sets = &self.assets.tile_sets.sources;
        self.assets
            .levels
            .built
            .iter()
            .map(|built| (&built.level, &sets[usize::from(built.set)], built.set))
    }
}
