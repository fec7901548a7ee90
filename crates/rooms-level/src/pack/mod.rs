//! The packed form of levels, which `asm/level/unpack.asm` reads.
//!
//! [`walk`] visits the bytes of the RAM image in an order that puts each after those that predict
//! it. Each kind of byte has a small program of [`rules`] that guesses it from its surroundings,
//! and the [`coder`] stores whether the guesses hit. The programs are [learnt](learn) from all the
//! levels together, and are all that the levels share.

mod coder;
mod learn;
mod rules;
mod walk;

use crate::{Level, ram};
use coder::{Decoder, Encoder};
use rules::Sample;
use walk::Field;

/// Levels that were packed together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    /// One for each [`Field`].
    programs: Vec<Vec<u8>>,
    /// Each level as a block of its own, which can lie anywhere in memory.
    pub levels: Vec<Vec<u8>>,
}

/// Packs levels, each with the number that the program has for its tile set.
pub fn pack(levels: &[(&Level, u8)]) -> Packed {
    let scripts: Vec<Vec<(Field, Sample)>> =
        levels.iter().map(|&(level, tile_set)| walk::script(level, tile_set)).collect();
    let learn = |field| {
        let samples = scripts.iter().flatten().filter(|(other, _)| *other == field);
        learn::program(samples.map(|&(_, sample)| sample).collect())
    };
    let programs: Vec<Vec<u8>> = Field::ALL.into_iter().map(learn).collect();
    let encode = |script: &Vec<(Field, Sample)>| {
        let mut encoder = Encoder::default();
        for &(field, sample) in script {
            rules::run(
                &programs[field as usize],
                &sample.context,
                &mut (&mut encoder, sample.value),
            );
        }
        encoder.finish()
    };
    Packed { levels: scripts.iter().map(encode).collect(), programs }
}

impl Packed {
    /// The RAM image of level `index`, as [`ram::image`] gives it.
    pub fn unpack(&self, index: usize) -> [u8; ram::SIZE] {
        let mut decoder = Decoder::new(&self.levels[index]);
        walk::walk(|field, context, _| {
            rules::run(&self.programs[field as usize], context, &mut decoder)
        })
    }

    /// The text of `level/packed.inc`: the format's constants, the programs and the levels.
    pub fn source(&self) -> String {
        let mut file = include_file::IncludeFile::once("The packed levels.");
        file.constant("LEVEL_COUNT", self.levels.len()).constants(rules::CONSTANTS);
        file.section("levels.rules");
        for (field, program) in Field::ALL.into_iter().zip(&self.programs) {
            file.label(field.label()).bytes(program);
        }
        let label = |index: usize| format!("packed_level_{index}");
        file.section("levels.data").label("level_directory");
        file.addresses((0..self.levels.len()).map(label));
        for (index, level) in self.levels.iter().enumerate() {
            file.label(&label(index)).bytes(level);
        }
        file.finish()
    }
}
