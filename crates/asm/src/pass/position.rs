//! Where the next byte goes: `org` blocks, phases, gaps and alignment.

use hardware::MEMORY_SIZE;

use super::Pass;
use super::labels::Label;
use crate::dialect::{Here, Quirk, Rules};
use crate::expression::Node;
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::object::{Object, Piece, Place, Placement, Section, SectionId};
use crate::source::Span;
use crate::symbols::Definition;
use crate::syntax::Cursor;

const LAST_ADDRESS: i64 = MEMORY_SIZE as i64 - 1;

pub(super) struct Position {
    pub(super) section: SectionId,
    /// The offset at which the statement started.
    statement: usize,
    /// For each open phase, the address that it gives to offset 0.
    phases: Vec<i64>,
    /// Where each section was placed after the pass before.
    pub(super) earlier_addresses: Vec<i64>,
}

impl Position {
    /// Text before any `org` or `section` goes to address 0.
    pub(super) fn start(object: &mut Object, rules: &Rules) -> Self {
        object.sections.push(block(0, None, rules));
        object.pieces.push(Piece {
            section: SectionId::default(),
            offset: 0,
            span: None,
            next: None,
        });
        Self {
            section: SectionId::default(),
            statement: 0,
            phases: Vec::new(),
            earlier_addresses: vec![0],
        }
    }
}

pub(super) fn block(address: u16, span: Option<Span>, rules: &Rules) -> Section {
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

    pub(super) fn expect_address(&mut self, cursor: &mut Cursor) -> Outcome<u16> {
        Ok(self.constant_in(0..=LAST_ADDRESS, "an address", cursor)? as u16)
    }

    pub(super) fn org(&mut self, label: Option<Label>, span: Span, cursor: &mut Cursor) -> Outcome {
        let rules = self.language.rules;
        self.place_label(label.filter(|_| !rules.has(Quirk::OrgMovesLabel)));
        let address = self.expect_address(cursor)?;
        self.start_block(address.into(), cursor.since(span.start))?;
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
            self.spend(self.position.phases.len(), span)?;
            let old = self.current().placement.address.map_or(0, i64::from);
            self.position.phases.iter_mut().for_each(|origin| *origin += address - old);
        } else {
            self.refuse_in_phase(span)?;
        }
        let id = self.add_section(block(address as u16, Some(span), self.language.rules), span)?;
        self.go_on_in(id, span);
        Ok(())
    }

    /// Sends the text from the line at `span` on to the section `id`.
    pub(super) fn go_on_in(&mut self, id: SectionId, span: Span) {
        let before = std::mem::replace(&mut self.position.section, id);
        self.object.open_piece(id, span, before);
    }

    pub(super) fn refuse_in_phase(&self, span: Span) -> Outcome {
        if self.position.phases.is_empty() {
            Ok(())
        } else {
            Err(Fault::at(span, "end the phase with `dephase` first"))
        }
    }

    pub(super) fn add_section(&mut self, section: Section, span: Span) -> Outcome<SectionId> {
        if self.object.sections.len() > limits::SECTIONS {
            let message =
                format!("there are more than {} sections and `org` blocks", limits::SECTIONS);
            return Err(Fault::at(span, message).fatal());
        }
        self.object.sections.push(section);
        self.position.earlier_addresses.push(0);
        Ok(SectionId(self.object.sections.len() as u16 - 1))
    }

    pub(super) fn phase(&mut self, cursor: &mut Cursor) -> Outcome {
        let address = self.expect_address(cursor)?;
        self.position.phases.push(i64::from(address) - self.offset() as i64);
        Ok(())
    }

    pub(super) fn dephase(&mut self, span: Span) -> Outcome {
        match self.position.phases.pop() {
            None if self.language.rules.is_native() => Err(Fault::at(span, "no phase is open")),
            _ => Ok(()),
        }
    }
}
