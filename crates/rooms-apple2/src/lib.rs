//! The importer: a user's own copy of the Apple II game's data becomes PNG and RON files.

mod art;
mod characters;
mod find;
mod images;
mod levels;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use gfx::{Picture, Pixel};
use itertools::Itertools;
use miette::{Diagnostic, Result};
use rooms_level::{Kinds, Seam};

pub use art::Narrowing;
pub use characters::{SETS as MOVE_SETS, SourceError};
pub use find::Listing;
use find::{Game, LevelFiles};
pub use images::TableError;
use levels::Converted;

/// The numbers of the game's levels.
pub const LEVELS: RangeInclusive<u8> = 1..=14;
/// Each set's folder, and the ending of its two tables.
const SETS: [(&str, &str); 2] = [("dungeon", "DUN"), ("palace", "PAL")];
const CHARACTER_TABLES: RangeInclusive<u8> = 1..=3;

/// What to import.
pub struct Request {
    /// Holds `Images` and `Levels`, or a folder that does.
    pub game: Listing,
    /// Levels that take the place of the game's own.
    pub levels: Option<Listing>,
    /// The numbers of those that do not.
    pub except: Vec<u8>,
    pub narrowing: Narrowing,
}

/// What a project gets from an import.
#[derive(Debug)]
pub struct Import {
    /// The contents of its `assets` folder, by path: `dungeon/` and `palace/`, each with its
    /// `tileset.ron`; `characters/chtab1-001.png` and so on; and `levels/level01.ron` and so on.
    pub assets: Vec<(String, Vec<u8>)>,
    /// A file that the [`MOVE_SETS`] need and the game's folder lacks. If there is none, they are
    /// in `moves/`.
    pub missing_for_moves: Option<String>,
    /// Where level 13 merges into level 12, if it does.
    pub seam: Option<Vec<Seam>>,
    /// Whether other levels than the game's were asked for. Those may not fit in the RAM of models 1 and 2.
    pub has_other_levels: bool,
    /// The levels that could not be kept in every detail. A comment in each file says where.
    pub changed: Vec<u8>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum Error {
    #[error("{} does not hold the game's Images and Levels", .0.display())]
    #[diagnostic(help("in the game's source code they are in `01 POP Source`"))]
    NoGame(PathBuf),
    #[error("{} holds no levels", .0.display())]
    #[diagnostic(help("they are called LEVELS.DAT, res2001.bin and so on, or LEVEL1 and so on"))]
    NoLevels(PathBuf),
    #[error("both {} and {} could be meant", .0.display(), .1.display())]
    #[diagnostic(help("name one of them"))]
    TwoFolders(PathBuf, PathBuf),
    #[error("{} is missing", .0.display())]
    Missing(PathBuf),
    #[error("{} is not one of the game's image tables", .0.display())]
    Table(PathBuf, #[source] TableError),
    #[error("cannot read the game's table {}", .0.display())]
    Source(PathBuf, #[source] SourceError),
    #[error("{} is not an archive of levels of the DOS game", .0.display())]
    Archive(PathBuf),
    #[error("not every level can be imported")]
    Levels {
        #[related]
        faults: Vec<LevelFault>,
        #[help]
        help: Option<String>,
    },
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("level {number}, in {}: {message}", file.display())]
pub struct LevelFault {
    number: u8,
    file: PathBuf,
    message: String,
}

/// The bytes of levels by their numbers, each with the file that it is in.
type StoredLevels<'a> = BTreeMap<u8, (&'a Path, Vec<u8>)>;
type Read<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>>;

/// Converts what `request` names. `read` gives the bytes of a listed file.
pub fn import(request: &Request, read: impl Fn(&Path) -> Result<Vec<u8>>) -> Result<Import> {
    let game = Game::find(&request.game, &read)?;
    let table = |path: String, expected| game.images(&path, expected);
    let levels = read_levels(request, &game)?;

    let mut assets = Vec::new();
    let [dungeon, palace] = [0, 1].map(|set| -> Result<_> {
        let ((_, ending), [first, second]) = (SETS[set], art::IMAGE_COUNTS[set]);
        Ok([table(background_path(1, ending), first)?, table(background_path(2, ending), second)?])
    });
    let tables = [dungeon?, palace?];
    for (name, _) in SETS {
        let users = levels.values().map(|it| &it.level).filter(|level| level.tile_set == name);
        let used = BTreeSet::from_iter(users.flat_map(|it| it.tiles()).map(|(_, tile)| tile.kind));
        let files = art::tile_set(&tables, name == "palace", &used, request.narrowing);
        assets.extend(files.into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
    }
    for number in CHARACTER_TABLES {
        for (frame, image) in (1..).zip(table(format!("Images/IMG.CHTAB{number}"), 1)?) {
            assets.push((format!("characters/chtab{number}-{frame:03}.png"), lit(&image).to_png()));
        }
    }
    let missing = characters::inputs().find(|path| game.file(path).is_err());
    if missing.is_none() {
        assets.extend(characters::import(&game, request.narrowing)?);
    }
    for (number, Converted { level, changes, misfits }) in &levels {
        let changes = changes.iter().map(|change| format!("// Changed in {change}.\n"));
        let misfits = misfits.iter().map(|why| format!("// An event is left out: {why}.\n"));
        let comments = changes.chain(misfits).join("");
        let text = comments + &rooms_level::to_ron(level, &Kinds::default());
        assets.push((format!("levels/level{number:02}.ron"), text.into_bytes()));
    }
    let changed = levels.iter().filter(|(_, it)| !it.changes.is_empty()).map(|(&number, _)| number);
    let seam = levels::seam(&levels[&12].level, &levels[&13].level);
    Ok(Import {
        assets,
        seam,
        missing_for_moves: missing,
        has_other_levels: request.levels.is_some(),
        changed: changed.collect(),
    })
}

fn read_levels(request: &Request, game: &Game) -> Result<BTreeMap<u8, Converted>> {
    let read = game.reader;
    let mut others =
        request.levels.as_ref().map_or(Ok(StoredLevels::new()), |it| stored_levels(it, read))?;
    others.retain(|number, _| !request.except.contains(number));
    let (mut levels, mut faults) = (BTreeMap::new(), Vec::new());
    for number in LEVELS {
        let (file, bytes) = match others.get(&number) {
            Some(other) => other.clone(),
            None => {
                let file = game.file(&format!("Levels/LEVEL{number}"))?;
                (file, read(file)?)
            }
        };
        let fault = |message| LevelFault { number, file: file.to_owned(), message };
        match levels::read(number, &bytes) {
            Ok(level) => drop(levels.insert(number, level)),
            Err(messages) => faults.extend(messages.into_iter().map(fault)),
        }
    }
    if faults.is_empty() {
        return Ok(levels);
    }
    let numbers = faults.iter().map(|fault| fault.number).collect_vec();
    let help = numbers.iter().all(|number| others.contains_key(number)).then(|| {
        let numbers = numbers.iter().chain(&request.except).sorted().dedup().join(",");
        format!("`--except {numbers}` keeps the game's own levels in their place")
    });
    Err(Error::Levels { faults, help }.into())
}

fn stored_levels<'a>(listing: &'a Listing, read: Read) -> Result<StoredLevels<'a>> {
    match listing.levels()? {
        LevelFiles::Single(files) => {
            files.into_iter().map(|(number, file)| Ok((number, (file, read(file)?)))).collect()
        }
        LevelFiles::Archive(file) => {
            let archive = read(file)?;
            let levels = levels::dos::levels(&archive);
            let levels = levels.filter(|levels| levels.keys().any(|it| LEVELS.contains(it)));
            let levels = levels.ok_or_else(|| Error::Archive(file.to_owned()))?;
            Ok(levels.into_iter().map(|(number, bytes)| (number, (file, bytes.to_vec()))).collect())
        }
    }
}

/// A character's frame has no mask of its own: what is not lit is transparent.
fn lit(image: &Picture) -> Picture {
    Picture::from_fn(image.width().max(1), image.height().max(1), |x, y| match image.get(x, y) {
        Pixel::Lit => Pixel::Lit,
        _ => Pixel::Transparent,
    })
}

fn background_path(table: u8, ending: &str) -> String {
    format!("Images/IMG.BGTAB{table}.{ending}")
}
