//! A converted set as assembly source.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::convert::Entry;
use crate::{Converted, Error};

const BYTES_PER_LINE: usize = 16;

impl Converted {
    /// The source that defines the set called `name`, in sections `graphics.NAME...`.
    pub fn include(&self, name: &str) -> Result<String, Error> {
        let set = symbol(name);
        let mut source = Source::default();
        source.text += "; Written by pmd85 from image files.\n        once\n";
        source.constant(&set, "count", self.entries.len() as isize)?;
        for entry in &self.entries {
            source.constants(entry)?;
        }
        if !self.book.is_empty() {
            source.section(&format!("{set}.book"));
            source.label(&format!("{set}_book"), "the code book")?;
            source.bytes(&self.book);
        }
        let names = self.entries.iter().map(|entry| symbol(&entry.frame.name)).collect_vec();
        source.section(&format!("{set}.table"));
        source.label(&format!("{set}_table"), "the table")?;
        source.text.extend(names.iter().map(|name| format!("        dw      {name}\n")));
        if self.format.is_bitmap() {
            for (name, entry) in names.iter().zip(&self.entries) {
                source.section(&format!("{set}.images.{name}"));
                source.label(name, &format!("{:?}", entry.frame.name))?;
                source.bytes(&self.bytes[entry.bytes.clone()]);
            }
            return Ok(source.text);
        }
        // Packed images share bytes, so they stay together, in the order that the encoder chose.
        source.section(&format!("{set}.images"));
        let mut written = 0;
        for (name, entry) in names.iter().zip(&self.entries).sorted_by_key(|it| it.1.bytes.start) {
            source.bytes(&self.bytes[written..entry.bytes.start]);
            source.label(name, &format!("{:?}", entry.frame.name))?;
            written = entry.bytes.start;
        }
        source.bytes(&self.bytes[written..]);
        Ok(source.text)
    }
}

/// `name` with all that is not a letter or a digit turned into `_`.
fn symbol(name: &str) -> String {
    let start = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
    start.to_owned() + &name.replace(|sign: char| !sign.is_alphanumeric(), "_")
}

#[derive(Default)]
struct Source {
    text: String,
    /// What each symbol so far stands for.
    meanings: IndexMap<String, String>,
}

impl Source {
    fn constants(&mut self, Entry { frame, bytes, clocks, .. }: &Entry) -> Result<(), Error> {
        self.text += "\n";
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

    fn constant(&mut self, owner: &str, what: &str, value: isize) -> Result<(), Error> {
        let name = format!("{}_{what}", symbol(owner));
        self.text += &format!("{name:23} equ {value}\n");
        self.define(name, format!("the {what} of {owner:?}"))
    }

    fn label(&mut self, name: &str, meaning: &str) -> Result<(), Error> {
        self.text += &format!("{name}:\n");
        self.define(name.to_owned(), meaning.to_owned())
    }

    fn define(&mut self, symbol: String, second: String) -> Result<(), Error> {
        match self.meanings.insert(symbol.clone(), second.clone()) {
            Some(first) => Err(Error::SameSymbol { first, second, symbol }),
            None => Ok(()),
        }
    }

    fn section(&mut self, name: &str) {
        self.text += &format!("\n        section graphics.{name}\n");
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for line in bytes.chunks(BYTES_PER_LINE) {
            self.text += &format!("        db      {:3}\n", line.iter().format(", "));
        }
    }
}
