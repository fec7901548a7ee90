//! Hover, definitions, references, completion and the outline.

use asm::{Definition, DefinitionKind, Location, SymbolKind};
use lsp_types::{CompletionItem, CompletionItemKind, DocumentSymbol, Position, Range, TextEdit};

use crate::locations::utf16_column;
use crate::unit::Unit;

/// A place between two bytes of a line.
pub(crate) struct Spot<'a> {
    pub(crate) unit: &'a Unit,
    pub(crate) file: &'a str,
    /// From 1.
    pub(crate) line: usize,
    pub(crate) byte: usize,
}

impl<'a> Spot<'a> {
    /// What the name here stands for. In a macro body, that may differ from call to call.
    pub(crate) fn meanings(&self) -> impl Iterator<Item = &'a Definition> {
        let is_here = |it: &Location| self.is_in(it);
        let all = self.unit.analysis.definitions.iter();
        let mut found: Vec<_> =
            all.clone().filter(|it| is_here(&it.location) || it.uses.iter().any(is_here)).collect();
        // Text that was not assembled, such as a macro that nothing calls, can only go by spelling.
        if found.is_empty() {
            let line = self.unit.line(self.file, self.line);
            let end =
                self.byte + line[self.byte..].iter().take_while(|byte| is_in_name(byte)).count();
            found.extend(all.filter(|it| {
                !it.is_private && it.name.as_bytes() == &line[self.word_start()..end]
            }));
        }
        found.into_iter()
    }

    fn is_in(&self, it: &Location) -> bool {
        it.line == self.line
            && (it.column..=it.column + it.length).contains(&(self.byte + 1))
            && it.file == self.file
    }

    pub(crate) fn word_start(&self) -> usize {
        let before = &self.unit.line(self.file, self.line)[..self.byte];
        before.iter().rposition(|byte| !is_in_name(byte)).map_or(0, |outside| outside + 1)
    }

    pub(crate) fn definitions(&self) -> Vec<lsp_types::Location> {
        let mut includes = self.unit.analysis.includes.iter();
        match includes
            .find(|(place, _)| self.is_in(place))
            .and_then(|(_, file)| self.unit.uri(file))
        {
            Some(uri) => vec![lsp_types::Location::new(uri, Range::default())],
            None => self.distinct(self.meanings().map(|definition| &definition.location)),
        }
    }

    pub(crate) fn references(&self, with_definition: bool) -> Vec<lsp_types::Location> {
        self.distinct(
            self.meanings()
                .flat_map(|it| with_definition.then_some(&it.location).into_iter().chain(&it.uses)),
        )
    }

    fn distinct(&self, locations: impl Iterator<Item = &'a Location>) -> Vec<lsp_types::Location> {
        let mut locations: Vec<_> = locations.collect();
        locations.sort_by_key(|it| (&it.file, it.line, it.column));
        locations.dedup();
        locations.into_iter().filter_map(|location| self.unit.location(location)).collect()
    }

    pub(crate) fn hover(&self) -> Option<String> {
        let meaning = self.meanings().next();
        let mut parts: Vec<_> = meaning.map(|it| self.describe(it)).into_iter().collect();
        if meaning.is_none_or(|it| it.kind == DefinitionKind::Macro) {
            parts.push(self.unit.analysis.program.listing_of(self.file, self.line as u32));
        }
        let text = parts.join("\n\n");
        (!text.is_empty()).then(|| text.trim_end().to_owned())
    }

    /// The name with its value, and the comment lines directly above its definition.
    fn describe(&self, definition: &Definition) -> String {
        let above = (1..definition.location.line)
            .rev()
            .map(|line| self.unit.line(&definition.location.file, line).trim_ascii());
        // A routine's contract often stands above the line that opens its section.
        let above = above.skip_while(|line| line.to_ascii_lowercase().starts_with(b"section"));
        let mut lines: Vec<_> =
            above.take_while(|line| line.starts_with(b";")).map(String::from_utf8_lossy).collect();
        lines.push(format!("{}: {}", definition.name, detail(self.unit, definition)).into());
        lines.reverse();
        lines.join("\n")
    }

    pub(crate) fn completions(&self) -> Vec<CompletionItem> {
        let line = self.unit.line(self.file, self.line);
        let start = self.word_start();
        if line[..start].contains(&b';') {
            return Vec::new();
        }
        let position = |byte| Position::new(self.line as u32 - 1, utf16_column(line, byte));
        let item = |label: &str, kind, detail| {
            let edit =
                TextEdit::new(Range::new(position(start), position(self.byte)), label.to_owned());
            CompletionItem {
                label: label.to_owned(),
                kind: Some(kind),
                detail,
                text_edit: Some(edit.into()),
                ..CompletionItem::default()
            }
        };
        // Only a label can stand before the operation.
        let after_label = line[..start].iter().position(|byte| !is_in_name(byte)).unwrap_or(start);
        let wants_operation =
            line[after_label..start].iter().all(|&byte| byte == b':' || byte.is_ascii_whitespace());
        let owner = self.owner();
        let visible =
            self.unit.analysis.definitions.iter().filter(|it| {
                !it.is_private && (it.kind == DefinitionKind::Macro) == wants_operation
            });
        let names = visible.map(|definition| {
            let local = owner
                .and_then(|owner| definition.name.strip_prefix(owner))
                .filter(|rest| rest.starts_with('.') && line[start..].starts_with(b"."));
            item(
                local.unwrap_or(&definition.name),
                kinds(definition).0,
                Some(detail(self.unit, definition)),
            )
        });
        let keywords = self
            .unit
            .plan
            .options
            .dialect
            .keywords()
            .filter(|it| wants_operation && it.contains(char::is_alphabetic));
        let typed = line[start..self.byte].to_ascii_lowercase();
        let items =
            names.chain(keywords.map(|keyword| item(keyword, CompletionItemKind::Keyword, None)));
        // The editor narrows the list further, and would choke on all the names of a large program.
        items
            .filter(|item| {
                typed.first().is_none_or(|&first| {
                    item.label.bytes().any(|it| it.to_ascii_lowercase() == first)
                })
            })
            .collect()
    }

    /// The label to which local names belong here.
    fn owner(&self) -> Option<&'a str> {
        let is_before =
            |it: &&Definition| it.location.file == self.file && it.location.line <= self.line;
        let labels =
            self.unit.analysis.definitions.iter().filter(|it| {
                it.kind == DefinitionKind::Symbol(SymbolKind::Label) && !it.is_private
            });
        labels
            .filter(is_before)
            .filter(|it| !is_local(self.unit, it))
            .max_by_key(|it| it.location.line)
            .map(|it| &*it.name)
    }
}

