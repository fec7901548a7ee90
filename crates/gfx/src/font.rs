//! A grid of bitmaps and a character set, as the tables that `asm/lib/text.asm` reads.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use include_file::IncludeFile;
use itertools::{Itertools, iproduct};

use crate::convert::Entry;
use crate::{Converted, Pixel};

/// With the blank glyph, their numbers and their count fit a byte.
const MOST_CHARACTERS: usize = 254;
const LARGEST_GLYPH: (usize, usize) = (24, 32);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum FontError {
    #[error(
        "a font needs a `cut` that is a `Grid`, and no `cuts`, `trim`, `outline`, `preshift` or `packed`"
    )]
    NotAGrid,
    #[error("a glyph is {} x {}, but at most {} x {}", .0.0, .0.1, LARGEST_GLYPH.0, LARGEST_GLYPH.1)]
    TooLarge((usize, usize)),
    #[error("the font has more than {MOST_CHARACTERS} characters")]
    TooMany,
    #[error("`charset` has {0:?} twice")]
    Twice(char),
    #[error("`charset` cannot have {0:?}: a font has the characters from the space up to U+FFFF")]
    Unprintable(char),
    #[error("`charset` has {characters} characters, but {glyphs} glyphs are drawn")]
    #[diagnostic(help("list them in reading order, with a space for each empty place"))]
    Mismatch { characters: usize, glyphs: usize },
    #[error("a font can only be written as assembly source")]
    #[diagnostic(help("let the name of the output end in .inc"))]
    NotSource,
}

#[derive(Clone, Debug)]
pub(crate) struct Font {
    columns: usize,
    height: usize,
    /// The video bytes of each, column after column.
    glyphs: Vec<Vec<u8>>,
    /// The glyph of each character.
    characters: BTreeMap<char, u8>,
}

impl Font {
    /// `set` has plain bitmaps of one size, and at least one.
    pub(crate) fn new(charset: &str, set: &Converted) -> Result<Self, FontError> {
        let first = &set.entries[0].frame;
        let (size, columns) = (first.size(), first.picture.columns());
        if size.0 > LARGEST_GLYPH.0 || size.1 > LARGEST_GLYPH.1 {
            return Err(FontError::TooLarge(size));
        }
        let charset = charset.replace(['\n', '\r'], "").chars().collect_vec();
        let is_lit = |entry: &Entry| entry.frame.picture.lines().flatten().contains(&Pixel::Lit);
        let drawn = set.entries.iter().rposition(is_lit).map_or(0, |last| last + 1);
        let named = charset.iter().rposition(|&it| it != ' ').map_or(0, |last| last + 1);
        if drawn > charset.len() || named > set.entries.len() {
            return Err(FontError::Mismatch { characters: charset.len(), glyphs: drawn });
        }

        let mut glyphs = BTreeMap::new();
        for (character, entry) in charset.into_iter().zip(&set.entries) {
            let bytes = &set.bytes[entry.bytes.clone()];
            let glyph = iproduct!(0..columns, 0..size.1).map(|(x, y)| bytes[y * columns + x]);
            match character {
                ..' ' | '\u{10000}'.. => return Err(FontError::Unprintable(character)),
                ' ' => _ = glyphs.entry(' ').or_insert_with(|| glyph.collect()),
                _ if glyphs.contains_key(&character) => return Err(FontError::Twice(character)),
                _ => _ = glyphs.insert(character, glyph.collect_vec()),
            }
        }
        glyphs.entry(' ').or_insert_with(|| vec![0; columns * size.1]);
        if glyphs.len() > MOST_CHARACTERS {
            return Err(FontError::TooMany);
        }
        let characters = with_other_case(glyphs.keys().copied().zip(0..=u8::MAX).collect());
        if characters.keys().filter(|it| !it.is_ascii()).count() > MOST_CHARACTERS {
            return Err(FontError::TooMany);
        }
        Ok(Self { columns, height: size.1, glyphs: glyphs.into_values().collect(), characters })
    }

    /// Writes the font under the label `name`.
    pub(crate) fn write(&self, name: &str, file: &mut IncludeFile) {
        let sizes = [("columns", self.columns), ("height", self.height)];
        file.constants(sizes.map(|(what, value)| (format!("{name}_{what}"), value)));
        let tables =
            [("runs", self.runs()), ("letters", self.letters()), ("glyphs", self.glyphs.concat())];
        let tables = tables.map(|(table, bytes)| (format!("{name}_{table}"), bytes));
        file.section(&format!("graphics.{name}.font")).label(name);
        file.addresses(tables.iter().map(|(label, _)| label));
        file.bytes(&[self.columns * self.height, self.columns, self.height].map(|it| it as u8));
        for (label, bytes) in &tables {
            file.label(label).bytes(bytes);
        }
    }

    /// The longest come first, as the 8080 tries them in turn.
    fn runs(&self) -> Vec<u8> {
        let ascii = self.characters.range(..'\u{80}').map(|(&it, &glyph)| [it as u8, glyph]);
        let ascii = ascii.collect_vec();
        let runs = ascii.chunk_by(|a, b| a.map(|it| it + 1) == *b);
        let runs = runs.sorted_by_key(|run| Reverse(run.len()));
        let lacking = *self.characters.get(&'?').unwrap_or(&self.characters[&' ']);
        runs.flat_map(|run| [run.len() as u8, run[0][0], run[0][1]])
            .chain([0, 0, lacking])
            .collect()
    }

    fn letters(&self) -> Vec<u8> {
        let letters = self.characters.range('\u{80}'..);
        let entry = |(&letter, &glyph): (&char, &u8)| {
            (letter as u16).to_le_bytes().into_iter().chain([glyph])
        };
        std::iter::once(letters.clone().count() as u8).chain(letters.flat_map(entry)).collect()
    }
}

/// Lets a letter that is drawn in only one case stand in for the other.
fn with_other_case(mut characters: BTreeMap<char, u8>) -> BTreeMap<char, u8> {
    for (character, glyph) in characters.clone() {
        let cases = [
            character.to_lowercase().exactly_one().ok(),
            character.to_uppercase().exactly_one().ok(),
        ];
        for other in cases.into_iter().flatten() {
            characters.entry(other).or_insert(glyph);
        }
    }
    characters
}
