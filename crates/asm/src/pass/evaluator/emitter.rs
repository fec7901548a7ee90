//! Writing the object: bytes at the current position, expressions for the linker, and errors.

use crate::dialect::{Here, Language, Quirk, Rules};
use crate::expression::{Expr, Node};
use crate::fault::{Fault, Outcome, too_long};
use crate::limits;
use crate::names::Name;
use crate::object::{
    Field, Mention, Object, Patch, Piece, Placement, Row, Section, SectionId, SectionOffset,
};
use crate::source::{Cause, Span};
use crate::symbols::{Definition, Formula, Recipe, ScopeId};
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::Template;

/// The value of an expression, or the promise of one.
#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Known(i64, Span),
    Pending(Expr),
}

impl Operand {
    pub(crate) fn span(self) -> Span {
        match self {
            Self::Known(_, span) | Self::Pending(Expr { span, .. }) => span,
        }
    }
}

pub(crate) struct Emitter {
    pub(crate) object: Object,
    /// Of this pass and those before, in the units of [`limits::WORK`].
    pub(crate) work: usize,
    /// How many includes, macros and loops are being read.
    pub(crate) nesting: usize,
    /// What `$` is while a struct is being described.
    pub(crate) struct_offset: Option<usize>,
    /// Where each section was placed after the pass before.
    pub(crate) earlier_addresses: Vec<i64>,
    section: SectionId,
    /// The offset at which the statement started.
    statement: usize,
    /// For each open phase, the address that it gives to offset 0.
    phases: Vec<i64>,
    keeps_mentions: bool,
}

impl Emitter {
    /// Text before any `org` or `section` goes to address 0.
    pub(crate) fn new(
        mut object: Object,
        rules: &Rules,
        work: usize,
        keeps_mentions: bool,
    ) -> Self {
        let section = SectionId::default();
        object.sections.push(block(0, None, rules));
        object.pieces.push(Piece { section, offset: 0, span: None, next: None });
        Self {
            object,
            work,
            nesting: 0,
            struct_offset: None,
            earlier_addresses: vec![0],
            section,
            statement: 0,
            phases: Vec::new(),
            keeps_mentions,
        }
    }

    /// Goes on in `section`, as if the text since it was left had not been there.
    pub(crate) fn return_to(&mut self, section: SectionId) {
        self.section = section;
    }

    pub(crate) fn report(&mut self, fault: Fault) {
        self.work += 8 * limits::RECORD_WORK + self.nesting * limits::STATEMENT_WORK;
        self.object.report(fault);
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self, work: usize, span: impl Into<Option<Span>>) -> Outcome {
        self.work = self.work.saturating_add(work);
        if self.work <= limits::WORK || self.object.abandoned {
            return Ok(());
        }
        Err(too_much_work(span.into()))
    }

    pub(crate) fn section_id(&self) -> SectionId {
        self.section
    }

    #[inline]
    pub(crate) fn current(&mut self) -> &mut Section {
        &mut self.object.sections[self.section]
    }

    /// Notes that the current section has `text` as data.
    pub(crate) fn note_quoted(&mut self, text: &[u8]) {
        self.object.quoted.note(Some(self.section), text);
    }

    #[inline]
    fn offset(&self) -> usize {
        self.object.sections[self.section].bytes.len()
    }

    #[inline]
    pub(crate) fn place(&self) -> SectionOffset {
        SectionOffset { section: self.section, offset: self.offset() as u32 }
    }

    #[inline]
    pub(crate) fn start_statement(&mut self) {
        self.statement = self.offset();
    }

    /// The address of the byte that comes `ahead` bytes from now.
    #[inline]
    pub(crate) fn address(&self, ahead: usize) -> Definition {
        self.address_at(self.offset() + ahead)
    }

    fn address_at(&self, offset: usize) -> Definition {
        let section = &self.object.sections[self.section];
        let distance = section.distance(offset);
        match self.phases.last().copied().or(section.placement.address.map(i64::from)) {
            Some(origin) => Definition::Number(origin + distance as i64),
            None => Definition::Offset(self.section, distance as u32),
        }
    }

    pub(crate) fn add_section(&mut self, section: Section, span: Span) -> Outcome<SectionId> {
        if self.object.sections.len() > limits::SECTIONS {
            let message =
                format!("there are more than {} sections and `org` blocks", limits::SECTIONS);
            return Err(Fault::at(span, message).fatal());
        }
        self.object.sections.push(section);
        self.earlier_addresses.push(0);
        Ok(SectionId(self.object.sections.len() as u16 - 1))
    }

