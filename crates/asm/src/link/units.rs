//! Groups of sections that are placed as one: a chain of fall-throughs, or an overlay.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::reach::Reach;
use crate::names::Name;
use crate::object::{Section, SectionId};

const PAGE: usize = 256;

pub(super) struct Unit<'a> {
    /// Each with its distance from the unit's address.
    pub(super) members: Vec<(SectionId, &'a Section, usize)>,
    /// From its first byte to the end of its last.
    pub(super) size: usize,
}

pub(super) fn units<'a>(sections: &'a [Section], reach: &Reach) -> Vec<Unit<'a>> {
    let mut is_follower = vec![false; sections.len()];
    reach.followers.iter().flatten().for_each(|&id| is_follower[id] = true);
    let mut units: Vec<Unit> = Vec::new();
    let mut overlays = FxHashMap::default();
    let mut is_taken = vec![false; sections.len()];
    for first in SectionId::all(sections.len()).filter(|&id| reach.sections[id] && !is_follower[id])
    {
        let overlay = sections[first].placement.overlay;
        let index =
            overlay.map_or(units.len(), |name| *overlays.entry(name).or_insert(units.len()));
        if index == units.len() {
            units.push(Unit { members: Vec::new(), size: 0 });
        }
        let mut distance = 0;
        for id in std::iter::successors(Some(first), |&id| reach.followers[id]) {
            if !std::mem::replace(&mut is_taken[id], true) {
                let section = &sections[id];
                units[index].members.push((id, section, distance));
                distance +=
                    section.bytes.len().checked_sub(1).map_or(0, |last| section.distance(last) + 1);
            }
        }
        units[index].size = units[index].size.max(distance);
    }
    units
}

impl Unit<'_> {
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
