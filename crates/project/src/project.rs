use std::any::Any;
use std::path::{self, Path, PathBuf};

use miette::{Result, miette};
use rayon::prelude::*;

use crate::{AssetKinds, Assets, Folder, MANIFEST, Settings, Setup, faults};

/// A manifest, with the assets that it names ready for the assembler.
pub struct Project {
    pub(crate) setup: Setup,
    /// Those of each kind, in the order of the kinds.
    pub(crate) assets: Vec<Box<dyn Assets>>,
    pub(crate) generated: asm::MemoryFiles,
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

    /// Stands in for a project where there is no manifest: it has the libraries, and no programs.
    pub fn bare(folder: &Folder, kinds: AssetKinds) -> Result<Self> {
        Self::new(Setup::new(folder, b"(programs: {})", Settings::quiet(kinds))?)
    }

    fn new(setup: Setup) -> Result<Self> {
        let converted = setup.kinds.0.par_iter().map(|kind| (kind.convert)(&setup));
        let assets = faults::all(converted.collect::<Vec<_>>())?;
        let mut generated = asm::MemoryFiles::default();
        for (path, bytes) in assets.iter().flat_map(|assets| assets.files()) {
            generated.insert(path, bytes);
        }
        Ok(Self { setup, assets, generated })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn folder(&self) -> &Folder {
        &self.setup.folder
    }

    /// The assets of one kind, which must be among those of the settings.
    pub fn assets<T: Assets>(&self) -> &T {
        let found = self.assets.iter().find_map(|assets| (&**assets as &dyn Any).downcast_ref());
        found.expect("the kind of asset is registered")
    }
}
