//! What is known of a running program: its symbols, and its source lines.

use std::collections::HashMap;
use std::path::{self, Path};
use std::sync::Arc;

use emulator::{Machine, Symbols};
use miette::{IntoDiagnostic, Result, miette};
use project::{Folder, Project, Settings};

#[derive(Clone, Default)]
pub(super) struct Source {
    pub(super) routines: Symbols,
    values: HashMap<String, u16>,
    program: Option<Arc<asm::Program>>,
    /// The lines of each source file.
    texts: HashMap<String, Vec<String>>,
}

impl Source {
    pub(super) fn of_program(program: asm::Program, files: &dyn asm::Files) -> Self {
        let mut texts = HashMap::new();
        for line in &program.lines {
            texts.entry(line.file.to_string()).or_insert_with_key(|file| {
                let bytes = files.read(file).unwrap_or_default();
                String::from_utf8_lossy(&bytes).lines().map(tidy).collect()
            });
        }
        let (routines, values) = (tester::routines(&program), values(&program));
        Self { routines, values, program: Some(program.into()), texts }
    }

    /// A symbol file does not tell labels from constants, so it names no routines.
    pub(super) fn of_symbol_file(path: &Path) -> Result<Self> {
        let program = asm::assemble(&slashed(path), &Folder::default(), &asm::Options::default())?;
        Ok(Self { values: values(&program), ..Self::default() })
    }

    pub(super) fn is_known(&self) -> bool {
        self.program.is_some()
    }

    /// Whether all of the program's bytes are in their places.
    pub(super) fn is_in(&self, machine: &Machine) -> bool {
        let mut runs = self.program.iter().flat_map(|program| program.runs());
        runs.all(|(start, bytes)| machine.ram()[start.into()..].starts_with(bytes))
    }

    /// Reads a symbol or a hex address, perhaps with `+` and a decimal offset.
    pub(super) fn address(&self, text: &str) -> Result<u16> {
        let term = |word: &str| self.values.get(word).copied().or(hardware::hex_address(word).ok());
        let (base, offset) = text.split_once('+').unwrap_or((text, "0"));
        let offset =
            offset.trim().parse().map_err(|_| miette!("`{offset}` is no decimal offset"))?;
        term(base.trim()).map(|base| base.wrapping_add(offset)).ok_or_else(|| {
            let nearest = ron_file::nearest(base, self.values.keys().map(String::as_str));
            let help = match nearest {
                Some(name) => format!("did you mean `{name}`?"),
                None if self.values.is_empty() => {
                    "no symbols are known: run the source or the project".into()
                }
                None => "the linker drops code that nothing uses".to_owned(),
            };
            miette!(help = help, "`{base}` is no symbol and no hex address")
        })
    }

    /// The address, and its symbol if there is one.
    pub(super) fn name(&self, address: u16) -> String {
        match self.routines.containing(address) {
            Some(_) => format!("{} ({address:04X}h)", self.routines.describe(address)),
            None => format!("{address:04X}h"),
        }
    }

    /// The `file:line` that made the byte at `address`, and the text there.
    pub(super) fn line(&self, address: u16) -> Option<(String, &str)> {
        let line = self.program.as_ref()?.line_at(address)?;
        let text = self.texts.get(&*line.file).and_then(|lines| lines.get(line.line as usize - 1));
        Some((format!("{}:{}", line.file, line.line), text.map_or("", String::as_str)))
    }
}

fn values(program: &asm::Program) -> HashMap<String, u16> {
    program.symbols().map(|symbol| (symbol.name.to_owned(), symbol.value as u16)).collect()
}

/// One line with single spaces, and nothing that a terminal would obey.
fn tidy(line: &str) -> String {
    let words = line.split(|sign: char| sign.is_whitespace() || sign.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The project in which a file lies, or a bare one, and the file's path as that project reads it.
pub(super) fn project_around(file: &Path) -> Result<(Project, String)> {
    let Some(folder) = Project::around(file) else {
        return Ok((Project::bare(&Folder::default())?, slashed(file)));
    };
    let whole = path::absolute(file).into_diagnostic()?;
    let inside = whole.strip_prefix(path::absolute(folder.root()).into_diagnostic()?);
    let path = slashed(inside.unwrap_or(&whole));
    Ok((Project::open(&folder, Settings::default())?, path))
}

pub(super) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}
