//! The importer: a user's own copy of the Apple II game's data becomes PNG and RON files.

mod art;
mod images;
pub mod levels;

use std::collections::BTreeMap;

use gfx::{Picture, Pixel};

pub use art::Narrowing;
pub use images::TableError;

const LEVELS: std::ops::RangeInclusive<u8> = 1..=14;
/// Each set's folder, and the ending of its two tables.
const SETS: [(&str, &str); 2] = [("dungeon", "DUN"), ("palace", "PAL")];
const CHARACTER_TABLES: std::ops::RangeInclusive<u8> = 1..=3;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Error {
    #[error("{0} is missing")]
    Missing(String),
    #[error("{0} is not one of the game's image tables")]
    Table(String, #[source] TableError),
    #[error("{0} is not one of the game's levels")]
    Level(String, #[source] levels::LevelError),
}

/// The files that [`convert`] needs, by their paths in the game's folder.
pub fn inputs() -> Vec<String> {
    let sets = SETS.iter().flat_map(|&(_, ending)| [1, 2].map(|it| background_path(it, ending)));
    sets.chain(CHARACTER_TABLES.map(character_path)).chain(LEVELS.map(level_path)).collect()
}

/// The contents of a project's `assets` folder, by path: `dungeon/` and `palace/`, each with its
/// `tileset.ron`; `characters/chtab1-001.png` and so on; and `levels/level01.ron` and so on.
pub fn convert(
    inputs: &BTreeMap<String, Vec<u8>>,
    narrowing: Narrowing,
) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let file = |path: &str| inputs.get(path).ok_or_else(|| Error::Missing(path.to_owned()));
    let table = |path: String, expected: usize| match images::read(file(&path)?) {
        Ok(images) if images.len() >= expected => Ok(images),
        Ok(images) => Err(Error::Table(path, TableError::TooFew { found: images.len(), expected })),
        Err(cause) => Err(Error::Table(path, cause)),
    };

    let mut assets = Vec::new();
    for ((folder, ending), [first, second]) in SETS.into_iter().zip(art::IMAGE_COUNTS) {
        let tables =
            [table(background_path(1, ending), first)?, table(background_path(2, ending), second)?];
        let files = art::tile_set(tables, folder == "palace", narrowing);
        assets.extend(files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
    }
    for number in CHARACTER_TABLES {
        for (frame, image) in (1..).zip(table(character_path(number), 1)?) {
            assets.push((format!("characters/chtab{number}-{frame:03}.png"), lit(&image).to_png()));
        }
    }
    for number in LEVELS {
        let path = level_path(number);
        let level = levels::read(number, file(&path)?).map_err(|it| Error::Level(path, it))?;
        assets.push((
            format!("levels/level{number:02}.ron"),
            rooms_level::to_ron(&level).into_bytes(),
        ));
    }
    Ok(assets)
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

fn character_path(table: u8) -> String {
    format!("Images/IMG.CHTAB{table}")
}

fn level_path(number: u8) -> String {
    format!("Levels/LEVEL{number}")
}
