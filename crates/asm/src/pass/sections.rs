//! Where the bytes go: sections, `org` blocks and phases.

use model::MEMORY_SIZE;
use model::screen::LINE_STRIDE;
use rustc_hash::FxHashMap;

use super::Pass;
use super::labels::Label;
use crate::dialect::{Here, Quirk, Rules};
use crate::expression::Node;
use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::object::{Object, Place, Placement, Section, SectionId};
use crate::source::Span;
use crate::symbols::{self, Definition, Recipe, Symbol};
use crate::syntax::Cursor;
use crate::{Region, limits};

const ATTRIBUTES: [&str; 8] =
    ["at", "align", "nocross", "in", "keep", "overlay", "packed", "stride"];
const LAST_ADDRESS: i64 = MEMORY_SIZE as i64 - 1;

pub(super) struct Position {
    pub(super) section: SectionId,
    /// The offset at which the statement started.
    statement: usize,
    /// For each open phase, the address that it gives to offset 0.
    phases: Vec<i64>,
    by_name: FxHashMap<Name, SectionId>,
    /// Where each section was placed after the pass before.
    pub(super) earlier_addresses: Vec<i64>,
    /// The regions that the source has described, in place of the caller's.
    own_regions: Vec<Name>,
}

impl Position {
    /// Text before any `org` or `section` goes to address 0.
    pub(super) fn start(object: &mut Object, rules: &Rules) -> Self {
        object.sections.push(block(0, None, rules));
        Self {
            section: SectionId::default(),
            statement: 0,
            phases: Vec::new(),
            by_name: FxHashMap::default(),
            earlier_addresses: vec![0],
            own_regions: Vec::new(),
        }
    }
}

fn block(address: u16, span: Option<Span>, rules: &Rules) -> Section {
    let placement = Placement { address: Some(address), ..Placement::default() };
    Section { span, placement, overwrites: !rules.is_native(), ..Section::default() }
}

