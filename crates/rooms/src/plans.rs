//! The levels as the game counts them: each with its plan, and its place in a built level.

use std::collections::BTreeMap;

use itertools::Itertools;
use moves::{Moves, Packing};
use rooms_level::plan::{Ground, Placed};
use rooms_level::{Fault, Level, Pose, RoomCell, Subject};

use crate::Rooms;
use crate::levels::Levels;
use crate::tape_blocks::has_opponents;

/// A level file, or a part of one that has a plan of its own.
#[derive(Clone, Debug)]
pub struct GameLevel {
    pub placed: Placed,
    /// For each room of its file, the number that the program has.
    pub rooms: BTreeMap<u8, u8>,
}

/// What the tape brings of a built level.
#[derive(Hash)]
pub struct LevelBlocks<'a> {
    pub tiles: &'a [u8],
    pub figure_tiles: &'a [u8],
    /// Packed.
    pub level: &'a [u8],
}

impl Rooms {
    /// The first is level 1.
    pub fn game_levels(&self) -> Vec<GameLevel> {
        self.levels.game_levels()
    }

    /// `image` counts the levels after merging, from 0.
    pub fn level_blocks(&self, program: &asm::Program, image: usize) -> LevelBlocks<'_> {
        let set = &self.tile_sets.compiled[usize::from(self.levels.built[image].set)];
        let level = &self.packed_levels(has_opponents(program))[image];
        let figure_tiles = set.figure_bytes(rooms_renderer::has_full_figures(program));
        LevelBlocks { tiles: &set.bytes, figure_tiles, level }
    }

    /// The opponents that are in memory with a built level, end to end.
    pub fn opponents_block(&self, moves: &Moves, image: usize) -> Vec<u8> {
        let cast = &self.levels.casts()[image];
        let packing = self.levels.packing_of(cast);
        let blocks = cast.iter().flat_map(|name| moves.sets[0].1.opponent(name, packing));
        blocks.copied().collect()
    }
}

impl Levels {
    /// For each built level, the opponents that are in memory with it. A level that needs none but
    /// those of the level before keeps them all.
    pub(crate) fn casts(&self) -> Vec<Vec<&str>> {
        let (levels, mut casts) = (self.game_levels(), Vec::<Vec<&str>>::new());
        for image in 0..self.built.len() {
            let parts = levels.iter().filter(|level| level.placed.image == image);
            let own = parts.filter_map(|level| self.opponent_of(level)).unique().collect_vec();
            let kept = casts.last().filter(|last| own.iter().all(|name| last.contains(name)));
            casts.push(kept.cloned().unwrap_or(own));
        }
        casts
    }

    /// Opponents whose pictures are in memory together would decide the size of the game, so they
    /// give up speed.
    pub(crate) fn packing_of(&self, cast: &[&str]) -> Packing {
        let pictured = cast.iter().filter(|&name| !self.doubles.iter().any(|it| it == name));
        if pictured.count() > 1 { Packing::Small } else { Packing::Fast }
    }

    pub(crate) fn opponent_of(&self, level: &GameLevel) -> Option<&str> {
        self.opponents.as_ref()?.get(level.placed.opponent).map(String::as_str)
    }

    pub(crate) fn game_levels(&self) -> Vec<GameLevel> {
        let mut levels = Vec::new();
        for source in &self.sources {
            let mut built = self.built.iter().enumerate();
            let (image, rooms) = built
                .find_map(|(image, built)| Some((image, built.numbers.get(&source.number)?)))
                .expect("every source is part of a built level");
            for (_, Pose { place, facing }, plan) in source.level.parts() {
                let start = Pose { place: RoomCell { room: rooms[&place.room], ..place }, facing };
                let named = |name| self.opponents.iter().flatten().position(|known| known == name);
                let opponent = plan.opponent.as_deref().and_then(named).unwrap_or(0);
                let ground = Ground::new(&source.level, &plan, &self.kinds);
                let plan = plan.renumbered(|room| rooms[&room]);
                let placed = Placed { plan, start, image, opponent, ground };
                levels.push(GameLevel { placed, rooms: rooms.clone() });
            }
        }
        levels
    }
}

pub(crate) fn unknown_opponents(level: &Level, known: &[String]) -> Vec<Fault> {
    let unknown = level.parts().filter_map(|(start, _, plan)| {
        let name = plan.opponent.filter(|name| !known.contains(name))?;
        let advice = ron_file::suggestion(&name, known.iter().map(String::as_str));
        let message = format!("the moves have no opponent `{name}`: {advice}");
        Some(Fault::new(Subject::Plan { start, key: "opponent" }, message))
    });
    unknown.collect()
}
