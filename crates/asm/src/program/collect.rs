//! From the linker's tables to a [`Program`].

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use hardware::MEMORY_SIZE;

use super::{Entry, Image, Line, Program, Section, SectionKind, listing};
use crate::Diagnostic;
use crate::diagnostic::{Locator, printable};
use crate::link::Linked;
use crate::names::Names;
use crate::object::{self, SectionId};
use crate::pass::Session;
use crate::source::Cause;

pub(crate) fn collect(session: Session, mut linked: Linked) -> (Program, Vec<Diagnostic>) {
    let faults = std::mem::take(&mut linked.object.faults);
    let mut locator = Locator::new(&linked.object.sources);
    let diagnostics =
        faults.into_iter().map(|fault| locator.diagnostic(fault, &session.symbols.names)).collect();

    let (object, (names, symbols)) = (&linked.object, session.symbols.into_parts());
    let all = SectionId::all(object.sections.len());
    let mut placed: Vec<_> =
        all.clone().filter_map(|id| Some((linked.layout.addresses[id]?, id))).collect();
    placed.retain(|&(address, id)| !object.sections[id].bytes.is_empty() && address < MEMORY_SIZE);
    let (image, runs) = image(&linked, &placed);
    placed.sort_by_key(|&(address, _)| address);
    let mut indices = vec![None; object.sections.len()];
    (0..).zip(&placed).for_each(|(index, &(_, id))| indices[id] = Some(index));

    // Taking the table by value lets the entries reuse its memory.
    let symbols = symbols.into_iter().zip(names.all()).filter(|(symbol, _)| symbol.is_defined());
    let symbols = symbols.filter_map(|(symbol, name)| {
        let section = symbol.place().and_then(|place| indices[place.section]);
        Some(Entry {
            name,
            value: linked.layout.value(symbol.definition)?,
            kind: symbol.kind,
            section,
        })
    });
    let dropped = all
        .filter(|&id| linked.layout.addresses[id].is_none())
        .filter_map(|id| object.sections[id].name);
    let (rows, lines) = rows(&linked, &mut locator);
    let program = Program {
        image,
        runs,
        entry: linked.entry,
        sections: placed
            .iter()
            .map(|&(address, id)| section(&linked, &names, id, address))
            .collect(),
        dropped: dropped.map(|name| names.text(name).into_owned()).collect(),
        regions: object.regions.clone(),
        lines,
        rows,
        warnings: Vec::new(),
        symbols: symbols.collect(),
        case_sensitive: session.options.dialect.rules(false).names.case_sensitive
            && session.options.file_dialects.is_empty(),
        inputs: session.finder.inputs,
        names,
    };
    (program, diagnostics)
}

/// `placed` is in the order of the source, so that the last write wins.
fn image(linked: &Linked, placed: &[(usize, SectionId)]) -> (Image, Vec<Range<usize>>) {
    let stored = placed
        .iter()
        .map(|&(address, id)| (address, &linked.object.sections[id]))
        .filter(|it| it.1.is_stored());
    let writes = stored.flat_map(|(address, section)| {
        section.stretches().into_iter().map(move |offsets| {
            (address + section.distance(offsets.start), &section.bytes[offsets])
        })
    });
    let writes: Vec<_> =
        writes.filter(|(address, bytes)| address + bytes.len() <= MEMORY_SIZE).collect();
    let mut runs: Vec<_> =
        writes.iter().map(|&(address, bytes)| address..address + bytes.len()).collect();
    runs.sort_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let touches = next.start <= run.end;
        if touches {
            run.end = run.end.max(next.end);
        }
        touches
    });
    let start = runs.first().map_or(0, |run| run.start);
    let mut memory = vec![0; runs.last().map_or(0, |run| run.end - start)];
    for (address, bytes) in writes {
        memory[address - start..][..bytes.len()].copy_from_slice(bytes);
    }
    (Image { start: start as u16, bytes: memory }, runs)
}

fn section(linked: &Linked, names: &Names, id: SectionId, address: usize) -> Section {
    let section: &object::Section = &linked.object.sections[id];
    let kind = match section.placement {
        _ if !section.has_content() => SectionKind::Variables,
        object::Placement { packed: true, .. } => SectionKind::Unpacked,
        object::Placement { overlay: Some(_), .. } => SectionKind::Overlay,
        _ => SectionKind::Stored,
    };
    Section {
        name: section
            .name
            .map_or_else(|| format!("org.{address:04X}"), |name| names.text(name).into_owned()),
        address: address as u16,
        size: section.bytes.len(),
        gap: linked.layout.gaps[id],
        region: linked.layout.regions[id].map(|index| linked.object.regions[index].name.clone()),
        kind,
        strided: section.placement.strided,
        bytes: if kind == SectionKind::Variables { Vec::new() } else { section.bytes.clone() },
    }
}

fn rows(linked: &Linked, locator: &mut Locator) -> (Vec<listing::Row>, Vec<Line>) {
    let (object, mut paths) = (&linked.object, HashMap::new());
    let mut rows = Vec::with_capacity(object.rows.len());
    for row in &object.rows {
        let calls = object
            .sources
            .chain(row.span)
            .take_while(|(_, cause)| !matches!(cause, Cause::Include));
        let outermost = calls.last().map(|(call, _)| call);
        let (file, range) = object.sources.locate(outermost.unwrap_or(row.span));
        let (section, offset) = (&object.sections[row.place.section], row.place.offset as usize);
        let address = linked.layout.addresses[row.place.section]
            .map(|address| address + section.distance(offset));
        let is_written = section
            .gaps
            .binary_search_by(|gap| {
                if gap.contains(&offset) {
                    std::cmp::Ordering::Equal
                } else {
                    gap.start.cmp(&offset)
                }
            })
            .is_err();
        rows.push(listing::Row {
            line: Line {
                file: Arc::clone(
                    paths.entry(Rc::as_ptr(file)).or_insert_with(|| Arc::from(&*file.path)),
                ),
                line: locator.line(file, range.start).0 as u32,
                address: address.unwrap_or(0) as u16,
                size: row.size,
                is_code: row.is_code,
            },
            is_live: address.is_some(),
            is_expanded: outermost.is_some(),
            bytes: section.bytes[offset..]
                [..if is_written { row.size.min(listing::SHOWN_BYTES) } else { 0 }]
                .to_vec(),
            text: printable(&row.text),
        });
    }
    let mut lines: Vec<_> = rows
        .iter()
        .filter(|row| row.is_live && row.line.size > 0)
        .map(|row| row.line.clone())
        .collect();
    lines.sort_by_key(|line| line.address);
    (rows, lines)
}
