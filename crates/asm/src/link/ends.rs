//! What a program expects behind the end of a section.
//!
//! Code may run on past it. A label that stands there may mark the end, name the first byte of the
//! next section, or start a buffer that takes the rest of memory.

use isa::{Flow, OPCODES};
use rustc_hash::FxHashMap;

use crate::Severity;
use crate::expression::{Binary, Expr, Node};
use crate::fault::Fault;
use crate::names::Name;
use crate::object::{Object, Patch, Piece, Placement, Pointer, Section, SectionId, SectionOffset};
use crate::symbols::{Definition, Recipe, Symbols, shown};

/// With the name of a table, these make the name of its end.
const END_WORDS: [&str; 4] = ["end", "top", "last", "limit"];

#[derive(Clone, Copy, Default)]
pub(super) enum Sequel {
    /// Anything may lie there.
    #[default]
    Free,
    /// This section must.
    Tied(SectionId),
    /// Nothing may, as this label starts a buffer of unknown size.
    Open(Name),
}

pub(super) struct Ends<'a> {
    object: &'a Object,
    symbols: &'a Symbols,
    sections: Vec<Facts>,
}

#[derive(Clone, Default)]
struct Facts {
    labels: Vec<(Name, u32)>,
    /// Something jumps to a place behind its last instruction.
    is_entered_late: bool,
    /// Its end is used as an address, not just to measure a size.
    is_end_used: bool,
    /// Its end is what SP is set to.
    is_stack: bool,
    /// An address that is counted from its end lies further on.
    is_end_passed: bool,
}

impl<'a> Ends<'a> {
    /// `order` has the formulas, each after those that it needs.
    pub(super) fn new(object: &'a Object, symbols: &'a Symbols, order: &[u32]) -> Self {
        let mut sections = vec![Facts::default(); object.sections.len()];
        let labels = symbols.iter().filter_map(|(name, symbol)| Some((name, symbol.place()?)));
        let here = object.here.iter().map(|&(name, pointer)| (name, pointer.base));
        for (name, SectionOffset { section, offset }) in labels.chain(here) {
            sections[section].labels.push((name, offset));
        }
        let mut pointers = Pointers {
            object,
            symbols,
            here: object.here.iter().copied().collect(),
            formulas: vec![None; object.formulas.len()],
        };
        for &index in order {
            if let Recipe::Expression(expr) = object.formulas[index as usize].recipe {
                pointers.formulas[index as usize] = pointers.pointer(expr);
            }
        }
        for patch in &object.patches {
            let Some(Pointer { base, is_exact }) = pointers.pointer(patch.expr) else { continue };
            let SectionOffset { section: id, offset } = base;
            let (section, facts) = (&object.sections[id], &mut sections[id]);
            let is_end = offset as usize >= section.bytes.len();
            let is_late = section.last_instruction.is_some_and(|last| offset as usize >= last.end);
            facts.is_entered_late |= patch.is_target && (is_end || is_late);
            let is_exact = is_exact && offset as usize == section.bytes.len();
            match Purpose::of(patch, object) {
                _ if !is_end => {}
                Purpose::Comparing => {}
                Purpose::Stack if is_exact => facts.is_stack = true,
                Purpose::Stack => (facts.is_end_used, facts.is_end_passed) = (true, true),
                Purpose::Other => facts.is_end_used = true,
            }
        }
        for SectionOffset { section, offset } in
            object.assignments.iter().filter_map(|&it| pointers.base(it))
        {
            sections[section].is_end_used |=
                offset as usize >= object.sections[section].bytes.len();
        }
        if let Some(SectionOffset { section, offset }) =
            object.entry.and_then(|it| pointers.base(it))
        {
            sections[section].is_entered_late |=
                offset as usize >= object.sections[section].bytes.len();
        }
        Self { object, symbols, sections }
    }

    /// The call at the end of `id`, if it is certain to be made.
    pub(super) fn final_call(&self, id: SectionId) -> Option<SectionOffset> {
        let last = self.object.sections[id].last_instruction?;
        let opcode = &OPCODES[usize::from(last.opcode)];
        let offset = (last.end - usize::from(opcode.size)) as u32;
        (["call", "rst"].contains(&opcode.intel.mnemonic) && !self.sections[id].is_entered_late)
            .then_some(SectionOffset { section: id, offset })
    }

    /// What must lie behind `id`. It `is_run_into` if the section before it runs on.
    pub(super) fn sequel(&self, id: SectionId, is_run_into: bool) -> Result<Sequel, Fault> {
        let section = &self.object.sections[id];
        let runs_on = section.last_instruction.is_some_and(|last| last.flow() != Flow::Leave)
            || self.sections[id].is_entered_late
            || is_run_into && section.bytes.is_empty();
        let sequel = if runs_on { self.after_code(id)? } else { Sequel::Free };
        match (sequel, self.loose_label(id)) {
            (Sequel::Free, Some(label)) => self.after_label(id, label),
            (Sequel::Free, None) => Ok(self.rest_of_data(id).map_or(sequel, Sequel::Tied)),
            _ => Ok(sequel),
        }
    }