/// What `file` defines, with local names and fields under their owners.
pub(crate) fn outline(unit: &Unit, file: &str) -> Vec<DocumentSymbol> {
    let mut definitions: Vec<_> = unit
        .analysis
        .definitions
        .iter()
        .filter(|it| it.location.file == file && !it.is_private)
        .collect();
    definitions.sort_by_key(|it| (it.location.line, it.location.column));
    definitions.dedup_by_key(|it| &it.location);
    let mut outline: Vec<DocumentSymbol> = Vec::new();
    for definition in definitions {
        let range = unit.range(&definition.location);
        #[expect(deprecated, reason = "the field has no default")]
        let symbol = |name: &str| DocumentSymbol {
            name: name.to_owned(),
            detail: Some(detail(unit, definition)),
            kind: kinds(definition).1,
            tags: None,
            deprecated: None,
            range,
            selection_range: range,
            children: None,
        };
        let local = |owner: &DocumentSymbol| {
            definition.name.strip_prefix(&owner.name).filter(|rest| rest.starts_with('.'))
        };
        match outline
            .last_mut()
            .filter(|_| definition.kind != DefinitionKind::Section)
            .and_then(|owner| Some((local(owner)?, owner)))
        {
            Some((local, owner)) => {
                owner.range.end = range.end;
                owner.children.get_or_insert_default().push(symbol(local));
            }
            None => outline.push(symbol(&definition.name)),
        }
    }
    outline
}

pub(crate) fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.@?".contains(byte) || *byte >= 0x80
}

fn is_local(unit: &Unit, definition: &Definition) -> bool {
    let Location { file, line, column, .. } = &definition.location;
    matches!(unit.line(file, *line).get(column - 1), Some(b'.' | b'$'))
}

fn detail(unit: &Unit, definition: &Definition) -> String {
    match (definition.kind, definition.value) {
        (DefinitionKind::Macro, _) => "macro".to_owned(),
        (DefinitionKind::Section, Some(address)) => {
            let section = unit
                .analysis
                .program
                .sections
                .iter()
                .find(|section| section.name == definition.name);
            format!(
                "section at {address:04X}h, {} bytes",
                section.map_or(0, |section| section.size)
            )
        }
        (DefinitionKind::Symbol(SymbolKind::Label), Some(address)) => format!("at {address:04X}h"),
        (_, Some(value @ 0..)) => format!("{value} = {value:02X}h = {value:08b}b"),
        (_, Some(value)) => value.to_string(),
        (DefinitionKind::Section | DefinitionKind::Symbol(SymbolKind::Label), None) => {
            "dropped, as nothing refers to it".to_owned()
        }
        (_, None) => "not a number here".to_owned(),
    }
}

fn kinds(definition: &Definition) -> (CompletionItemKind, lsp_types::SymbolKind) {
    use lsp_types::SymbolKind as Kind;
    match definition.kind {
        DefinitionKind::Symbol(SymbolKind::Label) => (CompletionItemKind::Function, Kind::Function),
        DefinitionKind::Symbol(SymbolKind::Constant) => {
            (CompletionItemKind::Constant, Kind::Constant)
        }
        DefinitionKind::Symbol(SymbolKind::Variable) => {
            (CompletionItemKind::Variable, Kind::Variable)
        }
        DefinitionKind::Macro => (CompletionItemKind::Method, Kind::Method),
        DefinitionKind::Section => (CompletionItemKind::Module, Kind::Module),
    }
}