    pub(crate) fn refuse_in_phase(&self, span: Span) -> Outcome {
        if self.phases.is_empty() {
            Ok(())
        } else {
            Err(Fault::at(span, "end the phase with `dephase` first"))
        }
    }

    /// Sends the text from the line at `span` on to the section `id`.
    pub(crate) fn go_on_in(&mut self, id: SectionId, span: Span) {
        let before = std::mem::replace(&mut self.section, id);
        self.object.open_piece(id, span, before);
    }

    pub(crate) fn enter_phase(&mut self, address: u16) {
        self.phases.push(i64::from(address) - self.offset() as i64);
    }

    /// Tells whether there was one.
    pub(crate) fn leave_phase(&mut self) -> bool {
        self.phases.pop().is_some()
    }

    /// Leaves even a known value to the linker.
    pub(crate) fn pin(&mut self, operand: Operand) -> Expr {
        match operand {
            Operand::Pending(expr) => expr,
            Operand::Known(value, span) => self.store(&[Node::Number(value)], span),
        }
    }

    pub(crate) fn store(&mut self, nodes: &[Node], span: Span) -> Expr {
        let first = self.object.nodes.len();
        self.object.nodes.extend_from_slice(nodes);
        self.stored_since(first, span)
    }

    #[inline]
    pub(crate) fn stored_since(&self, first: usize, span: Span) -> Expr {
        Expr {
            first: first as u32,
            end: self.object.nodes.len() as u32,
            span,
            section: self.section_id(),
        }
    }

    pub(crate) fn estimate_of(&self, definition: Definition) -> Option<i64> {
        match definition {
            Definition::Number(value) | Definition::Fallback(value) => Some(value),
            Definition::Offset(section, offset) => {
                Some(self.earlier_addresses[section] + i64::from(offset))
            }
            Definition::Formula(index) => Some(self.object.formulas[index as usize].estimate),
            Definition::Text(_, code) => code.map(i64::from),
            Definition::None | Definition::Failed => None,
        }
    }

    pub(crate) fn formula(&mut self, recipe: Recipe, estimate: i64) -> Definition {
        self.object.formulas.push(Formula { recipe, estimate });
        Definition::Formula(self.object.formulas.len() as u32 - 1)
    }

    #[inline(always)]
    pub(crate) fn mention(&mut self, name: Name, scope: Option<ScopeId>, span: Span) {
        if self.keeps_mentions {
            self.work += (1 + self.nesting) * limits::STATEMENT_WORK;
            self.object.mentions.push(Mention { span, name, scope });
        }
    }

    /// The text of an expansion, and its position.
    pub(crate) fn expand(
        &mut self,
        template: &Template,
        from: Option<u32>,
        arguments: &[Argument],
        call: (Span, Cause),
    ) -> Outcome<(Vec<u8>, u32)> {
        let (length, holes) = template.size(arguments);
        self.spend(
            length + limits::RECORD_WORK + (holes + arguments.len()) * limits::STATEMENT_WORK,
            call.0,
        )?;
        let mut text = Vec::with_capacity(length);
        let start = template.expand(from, arguments, call, &mut self.object.sources, &mut text);
        check_lines(&text, start)?;
        Ok((text, start))
    }

    pub(crate) fn end_row(&mut self) {
        let (place, section) = (self.place(), &self.object.sections[self.section]);
        let Some(row) = self.object.rows.last_mut() else { return };
        if row.place.section != place.section {
            row.place = place;
        }
        row.size = (place.offset - row.place.offset) as usize;
        row.is_code = row.size > 0
            && section.last_instruction.is_some_and(|it| it.end == place.offset as usize);
    }

    /// The value of `$`.
    pub(crate) fn here(&self, rules: &Rules, span: Span) -> Outcome<Node> {
        if let Some(offset) = self.struct_offset {
            return Ok(Node::Number(offset as i64));
        }
        let offset = match rules.expressions.here {
            Here::Item => self.offset(),
            Here::Refused if self.offset() != self.statement => {
                let help = "give it a statement of its own, or use a label";
                return Err(Fault::at(
                    span,
                    "assemblers disagree on `$` after the first item of a list",
                )
                .with_help(help));
            }
            Here::Refused | Here::Statement => self.statement,
        };
        Ok(match self.address_at(offset) {
            Definition::Offset(section, offset) => Node::Offset(section, offset),
            known => Node::Number(self.estimate_of(known).unwrap_or(0)),
        })
    }

