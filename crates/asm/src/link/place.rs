//! Giving every live section an address.
//!
//! Stored sections come first, so that variables do not lengthen the tape. Within each class those
//! with constraints go first, each after the set of plain ones that best fills the gap before it.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use super::memory::FreeMemory;
use super::reach::Reach;
use super::room::Room;
use super::units::{Unit, units};
use crate::fault::Fault;
use crate::names::{Name, Names};
use crate::object::{Object, SectionId};
use crate::symbols::{Definition, Symbols, shown};

/// How many bytes beyond a gap plain sections may be put before it, to close it at a later boundary.
const FILL_REACH: RangeInclusive<usize> = 256..=2048;
/// How many plain sections are considered for one gap.
const FILL_CANDIDATES: usize = 256;
/// Variables up to this size may go among the stored sections, to be sure of a place beside the ROM.
const SMALL: usize = 256;

pub(crate) struct SectionLayout {
    /// `None` for a section that was dropped.
    pub(crate) addresses: Vec<Option<usize>>,
    /// The bytes that stay unused before a section because of its constraints.
    pub(crate) gaps: Vec<usize>,
    /// The index of the region in which a section was placed.
    pub(crate) regions: Vec<Option<usize>>,
    /// Sections that found no room, and so have a made-up address.
    pub(super) homeless: Vec<bool>,
    /// What the formulas come to with these addresses.
    pub(super) formulas: Vec<Option<i64>>,
}

impl SectionLayout {
    #[inline]
    pub(super) fn address(&self, section: SectionId, offset: u32) -> Option<i64> {
        self.addresses[section].map(|address| address as i64 + i64::from(offset))
    }

    #[inline]
    pub(crate) fn value(&self, definition: Definition) -> Option<i64> {
        match definition {
            Definition::Number(value) | Definition::Fallback(value) => Some(value),
            Definition::Offset(section, offset) => self.address(section, offset),
            Definition::Formula(index) => *self.formulas.get(index as usize)?,
            Definition::Text(_, code) => code.map(i64::from),
            Definition::None | Definition::Failed => None,
        }
    }

    pub(super) fn empty(count: usize) -> Self {
        Self {
            addresses: vec![None; count],
            gaps: vec![0; count],
            regions: vec![None; count],
            homeless: vec![false; count],
            formulas: Vec::new(),
        }
    }
}

pub(super) fn place(
    object: &Object,
    reach: &Reach,
    room: &Room,
    symbols: &Symbols,
    faults: &mut Vec<Fault>,
) -> SectionLayout {
    let mut placer = Placer {
        object,
        symbols,
        names: &symbols.names,
        room,
        open_ends: Vec::new(),
        free: FreeMemory::new(),
        layout: SectionLayout::empty(object.sections.len()),
        start: None,
    };
    let (mut floating, mut open_ends) = (Vec::new(), Vec::new());
    for unit in units(&object.sections, reach) {
        let region = placer.region_of(&unit).map_err(|fault| faults.push(fault)).ok();
        match (unit.fixed_address(), region) {
            (Some(address), _) => {
                placer.put(&unit, address, region.filter(|_| unit.region().is_some()));
                open_ends.extend(unit.open_end.map(|label| (label, address + unit.size)));
                if unit.has_code() && unit.is_stored() {
                    placer.start = Some(placer.start.map_or(address, |start| start.min(address)));
                }
            }
            (None, Some(region)) => floating.push((unit, region)),
            (None, None) => placer.give_up(&unit),
        }
    }
    open_ends.into_iter().for_each(|(label, address)| placer.leave_open(label, address));
    let leads = |unit: &Unit| {
        placer.start.is_none() && unit.members.iter().any(|member| Some(member.0) == reach.first)
    };
    // The aligned table that leaves the longest tail comes last, where the tail is no gap.
    let tail = |unit: &Unit| unit.size.next_multiple_of(unit.alignment()) - unit.size;
    floating.sort_by_cached_key(|(unit, _)| {
        Reverse((
            unit.open_end.is_some(),
            !leads(unit),
            !(room.needs_plain_ram(unit) && (unit.is_stored() || unit.size <= SMALL)),
            !unit.is_stored(),
            !room.needs_plain_ram(unit),
            unit.ends_in_variables(),
            !unit.is_strided(),
            !unit.is_particular(),
            Reverse(unit.alignment()),
            tail(unit),
            Reverse(unit.size),
            unit.members[0].0.0,
        ))
    });
    let (mut particular, mut homeless) = (Vec::new(), Vec::new());
    homeless.resize_with(object.regions.len(), Vec::new);
    while let Some((unit, region)) = floating.pop() {
        let address = placer.place_floating(&unit, region, &mut floating);
        if let (Some(address), Some(label)) = (address, unit.open_end) {
            placer.leave_open(label, address + unit.size);
        }
        match address {
            Some(address) if unit.is_particular() => particular.push((unit, address, region)),
            Some(_) => {}
            None => {
                placer.give_up(&unit);
                homeless[region].push(unit);
            }
        }
    }
    for (unit, address, region) in particular {
        let free = placer.free.free_below(address, &object.regions[region]);
        let is_caused = !unit.is_strided() && unit.next_suitable(address - free) == Some(address);
        placer.layout.gaps[unit.members[0].0] = if is_caused { free } else { 0 };
    }
    faults.extend(
        homeless.iter().enumerate().filter_map(|(region, units)| placer.no_room(region, units)),
    );
    placer.layout
}

