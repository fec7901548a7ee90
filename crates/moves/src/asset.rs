//! The manifest's `moves`.

use include_dir::include_dir;
use indexmap::IndexMap;
use itertools::Itertools;
use miette::{Context, Result};
use project::{
    Amount, AssetKind, Assets, Gallery, Library, Meter, Named, Part, ReportPicture, Setup,
    SourcePath, Word, beside, faults, names_of,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::compile::{CONSTANTS_NAME, constants};
use crate::source::{OpponentFile, SetFile};
use crate::{Compiled, Set};

pub const KIND: AssetKind = AssetKind {
    manifest_keys: names_of::<Keys>,
    program_keys: || &[],
    measures: names_of::<Measure>,
    library: Library { folders: &CODE, generated: &[(CONSTANTS_NAME, constants)] },
    convert: |setup| Ok(Box::new(Moves::convert(setup)?)),
};

static CODE: [(&str, include_dir::Dir); 1] =
    [("moves", include_dir!("$CARGO_MANIFEST_DIR/../../asm/moves"))];

const MOST_SETS: usize = 16;

#[derive(Deserialize)]
#[serde(rename = "Project")]
struct Keys {
    #[serde(default)]
    moves: Named<Word, Entry>,
}

#[derive(Deserialize)]
#[serde(rename = "Moves", deny_unknown_fields)]
struct Entry {
    source: SourcePath,
}

#[derive(Deserialize)]
enum Measure {
    /// The pictures that stay in RAM, the largest opponent, and these sections, which draw them.
    Characters(Vec<String>),
}

/// A project's sets of moves.
pub struct Moves {
    /// In the order of the manifest. A program that names none has the first.
    pub sets: IndexMap<String, (Set, Compiled)>,
}

impl Moves {
    fn convert(setup: &Setup) -> Result<Self> {
        let Keys { moves } = setup.keys()?;
        setup.check_count(&["moves"], moves.len(), MOST_SETS)?;
        let sets = moves.iter().map(|(name, Entry { source })| {
            let set = Set::load(setup.folder(), source, &setup.read("moves", source)?)?;
            let compiled = setup.cached(&format!("compiling the moves {name}"), &set, || {
                Compiled::new(name, &set)
                    .with_context(|| format!("cannot compile the moves `{name}`"))
            })?;
            Ok((name.to_string(), (set, compiled)))
        });
        Ok(Self { sets: faults::all(sets)?.into_iter().collect() })
    }

    /// The `number` of the frame that the first set has for this value of `me.frame`.
    pub fn frame_number(&self, frame: u8) -> Option<u8> {
        let (set, compiled) = self.sets.first()?.1;
        set.frames[*compiled.frames.get(usize::from(frame))?].number
    }
}

/// The names of the first set's opponents, without converting anything. A project with no moves
/// has none, and nor has one whose moves are at fault: converting them says so.
pub fn opponent_names(setup: &Setup) -> Option<Vec<String>> {
    Some(opponent_files(setup)?.into_keys().collect())
}

/// Those of them who have no frames of their own.
pub fn doubles(setup: &Setup) -> Vec<String> {
    let is_double =
        |path: &str| peek(setup, path).is_some_and(|it: OpponentFile| it.frames.is_empty());
    let files = opponent_files(setup).into_iter().flatten();
    files.filter(|(_, path)| is_double(path)).map(|(name, _)| name).collect()
}

fn opponent_files(setup: &Setup) -> Option<IndexMap<String, String>> {
    let Keys { moves } = setup.keys().ok()?;
    let Entry { source } = moves.values().next()?;
    let SetFile { opponents, .. } = peek(setup, source)?;
    Some(opponents.into_iter().map(|(name, path)| (name.0, beside(source, &path))).collect())
}

fn peek<T: DeserializeOwned>(setup: &Setup, path: &str) -> Option<T> {
    ron_file::parse(path, &setup.read("moves", path).ok()?).ok()
}

impl Assets for Moves {
    fn files(&self) -> Vec<(String, Vec<u8>)> {
        let first = self.sets.first().map_or_else(
            || "        error   \"the manifest has no `moves`\"\n".to_owned(),
            |(name, (_, compiled))| {
                // A loader tells by it whether the opponents on a tape are those of its own build.
                let mark = project::digest(compiled.opponents.values().collect_vec()) as u16;
                format!(
                    "        include \"moves/sets/{name}.inc\"\nOPPONENTS_MARK  equ     {mark}\n"
                )
            },
        );
        let sets = self
            .sets
            .iter()
            .map(|(name, it)| (format!("moves/sets/{name}.inc"), it.1.include.clone()));
        let texts = sets.chain([("moves/first_set.inc".to_owned(), first)]);
        texts.map(|(path, text)| (path, text.into_bytes())).collect()
    }

    fn sections(&self) -> Vec<(&str, Vec<String>)> {
        let sets = self.sets.iter().map(|(name, (set, _))| {
            let opponents = set.opponents.keys().map(|name| format!("opponents.{name}"));
            (
                &**name,
                opponents.chain([format!("characters.{name}"), format!("moves.{name}")]).collect(),
            )
        });
        sets.collect()
    }

    fn measure(&self, meter: &Meter) -> Result<Amount> {
        let Measure::Characters(mut groups) = meter.measure()?;
        let sections = &meter.linked().program.sections;
        let is_used =
            |name: &str| sections.iter().any(|it| it.name == format!("characters.{name}.frames"));
        let Some((_, (_, compiled))) = self.sets.iter().find(|(name, _)| is_used(name)) else {
            return Err(meter.error("of", "the program shows no character's frames").into());
        };
        groups.push("characters".to_owned());
        let mut amount = meter.ram_of(&groups)?;
        // It counts whether it is linked or loaded later.
        if let Some((name, block)) = compiled.opponents.iter().max_by_key(|(_, block)| block.len())
        {
            let name = format!("opponents.{name}");
            amount.parts.retain(|part| part.name != name);
            amount.parts.push(Part { name, used: block.len() as f64 });
            amount.used = amount.parts.iter().map(|part| part.used).sum();
        }
        Ok(amount)
    }

    fn galleries(&self, _: &Setup) -> Result<Vec<Gallery>> {
        let galleries = self.sets.iter().map(|(name, (set, compiled))| {
            let pictures = compiled.sprites.iter().map(|(&(index, _), sprite)| {
                let (path, picture) = (&set.pictures.keys()[index], &set.pictures[index]);
                let name = path.rsplit('/').take(2).collect_vec().iter().rev().join("/");
                ReportPicture { name, png: picture.to_png(), bytes: sprite.len() }
            });
            Gallery::thumbnails(format!("Moves {name}"), pictures.collect())
        });
        Ok(galleries.collect())
    }
}
