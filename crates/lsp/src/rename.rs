//! Renames one part of a dotted name, in all the names that have it.
//!
//! To rename `draw` also changes `draw.loop`, and to rename `Point.x` also changes `hero.x`. The
//! result is assembled before it is offered, so a rename never changes what a program does.

use std::collections::BTreeSet;

use asm::{Definition, DefinitionKind, Location, Severity};
use lsp_types::{Range, TextEdit, Uri};

use crate::answers::{Spot, is_in_name};
use crate::unit::{Edit, Unit};

/// The part of a name that is to change.
pub(crate) struct Subject<'a> {
    unit: &'a Unit,
    /// The one that gives the part its spelling.
    definition: &'a Definition,
    /// Where the user has pointed at it.
    pub(crate) range: Range,
}

impl<'a> Subject<'a> {
    pub(crate) fn at(spot: &Spot<'a>) -> Result<Self, String> {
        let (unit, all) = (spot.unit, &spot.unit.analysis.definitions);
        let meaning = spot.meanings().next().ok_or("there is no name here")?;
        if meaning.kind == DefinitionKind::Section {
            return Err("a section cannot be renamed here, as the manifest may name it".to_owned());
        }
        let (line, is_in_part) =
            (unit.line(spot.file, spot.line), |byte: &&u8| is_in_name(byte) && **byte != b'.');
        let byte = spot.byte
            + usize::from(line[spot.byte..].starts_with(b".") && spot.word_start() == spot.byte);
        let start = byte - line[..byte].iter().rev().take_while(is_in_part).count();
        let end = byte + line[byte..].iter().take_while(is_in_part).count();
        let later_parts =
            line[end..].iter().take_while(|it| is_in_name(it)).filter(|&&it| it == b'.').count();

        let name = without_parts(&meaning.name, later_parts);
        let pointed = Some(meaning).filter(|_| later_parts == 0).or_else(|| {
            all.iter().find(|it| Some(&*it.name) == name && it.kind != DefinitionKind::Section)
        });
        let pointed = pointed.ok_or("this is the name of a scope, which cannot be renamed here")?;
        let namesakes = all.iter().filter(|it| last_part(&it.name) == last_part(&pointed.name));
        let is_origin = |it: &&'a Definition| {
            is_spelled_out(unit, it)
                && bearers(unit, &it.location).iter().any(|it| std::ptr::eq(*it, pointed))
        };
        let definition = namesakes.into_iter().find(is_origin);
        let definition =
            definition.ok_or("the assembler puts this name together, so it stands nowhere")?;
        if unit.is_virtual(&definition.location.file) {
            return Err(format!(
                "`{}` is defined in the library or in a generated file",
                definition.name
            ));
        }
        let place = Edit { file: spot.file.to_owned(), line: spot.line, bytes: start..end };
        Ok(Self { unit, definition, range: unit.range_of(&place) })
    }

    /// The changes in all of `units` that read the file of its definition.
    pub(crate) fn edits(&self, new: &str, units: &[&Unit]) -> Result<Vec<(Uri, TextEdit)>, String> {
        let new = new.trim().trim_start_matches('.');
        if new.is_empty()
            || new.starts_with(|it: char| it.is_ascii_digit())
            || !new.bytes().all(|it| is_in_name(&it) && it != b'.')
        {
            return Err(format!("`{new}` is no name: use letters, digits and `_`"));
        }
        let (location, mut changes) = (&self.definition.location, Vec::new());
        for unit in units {
            let Some(file) = self.unit.path(&location.file).and_then(|path| unit.name_of(path))
            else {
                continue;
            };
            let mut location = location.clone();
            file.clone_into(&mut location.file);
            let edits = spellings(unit, &location);
            check(unit, &edits, new)?;
            for edit in edits {
                let change = unit
                    .uri(&edit.file)
                    .map(|uri| (uri, TextEdit::new(unit.range_of(&edit), new.to_owned())));
                changes.extend(change.filter(|it| !changes.contains(it)));
            }
        }
        Ok(changes)
    }
}