struct Placer<'a> {
    object: &'a Object,
    symbols: &'a Symbols,
    names: &'a Names,
    room: &'a Room<'a>,
    /// The labels of buffers that have no stated size, and the memory that is left to each.
    open_ends: Vec<(Name, Range<usize>)>,
    free: FreeMemory,
    layout: SectionLayout,
    /// The lowest fixed code. What floats goes above it first, to keep the image short.
    start: Option<usize>,
}

impl Placer<'_> {
    fn region_of(&self, unit: &Unit) -> Result<usize, Fault> {
        let (regions, span) = (&self.object.regions, unit.head().span);
        let Some(name) = unit.region().map(|name| self.names.text(name)) else {
            let has_place = !regions.is_empty() || unit.fixed_address().is_some();
            return if has_place {
                Ok(0)
            } else {
                Err(Fault::new(span, "there is no region for this section"))
            };
        };
        regions.iter().position(|region| region.name == name).ok_or_else(|| {
            let help = ron_file::suggestion(&name, regions.iter().map(|region| &*region.name));
            Fault::new(span, format!("there is no region `{name}`")).with_help(help)
        })
    }

    fn put(&mut self, unit: &Unit, address: usize, region: Option<usize>) {
        unit.footprint(address).for_each(|range| self.free.take(range));
        for &(id, section, distance) in &unit.members {
            self.layout.addresses[id] =
                Some(section.placement.address.map_or(address + distance, usize::from));
            self.layout.regions[id] = region;
        }
    }

    fn give_up(&mut self, unit: &Unit) {
        for &(id, _, distance) in &unit.members {
            (self.layout.addresses[id], self.layout.homeless[id]) = (Some(distance), true);
        }
    }

    /// Leaves the free memory from `address` on to the buffer `label`.
    fn leave_open(&mut self, label: Name, address: usize) {
        let rest = self.free.take_from(address);
        self.open_ends.push((label, rest));
    }

    /// The free ranges of a region that `unit` may have, in the order in which they are tried.
    fn ranges_for(&self, unit: &Unit, region: usize) -> Vec<Range<usize>> {
        let mut free = self.free.clone();
        self.room.barred(unit, region).into_iter().for_each(|barred| free.take(barred));
        let mut ranges: Vec<_> = free.within(&self.object.regions[region]).collect();
        match unit.open_end {
            Some(_) => ranges.sort_by_key(|range| Reverse(range.len())),
            None => ranges.sort_by_key(|free| self.start.is_some_and(|start| free.end <= start)),
        }
        ranges
    }

    fn place_floating(
        &mut self,
        unit: &Unit,
        region: usize,
        waiting: &mut Vec<(Unit, usize)>,
    ) -> Option<usize> {
        let ranges = self.ranges_for(unit, region);
        let (free, mut address) = match unit.size {
            0 if ranges.is_empty() => (0..0, 0),
            _ if unit.is_strided() => return self.place_strided(unit, region, &ranges),
            _ => ranges
                .into_iter()
                .find_map(|free| Some((free.clone(), fit(unit, free.start, &free)?)))?,
        };
        if address > free.start {
            let mut end = free.start;
            let may_fill = |(other, its_region): &(Unit, usize)| {
                let is_clear =
                    |barred: &Range<usize>| barred.end <= free.start || free.end <= barred.start;
                *its_region == region
                    && other.open_end.is_none()
                    && self.room.barred(other, region).iter().all(is_clear)
            };
            for index in fillers(unit, &free, waiting, may_fill) {
                let (filler, _) = waiting.remove(index);
                self.put(&filler, end, Some(region));
                end += filler.size;
            }
            address = fit(unit, end, &free)?;
        }
        self.put(unit, address, Some(region));
        Some(address)
    }

    fn place_strided(
        &mut self,
        unit: &Unit,
        region: usize,
        room: &[Range<usize>],
    ) -> Option<usize> {
        let mut is_free = vec![false; hardware::MEMORY_SIZE];
        room.iter().for_each(|free| is_free[free.clone()].fill(true));
        let runs: Vec<_> = unit.footprint(0).collect();
        let fits = |&address: &usize| {
            let is_clear = |run: &Range<usize>| {
                is_free
                    .get(address + run.start..address + run.end)
                    .is_some_and(|it| !it.contains(&false))
            };
            runs.iter().rev().all(is_clear)
        };
        let address = room.iter().filter_map(|free| unit.next_suitable(free.start)).find(fits)?;
        self.put(unit, address, Some(region));
        Some(address)
    }

    /// One error for all that a region could not take.
    fn no_room(&self, index: usize, units: &[Unit]) -> Option<Fault> {
        let (unit, region) =
            (units.iter().max_by_key(|unit| unit.size)?, &self.object.regions[index]);
        let (head, size) =
            (unit.head(), unit.members.iter().map(|it| it.2 + it.1.bytes.len()).max()?);
        let what = head.describe(self.names)
            + if unit.members.len() > 1 { " with those that are tied to it" } else { "" };
        if unit.next_suitable(0).is_none() {
            return Some(Fault::new(
                head.span,
                format!("no address satisfies `align` and `nocross` for {what} ({size} bytes)"),
            ));
        }
        let message = format!("{what} ({size} bytes) does not fit in the region `{}`", region.name);
        let could_hold = |(_, rest): &&(Name, Range<usize>)| {
            rest.len() >= size && region.contains(rest.start as u16)
        };
        if let Some(&(label, _)) = self.open_ends.iter().find(could_hold) {
            let name = shown(self.names, label);
            let message = format!("`{name}` has no size, so it takes the memory that {what} needs");
            let help = format!(
                "reserve its size with `{name}: ds SIZE`; if it only marks the end of something, \
                 name it after that, as in `table_end`"
            );
            return Some(Fault::new(self.symbols[label].span(), message).with_help(help));
        }
        let free: Vec<_> = self.free.within(region).collect();
        let (total, longest) = (
            free.iter().map(Range::len).sum::<usize>(),
            free.iter().map(Range::len).max().unwrap_or(0),
        );
        let mut help = format!("{total} bytes are left there, {longest} of them in a row");
        if units.len() > 1 {
            help += &format!(
                "; {} sections with {} bytes in all found no room",
                units.len(),
                units.iter().map(|it| it.size).sum::<usize>()
            );
        }
        if let Some(reason) = self.room.explain(unit, index) {
            help += &format!("; {reason}");
        }
        if region.ranges.iter().all(|range| range.len() < size)
            && region.ranges.len() > 1
            && !unit.is_strided()
        {
            help += "; a section that spans the hidden columns needs `stride 64`";
        }
        let sections = &self.object.sections;
        let is_inside = |id: &SectionId| {
            self.layout.addresses[*id].is_some_and(|at| region.contains(at as u16))
        };
        let tenants = SectionId::all(sections.len())
            .filter(|&id| !self.layout.homeless[id])
            .filter(is_inside);
        let fault = Fault::new(head.span, message).with_help(help);
        Some(
            match tenants
                .map(|id| &sections[id])
                .max_by_key(|section| section.bytes.len())
                .filter(|it| !it.bytes.is_empty())
            {
                Some(largest) => fault.with_note(
                    largest.span,
                    format!(
                        "the largest there is {}, with {} bytes",
                        largest.describe(self.names),
                        largest.bytes.len()
                    ),
                ),
                None => fault,
            },
        )
    }
}