    /// Leaves a gap, or writes `fill`.
    pub(crate) fn reserve(
        &mut self,
        rules: &Rules,
        size: usize,
        fill: Option<u8>,
        span: Span,
    ) -> Outcome {
        self.spend(size, span)?;
        match fill.or(rules.has(Quirk::ReservesZeros).then_some(0)) {
            Some(byte) => self.current().bytes.extend(std::iter::repeat_n(byte, size)),
            None => self.leave_gap(size),
        }
        Ok(())
    }

    pub(crate) fn leave_gap(&mut self, size: usize) {
        let section = self.current();
        let start = section.bytes.len();
        section.bytes.resize(start + size, 0);
        match section.gaps.last_mut() {
            _ if size == 0 => {}
            Some(gap) if gap.end == start => gap.end += size,
            _ => section.gaps.push(start..start + size),
        }
    }

    pub(crate) fn start_block(&mut self, rules: &Rules, address: i64, span: Span) -> Outcome {
        if rules.has(Quirk::OrgInPhase) {
            self.spend(self.phases.len(), span)?;
            let old = self.current().placement.address.map_or(0, i64::from);
            self.phases.iter_mut().for_each(|origin| *origin += address - old);
        } else {
            self.refuse_in_phase(span)?;
        }
        let id = self.add_section(block(address as u16, Some(span), rules), span)?;
        self.go_on_in(id, span);
        Ok(())
    }

    /// Writes `operand` as a little-endian number, or leaves a patch for it.
    #[inline(always)]
    pub(crate) fn emit(&mut self, rules: &Rules, operand: Operand, width: u8, is_target: bool) {
        let field = Field { width, fit: rules.fit };
        let value = match operand {
            Operand::Known(value, span) => {
                if let Some(fault) = field.check(value, span) {
                    self.report(fault);
                }
                value
            }
            Operand::Pending(expr) => {
                let expr = Expr { section: self.section_id(), ..expr };
                self.object.patches.push(Patch {
                    expr,
                    offset: self.offset() as u32,
                    field,
                    is_target,
                });
                0
            }
        };
        let bytes = &mut self.current().bytes;
        for byte in 0..width {
            bytes.push((value >> (8 * byte)) as u8);
        }
    }

    pub(crate) fn start_row(&mut self, language: &Language, mut cursor: Cursor) {
        let start = cursor;
        arguments::rest_of_statement(&mut cursor, language);
        language.comment(&mut cursor);
        let indent: &[u8] = if start.in_first_column() { b"" } else { b"\t" };
        let text = [indent, cursor.text_since(start)].concat().into();
        let (span, place) = (cursor.since(start.position()), self.place());
        self.work += 2 * limits::RECORD_WORK + self.nesting * limits::STATEMENT_WORK / 2;
        let phased = self.phases.last().map(|origin| (origin + self.offset() as i64) as u16);
        self.object.rows.push(Row { span, text, place, size: 0, is_code: false, phased });
    }
}

/// The nameless section that an `org` starts.
pub(crate) fn block(address: u16, span: Option<Span>, rules: &Rules) -> Section {
    let placement = Placement { address: Some(address), ..Placement::default() };
    Section { span, placement, overwrites: !rules.is_native(), ..Section::default() }
}

/// Refuses a line of `text` that is too long. The work of a statement is only counted after it.
pub(crate) fn check_lines(text: &[u8], start: u32) -> Outcome {
    let mut at = 0;
    while let Some(window) = text.get(at..=at + limits::LINE) {
        let span = Span { start: start + at as u32, end: start + at as u32 + 1 };
        let end = memchr::memrchr2(b'\n', b'\r', window);
        at += 1 + end.ok_or_else(|| too_long(span, "line", limits::LINE).fatal())?;
    }
    Ok(())
}

#[cold]
fn too_much_work(span: Option<Span>) -> Fault {
    let millions = limits::WORK / 1_000_000;
    let message = format!("the program expands past the limit of {millions} million steps");
    let help = match span {
        Some(_) => "look for a loop or a macro that does not end",
        None => "it has too many sections, or too much to pack, for the passes that it needs",
    };
    Fault::new(span, message).with_help(help).fatal()
}