    fn after_code(&self, id: SectionId) -> Result<Sequel, Fault> {
        let (sections, names) = (&self.object.sections, &self.symbols.names);
        let section = &sections[id];
        // Only an interrupt goes on after a halt, and the machine has none of its own.
        let halts = section.last_opcode().is_some_and(|it| it.intel.mnemonic == "hlt")
            && !self.sections[id].is_entered_late;
        let span = section.last_instruction.map(|last| last.span).or(section.span);
        let fault = || {
            Fault::new(span, format!("the code runs off the end of {}", section.describe(names)))
        };
        let next = self.pieces_after(id).find(|it| !is_passed_over(&sections[it.section]));
        let Some(next) = next else {
            let ends_in_code = section.last_instruction.is_some_and(|last| {
                last.end == section.bytes.len() && matches!(last.flow(), Flow::Next | Flow::Branch)
            });
            let is_included = self.object.include_depth(id) > 0;
            if halts || section.name.is_none() || !ends_in_code {
                return Ok(Sequel::Free);
            }
            // In the outermost file the text ends there, so it is no matter for the linker.
            let severity = if is_included { Severity::Error } else { Severity::Warning };
            return Err(fault()
                .with_severity(severity)
                .with_help("no section follows it in its file"));
        };
        let are_blocks = section.name.is_none() && sections[next.section].name.is_none();
        let is_elsewhere = section.name.is_none()
            || self.object.include_depth(next.section) != self.object.include_depth(id);
        if are_blocks || halts && is_elsewhere {
            Ok(Sequel::Free)
        } else if can_follow(section, next, sections) {
            Ok(Sequel::Tied(next.section))
        } else if halts {
            Ok(Sequel::Free)
        } else {
            Err(fault()
                .with_note(next.span, "this cannot be placed directly after it")
                .with_help("end the code with a `jmp`"))
        }
    }

    fn after_label(&self, id: SectionId, label: Name) -> Result<Sequel, Fault> {
        let sections = &self.object.sections;
        let section = &sections[id];
        let next = self.pieces_after(id).next().filter(|next| {
            sections[next.section].name.is_some()
                && self.object.include_depth(next.section) == self.object.include_depth(id)
        });
        let Some(next) = next else { return Ok(Sequel::Open(label)) };
        let (follower, is_variables) = (&sections[next.section], section.is_variables());
        let is_code = follower.last_instruction.is_some();
        let has_own_label = self.sections[next.section].labels.iter().any(|it| it.1 == next.offset);
        let ends_in_code = section.last_instruction.is_some_and(|it| it.end == section.bytes.len());
        let names_next = section.bytes.is_empty()
            || ends_in_code && is_code
            || !(has_own_label || is_variables && is_code);
        if !names_next {
            let is_open = is_variables && follower.has_content() || ends_in_code;
            return Ok(if is_open { Sequel::Open(label) } else { Sequel::Free });
        }
        if can_follow(section, next, sections) {
            return Ok(Sequel::Tied(next.section));
        }
        let names = &self.symbols.names;
        let message = format!(
            "`{}` stands at the end of {}, and the next section cannot be placed there",
            shown(names, label),
            section.describe(names)
        );
        Err(Fault::new(self.symbols[label].span(), message).with_note(
            next.span,
            "to name the start of this section, put the label after this line",
        ))
    }

    /// The next section, if it has no label and so can only be reached from the data before it.
    fn rest_of_data(&self, id: SectionId) -> Option<SectionId> {
        let sections = &self.object.sections;
        let next = self.pieces_after(id).next()?;
        let (section, follower) = (&sections[id], &sections[next.section]);
        let is_reached = !self.sections[next.section].labels.is_empty()
            || follower.placement.keep
            || follower.placement.address.is_some();
        let is_ended =
            self.sections[id].labels.iter().any(|it| it.1 as usize == section.bytes.len());
        let is_rest = !(is_reached || is_ended)
            && section.last_opcode().is_none()
            && follower.last_instruction.is_none()
            && !(section.bytes.is_empty() || follower.bytes.is_empty())
            && self.object.include_depth(next.section) == self.object.include_depth(id);
        (is_rest && can_follow(section, next, sections)).then_some(next.section)
    }

    fn pieces_after(&self, id: SectionId) -> impl Iterator<Item = &Piece> {
        let (section, pieces) = (&self.object.sections[id], &self.object.pieces);
        // A piece that an included file has opened is next only if the includer has not gone on.
        let next = |piece: &Piece| {
            let (index, size) = piece.next?;
            let owner = &self.object.sections[piece.section];
            let is_last = std::ptr::eq(piece, &pieces[owner.last_piece]);
            (!is_last || size == owner.bytes.len()).then(|| &pieces[index])
        };
        let last = Some(&pieces[section.last_piece]).filter(|piece| piece.section == id);
        std::iter::successors(last.and_then(next), move |piece| next(piece))
    }