/// The first address from `start` on at which `unit` lies within `free`.
fn fit(unit: &Unit, start: usize, free: &Range<usize>) -> Option<usize> {
    (start + unit.size <= free.end)
        .then(|| unit.next_suitable(start))?
        .filter(|address| address + unit.size <= free.end)
}

/// The indices, from the highest down, of the waiting units that leave the least gap before `unit`.
fn fillers(
    unit: &Unit,
    free: &Range<usize>,
    waiting: &[(Unit, usize)],
    may_fill: impl Fn(&(Unit, usize)) -> bool,
) -> Vec<usize> {
    let reach = (free.len() - unit.size).min(
        unit.alignment() + (unit.alignment() * 8).clamp(*FILL_REACH.start(), *FILL_REACH.end()),
    );
    let is_plain = |candidate @ (other, _): &(Unit, usize)| {
        (1..=reach).contains(&other.size)
            && other.is_stored() == unit.is_stored()
            && !other.is_particular()
            && may_fill(candidate)
    };
    // For each total size, the last unit of the first set that was found to have it.
    let mut last = vec![None; reach + 1];
    for (index, (other, _)) in
        waiting.iter().enumerate().rev().filter(|(_, it)| is_plain(it)).take(FILL_CANDIDATES)
    {
        for total in (other.size..=reach).rev() {
            if last[total].is_none() && (total == other.size || last[total - other.size].is_some())
            {
                last[total] = Some(index);
            }
        }
    }
    let gap =
        |total: usize| Some((fit(unit, free.start + total, free)? - (free.start + total), total));
    let best =
        (0..=reach).filter(|&total| total == 0 || last[total].is_some()).filter_map(gap).min();
    let mut chosen = Vec::new();
    let mut total = best.map_or(0, |(_, total)| total);
    while let Some(index) = last[total] {
        chosen.push(index);
        total -= waiting[index].0.size;
    }
    chosen.reverse();
    chosen
}
