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

use itertools::Itertools;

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
        let mut lines =
            vec!["        once".to_owned(), format!("LEVEL_COUNT equ {}", self.levels.len())];
        lines.extend(rules::CONSTANTS.map(|(name, value)| format!("{name} equ {value}")));
        lines.push("        section levels.rules".to_owned());
        for (field, program) in Field::ALL.into_iter().zip(&self.programs) {
            lines.extend(labelled(field.label(), program));
        }
        lines.extend(["        section levels.data".to_owned(), "level_directory:".to_owned()]);
        lines
            .extend((0..self.levels.len()).map(|index| format!("        dw packed_level_{index}")));
        for (index, level) in self.levels.iter().enumerate() {
            lines.extend(labelled(&format!("packed_level_{index}"), level));
        }
        lines.join("\n") + "\n"
    }
}

fn labelled(label: &str, bytes: &[u8]) -> Vec<String> {
    let rows = bytes.chunks(16).map(|row| format!("        db {}", row.iter().format(", ")));
    [format!("{label}:")].into_iter().chain(rows).collect()
}
