//! From a set to the tables of `asm/moves`.

mod constants;
mod frames;
mod pictures;
mod sequences;

use std::collections::BTreeMap;

use include_file::IncludeFile;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use miette::Result;
use serde::{Deserialize, Serialize};

pub(crate) use self::constants::{CONSTANTS_NAME, constants};
use self::frames::{Form, FrameTables};
pub use self::pictures::Packing;
use self::pictures::Sprites;
use self::sequences::Sequences;
use crate::Set;
use crate::assumptions::step_names;

/// A set, ready for the assembler.
#[derive(Serialize, Deserialize)]
pub struct Compiled {
    /// The text of `moves/sets/NAME.inc`.
    pub include: String,
    /// For each value of `me.frame`, the index of that frame in the set.
    pub frames: Vec<usize>,
    /// The block of each opponent, which works at any address but 0.
    pub opponents: IndexMap<String, Vec<u8>>,
    /// The same blocks with [`Packing::Small`].
    small_opponents: IndexMap<String, Vec<u8>>,
    /// By the index of the picture, and whether it is drawn one pixel forward, as a sword may be.
    pub sprites: BTreeMap<(usize, bool), Vec<u8>>,
}

impl Compiled {
    /// `name` goes into the names of the sections.
    pub fn new(name: &str, set: &Set) -> Result<Self> {
        let sprites = Sprites::encode(set)?;
        let mut tables = FrameTables::new(set, &sprites);
        let records = tables.own()?;
        let mut blocks = |packing| {
            let opponents = set.opponents.iter();
            let blocks =
                opponents.map(|(name, it)| Ok((name.clone(), tables.opponent(it, packing)?)));
            blocks.collect::<Result<IndexMap<_, _>>>()
        };
        let (opponents, small_opponents) = (blocks(Packing::Fast)?, blocks(Packing::Small)?);
        // The rules add a length to the first careful step.
        let steps = step_names().filter_map(|name| set.moves.get_index_of(&name));
        let moves = steps.chain(0..set.moves.len()).unique().collect_vec();

        let mut file = IncludeFile::once("Written by pmd85 from a set of moves.");
        file.constants(numbered("FRAME", &set.frames, &tables.order));
        file.constants(numbered("MOVE", &set.moves, &moves));
        file.constants([
            ("FRAMES_COUNT", set.frames.len()),
            ("FRAMES_REPLACED", tables.count_up_to(Form::Replaced)),
            ("FRAMES_LONG", tables.count_up_to(Form::Long)),
            ("FRAMES_RAISED", tables.count_up_to(Form::Raised)),
            ("OPPONENTS_LARGEST", opponents.values().map(Vec::len).max().unwrap_or(0)),
        ]);
        file.section(&format!("moves.{name}.frames")).label("frame_records").bytes(&records);
        file.label("frame_classes").bytes(&tables.classes.iter().flatten().copied().collect_vec());
        write_sequences(&mut file, name, &Sequences::compile(set, &tables.order, &moves));
        write_swords(&mut file, name, set, &sprites);
        write_pictures(&mut file, name, &sprites.book, &tables.pictures.bytes);
        if let Some(star) = set.star {
            file.section(&format!("characters.{name}.star")).label("star_picture");
            file.bytes(sprites.of_picture(star));
        }
        for (name, bytes) in &opponents {
            file.section(&format!("opponents.{name}"))
                .label(&format!("opponent_{name}"))
                .bytes(bytes);
            file.constant(&Packing::Fast.size_constant(name), bytes.len());
            file.constant(&Packing::Small.size_constant(name), small_opponents[name].len());
        }
        let (include, frames) = (file.finish(), tables.order);
        Ok(Self { include, frames, opponents, small_opponents, sprites: sprites.encoded })
    }

    pub fn opponent(&self, name: &str, packing: Packing) -> &[u8] {
        match packing {
            Packing::Fast => &self.opponents[name],
            Packing::Small => &self.small_opponents[name],
        }
    }
}

impl Packing {
    /// The name that the assembler has for the size of this opponent's block.
    pub fn size_constant(self, opponent: &str) -> String {
        match self {
            Self::Fast => format!("OPPONENT_{}_SIZE", opponent.to_uppercase()),
            Self::Small => format!("SMALL_OPPONENT_{}_SIZE", opponent.to_uppercase()),
        }
    }
}

fn numbered<T>(
    prefix: &str,
    named: &IndexMap<String, T>,
    order: &[usize],
) -> impl Iterator<Item = (String, usize)> {
    let name = move |&index: &usize| format!("{prefix}_{}", named.keys()[index].to_uppercase());
    order.iter().map(name).zip(0..)
}

fn write_sequences(file: &mut IncludeFile, name: &str, sequences: &Sequences) {
    let Sequences { bytes, entries, codes } = sequences;
    file.section(&format!("moves.{name}.sequences"));
    file.constant("MOVES_CODES_WITH_OPERAND", codes.iter().filter(|it| it.1.is_some()).count());
    file.label("moves_codes");
    for &(routine, operand) in codes {
        file.addresses([routine.label()]).bytes(&[operand.unwrap_or(0)]);
    }
    file.label("moves_entries").addresses(entries.iter().map(|at| format!("moves_steps+{at}")));
    file.label("moves_steps").bytes(bytes);
}

fn write_pictures(file: &mut IncludeFile, name: &str, book: &[u8], pictures: &[u8]) {
    file.section(&format!("characters.{name}.frames")).label("character_pictures").bytes(pictures);
    file.assert(
        "!linked(sprite_strip)",
        "characters are compact sprites: write `SPRITE_COMPACT equ 1` before the first include",
    );
    if !book.is_empty() {
        file.assert(
            "!linked(sprite_draw) || linked(sprite_use_aligned_book) && linked(character_book)",
            "characters need their code book: call sprite_use_aligned_book with character_book",
        );
    }
    file.section(&format!("characters.{name}.book"));
    file.align(if book.is_empty() { 1 } else { 256 }).label("character_book").bytes(book);
}

fn write_swords(file: &mut IncludeFile, name: &str, set: &Set, sprites: &Sprites) {
    let mut pictures = IndexSet::new();
    file.section(&format!("moves.{name}.swords")).label("sword_records");
    for sword in &set.swords {
        let (sprite, x) = sprites.of_sword(sword);
        file.bytes(&[x, sword.dy].map(i8::cast_unsigned));
        file.addresses([format!("sword_picture_{}", pictures.insert_full(sprite).0)]);
    }
    file.section(&format!("characters.{name}.swords"));
    for (index, sprite) in pictures.iter().enumerate() {
        file.label(&format!("sword_picture_{index}")).bytes(sprite);
    }
}
