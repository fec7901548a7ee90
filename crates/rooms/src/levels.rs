//! Reads, merges and packs the levels, and remembers which source each room came from.

use std::collections::BTreeMap;

use itertools::Itertools;
use miette::{Diagnostic, Result};
use project::{Setup, faults};
use rayon::prelude::*;
use rooms_level::{Kinds, Level, Seam, Source};
use rooms_tileset::TileSet;
use serde::{Deserialize, Serialize};

use crate::Manifest;
use crate::manifest::{Keys, Merge};
use crate::plans::unknown_opponents;

pub(crate) struct Levels {
    /// As they are written: level 1 first.
    pub(crate) sources: Vec<Playable>,
    /// As the program has them, after merging.
    pub(crate) built: Vec<Playable>,
    /// The names that plans can give as their opponent, if the project has moves.
    pub(crate) opponents: Option<Vec<String>>,
    /// Those of them who have no frames of their own.
    pub(crate) doubles: Vec<String>,
    pub(crate) kinds: Kinds,
}

/// A level with the number of its tile set.
#[derive(Clone)]
pub(crate) struct Playable {
    pub(crate) level: Level,
    pub(crate) set: u8,
    /// Its number in the manifest. A merged level has that of its first part.
    pub(crate) number: usize,
    /// For each room, its level and room number in the sources. A blend of two has none.
    pub(crate) origins: BTreeMap<u8, (usize, u8)>,
    /// For each source level in it, the numbers that its rooms have here.
    pub(crate) numbers: BTreeMap<usize, BTreeMap<u8, u8>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Packed {
    pub(crate) source: String,
    pub(crate) blocks: Vec<Vec<u8>>,
    /// The levels once more, as ZX0. One of these and its unpacker take less RAM than one block
    /// with the rules and theirs.
    pub(crate) streams: Vec<Vec<u8>>,
}

impl Levels {
    pub(crate) fn load(manifest: &Manifest, sets: &[TileSet]) -> Result<Self> {
        let paths = (1..).zip(&manifest.keys.levels);
        let sources = faults::all(paths.map(|(number, path)| read(manifest, sets, number, path)))?;
        let mut built = sources.clone();
        for (index, merge) in manifest.keys.merges.iter().enumerate() {
            apply(manifest, index, merge, &mut built)?;
        }
        let (opponents, kinds) = (manifest.opponents.clone(), manifest.kinds.clone());
        Ok(Self { sources, built, opponents, doubles: moves::doubles(manifest.setup), kinds })
    }

    pub(crate) fn pack(&self, setup: &Setup) -> Result<Packed> {
        if self.built.is_empty() {
            return Ok(Packed::default());
        }
        setup.cached("packing the levels", self.images(), || {
            let packed = rooms_level::pack(&self.with_sets());
            let streams = self.built.par_iter().map(|it| zx0::pack(&it.image(), zx0::Format::V2));
            let streams = streams.map(|packed| Ok(packed?.bytes)).collect::<Result<_>>()?;
            Ok(Packed { source: packed.source(), blocks: packed.levels, streams })
        })
    }

    /// The text of `level/list.inc`.
    pub(crate) fn list(&self, keys: &Keys) -> String {
        let sets = keys.tile_sets.names().enumerate();
        let numbers = self.built.iter().map(|built| built.number as u8).collect_vec();
        let indices = self.built.iter().map(|built| built.set).collect_vec();
        let mut file = include_file::IncludeFile::once("The project's levels and their tile sets.");
        file.constants(sets.map(|(index, name)| (format!("TILE_SET_{name}"), index)));
        file.section("level_list.numbers").label("level_numbers").bytes(&numbers);
        file.section("level_list.sets").label("level_sets").bytes(&indices);
        file.finish()
    }

    pub(crate) fn with_sets(&self) -> Vec<(&Level, u8)> {
        self.built.iter().map(|built| (&built.level, built.set)).collect()
    }

    /// All that a program sees of the levels, and so what a stage that uses them depends on.
    pub(crate) fn images(&self) -> Vec<[u8; rooms_level::ram::SIZE]> {
        self.built.iter().map(Playable::image).collect()
    }

