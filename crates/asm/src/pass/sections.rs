//! Named sections, and the regions that the linker places them in.

use hardware::screen::LINE_STRIDE;
use rustc_hash::FxHashMap;

use super::Pass;
use super::labels::Label;
use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::object::{Placement, Section, SectionId};
use crate::source::Span;
use crate::symbols::{self, Definition, Recipe, Symbol};
use crate::syntax::Cursor;
use crate::{Region, limits};

const ATTRIBUTES: [&str; 11] = [
    "at", "align", "nocross", "in", "keep", "overlay", "over", "with", "packed", "scratch",
    "stride",
];

#[derive(Default)]
pub(super) struct State {
    by_name: FxHashMap<Name, SectionId>,
    /// The regions that the source has described, in place of the caller's.
    own_regions: Vec<Name>,
}

impl Pass<'_> {
    /// A label on the line belongs to the section that it opens.
    pub(super) fn section(&mut self, label: Option<Label>, cursor: &mut Cursor) -> Outcome {
        let opened = self.open_section(cursor);
        self.place_label(label);
        opened
    }

    fn open_section(&mut self, cursor: &mut Cursor) -> Outcome {
        let word = self.expect_word(cursor, "a name for the section")?;
        self.refuse_in_phase(word.span)?;
        let name = self.name(word);
        let mut section = Section::default();
        // The section is opened even after a bad attribute, lest its text land in the one before.
        let mut attributes = Ok(());
        while attributes.is_ok() && cursor.eat(b',') {
            attributes = self.attribute(&mut section, cursor);
        }
        let placement = section.placement;
        if placement.over.is_none() && !section.companions.is_empty() {
            attributes = attributes.and(Err(Fault::at(word.span, "`with` needs `over`")));
        }
        self.files.has_sections = true;
        if let Some(&known) = self.sections.by_name.get(&name) {
            self.go_on_in(known, word.span);
            let first = self.current();
            if placement != Placement::default() && placement != first.placement {
                let fault =
                    Fault::at(word.span, "this section was opened before with other attributes");
                return Err(fault.with_note(first.span, "it was first opened here"));
            }
            first.companions.extend(section.companions);
            return attributes;
        }
        let id = self.add_named(word.text, section, word.span)?;
        self.go_on_in(id, word.span);
        if placement.packed {
            self.add_stream(id, word.text, word.span)?;
        }
        attributes
    }

    fn attribute(&mut self, section: &mut Section, cursor: &mut Cursor) -> Outcome {
        let placement = &mut section.placement;
        let word = self.expect_word(cursor, "an attribute")?;
        match &*word.text.to_ascii_lowercase() {
            b"at" => placement.address = Some(self.expect_address(cursor)?),
            b"align" => {
                let step = self.alignment(cursor)?;
                if !step.is_power_of_two() {
                    return Err(Fault::at(
                        cursor.since(word.span.start),
                        "an alignment must be a power of two",
                    ));
                }
                placement.align = Some(step);
            }
            b"nocross" => placement.nocross = true,
            b"in" => placement.region = Some(self.expect_name(cursor, "the name of a region")?),
            b"keep" => placement.keep = true,
            b"overlay" => {
                placement.overlay = Some(self.expect_name(cursor, "a name for the overlay")?)
            }
            b"over" => placement.over = Some(self.expect_name(cursor, "the name of a section")?),
            b"with" => section.companions.push(self.expect_name(cursor, "the name of a section")?),
            b"scratch" => placement.scratch = true,
            b"packed" => placement.packed = true,
            b"stride" => {
                let (stride, span) = self.constant(cursor)?;
                if stride != LINE_STRIDE as i64 {
                    return Err(Fault::at(
                        span,
                        format!("the only stride is {LINE_STRIDE}, that of the screen"),
                    ));
                }
                placement.strided = true;
            }
            _ => {
                let shown = word.shown();
                let fault = Fault::at(word.span, format!("a section has no attribute `{shown}`"));
                return Err(fault.with_help(ron_file::suggestion(&shown, ATTRIBUTES)));
            }
        }
        Ok(())
    }

    fn add_named(&mut self, text: &[u8], section: Section, span: Span) -> Outcome<SectionId> {
        let name = self.intern(text);
        let id =
            self.add_section(Section { name: Some(name), span: Some(span), ..section }, span)?;
        self.sections.by_name.insert(name, id);
        let (size, start) = (self.section_symbol(true, text), self.section_symbol(false, text));
        self.position.earlier_addresses[id] = self.session.symbols.earlier(start).unwrap_or(0);
        self.define(start, Symbol::built_in(Definition::Offset(id, 0)));
        self.define_for_linker(size, Recipe::Size(id));
        Ok(id)
    }

    pub(super) fn section_symbol(&mut self, is_size: bool, section: &[u8]) -> Name {
        self.intern(&symbols::of_section(section, is_size))
    }

    /// Adds the section that holds `unpacked` as a stream, and the symbols for unpacking it.
    fn add_stream(&mut self, unpacked: SectionId, name: &[u8], span: Span) -> Outcome {
        let stream = Section { packs: Some(unpacked), bytes: vec![0], ..Section::default() };
        let stream = self.add_named(&[name, b".packed"].concat(), stream, span)?;
        for (id, start, size) in
            [(unpacked, ".start", ".size"), (stream, ".packed", ".packed_size")]
        {
            let [start, size] =
                [start, size].map(|field| self.intern(&[name, field.as_bytes()].concat()));
            self.define_constant(start, Definition::Offset(id, 0), span);
            let estimate = self.session.symbols.earlier(size).unwrap_or(0);
            let definition = self.formula(Recipe::Size(id), estimate);
            self.define_constant(size, definition, span);
        }
        Ok(())
    }

    /// `region name, first, last`
    pub(super) fn region(&mut self, cursor: &mut Cursor) -> Outcome {
        let word = self.expect_word(cursor, "a name for the region")?;
        cursor.expect(b',')?;
        let first = self.expect_address(cursor)?;
        cursor.expect(b',')?;
        let last = self.constant_in(first.into()..=u16::MAX.into(), "a last address", cursor)?;
        let (id, name) = (self.name(word), word.shown());
        let regions = &mut self.object.regions;
        let index = regions.iter().position(|region| region.name == name).unwrap_or_else(|| {
            regions.push(Region { name, ranges: Vec::new() });
            regions.len() - 1
        });
        if !self.sections.own_regions.contains(&id) {
            self.sections.own_regions.push(id);
            regions[index].ranges.clear();
        }
        regions[index].ranges.push(first..=last as u16);
        if regions.iter().map(|region| region.ranges.len()).sum::<usize>() > limits::RANGES {
            return Err(Fault::at(
                word.span,
                format!("the regions have more than {} ranges", limits::RANGES),
            )
            .fatal());
        }
        Ok(())
    }
}
