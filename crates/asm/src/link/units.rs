//! Groups of sections that are placed as one: a chain of fall-throughs, an overlay, or variables
//! with the start-up code that lies over them.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::ends::Sequel;
use super::reach::Reach;
use crate::names::Name;
use crate::object::{Section, SectionId};

const PAGE: usize = 256;

pub(super) struct Unit<'a> {
    /// Each with its distance from the unit's address.
    pub(super) members: Vec<(SectionId, &'a Section, usize)>,
    /// From its first byte to the end of its last.
    pub(super) size: usize,
    /// The label of a buffer that starts behind it, and has no stated size.
    pub(super) open_end: Option<Name>,
}

pub(super) fn units<'a>(sections: &'a [Section], reach: &Reach) -> Vec<Unit<'a>> {
    let mut is_follower = vec![false; sections.len()];
    reach.live().filter_map(|id| reach.follower(id)).for_each(|id| is_follower[id] = true);
    let (mut units, mut guests) = (Vec::<Unit>::new(), Vec::new());
    let mut overlays = FxHashMap::default();
    for first in reach.live().filter(|&id| !is_follower[id]) {
        let unit = chain(sections, reach, first);
        let index = sections[first]
            .placement
            .overlay
            .map(|name| *overlays.entry(name).or_insert(units.len()));
        match (sections[first].host, index.and_then(|index| units.get_mut(index))) {
            (Some(host), _) => guests.push((host, unit)),
            (None, Some(overlay)) => overlay.take_in(unit, 0),
            (None, None) => units.push(unit),
        }
    }
    // The start comes first, so that the program begins at its lowest address.
    let has_start = |unit: &Unit| unit.members.iter().any(|it| Some(it.0) == reach.first);
    guests.sort_by_key(|(_, unit)| (!has_start(unit), Reverse(unit.alignment())));
    let mut ends = FxHashMap::default();
    for (host, guest) in guests {
        let distance_of_host = |unit: &Unit| Some(unit.members.iter().find(|it| it.0 == host)?.2);
        match units.iter_mut().find_map(|unit| Some((distance_of_host(unit)?, unit))) {
            Some((start, unit)) => {
                let end = ends.entry(host).or_insert(start);
                let distance = guest.next_suitable(*end).unwrap_or(*end);
                *end = distance + guest.size;
                unit.take_in(guest, distance);
            }
            None => units.push(guest),
        }
    }
    units
}

/// `first`, and the sections that are tied behind it.
fn chain<'a>(sections: &'a [Section], reach: &Reach, first: SectionId) -> Unit<'a> {
    let mut unit = Unit { members: Vec::new(), size: 0, open_end: None };
    for id in std::iter::successors(Some(first), |&id| reach.follower(id)) {
        let section = &sections[id];
        unit.members.push((id, section, unit.size));
        unit.size +=
            section.bytes.len().checked_sub(1).map_or(0, |last| section.distance(last) + 1);
        if let (Sequel::Open(label), false) = (reach.sequels[id], section.placement.strided) {
            unit.open_end = Some(label);
        }
    }
    unit
}

impl<'a> Unit<'a> {
    /// Makes `other` share its memory, from `distance` on.
    fn take_in(&mut self, other: Unit<'a>, distance: usize) {
        self.members
            .extend(other.members.iter().map(|&(id, section, at)| (id, section, distance + at)));
        self.size = self.size.max(distance + other.size);
        self.open_end = self.open_end.or(other.open_end);
    }

    /// Whether variables reach beyond its last stored byte.
    pub(super) fn ends_in_variables(&self) -> bool {
        let stored = self.members.iter().filter(|it| it.1.is_stored());
        stored.map(|it| it.2 + it.1.bytes.len()).max().is_some_and(|end| end < self.size)
            && !self.is_strided()
    }

    pub(super) fn head(&self) -> &Section {
        self.members[0].1
    }

    fn sections(&self) -> impl Iterator<Item = &Section> {
        self.members.iter().map(|&(_, section, _)| section)
    }

    pub(super) fn fixed_address(&self) -> Option<usize> {
        let address = |&(_, section, distance): &(_, &Section, usize)| {
            Some(usize::from(section.placement.address?).saturating_sub(distance))
        };
        self.members.iter().find_map(address)
    }

    pub(super) fn region(&self) -> Option<Name> {
        self.sections().find_map(|section| section.placement.region)
    }

    pub(super) fn is_stored(&self) -> bool {
        self.sections().any(Section::is_stored)
    }

    pub(super) fn has_code(&self) -> bool {
        self.sections().any(|section| section.last_instruction.is_some())
    }

    pub(super) fn is_strided(&self) -> bool {
        self.sections().any(|section| section.placement.strided)
    }

    pub(super) fn alignment(&self) -> usize {
        self.sections().filter_map(|section| section.placement.align).max().unwrap_or(1) as usize
    }

    /// Whether some addresses do not suit it.
    pub(super) fn is_particular(&self) -> bool {
        self.alignment() > 1
            || self.is_strided()
            || self.sections().any(|section| section.placement.nocross)
    }

    /// The addresses that it takes when it lies at `address`.
    pub(super) fn footprint(&self, address: usize) -> impl Iterator<Item = Range<usize>> {
        self.members
            .iter()
            .flat_map(move |&(_, section, distance)| section.claims(address + distance))
    }

    /// The lowest address from `address` on that satisfies every `align` and `nocross`.
    pub(super) fn next_suitable(&self, mut address: usize) -> Option<usize> {
        // The constraints repeat, so if nothing suits within one period, nothing does.
        let limit = address + self.alignment().max(PAGE);
        while address < limit {
            let step = |&(_, section, distance): &(_, &Section, usize)| {
                step_to_suit(section, address + distance)
            };
            match self.members.iter().map(step).max() {
                Some(0) | None => return Some(address),
                Some(step) => address += step,
            }
        }
        None
    }
}

/// How far `section` has to move at least from `address`.
pub(super) fn step_to_suit(section: &Section, address: usize) -> usize {
    let to_alignment =
        address.next_multiple_of(section.placement.align.unwrap_or(1) as usize) - address;
    let crosses = section.placement.nocross && address % PAGE + section.bytes.len() > PAGE;
    to_alignment.max(if crosses { PAGE - address % PAGE } else { 0 })
}