    /// Where a room of the sources is played. A room that a merge gave up or blended is only in its source.
    pub(crate) fn place_of(&self, level: usize, room: u8) -> Option<(&Playable, u8)> {
        self.built.iter().chain(&self.sources).find_map(|playable| {
            let (&built, _) =
                playable.origins.iter().find(|&(_, &origin)| origin == (level, room))?;
            Some((playable, built))
        })
    }
}

impl Playable {
    pub(crate) fn image(&self) -> [u8; rooms_level::ram::SIZE] {
        rooms_level::ram::image(&self.level, self.set)
    }
}

impl Manifest<'_> {
    /// The levels after merging, each with its number.
    pub fn built_levels(&self) -> Result<Vec<(usize, Level)>> {
        let levels = Levels::load(self, &self.tile_sets()?)?;
        Ok(levels.built.into_iter().map(|built| (built.number, built.level)).collect())
    }

    /// The tile set that a level names, if it has every piece that the level needs.
    pub fn tile_set_for(&self, source: &Source) -> Result<TileSet> {
        let set = self.load_tile_set(&self.keys.tile_sets[self.set_number(source)?].source)?;
        source.report(set.faults(&source.level))?;
        self.check_opponents(source)?;
        Ok(set)
    }

    /// Without moves no opponent is ever shown, so any name will do.
    fn check_opponents(&self, source: &Source) -> Result<(), rooms_level::Errors> {
        self.opponents
            .iter()
            .try_for_each(|known| source.report(unknown_opponents(&source.level, known)))
    }

    fn set_number(&self, source: &Source) -> Result<usize, ron_file::Error> {
        let (known, name) = (&self.keys.tile_sets, &source.level.tile_set);
        known.position(name).ok_or_else(|| {
            let error = source.error_at_tile_set(format!("the manifest has no tile set `{name}`"));
            error.with_help(ron_file::suggestion(name, known.names()))
        })
    }
}

fn read(manifest: &Manifest, sets: &[TileSet], number: usize, path: &str) -> Result<Playable> {
    let source = Source::parse(path, manifest.setup.read("levels", path)?, &manifest.kinds)?;
    let set = manifest.set_number(&source)?;
    source.report(sets[set].faults(&source.level))?;
    manifest.check_opponents(&source)?;
    let origins = source.level.rooms.keys().map(|&room| (room, (number, room))).collect();
    let numbers = [(number, source.level.rooms.keys().map(|&room| (room, room)).collect())].into();
    Ok(Playable { level: source.level, set: set as u8, number, origins, numbers })
}

fn apply(
    manifest: &Manifest,
    index: usize,
    merge: &Merge,
    built: &mut Vec<Playable>,
) -> Result<()> {
    let level = merge.level;
    let error = |message: String| {
        manifest.setup.error(&["merges", &ron_file::item(index), "level"], message)
    };
    let position = |number: usize| {
        let missing =
            || error(format!("there is no level {number}, or it is part of another already"));
        built.iter().position(|playable| playable.number == number).ok_or_else(missing)
    };
    let (first, second) = (position(merge.into)?, position(merge.level)?);
    if first == second {
        return Err(error("a level cannot be merged into itself".to_owned()).into());
    }
    let merged =
        rooms_level::merge(&built[first].level, &built[second].level, &merge.seam, &manifest.kinds)
            .map_err(|cause| {
                let error =
                    error(format!("cannot merge level {level} into {}: {cause}", merge.into));
                cause
                    .help()
                    .into_iter()
                    .fold(error, |error, help| error.with_help(help.to_string()))
            })?;
    for (number, mut rooms) in std::mem::take(&mut built[second].numbers) {
        rooms.values_mut().for_each(|room| *room = merged.numbers[room]);
        built[first].numbers.insert(number, rooms);
    }
    for (old, new) in merged.numbers {
        if !merge.seam.contains(&Seam::Keep(new, old)) {
            let is_blended = merge.seam.contains(&Seam::Blend(new, old));
            match built[second].origins.get(&old).copied().filter(|_| !is_blended) {
                Some(origin) => built[first].origins.insert(new, origin),
                None => built[first].origins.remove(&new),
            };
        }
    }
    built[first].level = merged.level;
    built.remove(second);
    Ok(())
}
