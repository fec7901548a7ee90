//! The parts of a region that a section must keep out of.
//!
//! The region `ram` of models 2A and 3 has all 48 KiB. A program gets only as much of it as it
//! needs, since each further part has a price: first what the monitor can load and the ROM never
//! covers, then the rest but for the monitor's own memory, and last that too.

use std::ops::Range;

use hardware::{MEMORY_SIZE, Model, screen};

use super::code::Code;
use super::paging::{self, Paging};
use super::place::SectionLayout;
use super::reach::Reach;
use super::units::Unit;
use super::{stack, unpacking};
use crate::Options;
use crate::fault::Fault;
use crate::object::{Object, SectionId};
use crate::symbols::Symbols;

pub(super) struct Room<'a> {
    models: &'a [Model],
    extent: Extent,
    /// Known once the program has been given more than [`Extent::Low`].
    paging: Option<Paging>,
    /// What unpacking pictures overwrites.
    pictures: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    /// The regions as they are given. They are for a model that has no ROM over its RAM.
    AsGiven,
    Low,
    BesideMonitor,
    All,
}

impl<'a> Room<'a> {
    pub(super) fn new(
        object: &Object,
        symbols: &Symbols,
        reach: &Reach,
        order: &[u32],
        options: &'a Options,
    ) -> Self {
        let models = &options.models[..];
        let extent = if Model::all_have_all_ram(models) { Extent::Low } else { Extent::AsGiven };
        let pictures = unpacking::unpacker(symbols, reach).map(|unpacker| {
            unpacking::pictures(&Code::new(object, symbols, reach, order), reach, unpacker)
        });
        Self { models, extent, paging: None, pictures: pictures.unwrap_or_default() }
    }

    /// Gives the program more memory, if there is more that it can use.
    pub(super) fn widen(
        &mut self,
        object: &mut Object,
        symbols: &mut Symbols,
        reach: &mut Reach,
        order: &[u32],
    ) -> bool {
        let uses_monitor = self.paging.as_ref().is_some_and(|it| it.uses_monitor);
        self.extent = match self.extent {
            Extent::Low => Extent::BesideMonitor,
            Extent::BesideMonitor if !uses_monitor => Extent::All,
            _ => return false,
        };
        // Routines that are only called, as by a test, run with the ROM hidden.
        let Some(start) = reach.start else { return true };
        if self.extent == Extent::All
            && !stack::is_set_first(&Code::new(object, symbols, reach, order), reach, start)
        {
            stack::add(object, &mut symbols.names, reach, start);
        }
        let code = Code::new(object, symbols, reach, order);
        self.paging = reach.start.map(|start| paging::analyze(&code, reach, start));
        true
    }

    /// Whether `unit` must lie where the ROM never covers it.
    pub(super) fn needs_plain_ram(&self, unit: &Unit) -> bool {
        let is_needed =
            |paging: &Paging| unit.members.iter().any(|it| paging.is_needed_with_rom[it.0]);
        self.paging.as_ref().is_some_and(is_needed)
    }

    /// What `unit` must keep out of in the region with the index `region`.
    pub(super) fn barred(&self, unit: &Unit, region: usize) -> Vec<Range<usize>> {
        let mut barred = Vec::new();
        if !unit.members.iter().all(|it| it.1.placement.scratch) {
            barred.extend(self.pictures.iter().cloned());
        }
        let wide = |range: Range<u32>| range.start as usize..range.end as usize;
        let monitors = || self.models.iter().map(|model| wide(model.monitor().workspace));
        match self.extent {
            _ if region > 0 => return barred,
            Extent::AsGiven => return barred,
            Extent::Low => barred.extend(monitors().map(|it| it.start..MEMORY_SIZE)),
            Extent::BesideMonitor => barred.extend(monitors()),
            Extent::All => {}
        }
        if self.needs_plain_ram(unit) {
            barred.extend(self.models.iter().flat_map(|model| model.rom_ranges()).map(wide));
        }
        barred
    }

    /// Why free memory of a region was of no use to `unit`, as the end of a sentence.
    pub(super) fn explain(&self, unit: &Unit, region: usize) -> Option<&'static str> {
        match &self.paging {
            _ if region > 0 => (!self.barred(unit, region).is_empty()).then_some(PICTURE_HELP),
            Some(paging) if !paging.hides_rom && self.models.contains(&Model::TwoA) => Some(
                "the RAM under the ROM can be used once the program starts with `call system_init`",
            ),
            Some(_) if self.needs_plain_ram(unit) && self.models.contains(&Model::TwoA) => {
                Some("it is needed while the ROM is paged in, so it cannot lie under the ROM")
            }
            Some(paging) if paging.uses_monitor => Some(
                "the program calls the monitor or returns to it, so the monitor keeps its memory",
            ),
            _ => None,
        }
    }

    /// Reports the parts of the screen and its hidden columns that the program cannot count on.
    pub(super) fn check(
        &self,
        object: &Object,
        symbols: &Symbols,
        reach: &Reach,
        order: &[u32],
        layout: &SectionLayout,
        faults: &mut Vec<Fault>,
    ) {
        let hidden = reach.live().filter(|&id| !layout.homeless[id]).filter_map(|id| {
            let address = layout.addresses[id]
                .filter(|&it| it < MEMORY_SIZE && screen::is_hidden(it as u16))?;
            Some((id, address..object.sections[id].footprint(address).last()?.end))
        });
        let meets = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let fault = |id: SectionId, problem: &str| {
            let section = &object.sections[id];
            Fault::new(section.span, format!("{} {problem}", section.describe(&symbols.names)))
        };
        for (id, range) in hidden.clone() {
            let section = &object.sections[id];
            if section.name.is_some()
                && !section.placement.scratch
                && self.pictures.iter().any(|it| meets(it, &range))
            {
                faults.push(fault(id, "is overwritten by a picture").with_help(PICTURE_HELP));
            }
        }
        let rom = Model::Three.rom().start as usize..MEMORY_SIZE;
        let is_put_there = |id: SectionId| {
            let placement = object.sections[id].placement;
            placement.address.is_none() && placement.region.is_some()
        };
        let under_rom = hidden.into_iter().find(|(id, at)| is_put_there(*id) && meets(at, &rom));
        let is_reader = |id: &SectionId| object.sections[*id].placement.reads_screen;
        // An unpacker reads what it has written.
        let unpacker = unpacking::unpacker(symbols, reach)
            .filter(|_| self.pictures.iter().any(|it| meets(it, &rom)));
        let reader = reach.live().find(is_reader).or(unpacker.map(|it| it.section));
        let problem = (under_rom.map(|it| (it.0, "lies under")))
            .or(reader.map(|id| (id, "reads the screen under")));
        if let Some((id, problem)) = problem
            && (self.models.is_empty() || self.models.contains(&Model::Three))
            && let Some(start) = reach.start.filter(|_| reach.is_whole_program)
            && !paging::analyze(&Code::new(object, symbols, reach, order), reach, start).hides_rom
        {
            let help =
                "start the program with `call system_init`, or leave model 3 out of its models";
            faults.push(
                fault(id, &format!("{problem} the ROM of model 3, which the program never hides"))
                    .with_help(help),
            );
        }
    }
}

const PICTURE_HELP: &str = "the program unpacks a picture onto the screen, which fills the hidden \
    columns too: call `zx0_unpack_screen` instead, or mark the section `scratch` if it holds \
    nothing at that time";
