//! The characters that a program has in quotes, so that a font can leave out the others.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::object::SectionId;

/// By the section that holds them. A character that is used as a number belongs to none, as its
/// value may travel anywhere.
#[derive(Default)]
pub(crate) struct Quoted(FxHashMap<Option<SectionId>, Characters>);

#[derive(Default)]
struct Characters {
    /// A bit for each.
    ascii: u128,
    others: BTreeSet<u32>,
}

impl Quoted {
    pub(crate) fn note(&mut self, section: Option<SectionId>, text: &[u8]) {
        let characters = self.0.entry(section).or_default();
        for code in code_points(text) {
            match 1u128.checked_shl(code) {
                Some(bit) => characters.ascii |= bit,
                None => _ = characters.others.insert(code),
            }
        }
    }

    /// Whether one of `codes` is in the program, which consists of the sections that `is_kept`.
    pub(crate) fn has(
        &self,
        codes: RangeInclusive<u32>,
        is_kept: impl Fn(SectionId) -> bool,
    ) -> bool {
        let ascii = codes.clone().map_while(|code| 1u128.checked_shl(code)).sum::<u128>();
        let mut kept = self.0.iter().filter(|(section, _)| section.is_none_or(&is_kept));
        kept.any(|(_, it)| it.ascii & ascii != 0 || it.others.range(codes.clone()).next().is_some())
    }
}

/// Those of `text`, without the bytes that are not UTF-8.
pub(crate) fn code_points(text: &[u8]) -> impl Iterator<Item = u32> {
    text.utf8_chunks().flat_map(|chunk| chunk.valid().chars().map(u32::from))
}
