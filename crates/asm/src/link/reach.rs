//! Which sections the program needs, and which run on into the next.

use isa::Flow;

use crate::expression::{Expr, Node};
use crate::fault::Fault;
use crate::object::{Object, Section, SectionId};
use crate::symbols::{Definition, Recipe, Symbols};
use crate::{Options, Severity};

pub(super) struct Reach {
    pub(super) sections: Vec<bool>,
    pub(super) formulas: Vec<bool>,
    /// For each section, the one that must come directly after it.
    pub(super) followers: Vec<Option<SectionId>>,
    /// The section in which the program starts, as far as can be told.
    pub(super) first: Option<SectionId>,
}

pub(super) fn reach(
    object: &Object,
    symbols: &Symbols,
    options: &Options,
    faults: &mut Vec<Fault>,
) -> Reach {
    let count = object.sections.len();
    let reach = Reach {
        sections: vec![false; count],
        formulas: vec![false; object.formulas.len()],
        followers: vec![None; count],
        first: None,
    };
    let mut search = Search {
        object,
        symbols,
        reach,
        uses: vec![Vec::new(); count],
        to_end: vec![false; count],
        pending: Vec::new(),
    };
    // Blocks alone are all kept, and only the entry point could need a formula that they do not.
    if object.sections.iter().any(|section| section.name.is_some()) {
        search.collect_uses();
    }
    search.keep_roots(options, faults);
    while let Some(definition) = search.pending.pop() {
        search.follow(definition, faults);
    }
    search.reach
}

struct Search<'a> {
    object: &'a Object,
    symbols: &'a Symbols,
    reach: Reach,
    /// The expressions of each section that put a value in the output.
    uses: Vec<Vec<Expr>>,
    /// Whether something jumps to the very end of the section.
    to_end: Vec<bool>,
    pending: Vec<Definition>,
}

