//! What an editor wants to know of a program, whether or not it assembles.

use std::collections::BTreeMap;

use crate::diagnostic::Locator;
use crate::link::Linked;
use crate::names::Name;
use crate::object::SectionId;
use crate::source::Span;
use crate::symbols::{self, GENERATED, Symbols};
use crate::{Diagnostic, Location, Program, SymbolKind};

pub struct Analysis {
    /// As much of it as could be built.
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    pub definitions: Vec<Definition>,
    /// Each place that names another file, with the path of the file that was found.
    pub includes: Vec<(Location, String)>,
}

/// A name that the source defines.
#[derive(Clone, Debug)]
pub struct Definition {
    /// In full, as `draw.loop`.
    pub name: String,
    pub kind: DefinitionKind,
    /// For a section, its address. `None` for a macro, and for what lies in a dropped section.
    pub value: Option<i64>,
    pub location: Location,
    pub uses: Vec<Location>,
    /// It is new in each expansion, or anonymous, so no other text can name it.
    pub is_private: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Symbol(SymbolKind),
    /// A macro or a struct.
    Macro,
    Section,
}

pub(crate) fn includes(Linked { object, .. }: &Linked) -> Vec<(Location, String)> {
    let mut locator = Locator::new(&object.sources);
    let locate = |(span, path): &(Span, String)| (locator.location(*span), path.clone());
    object.includes.iter().map(locate).collect()
}

pub(crate) fn definitions(linked: &Linked, symbols: &Symbols) -> Vec<Definition> {
    let (object, names) = (&linked.object, &symbols.names);
    let mut locator = Locator::new(&object.sources);
    // By name, and whether that is the name of a macro.
    let mut uses: BTreeMap<(Name, bool), Vec<Span>> = BTreeMap::new();
    for mention in &object.mentions {
        let full = mention.scope.map(|scope| symbols.look_up(mention.name, scope));
        uses.entry((full.unwrap_or(mention.name), full.is_none()))
            .or_default()
            .push(object.sources.as_written(mention.span));
    }
    let mut define = |name: Name, kind, value, span, keys: &[(Name, bool)]| {
        let mut spans: Vec<_> = keys.iter().filter_map(|key| uses.remove(key)).flatten().collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup();
        Definition {
            name: symbols::shown(names, name),
            kind,
            value,
            location: locator.location(object.sources.as_written(span)),
            uses: spans.into_iter().map(|span| locator.location(span)).collect(),
            is_private: names.bytes(name).contains(&GENERATED),
        }
    };
    let mut found = Vec::new();
    for (id, section) in SectionId::all(object.sections.len()).zip(&object.sections) {
        if let (Some(name), Some(span), None) = (section.name, section.span, section.packs) {
            let queries = [true, false]
                .map(|is_size| names.find(&symbols::of_section(names.bytes(name), is_size), true));
            let keys: Vec<_> = queries.into_iter().flatten().map(|query| (query, false)).collect();
            let address = linked.layout.addresses[id].map(|address| address as i64);
            found.push(define(name, DefinitionKind::Section, address, span, &keys));
        }
    }
    for &(name, span) in &object.macros {
        found.push(define(name, DefinitionKind::Macro, None, span, &[(name, true)]));
    }
    for (name, symbol) in symbols.iter() {
        if let Some(span) = symbol.span() {
            found.push(define(
                name,
                DefinitionKind::Symbol(symbol.kind),
                linked.layout.value(symbol.definition),
                span,
                &[(name, false)],
            ));
        }
    }
    found
}