impl Pass<'_> {
    #[inline]
    pub(super) fn current(&mut self) -> &mut Section {
        &mut self.object.sections[self.position.section]
    }

    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.object.sections[self.position.section].bytes.len()
    }

    #[inline]
    pub(super) fn place(&self) -> Place {
        Place { section: self.position.section, offset: self.offset() as u32 }
    }

    #[inline]
    pub(super) fn start_statement(&mut self) {
        self.position.statement = self.offset();
    }

    /// The address of the byte that comes `ahead` bytes from now.
    #[inline]
    pub(super) fn address(&self, ahead: usize) -> Definition {
        self.address_at(self.offset() + ahead)
    }

    fn address_at(&self, offset: usize) -> Definition {
        let section = &self.object.sections[self.position.section];
        let distance = section.distance(offset);
        match self.position.phases.last().copied().or(section.placement.address.map(i64::from)) {
            Some(origin) => Definition::Number(origin + distance as i64),
            None => Definition::Offset(self.position.section, distance as u32),
        }
    }

    /// The value of `$`.
    pub(super) fn here(&self, span: Span) -> Outcome<Node> {
        if let Some(open) = &self.open_struct {
            return Ok(Node::Number(open.offset() as i64));
        }
        let offset = match self.language.rules.expressions.here {
            Here::Item => self.offset(),
            Here::Refused if self.offset() != self.position.statement => {
                let help = "give it a statement of its own, or use a label";
                return Err(Fault::at(
                    span,
                    "assemblers disagree on `$` after the first item of a list",
                )
                .with_help(help));
            }
            Here::Refused | Here::Statement => self.position.statement,
        };
        Ok(match self.address_at(offset) {
            Definition::Offset(section, offset) => Node::Offset(section, offset),
            known => Node::Number(self.estimate_of(known).unwrap_or(0)),
        })
    }

    /// Leaves a gap, or writes `fill`.
    pub(super) fn reserve(&mut self, size: usize, fill: Option<u8>, span: Span) -> Outcome {
        self.spend(size, span)?;
        let is_gap = fill.is_none() && !self.language.has(Quirk::ReservesZeros) && size > 0;
        let section = self.current();
        let start = section.bytes.len();
        section.bytes.resize(start + size, fill.unwrap_or(0));
        match section.gaps.last_mut() {
            _ if !is_gap => {}
            Some(gap) if gap.end == start => gap.end += size,
            _ => section.gaps.push(start..start + size),
        }
        Ok(())
    }

    pub(super) fn align(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        let step = self.alignment(cursor)?;
        let fill = self.fill(cursor)?;
        let address = match self.address(0) {
            Definition::Offset(_, offset) if step.is_power_of_two() => {
                let align = &mut self.current().placement.align;
                *align = (*align).max(Some(step));
                offset.into()
            }
            Definition::Number(address) => address,
            _ => {
                return Err(Fault::at(
                    span,
                    "a section that floats can only be aligned to a power of two",
                ));
            }
        };
        self.reserve((-address).rem_euclid(step.into()) as usize, fill, span)
    }

    pub(super) fn alignment(&mut self, cursor: &mut Cursor) -> Outcome<u32> {
        if self.language.has(Quirk::DefaultAlignment) && self.language.at_end(cursor) {
            return Ok(4);
        }
        Ok(self.constant_in(1..=0x8000, "an alignment", cursor)? as u32)
    }

    pub(super) fn org(&mut self, label: Option<Label>, span: Span, cursor: &mut Cursor) -> Outcome {
        let rules = self.language.rules;
        self.place_label(label.filter(|_| !rules.has(Quirk::OrgMovesLabel)));
        let address = self.constant_in(0..=LAST_ADDRESS, "an address", cursor)?;
        self.start_block(address, span.to(cursor.since(span.start)))?;
        self.place_label(label.filter(|_| rules.has(Quirk::OrgMovesLabel)));
        match label {
            Some(label) if rules.cautious => Err(Fault::ambiguous(
                label.word.span,
                "a label on an `org` line",
                "it has the address before",
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn relative_org(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        self.refuse_in_phase(span)?;
        let here = self.estimate_of(self.address(0)).unwrap_or(0);
        let step = self.constant_in(-here..=LAST_ADDRESS - here, "a step", cursor)?;
        self.start_block(here + step, span)
    }

    fn start_block(&mut self, address: i64, span: Span) -> Outcome {
        if self.language.has(Quirk::OrgInPhase) {
            let old = self.current().placement.address.map_or(0, i64::from);
            self.position.phases.iter_mut().for_each(|origin| *origin += address - old);
        } else {
            self.refuse_in_phase(span)?;
        }
        self.position.section =
            self.add_section(block(address as u16, Some(span), self.language.rules), span)?;
        Ok(())
    }

    fn refuse_in_phase(&self, span: Span) -> Outcome {
        if self.position.phases.is_empty() {
            Ok(())
        } else {
            Err(Fault::at(span, "end the phase with `dephase` first"))
        }
    }

    fn add_section(&mut self, section: Section, span: Span) -> Outcome<SectionId> {
        if self.object.sections.len() > limits::SECTIONS {
            let message =
                format!("there are more than {} sections and `org` blocks", limits::SECTIONS);
            return Err(Fault::at(span, message).fatal());
        }
        self.object.sections.push(section);
        self.position.earlier_addresses.push(0);
        Ok(SectionId(self.object.sections.len() as u32 - 1))
    }

    pub(super) fn phase(&mut self, cursor: &mut Cursor) -> Outcome {
        let address = self.constant_in(0..=LAST_ADDRESS, "an address", cursor)?;
        self.position.phases.push(address - self.offset() as i64);
        Ok(())
    }

    pub(super) fn dephase(&mut self, span: Span) -> Outcome {
        match self.position.phases.pop() {
            None if self.language.rules.is_native() => Err(Fault::at(span, "no phase is open")),
            _ => Ok(()),
        }
    }

    pub(super) fn section(&mut self, cursor: &mut Cursor) -> Outcome {
        let word = self.expect_word(cursor, "a name for the section")?;
        self.refuse_in_phase(word.span)?;
        let name = self.name(word);
        let mut placement = Placement::default();
        // The section is opened even after a bad attribute, lest its text land in the one before.
        let mut attributes = Ok(());
        while attributes.is_ok() && cursor.eat(b',') {
            attributes = self.attribute(&mut placement, cursor);
        }
        if let Some(&known) = self.position.by_name.get(&name) {
            self.position.section = known;
            let first = self.current();
            if placement != Placement::default() && placement != first.placement {
                let fault =
                    Fault::at(word.span, "this section was opened before with other attributes");
                return Err(fault.with_note(first.span, "it was first opened here"));
            }
            return attributes;
        }
        let id =
            self.add_named(word.text, Section { placement, ..Section::default() }, word.span)?;
        self.position.section = id;
        if let Some(before) = self.files.last_section.replace(id) {
            self.object.sections[before].next = Some(id);
        }
        if placement.packed {
            self.add_stream(id, word.text, word.span)?;
        }
        attributes
    }

    fn attribute(&mut self, placement: &mut Placement, cursor: &mut Cursor) -> Outcome {
        let word = self.expect_word(cursor, "an attribute")?;
        match &*word.text.to_ascii_lowercase() {
            b"at" => {
                placement.address =
                    Some(self.constant_in(0..=LAST_ADDRESS, "an address", cursor)? as u16)
            }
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
                return Err(fault.with_help(document::suggestion(&shown, ATTRIBUTES)));
            }
        }
        Ok(())
    }

    pub(super) fn expect_name(&mut self, cursor: &mut Cursor, what: &str) -> Outcome<Name> {
        let word = self.expect_word(cursor, what)?;
        Ok(self.name(word))
    }

    fn add_named(&mut self, text: &[u8], section: Section, span: Span) -> Outcome<SectionId> {
        let name = self.intern(text);
        let id =
            self.add_section(Section { name: Some(name), span: Some(span), ..section }, span)?;
        self.position.by_name.insert(name, id);
        let (size, start) = (self.section_symbol(true, text), self.section_symbol(false, text));
        self.position.earlier_addresses[id] = self.session.symbols[start].settled.unwrap_or(0);
        self.define(start, Symbol { definition: Definition::Offset(id, 0), ..Symbol::default() });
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
            let estimate = self.session.symbols[size].settled.unwrap_or(0);
            let definition = self.formula(size, Recipe::Size(id), estimate);
            self.define_constant(size, definition, span);
        }
        Ok(())
    }

    /// `region name, first, last`
    pub(super) fn region(&mut self, cursor: &mut Cursor) -> Outcome {
        let word = self.expect_word(cursor, "a name for the region")?;
        cursor.expect(b',')?;
        let first = self.constant_in(0..=LAST_ADDRESS, "an address", cursor)?;
        cursor.expect(b',')?;
        let last = self.constant_in(first..=LAST_ADDRESS, "a last address", cursor)?;
        let (id, name) = (self.name(word), word.shown());
        let regions = &mut self.object.regions;
        let index = regions.iter().position(|region| region.name == name).unwrap_or_else(|| {
            regions.push(Region { name, ranges: Vec::new() });
            regions.len() - 1
        });
        if !self.position.own_regions.contains(&id) {
            self.position.own_regions.push(id);
            regions[index].ranges.clear();
        }
        regions[index].ranges.push(first as u16..=last as u16);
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
