//! The map: where every byte went.

use std::fmt::Write;

use hardware::MEMORY_SIZE;

use super::{Program, Section, SectionKind};
use crate::object::strided;

impl Section {
    /// The address of each of its bytes.
    pub fn addresses(&self) -> impl Iterator<Item = usize> {
        (0..self.size).map(|offset| {
            usize::from(self.address) + if self.strided { strided(offset) } else { offset }
        })
    }
}

impl Program {
    /// The sections in address order with all that lies between them, then the totals.
    pub fn map(&self) -> String {
        let mut text = String::from("First  Last   Bytes  Kind       Section\n");
        let mut line = |first: usize, last: usize, size: usize, kind: &str, name: &str| {
            let _ = writeln!(
                text,
                "{}",
                format!("{first:04X}   {last:04X}  {size:6}  {kind:9}  {name}").trim_end()
            );
        };
        let mut is_used = vec![false; MEMORY_SIZE];
        for address in
            self.sections.iter().flat_map(Section::addresses).filter(|&it| it < MEMORY_SIZE)
        {
            is_used[address] = true;
        }
        let mut end = None;
        for section in &self.sections {
            let address = usize::from(section.address);
            let gap = address - section.gap;
            if let Some(end) = end.filter(|&end| end < gap) {
                line(end, gap - 1, gap - end, "free", "");
            }
            if section.gap > 0 {
                line(gap, address - 1, section.gap, "gap", &format!("to align {}", section.name));
            }
            let kind = match section.kind {
                SectionKind::Stored => "stored",
                SectionKind::Variables => "variables",
                SectionKind::Overlay => "overlay",
                SectionKind::Unpacked => "unpacked",
            };
            let last = section.addresses().last().unwrap_or(address);
            let stride = if section.strided { " (stride 64)" } else { "" };
            line(address, last, section.size, kind, &format!("{}{stride}", section.name));
            end = end.max(Some(last + 1));
        }
        text += "\nRegion            Bytes    Used    Free\n";
        for region in &self.regions {
            let addresses = region.ranges.iter().cloned().flatten();
            let (size, used) = (
                addresses.clone().count(),
                addresses.filter(|&it| is_used[usize::from(it)]).count(),
            );
            let _ = writeln!(text, "{:16} {size:6}  {used:6}  {:6}", region.name, size - used);
        }
        let stored: usize = self.runs.iter().map(|run| run.len()).sum();
        let _ = writeln!(
            text,
            "\nThe image has {} bytes from {:04X}, of which {stored} are stored.",
            self.image.bytes.len(),
            self.image.start
        );
        if !self.dropped.is_empty() {
            let _ = writeln!(text, "\nDropped:\n  {}", self.dropped.join("\n  "));
        }
        text
    }
}
