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
    pub fn routines(&self) -> &Symbols {
        self.routines.get_or_init(|| {
            let program = self.program();
            let is_local = |name: &str| {
                name.rsplit_once('.').is_some_and(|(owner, _)| program.symbol(owner).is_some())
            };
            let labels = program.symbols().filter(|it| it.kind == asm::SymbolKind::Label);
            let global = labels.filter(|label| !is_local(label.name));
            let mut routines: Symbols = global.map(|it| (it.name, it.value as u16)).collect();
            for section in &program.sections {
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

    /// Reads an address as a user types it: a symbol or hex digits, perhaps with `+` and a decimal
    /// offset.
    pub fn parse_address(&self, text: &str) -> Result<u16, Error> {
        let (base, offset) = text.split_once('+').unwrap_or((text, "0"));
        let offset = offset.trim().parse().map_err(|_| Error::Offset(offset.to_owned()))?;
        let base = base.trim();
        let symbol = self.program.symbol(base).map(|value| value as u16);
        let unknown = || Error::NoAddress { text: base.to_owned(), help: self.hint(base) };
        Ok(symbol.or(hardware::hex_address(base).ok()).ok_or_else(unknown)?.wrapping_add(offset))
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
        let line = self.program.line_at(address)?;
        let text = self.texts.get(&line.file).and_then(|lines| lines.get(line.line as usize - 1));
        Some(SourceLine { line, text: text.map_or("", String::as_str) })
    }

    /// Whether all of the program's bytes are in their places.
    pub(crate) fn is_loaded_in(&self, machine: &Machine) -> bool {
        self.program.runs().all(|(start, bytes)| machine.ram()[start.into()..].starts_with(bytes))
    }

    fn hint(&self, unknown: &str) -> String {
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