    /// A label at the very end that is used as an address, and is not plainly a mark of the end.
    fn loose_label(&self, id: SectionId) -> Option<Name> {
        let (section, facts) = (&self.object.sections[id], &self.sections[id]);
        let is_at_end = |&&(_, offset): &&(Name, u32)| offset as usize == section.bytes.len();
        // A fixed label that is used after its line has become a number, and leaves no trace.
        let is_used = |name: Name| {
            facts.is_end_used
                || section.bytes.is_empty() && section.span.is_none() && self.symbols[name].used
        };
        let mut labels = facts.labels.iter().filter(is_at_end).map(|it| it.0);
        let is_mark = |name| !facts.is_end_passed && (facts.is_stack || self.marks_end(name, id));
        labels.find(|&name| is_used(name) && !is_mark(name))
    }

    /// Whether `label` is named like `table_end` or `table.top`, after something in its section.
    fn marks_end(&self, label: Name, id: SectionId) -> bool {
        let spelled = |name: Name| shown(&self.symbols.names, name).to_lowercase();
        let text = spelled(label);
        let others = self.sections[id].labels.iter().map(|it| it.0).filter(|&it| it != label);
        let others: Vec<_> = others.chain(self.object.sections[id].name).map(spelled).collect();
        END_WORDS
            .iter()
            .filter_map(|word| text.strip_suffix(word).or_else(|| text.strip_prefix(word)))
            .map(|stem| stem.trim_matches(['_', '.']))
            .any(|stem| !stem.is_empty() && others.iter().any(|other| other.contains(stem)))
    }
}

/// What an instruction does with the address in its operand.
enum Purpose {
    Stack,
    Comparing,
    Other,
}

impl Purpose {
    fn of(patch: &Patch, object: &Object) -> Self {
        const LXI_SP: u8 = 0x31;
        let (bytes, at) = (&object.sections[patch.expr.section].bytes, patch.offset as usize);
        let (opcode, next) = (bytes[..at].last(), bytes.get(at + usize::from(patch.field.width)));
        let mnemonic = |&byte: &u8| OPCODES[usize::from(byte)].intel.mnemonic;
        match (opcode.map(mnemonic), next.map(mnemonic)) {
            _ if opcode == Some(&LXI_SP) => Self::Stack,
            (Some("lxi"), Some("sphl")) => Self::Stack,
            (Some("cpi"), _) | (Some("mvi"), Some("cmp")) if patch.field.width == 1 => {
                Self::Comparing
            }
            _ => Self::Other,
        }
    }
}

/// Finds the label from which an address is counted.
struct Pointers<'a> {
    object: &'a Object,
    symbols: &'a Symbols,
    here: FxHashMap<Name, Pointer>,
    formulas: Vec<Option<Pointer>>,
}

impl Pointers<'_> {
    fn base(&self, expr: Expr) -> Option<SectionOffset> {
        self.pointer(expr).map(|it| it.base)
    }

    /// `None` if `expr` subtracts or compares, as it then measures, or points before the label.
    fn pointer(&self, expr: Expr) -> Option<Pointer> {
        let nodes = &self.object.nodes[expr.nodes()];
        let measures =
            |it: &Node| matches!(it, Node::Binary(Binary::Subtract | Binary::Compare(_), _));
        if nodes.iter().any(measures) {
            return None;
        }
        let exactly = |base| Pointer { base, is_exact: true };
        let first = nodes.iter().find_map(|node| match *node {
            Node::Offset(section, distance) => Some(exactly(SectionOffset {
                section,
                offset: self.object.sections[section].offset_at(distance),
            })),
            Node::Symbol { name, .. } => match self.symbols[name].definition {
                Definition::Formula(index) => self.formulas[index as usize],
                _ => self.symbols[name]
                    .place()
                    .map(exactly)
                    .or_else(|| self.here.get(&name).copied()),
            },
            _ => None,
        })?;
        Some(Pointer { is_exact: first.is_exact && nodes.len() == 1, ..first })
    }
}

/// Code does not mean to run into a section that holds nothing when the program starts.
fn is_passed_over(section: &Section) -> bool {
    section.is_variables() || section.placement.packed || section.placement.overlay.is_some()
}

fn can_follow(section: &Section, next: &Piece, sections: &[Section]) -> bool {
    let (a, b) = (section.placement, sections[next.section].placement);
    let is_plain = |it: Placement| !it.packed && !it.strided && it.overlay.is_none();
    let meets = match (a.address, b.address) {
        (Some(first), Some(second)) => {
            usize::from(first) + section.bytes.len() == usize::from(second)
        }
        (Some(first), None) => {
            (usize::from(first) + section.bytes.len()).is_multiple_of(b.align.unwrap_or(1) as usize)
        }
        (None, _) => a.region == b.region || b.address.is_some(),
    };
    next.offset == 0 && is_plain(a) && is_plain(b) && meets
}
