//! Budgets of memory.

use std::cmp::Reverse;

use asm::{Section, SectionKind, SymbolKind, is_within};
use hardware::{MEMORY_SIZE, screen};
use itertools::Itertools;
use ron_file::Error;

use super::{Amount, Meter};
use crate::report::{Part, Unit};

impl Meter<'_> {
    pub(super) fn sections(&self, names: &[String]) -> Result<Amount, Error> {
        self.check_known(names)?;
        self.count(|section| is_within_any(section, names))
    }

    pub(super) fn asset(&self, name: &str) -> Result<Amount, Error> {
        let known = self.project.assets.iter().flat_map(|assets| assets.sections()).collect_vec();
        let groups =
            known.iter().filter(|it| it.0 == name).flat_map(|it| it.1.clone()).collect_vec();
        if groups.is_empty() {
            return Err(self.unknown("asset", name, known.iter().map(|it| it.0)));
        }
        self.count(|section| is_within_any(section, &groups))
    }

    pub(super) fn region(&self, name: &str) -> Result<Amount, Error> {
        let regions = &self.built.linked.program.regions;
        let unknown = || self.unknown("region", name, regions.iter().map(|region| &*region.name));
        let region = regions.iter().find(|region| region.name == name).ok_or_else(unknown)?;
        self.count(|section| region.ranges.iter().any(|range| range.contains(&section.address)))
    }

    pub(super) fn ram(&self) -> Result<Amount, Error> {
        self.count(takes_ram)
    }

    /// The RAM that the sections within `names` take.
    pub fn ram_of(&self, names: &[String]) -> Result<Amount, Error> {
        self.check_known(names)?;
        self.count(|section| takes_ram(section) && is_within_any(section, names))
    }

    pub(super) fn routine(&self, label: &str) -> Result<Amount, Error> {
        let program = &self.built.linked.program;
        let labels = || program.symbols().filter(|symbol| symbol.kind == SymbolKind::Label);
        let unknown = || self.unknown("label", label, labels().map(|symbol| symbol.name));
        let start = labels().find(|symbol| symbol.name == label).ok_or_else(unknown)?;
        let section = &program.sections[start.section.ok_or_else(unknown)?];
        let later = labels().filter(|other| {
            other.section == start.section
                && other.value > start.value
                && !is_within(other.name, label)
        });
        let end = later
            .map(|other| other.value)
            .min()
            .unwrap_or(i64::from(section.address) + section.size as i64);
        Ok(Amount::whole((end - start.value) as f64, Unit::Bytes))
    }

    /// Adds up sections with their alignment gaps. Memory that they share counts once.
    fn count(&self, counts: impl Fn(&Section) -> bool) -> Result<Amount, Error> {
        self.check_known(&self.rule.except)?;
        let is_excepted = |section: &Section| is_within_any(section, &self.rule.except);
        let sections = self.built.linked.program.sections.iter();
        let mut is_counted = vec![false; MEMORY_SIZE];
        let largest_first = sections
            .filter(|it| counts(it) && !is_excepted(it))
            .sorted_by_key(|it| Reverse(it.size));
        let parts = largest_first.filter_map(|section| {
            let gap = usize::from(section.address) - section.gap..section.address.into();
            let is_new = |&address: &usize| !std::mem::replace(&mut is_counted[address], true);
            let used = gap.chain(section.addresses()).filter(is_new).count();
            (used > 0).then(|| Part { name: section.name.clone(), used: used as f64 })
        });
        let parts: Vec<Part> = parts.collect();
        Ok(Amount {
            used: parts.iter().fold(0.0, |sum, part| sum + part.used),
            unit: Unit::Bytes,
            parts,
        })
    }

    /// A name that matches nothing would keep its budget green for ever.
    fn check_known(&self, names: &[String]) -> Result<(), Error> {
        let program = &self.built.linked.program;
        let sections =
            || program.sections.iter().map(|section| &section.name).chain(&program.dropped);
        match names.iter().find(|name| !sections().any(|section| is_within(section, name))) {
            None => Ok(()),
            Some(name) => {
                let groups = sections()
                    .flat_map(|section| section.match_indices('.').map(|(dot, _)| &section[..dot]));
                Err(self.unknown(
                    "section",
                    name,
                    groups.chain(sections().map(String::as_str)).unique(),
                ))
            }
        }
    }
}

fn takes_ram(section: &Section) -> bool {
    let is_hidden_code =
        screen::is_hidden(section.address) && section.kind != SectionKind::Variables;
    section.address < screen::BASE || is_hidden_code
}

fn is_within_any(section: &Section, groups: &[String]) -> bool {
    groups.iter().any(|group| is_within(&section.name, group))
}
