//! What is known of a running program: its symbols and its source lines.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use emulator::{Machine, Symbols};

use crate::Error;

/// Clones share their contents. The default knows nothing.
#[derive(Clone, Default)]
pub struct DebugInfo {
    program: Arc<asm::Program>,
    routines: Arc<OnceLock<Symbols>>,
    /// The lines of each source file.
    texts: Arc<HashMap<Arc<str>, Vec<String>>>,
}

/// Shown as `file:line: text`, and then the macro calls that led there, innermost first.
#[derive(Clone, Copy, Debug)]
pub struct SourceLine<'a> {
    pub line: &'a asm::Line,
    /// Empty if the sources are not known.
    pub text: &'a str,
}

impl DebugInfo {
    pub fn new(program: impl Into<Arc<asm::Program>>) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// Reads the text of the lines from the files that the program was assembled from.
    pub fn with_sources(self, files: &dyn asm::Files) -> Self {
        let mut texts = HashMap::new();
        for line in &self.program.lines {
            texts.entry(line.file.clone()).or_insert_with_key(|file| {
                asm::lines(&files.read(file).unwrap_or_default()).map(tidy).collect()
            });
        }
        Self { texts: texts.into(), ..self }
    }

    pub fn program(&self) -> &asm::Program {
        &self.program
    }

    /// The labels that name routines and data: all but the local ones.
    pub fn global_labels(&self) -> impl Iterator<Item = asm::Symbol<'_>> {
        let is_local = |name: &str| {
            name.rsplit_once('.').is_some_and(|(owner, _)| self.program.symbol(owner).is_some())
        };
        self.program
            .symbols()
            .filter(move |it| it.kind == asm::SymbolKind::Label && !is_local(it.name))
    }

    /// The same by address.
    pub fn routines(&self) -> &Symbols {
        self.routines.get_or_init(|| {
            let labels = self.global_labels().map(|it| (it.name, it.value as u16));
            let mut routines: Symbols = labels.collect();
            for section in &self.program.sections {
                routines.end_at(section.address.wrapping_add(section.size as u16));
            }
            routines
        })
    }

    /// The value of a label or a constant, as the 8080 holds it.
    pub fn symbol(&self, name: &str) -> Result<u16, Error> {
        let missing = || Error::NoSymbol { name: name.to_owned(), help: self.hint(name) };
        Ok(self.program.symbol(name).ok_or_else(missing)? as u16)
    }

    /// Reads an address as a user types it: an expression of the program's symbols. A number at
    /// its start is hexadecimal, as any address in a command is.
    pub fn parse_address(&self, text: &str) -> Result<u16, Error> {
        let text = text.trim();
        let (first, rest) = text.split_at(text.find(['+', '-', ' ']).unwrap_or(text.len()));
        let number =
            self.program.symbol(first).or(hardware::hex_address(first).ok().map(i64::from));
        let whole = number.map_or(text.to_owned(), |number| format!("{number}{rest}"));
        let mut unknown = None;
        let value = asm::evaluate(&whole, &mut |name| {
            let value = self.program.symbol(name);
            unknown = value.is_none().then(|| name.to_owned());
            value
        });
        let bad = |cause| Error::BadAddress { text: text.to_owned(), cause };
        match (value, unknown) {
            (Ok(value), _) => value.try_into().map_err(|_| bad(format!("it comes to {value}"))),
            (_, Some(name)) => Err(Error::NoAddress { help: self.hint(&name), text: name }),
            (Err(cause), None) => Err(bad(cause)),
        }
    }

    /// Reads one address, or `FIRST..LAST`.
    pub fn parse_range(&self, text: &str) -> Result<RangeInclusive<u16>, Error> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let range = self.parse_address(first)?..=self.parse_address(last)?;
        if range.is_empty() { Err(Error::BackwardRange(text.to_owned())) } else { Ok(range) }
    }

    /// The address, and its symbol if there is one.
    pub fn name(&self, address: u16) -> String {
        match self.routines().containing(address) {
            Some(_) => format!("{} ({address:04X}h)", self.routines().describe(address)),
            None => format!("{address:04X}h"),
        }
    }

    /// The line that made the byte at `address`. In a macro, that is the line of its body.
    pub fn line(&self, address: u16) -> Option<SourceLine<'_>> {
        Some(self.with_text(self.program.line_at(address)?))
    }

    pub fn with_text<'a>(&'a self, line: &'a asm::Line) -> SourceLine<'a> {
        let text = self.texts.get(&line.file).and_then(|lines| lines.get(line.line as usize - 1));
        SourceLine { line, text: text.map_or("", String::as_str) }
    }

    /// Whether all of the program's bytes are in their places.
    pub(crate) fn is_loaded_in(&self, machine: &Machine) -> bool {
        // A fast tape and a MEGA module bring a reader of their own.
        let reader = self.program.sections.iter().find(|it| it.name == tape::READER_SECTION);
        let reader =
            reader.map_or(0..0, |it| it.address.into()..usize::from(it.address) + it.bytes.len());
        let mut stored = self.program.runs().flat_map(|(start, bytes)| (start.into()..).zip(bytes));
        stored.all(|(address, &byte)| machine.ram()[address] == byte || reader.contains(&address))
    }

    /// What to tell a user who has named a symbol that is not there.
    pub fn hint(&self, unknown: &str) -> String {
        let names = || self.program.symbols().map(|symbol| symbol.name);
        match ron_file::nearest(unknown, names()) {
            Some(name) => format!("did you mean `{name}`?"),
            None if names().next().is_none() => {
                "no symbols are known: run the source or the project".to_owned()
            }
            None => "the linker drops code that nothing uses".to_owned(),
        }
    }
}

impl SourceLine<'_> {
    /// `file:line`.
    pub fn position(&self) -> String {
        format!("{}:{}", self.line.file, self.line.line)
    }
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position())?;
        if !self.text.is_empty() {
            write!(f, ": {}", self.text)?;
        }
        for origin in self.line.origins() {
            if let asm::OriginKind::Macro(name) = &origin.kind {
                write!(f, " <- {name} at {}:{}", origin.file, origin.line)?;
            }
        }
        Ok(())
    }
}

/// One line with single spaces, and nothing that a terminal would obey.
fn tidy(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line);
    let words = line.split(|sign: char| sign.is_whitespace() || sign.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
