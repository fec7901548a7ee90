//! The characters: the game's frame and sequence tables become sets of moves.

mod merlin;
mod names;
mod narrow;
mod sequences;
mod text;

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use gfx::Picture;
use miette::Result;
use moves::{Frame, Mark, Step};

pub use self::merlin::SourceError;
use self::merlin::Table;
use self::sequences::{Move, Name};
use crate::find::Game;
use crate::images::PIXELS_PER_BYTE;
use crate::{Error, Narrowing};

/// The sets, by their names in a manifest. Each is `moves/NAME.ron` among the assets.
pub const SETS: [&str; 2] = ["player", "scenes"];

const FRAME_TABLE: &str = "Source/FRAMEDEF.S";
const SEQUENCE_TABLE: &str = "Source/SEQTABLE.S";
/// Each with the ending of its table of images.
const OPPONENTS: [(&str, &str); 5] =
    [("guard", "GD"), ("fat", "FAT"), ("skeleton", "SKEL"), ("shadow", "SHAD"), ("vizier", "VIZ")];
const OTHER_IMAGES: [&str; 7] = ["1", "2", "3", "5", "6.A", "6.B", "7"];
const STAR: (&str, u8) = ("1", 65);
const SWORD_IMAGES: &str = "3";

/// The frames that an opponent has his own entries for.
const FIGHTING: RangeInclusive<u8> = 150..=185;
/// All but the shadow also fall in their own way, with the entries from `OWN_FALL` on.
const FALLING: RangeInclusive<u8> = 102..=106;
const OWN_FALL: u8 = 172;
/// The frames of the scenes that come after the opening.
const LATER_SCENES: RangeInclusive<u8> = 19..=47;

/// The paths of all files that the characters are made from.
pub(crate) fn inputs() -> impl Iterator<Item = String> {
    let tables = OPPONENTS.iter().map(|(_, ending)| format!("4.{ending}"));
    let images =
        OTHER_IMAGES.map(String::from).into_iter().chain(tables).map(|it| images_path(&it));
    [FRAME_TABLE, SEQUENCE_TABLE].map(String::from).into_iter().chain(images)
}

/// The files of the sets, by their paths among the assets.
pub(crate) fn import(game: &Game, narrowing: Narrowing) -> Result<Vec<(String, Vec<u8>)>> {
    let table =
        |path| Ok::<_, miette::Report>(in_file(game, path, Table::parse(&game.read(path)?))?);
    let (frames, sequences) = (table(FRAME_TABLE)?, table(SEQUENCE_TABLE)?);
    let moves =
        |wanted: Vec<_>| in_file(game, SEQUENCE_TABLE, sequences::read(&sequences, &wanted));
    let mut importer = Importer {
        game,
        narrowing,
        frames,
        images: HashMap::new(),
        paths: HashMap::new(),
        swords: Vec::new(),
        files: Vec::new(),
    };
    importer.player(&moves(names::player_moves())?)?;
    importer.scenes(&moves(names::scene_moves())?)?;
    Ok(importer.files.into_iter().map(|(path, bytes)| (format!("moves/{path}"), bytes)).collect())
}

/// A frame as its file will have it.
#[derive(Default)]
struct NamedFrame {
    name: String,
    picture: Option<String>,
    sword: Option<String>,
    frame: Frame,
}

struct NamedSword {
    entry: u8,
    name: String,
    picture: String,
    at: (i8, i8),
}

/// Where a frame's entry and image are, and where its picture goes.
#[derive(Clone, Copy)]
struct Origin<'a> {
    list: &'a str,
    /// Tables 4 and 6 exist in several versions.
    version: &'a str,
    folder: &'a str,
}

struct Importer<'a> {
    game: &'a Game<'a>,
    narrowing: Narrowing,
    frames: Table,
    /// By the endings of their tables.
    images: HashMap<String, Vec<Picture>>,
    /// The file of each image that has been written.
    paths: HashMap<(String, u8), String>,
    swords: Vec<NamedSword>,
    files: Vec<(String, Vec<u8>)>,
}

