use std::path::{Path, PathBuf};

use clap::ValueHint;
use itertools::Itertools;
use miette::{Context, IntoDiagnostic, Result};
use project::disk;
use rooms::scaffold::Imported;
use rooms_apple2::{LEVELS, Listing, MOVE_SETS, Narrowing, Request};
use walkdir::WalkDir;

use crate::console::status;

/// From a folder of downloads to `Prince-of-Persia-Apple-II/01 POP Source/Images/IMG.CHTAB1`.
const SEARCH_DEPTH: usize = 4;

const EXAMPLES: &str = "Examples:
  pmd85 import apple2 \"01 POP Source\" -o prince
  pmd85 import apple2 \"01 POP Source\" --levels LEVELS.DAT -o citadel
  pmd85 run -C prince";

#[derive(clap::Subcommand)]
#[command(defer = true, after_help = EXAMPLES)]
pub(crate) enum Import {
    /// From the images and levels of Prince of Persia for the Apple II
    #[command(after_help = EXAMPLES)]
    Apple2 {
        /// The folder that holds Images/ and Levels/, or one above it
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        game: PathBuf,
        /// Where to put the project. No file there is written over
        #[arg(short, long, value_name = "PROJECT", value_hint = ValueHint::DirPath)]
        output: PathBuf,
        /// Other levels: a LEVELS.DAT of the DOS game, or a folder of res20NN.bin or LEVELn files
        #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
        levels: Option<PathBuf>,
        /// The numbers of levels that stay the game's own, such as 3,7
        #[arg(long, value_name = "LEVELS", requires = "levels", value_delimiter = ',')]
        #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(*LEVELS.end())))]
        except: Vec<u8>,
        /// How 28 pixels become 24: `seam` cuts where it shows least, `drop` every seventh column
        #[arg(long, value_name = "seam|drop", default_value = "seam")]
        narrow: Narrowing,
    },
}

impl Import {
    pub(super) fn run(self) -> Result<()> {
        let Self::Apple2 { game, output, levels, except, narrow } = self;
        let (game, levels) = (listing(&game)?, levels.as_deref().map(listing).transpose()?);
        let request = Request { game, levels, except, narrowing: narrow };
        let import = rooms_apple2::import(&request, |path| Ok(disk::read(path)?))?;
        let changed = import.changed.iter().join(", ");
        let imported = Imported {
            assets: import.assets,
            seam: import.seam.as_deref(),
            move_sets: if import.missing_for_moves.is_none() { &MOVE_SETS } else { &[] },
            needs_more_ram: import.has_other_levels,
        };
        super::new::create(&imported.scaffold()?, &output)?;
        if let Some(file) = import.missing_for_moves {
            status!("The game's folder has no {file}, so the characters are those of this tool.");
        }
        if !changed.is_empty() {
            status!("A comment says what had to change in each of these levels: {changed}.");
        }
        Ok(())
    }
}

fn listing(root: &Path) -> Result<Listing> {
    root.metadata().into_diagnostic().with_context(|| format!("cannot read {}", root.display()))?;
    let entries = WalkDir::new(root).max_depth(SEARCH_DEPTH).follow_links(true).sort_by_file_name();
    let files = entries.into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
    Ok(Listing { root: root.to_owned(), files: files.map(|entry| entry.into_path()).collect() })
}
