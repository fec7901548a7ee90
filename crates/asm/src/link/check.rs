//! What must hold of the sections once they are placed.

use hardware::{MEMORY_SIZE, Model};

use super::place::SectionLayout;
use super::units::step_to_suit;
use crate::Options;
use crate::fault::Fault;
use crate::names::Names;
use crate::object::{Object, Section, SectionId};

pub(super) fn check(
    object: &Object,
    layout: &SectionLayout,
    names: &Names,
    options: &Options,
    faults: &mut Vec<Fault>,
) {
    let mut ranges = Vec::new();
    for id in SectionId::all(object.sections.len()).filter(|&id| !layout.homeless[id]) {
        let (section, Some(address)) = (&object.sections[id], layout.addresses[id]) else {
            continue;
        };
        let region = layout.regions[id].map(|index| &object.regions[index]);
        let problem = problem(section, address, region, options);
        faults.extend(problem.map(|problem| {
            Fault::new(section.span, format!("{} {problem}", section.describe(names)))
        }));
        // What lies over variables was put there by the linker, and they stand for it here.
        if section.host.is_some() {
            continue;
        }
        ranges.extend(section.claims(address).into_iter().map(|range| (range, section)));
    }
    ranges.sort_by_key(|(range, _)| range.start);
    // Blocks that may overwrite one another must still keep clear of the rest, so each class has its own front.
    let mut furthest: [Option<(usize, &Section)>; 2] = [None, None];
    for (range, section) in ranges {
        let clashes = |&(end, other): &(usize, &Section)| {
            let share = section.overwrites && other.overwrites
                || section.placement.overlay.is_some_and(|it| other.placement.overlay == Some(it));
            end > range.start && !share
        };
        if let Some((end, other)) = furthest.into_iter().flatten().find(clashes) {
            let (first, last) = (range.start, end.min(range.end) - 1);
            let message = format!(
                "{} overlaps {} at {first:04X}h to {last:04X}h",
                section.describe(names),
                other.describe(names)
            );
            faults.push(
                Fault::new(section.span.or(other.span), message)
                    .with_note(other.span, "the other one starts here"),
            );
        }
        let front = &mut furthest[usize::from(section.overwrites)];
        if front.is_none_or(|(end, _)| end < range.end) {
            *front = Some((range.end, section));
        }
    }
}

/// What is wrong with `section` at `address`, as the end of a sentence about it.
fn problem(
    section: &Section,
    address: usize,
    region: Option<&crate::Region>,
    options: &Options,
) -> Option<String> {
    let end = section.footprint(address).last().map_or(address, |range| range.end);
    if end > MEMORY_SIZE {
        return Some(format!("runs {} bytes past the end of memory", end - MEMORY_SIZE));
    }
    if step_to_suit(section, address) > 0 {
        return Some(format!("at {address:04X}h breaks its own `align` or `nocross`"));
    }
    if section.placement.strided && section.last_instruction.is_some() {
        return Some("has a stride, so it cannot hold code".to_owned());
    }
    if section.placement.packed && section.bytes.is_empty() {
        return Some("is empty, so it cannot be packed".to_owned());
    }
    // The tape writer gives such a program a loader that can put it there.
    let gets_loader =
        section.placement.address.is_none() && Model::all_have_all_ram(&options.models);
    for range in section.footprint(address) {
        let holds = |it: &std::ops::RangeInclusive<u16>| {
            usize::from(*it.start()) <= range.start && range.end - 1 <= usize::from(*it.end())
        };
        if let Some(region) =
            region.filter(|it| section.placement.address.is_some() && !it.ranges.iter().any(holds))
        {
            return Some(format!(
                "at {:04X}h lies outside the region `{}`",
                range.start, region.name
            ));
        }
        let covered = options.reserved.iter().find(|it| {
            (it.range.start as usize) < range.end && range.start < it.range.end as usize
        });
        if let Some(hardware::Reserved { range, what }) =
            covered.filter(|_| section.is_stored() && !gets_loader)
        {
            return Some(format!(
                "covers {what} at {:04X}h to {:04X}h",
                range.start,
                range.end - 1
            ));
        }
    }
    None
}