impl Importer<'_> {
    fn player(&mut self, moves: &[Move]) -> Result<()> {
        let name = |number| names::frame_name(names::PLAYER_FRAMES, number);
        let mut numbers = shown_frames(moves);
        numbers.insert(names::PARRIED);
        let mut frames = Vec::new();
        for &number in &numbers {
            let folder = if names::MOUSE.contains(&number) { "mouse" } else { "player" };
            let mut named =
                self.frame(Origin { list: "Fdef", version: "", folder }, number, name(number))?;
            (named.frame.role, named.frame.number) = (names::role(number), Some(number));
            named.frame.marks.extend(names::marks(number));
            frames.push(named);
        }
        for (folder, version) in OPPONENTS {
            let origin = Origin { list: "ALTSET1", version, folder };
            let fights = FIGHTING.map(|number| (number, number));
            let falls = FALLING.zip(OWN_FALL..).filter(|_| folder != "shadow");
            let used = fights.chain(falls).filter(|(number, _)| numbers.contains(number));
            let frames = used.map(|(number, entry)| self.frame(origin, entry, name(number)));
            let text = text::opponent(&frames.collect::<Result<Vec<_>>>()?);
            self.files.push((format!("{folder}.ron"), text.into_bytes()));
        }
        let star = self.picture(STAR.0, STAR.1, "star.png".into())?;
        let opponents = OPPONENTS.map(|(name, _)| name);
        let text = text::player(star.as_deref(), &opponents, &self.swords, &frames, moves, name);
        self.files.push((format!("{}.ron", SETS[0]), text.into_bytes()));
        Ok(())
    }

    fn scenes(&mut self, moves: &[Move]) -> Result<()> {
        let name = |number| names::frame_name(names::SCENE_FRAMES, number);
        let frames = shown_frames(moves).into_iter().map(|number| {
            let list = if names::MOUSE.contains(&number) { "Fdef" } else { "ALTSET2" };
            let version = if LATER_SCENES.contains(&number) { "B" } else { "A" };
            let named =
                self.frame(Origin { list, version, folder: "scenes" }, number, name(number))?;
            Ok(NamedFrame { sword: None, ..named })
        });
        let text = text::cutscene(&frames.collect::<Result<Vec<_>>>()?, moves, name);
        self.files.push((format!("{}.ron", SETS[1]), text.into_bytes()));
        Ok(())
    }

    fn frame(&mut self, origin: Origin, entry: u8, name: String) -> Result<NamedFrame> {
        // Frame 0 has no entry, and an unused one has no image.
        let bytes = if entry == 0 { [0; 5] } else { self.entry(origin.list, entry)? };
        let [image, sword, dx, dy, check] = bytes;
        let table = match 1 + (sword >> 6) + (image >> 7) * 4 {
            number @ (4 | 6) => format!("{number}.{}", origin.version),
            number => number.to_string(),
        };
        let (image, sword) = (image & 0x7F, sword & 0x3F);
        if image == 0 {
            return Ok(NamedFrame { name, ..NamedFrame::default() });
        }
        let original = self.image(&table, image)?;
        let flags = [(0x20, Mark::Thin), (0x40, Mark::Weight)];
        let frame = Frame {
            dx: dx.cast_signed(),
            dy: dy.cast_signed(),
            foot: check & 0x1F,
            // A unit is two pixels.
            length: u8::try_from(original.width().div_ceil(2)).unwrap_or(u8::MAX),
            height: original.height() as u8,
            marks: flags.into_iter().filter(|(bit, _)| check & bit != 0).map(|it| it.1).collect(),
            ..Frame::default()
        };
        let picture = self.picture(&table, image, format!("{}/{name}.png", origin.folder))?;
        let sword = self.sword(sword, format!("{}_{name}", origin.folder))?;
        Ok(NamedFrame { name, picture, sword, frame })
    }

    /// What the sword of this entry is called. A new one is called `name`.
    fn sword(&mut self, entry: u8, name: String) -> Result<Option<String>> {
        if let Some(known) = self.swords.iter().find(|it| it.entry == entry) {
            return Ok(Some(known.name.clone()));
        }
        let [image, dx, dy] = if entry == 0 { [0; 3] } else { self.entry("SWORDTAB", entry)? };
        if image == 0 {
            return Ok(None);
        }
        let Some(picture) = self.picture(SWORD_IMAGES, image, format!("swords/{name}.png"))? else {
            return Ok(None);
        };
        let narrowed = f32::from(dx.cast_signed()) * (1.0 - 1.0 / PIXELS_PER_BYTE as f32);
        let at = (narrowed.round() as i8, dy.cast_signed());
        self.swords.push(NamedSword { entry, name: name.clone(), picture, at });
        Ok(Some(name))
    }

    /// The file of an image, unless it is blank. A new one is written to `path`.
    fn picture(&mut self, table: &str, number: u8, path: String) -> Result<Option<String>> {
        if let Some(known) = self.paths.get(&(table.to_owned(), number)) {
            return Ok(Some(known.clone()));
        }
        let narrowing = self.narrowing;
        let picture = narrow::narrow(self.image(table, number)?, narrowing);
        if picture.bounds().is_none() {
            return Ok(None);
        }
        self.files.push((path.clone(), picture.to_png()));
        self.paths.insert((table.to_owned(), number), path.clone());
        Ok(Some(path))
    }

    /// Images count from 1.
    fn image(&mut self, table: &str, number: u8) -> Result<&Picture> {
        let count = usize::from(number);
        if self.images.get(table).is_none_or(|images| images.len() < count) {
            self.images.insert(table.to_owned(), self.game.images(&images_path(table), count)?);
        }
        Ok(&self.images[table][count - 1])
    }

    fn entry<const N: usize>(&self, list: &str, number: u8) -> Result<[u8; N], Error> {
        in_file(self.game, FRAME_TABLE, self.frames.entry(list, number))
    }
}

fn shown_frames(moves: &[Move]) -> BTreeSet<u8> {
    let frames = moves.iter().flat_map(|(_, steps)| steps).filter_map(|step| match step {
        Step::Show(Name::Frame(number)) | Step::Hold(Name::Frame(number)) => Some(*number),
        _ => None,
    });
    frames.collect()
}

fn images_path(ending: &str) -> String {
    format!("Images/IMG.CHTAB{ending}")
}

fn in_file<T>(game: &Game, path: &str, result: Result<T, SourceError>) -> Result<T, Error> {
    let file = game.file(path)?;
    result.map_err(|cause| Error::Source(file.to_owned(), cause))
}
