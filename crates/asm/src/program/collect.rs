//! From the linker's tables to a [`Program`].

use std::ops::Range;

use hardware::{MEMORY_SIZE, Model, screen};

use super::{Entry, MemoryImage, Program, Section, SectionKind, lines};
use crate::Diagnostic;
use crate::diagnostic::Locator;
use crate::link::Linked;
use crate::names::Names;
use crate::object::{self, SectionId};
use crate::pass::Session;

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
    let (image, runs) = image(&linked, &placed, session.options.fill);
    let needs_loader = needs_loader(&linked, &placed, &session.options.models, image.start);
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
    let (rows, lines) = lines::collect(&linked, &names, &mut locator, &indices);
    let program = Program {
        image,
        runs,
        needs_loader,
        entry: linked.entry,
        sections: placed
            .iter()
            .map(|&(address, id)| section(&linked, &names, id, address))
            .collect(),
        dropped: dropped.map(|name| names.text(name).into_owned()).collect(),
        regions: object.regions.clone(),
        structs: object.structs.clone(),
        lines,
        rows,
        warnings: Vec::new(),
        symbols: symbols.collect(),
        case_sensitive: (session.options.dialect.rules(false).names.case_sensitive
            || session.options.case_sensitive)
            && session.options.file_dialects.is_empty(),
        inputs: session.finder.inputs,
        names,
    };
    (program, diagnostics)
}

/// `placed` is in the order of the source, so that the last write wins.
fn image(
    linked: &Linked,
    placed: &[(usize, SectionId)],
    fill: u8,
) -> (MemoryImage, Vec<Range<usize>>) {
    let stored = placed
        .iter()
        .map(|&(address, id)| (address, &linked.object.sections[id]))
        .filter(|it| it.1.is_stored());
    let writes = stored.clone().flat_map(|(address, section)| {
        section.runs().into_iter().map(move |offsets| {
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
    let mut memory = vec![fill; runs.last().map_or(0, |run| run.end - start)];
    for (address, bytes) in writes {
        memory[address - start..][..bytes.len()].copy_from_slice(bytes);
    }
    for (address, section) in stored.filter(|it| it.1.name.is_some() && fill != 0) {
        let gaps =
            section.gaps.iter().cloned().flatten().map(|offset| address + section.distance(offset));
        gaps.filter(|&it| it < MEMORY_SIZE).for_each(|it| memory[it - start] = fill);
    }
    (MemoryImage { start: start as u16, bytes: memory, fill }, runs)
}

/// Whether floating sections make the image, from `first` on, cover what the monitor keeps.
fn needs_loader(
    linked: &Linked,
    placed: &[(usize, SectionId)],
    models: &[Model],
    first: u16,
) -> bool {
    let sections = placed.iter().map(|&(address, id)| (address, &linked.object.sections[id]));
    let floating = sections.filter(|(address, it)| {
        it.is_stored() && it.placement.address.is_none() && *address < screen::BASE.into()
    });
    let end = floating.map(|(address, it)| address + it.bytes.len()).max().unwrap_or(0);
    let mut reserved = models.iter().flat_map(|model| model.reserved());
    Model::all_have_all_ram(models)
        && reserved.any(|it| (it.range.start as usize) < end && u32::from(first) < it.range.end)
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
        is_loaded: section.is_stored(),
        strided: section.placement.strided,
        bytes: if kind == SectionKind::Variables { Vec::new() } else { section.bytes.clone() },
    }
}