impl Search<'_> {
    fn collect_uses(&mut self) {
        for patch in &self.object.patches {
            self.uses[patch.expr.section].push(patch.expr);
            if let (true, &[node]) = (patch.is_target, &self.object.nodes[patch.expr.nodes()])
                && let Definition::Offset(section, offset) = self.definition(node)
            {
                self.to_end[section] |=
                    offset as usize == self.object.sections[section].bytes.len();
            }
        }
        self.object.guesses.iter().for_each(|guess| self.uses[guess.expr.section].push(guess.expr));
    }

    fn keep_roots(&mut self, options: &Options, faults: &mut Vec<Fault>) {
        let sections = &self.object.sections;
        let mut roots: Vec<_> =
            self.object.entry.iter().flat_map(|&entry| self.definitions(entry)).collect();
        for name in &options.keep {
            let found = [true, false]
                .into_iter()
                .find_map(|exact| self.symbols.names.find(name.as_bytes(), exact));
            match found.map(|name| self.symbols[name]).filter(|symbol| symbol.is_defined()) {
                Some(symbol) => roots.push(symbol.definition),
                None => {
                    let known = self.symbols.defined_names();
                    let fault =
                        Fault::new(None, format!("`{name}` is to be kept, but is not defined"));
                    faults.push(fault.with_nearest(name, known.iter().map(|name| &**name)));
                }
            }
        }
        let has_roots = !roots.is_empty();
        let all = SectionId::all(sections.len());
        let kept = all
            .clone()
            .filter(|&id| sections[id].placement.keep || sections[id].placement.address.is_some());
        roots.extend(kept.clone().map(|id| Definition::Offset(id, 0)));
        if !has_roots && !kept.into_iter().any(|id| sections[id].has_content()) {
            // A library that was included at the top is not the program.
            let depth = |&id: &SectionId| {
                sections[id].span.map(|span| self.object.sources.chain(span).count())
            };
            roots.extend(
                all.filter(|&id| sections[id].has_content())
                    .min_by_key(depth)
                    .map(|id| Definition::Offset(id, 0)),
            );
        }
        self.reach.first = roots.iter().find_map(|root| match *root {
            Definition::Offset(id, _) if sections[id].last_instruction.is_some() => Some(id),
            _ => None,
        });
        self.pending = roots;
    }

    fn definition(&self, node: Node) -> Definition {
        match node {
            Node::Offset(section, offset) => Definition::Offset(section, offset),
            Node::Symbol { name, .. } => self.symbols[name].definition,
            _ => Definition::None,
        }
    }

    fn definitions(&self, expr: Expr) -> impl Iterator<Item = Definition> {
        self.object.nodes[expr.nodes()].iter().map(|&node| self.definition(node))
    }

    fn need(&mut self, expr: Expr) {
        for index in expr.nodes() {
            self.pending.push(self.definition(self.object.nodes[index]));
        }
    }

    fn follow(&mut self, definition: Definition, faults: &mut Vec<Fault>) {
        let sections = &self.object.sections;
        match definition {
            Definition::Offset(id, _) if !std::mem::replace(&mut self.reach.sections[id], true) => {
                std::mem::take(&mut self.uses[id]).into_iter().for_each(|expr| self.need(expr));
                self.reach.followers[id] = self.follower(id, faults);
                // A stream is added directly after the section that it packs.
                let stream = sections[id].placement.packed.then_some(SectionId(id.0 + 1));
                let others = [self.reach.followers[id], sections[id].packs, stream];
                self.pending.extend(
                    others
                        .into_iter()
                        .flatten()
                        .filter(|it| (it.0 as usize) < sections.len())
                        .map(|id| Definition::Offset(id, 0)),
                );
            }
            Definition::Formula(index)
                if !std::mem::replace(&mut self.reach.formulas[index as usize], true) =>
            {
                match self.object.formulas[index as usize].recipe {
                    Recipe::Expression(expr) => self.need(expr),
                    Recipe::Size(id) if sections[id].packs.is_some() => {
                        self.pending.push(Definition::Offset(id, 0))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// The section into which `id` falls through.
    fn follower(&self, id: SectionId, faults: &mut Vec<Fault>) -> Option<SectionId> {
        let sections = &self.object.sections;
        let section = &sections[id];
        let last = section.last_instruction;
        if section.name.is_none()
            || !self.to_end[id] && last.is_none_or(|last| last.flow == Flow::Leave)
        {
            return None;
        }
        let is_variables = |section: &Section| !section.has_content() && !section.bytes.is_empty();
        let next = std::iter::successors(section.next, |&next| sections[next].next)
            .find(|&next| !is_variables(&sections[next]));
        let follower = next.filter(|&next| can_follow(section, &sections[next]));
        // A call may never return, and what follows a halt or data is not meant to be run.
        let is_certain = |last: &crate::object::Instruction| {
            let is_halt = section
                .bytes
                .get(last.end - 1)
                .is_some_and(|&byte| isa::OPCODES[usize::from(byte)].intel.mnemonic == "hlt");
            matches!(last.flow, Flow::Next | Flow::Branch)
                && last.end == section.bytes.len()
                && !is_halt
        };
        if let (None, Some(last)) = (follower, last.filter(is_certain)) {
            let fault = Fault::at(
                last.span,
                format!("the code runs off the end of {}", section.describe(&self.symbols.names)),
            );
            faults.push(match next {
                Some(next) => fault.with_note(
                    sections[next].span,
                    "this section cannot be placed directly after it",
                ),
                None => fault
                    .with_severity(Severity::Warning)
                    .with_help("no section follows it in its file"),
            });
        }
        follower
    }
}

fn can_follow(section: &Section, next: &Section) -> bool {
    let (a, b) = (section.placement, next.placement);
    let is_plain = |it: crate::object::Placement| !it.packed && !it.strided && it.overlay.is_none();
    let meets = match (a.address, b.address) {
        (Some(first), Some(second)) => {
            usize::from(first) + section.bytes.len() == usize::from(second)
        }
        (Some(first), None) => {
            (usize::from(first) + section.bytes.len()).is_multiple_of(b.align.unwrap_or(1) as usize)
        }
        (None, _) => a.region == b.region || b.address.is_some(),
    };
    is_plain(a) && is_plain(b) && meets
}
