//! A converted set as assembly source.

use include_file::{IncludeFile, identifier};
use indexmap::IndexMap;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::convert::Entry;
use crate::{Animation, Converted, Error, Format, sprite};

/// `sprite_use_aligned_book` needs a compact book at a multiple of this.
const PAGE: usize = 256;

impl Converted {
    /// The source that defines the set called `name`, in sections `graphics.NAME...`.
    pub fn include(&self, name: &str) -> Result<String, Error> {
        let set = identifier(name);
        let mut file = IncludeFile::once("Written by pmd85 from image files.");
        if let Some(font) = &self.font {
            font.write(&set, &mut file);
            return Ok(file.finish());
        }
        let mut source = Source { file, meanings: IndexMap::new() };
        source.constant(&set, "count", self.entries.len() as isize)?;
        for entry in &self.entries {
            source.constants(entry)?;
        }
        if self.format.is_sprites() {
            source.book(&set, &self.book, self.format == Format::Compact)?;
        }
        let names = self.entries.iter().map(|entry| identifier(&entry.frame.name)).collect_vec();
        source.section(&format!("{set}.table"));
        source.label(&format!("{set}_table"), "the table")?;
        source.file.addresses(&names);
        self.animations.iter().try_for_each(|animation| source.animation(&set, animation))?;
        if self.format.is_bitmap() {
            for (name, entry) in names.iter().zip(&self.entries) {
                source.section(&format!("{set}.images.{name}"));
                source.label(name, &format!("{:?}", entry.frame.name))?;
                source.file.bytes(&self.bytes[entry.bytes.clone()]);
            }
            return Ok(source.file.finish());
        }
        // Packed images share bytes, so they stay together, in the order that the encoder chose.
        source.section(&format!("{set}.images"));
        match self.format {
            Format::Sprites => self.check_use(&set, &mut source.file),
            Format::Compact => self.check_compact_use(&set, &mut source.file),
            _ => {}
        }
        let mut written = 0;
        for (name, entry) in names.iter().zip(&self.entries).sorted_by_key(|it| it.1.bytes.start) {
            source.file.bytes(&self.bytes[written..entry.bytes.start]);
            source.label(name, &format!("{:?}", entry.frame.name))?;
            written = entry.bytes.start;
        }
        source.file.bytes(&self.bytes[written..]);
        Ok(source.file.finish())
    }

    /// Refuses a program that has these sprites and would draw them with the wrong tables.
    fn check_use(&self, set: &str, file: &mut IncludeFile) {
        file.assert(
            "!linked(sprite_strips)",
            &format!("SPRITE_COMPACT cannot draw `{set}`: convert it to the format Compact"),
        );
        self.check_book(set, "sprite_use_book", file);
        if let Some(entry) =
            self.entries.iter().find(|it| !sprite::is_byte_aligned(&self.bytes[it.bytes.clone()]))
        {
            let name = identifier(&entry.frame.name);
            file.assert(
                "!linked(sprite_strip) || linked(sprite_split)",
                &format!("SPRITE_NO_SHIFT would misplace `{name}`: convert `{set}` with `byte_aligned` (--byte-aligned)"),
            );
        }
    }

    fn check_compact_use(&self, set: &str, file: &mut IncludeFile) {
        file.assert(
            "!linked(sprite_strip)",
            &format!("`{set}` is compact: write `SPRITE_COMPACT equ 1` before the first include"),
        );
        if !self.book.is_empty() {
            // Both ways to choose a book end in this routine.
            self.check_book(set, "sprite_use_aligned_book", file);
        }
    }

    fn check_book(&self, set: &str, routine: &str, file: &mut IncludeFile) {
        let book = book_label(&self.book);
        file.assert(
            &format!("!linked(sprite_draw) || linked({routine}) && linked({book})"),
            &format!(
                "the sprites of `{set}` need their code book: call sprite_use_book with {set}_book"
            ),
        );
    }
}

/// Equal books get one label, so that either serves both of their sets.
fn book_label(book: &[u8]) -> String {
    format!("sprite_book_{:016X}", xxh3_64(book))
}

struct Source {
    file: IncludeFile,
    /// What each symbol so far stands for.
    meanings: IndexMap<String, String>,
}

impl Source {
    fn constants(&mut self, Entry { frame, bytes, clocks, .. }: &Entry) -> Result<(), Error> {
        self.file.heading(&frame.name);
        let sizes = [
            ("width", frame.picture.width() as isize),
            ("height", frame.picture.height() as isize),
            ("columns", frame.picture.columns() as isize),
            ("left", -frame.origin.0),
            ("top", -frame.origin.1),
            ("size", bytes.len() as isize),
        ];
        let mut all = sizes.into_iter().chain(clocks.map(|clocks| ("clocks", clocks as isize)));
        all.try_for_each(|(what, value)| self.constant(&frame.name, what, value))
    }

    fn animation(&mut self, set: &str, animation: &Animation) -> Result<(), Error> {
        let (name, meaning) =
            (identifier(&animation.name), format!("the tag {:?}", animation.name));
        self.section(&format!("{set}.tags.{name}"));
        self.label(&name, &meaning)?;
        self.file.addresses(animation.images.iter().map(|image| identifier(image)));
        self.constant(&animation.name, "count", animation.milliseconds.len() as isize)?;
        self.section(&format!("{set}.times.{name}"));
        self.label(&format!("{name}_ms"), &format!("the times of {meaning}"))?;
        self.file
            .bytes(&animation.milliseconds.iter().flat_map(|it| it.to_le_bytes()).collect_vec());
        Ok(())
    }

    fn constant(&mut self, owner: &str, what: &str, value: isize) -> Result<(), Error> {
        let name = format!("{}_{what}", identifier(owner));
        self.file.constant(&name, value);
        self.define(name, format!("the {what} of {owner:?}"))
    }

    fn label(&mut self, name: &str, meaning: &str) -> Result<(), Error> {
        self.file.label(name);
        self.define(name.to_owned(), meaning.to_owned())
    }

    fn define(&mut self, symbol: String, second: String) -> Result<(), Error> {
        match self.meanings.insert(symbol.clone(), second.clone()) {
            Some(first) => Err(Error::SameSymbol { first, second, symbol }),
            None => Ok(()),
        }
    }

    fn book(&mut self, set: &str, book: &[u8], is_compact: bool) -> Result<(), Error> {
        let (name, label) = (format!("{set}_book"), book_label(book));
        self.file.unless_defined(&label, |file| {
            file.section(&format!("graphics.{set}.book"));
            if is_compact && !book.is_empty() {
                file.align(PAGE);
            }
            file.label(&label).bytes(book);
        });
        self.file.alias(&name, &label);
        self.define(name, "the code book".to_owned())
    }

    fn section(&mut self, name: &str) {
        self.file.section(&format!("graphics.{name}"));
    }
}