/// The definitions whose last part is spelled at `location`. A macro's body makes one in each call,
/// and a struct's field one in each record.
fn bearers<'a>(unit: &'a Unit, location: &Location) -> Vec<&'a Definition> {
    let all = &unit.analysis.definitions;
    let is_there = |it: &Location| {
        (&it.file, it.line, it.column) == (&location.file, location.line, location.column)
    };
    let mut found =
        Vec::from_iter(all.iter().filter(|it| is_there(&it.location) && is_spelled_out(unit, it)));
    let mut next = 0;
    while let Some(&bearer) = found.get(next) {
        for record in &unit.analysis.program.structs {
            let field = bearer.name.strip_prefix(&record.name).filter(|it| it.starts_with('.'));
            let is_instance = |it: &&Definition| {
                let line =
                    || unit.line(&it.location.file, it.location.line).split(|it| !is_in_name(it));
                field.is_some_and(|field| it.name.ends_with(field))
                    && !is_spelled_out(unit, it)
                    && line().any(|word| word.ends_with(last_part(&record.name).as_bytes()))
                    && found.iter().all(|known| !std::ptr::eq(*known, *it))
            };
            found.extend(Vec::from_iter(all.iter().filter(is_instance)));
        }
        next += 1;
    }
    found
}

/// Each place where the part that is defined at `location` is written.
fn spellings(unit: &Unit, location: &Location) -> Vec<Edit> {
    let (bearers, mut edits) = (bearers(unit, location), BTreeSet::new());
    let Some(old) = bearers.first().map(|it| last_part(&it.name)) else { return Vec::new() };
    for definition in
        unit.analysis.definitions.iter().filter(|it| it.kind != DefinitionKind::Section)
    {
        let later_parts = bearers.iter().find_map(|&bearer| {
            let rest = definition.name.strip_prefix(&bearer.name)?;
            (std::ptr::eq(bearer, definition) || rest.starts_with('.') && !bearer.is_private)
                .then(|| rest.matches('.').count())
        });
        for place in definition.uses.iter().chain([&definition.location]) {
            let text = unit.text(place);
            let Some(start) = later_parts.and_then(|count| without_parts(&text, count)) else {
                continue;
            };
            if last_part(start).eq_ignore_ascii_case(old) {
                let end = place.column - 1 + start.len();
                edits.insert((&place.file, place.line, end));
            }
        }
    }
    let edit = |(file, line, end): (&String, usize, usize)| Edit {
        file: file.clone(),
        line,
        bytes: end - old.len()..end,
    };
    edits.into_iter().map(edit).collect()
}

fn check(unit: &Unit, edits: &[Edit], new: &str) -> Result<(), String> {
    if let Some(edit) = edits.iter().find(|it| unit.is_virtual(&it.file)) {
        return Err(format!("{} uses this name, and is not yours to change", edit.file));
    }
    let renamed = unit.analyze_with(edits, new);
    let errors =
        Vec::from_iter(renamed.diagnostics.iter().filter(|it| it.severity == Severity::Error));
    if errors.len() > unit.errors() {
        let is_new = |it: &&&asm::Diagnostic| {
            unit.analysis.diagnostics.iter().all(|old| old.message != it.message)
        };
        return Err(format!(
            "that would break the program: {}",
            errors.iter().find(is_new).unwrap_or(&errors[0]).message
        ));
    }
    // A program with errors has no bytes to keep, and the new name may be what it lacks.
    let is_same = unit.errors() > 0 || renamed.program.image == unit.analysis.program.image;
    is_same.then_some(()).ok_or_else(|| "that would change the bytes of the program".to_owned())
}

/// Whether the last part of its name is written where it is defined.
fn is_spelled_out(unit: &Unit, definition: &Definition) -> bool {
    last_part(&unit.text(&definition.location)).eq_ignore_ascii_case(last_part(&definition.name))
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// `name` without its last `count` parts, if it has more.
fn without_parts(name: &str, count: usize) -> Option<&str> {
    (0..count).try_fold(name, |name, _| Some(name.rsplit_once('.')?.0))
}
