//! Which sections the program needs.

use super::code::Code;
use super::ends::{Ends, Sequel};
use super::start;
use crate::expression::{Binary, Expr, Node};
use crate::fault::Fault;
use crate::object::{Object, SectionId, SectionOffset};
use crate::symbols::{Definition, Recipe, Symbols};
use crate::{Options, Start};

pub(super) struct Reach {
    pub(super) sections: Vec<bool>,
    pub(super) formulas: Vec<bool>,
    /// For each section, what must lie behind it.
    pub(super) sequels: Vec<Sequel>,
    /// The first instruction of the program, if it is in a section.
    pub(super) start: Option<SectionOffset>,
    /// It is run from its start, and is not just a choice of routines.
    pub(super) is_whole_program: bool,
    /// What the caller has named as the start.
    pub(super) named_start: Option<Definition>,
    /// The section that begins its region, unless there is fixed code.
    pub(super) first: Option<SectionId>,
}

impl Reach {
    pub(super) fn follower(&self, id: SectionId) -> Option<SectionId> {
        if let Sequel::Tied(follower) = self.sequels[id] { Some(follower) } else { None }
    }

    pub(super) fn live(&self) -> impl Iterator<Item = SectionId> + Clone {
        SectionId::all(self.sections.len()).filter(|&id| self.sections[id])
    }
}

/// `order` has the formulas, each after those that it needs.
pub(super) fn reach(
    object: &Object,
    symbols: &Symbols,
    order: &[u32],
    options: &Options,
    faults: &mut Vec<Fault>,
) -> Reach {
    let count = object.sections.len();
    let reach = Reach {
        sections: vec![false; count],
        formulas: vec![false; object.formulas.len()],
        sequels: vec![Sequel::Free; count],
        start: None,
        is_whole_program: false,
        named_start: None,
        first: None,
    };
    // Blocks alone are all kept where they are, as by any assembler.
    let has_sections = object.sections.iter().any(|section| section.name.is_some());
    let mut search = Search {
        object,
        symbols,
        reach,
        ends: has_sections.then(|| Ends::new(object, symbols, order)),
        uses: vec![Vec::new(); count],
        is_follower: vec![false; count],
        final_calls: Vec::new(),
        pending: Vec::new(),
        faults,
    };
    if has_sections {
        search.collect_uses();
    }
    let is_presumed = search.keep_roots(options);
    while let Some(definition) = search.pending.pop() {
        search.follow(definition);
    }
    let Search { mut reach, final_calls, .. } = search;
    if !final_calls.is_empty() {
        let code = Code::new(object, symbols, &reach, order);
        let returns = |call| {
            let callee = code.at(call, &reach).and_then(|it| it.place());
            // Code outside the program is taken at the source's word.
            callee
                .is_some_and(|it| code.run_from([it], &reach, false).any(|(_, it)| it.may_return()))
        };
        faults.extend(final_calls.into_iter().filter(|it| returns(it.0)).map(|it| it.1));
    }
    reach.is_whole_program = reach.start.is_some() && (!is_presumed || options.keep.is_empty());
    if let Some(SectionOffset { section, .. }) = reach.start.filter(|_| is_presumed) {
        let has_other_roots = !options.keep.is_empty();
        faults.extend(start::doubt(
            object,
            &symbols.names,
            section,
            &reach.sections,
            has_other_roots,
        ));
    }
    reach
}

struct Search<'a> {
    object: &'a Object,
    symbols: &'a Symbols,
    reach: Reach,
    ends: Option<Ends<'a>>,
    /// The expressions of each section that put a value in the output.
    uses: Vec<Vec<Expr>>,
    is_follower: Vec<bool>,
    /// Calls at the end of a section, each with the fault that there is if it returns.
    final_calls: Vec<(SectionOffset, Fault)>,
    pending: Vec<Definition>,
    faults: &'a mut Vec<Fault>,
}

impl Search<'_> {
    fn collect_uses(&mut self) {
        let (patches, guesses) = (self.object.patches.iter(), self.object.guesses.iter());
        for expr in patches.map(|it| it.expr).chain(guesses.map(|it| it.expr)) {
            self.uses[expr.section].push(expr);
        }
        // A variable is a plain number from its line on, so its uses cannot be followed.
        for &expr in &self.object.assignments {
            let nodes = &self.object.nodes[expr.nodes()];
            let labels = nodes.iter().filter(|it| matches!(it, Node::Offset(..))).count();
            let is_size = labels == 2 && matches!(nodes, [_, _, Node::Binary(Binary::Subtract, _)]);
            if !is_size {
                self.need(expr);
            }
        }
    }

    /// Tells whether the start of the program had to be presumed.
    fn keep_roots(&mut self, options: &Options) -> bool {
        let (object, sections) = (self.object, &self.object.sections);
        let mut roots: Vec<_> = object.entry.iter().flat_map(|&it| self.definitions(it)).collect();
        let is_presumed = options.start == Start::AsWritten && object.entry.is_none();
        self.reach.start = match &options.start {
            Start::At(label) => self.named(label, "is to be the entry").and_then(|it| {
                roots.insert(0, it);
                self.reach.named_start = Some(it);
                self.place_of(it)
            }),
            Start::AsWritten if is_presumed => self.ends.as_ref().and(start::presumed(object)),
            Start::AsWritten => object.entry.and_then(|it| match object.nodes[it.nodes()] {
                [node] => self.place_of(self.definition(node)),
                _ => None,
            }),
            Start::Nowhere => None,
        };
        roots.splice(0..0, self.reach.start.map(|it| Definition::Offset(it.section, 0)));
        roots.extend(options.keep.iter().filter_map(|name| self.named(name, "is to be kept")));
        let has_roots = !roots.is_empty();
        let all = SectionId::all(sections.len());
        let kept = all
            .clone()
            .filter(|&id| sections[id].placement.keep || sections[id].placement.address.is_some());
        roots.extend(kept.clone().map(|id| Definition::Offset(id, 0)));
        if !has_roots && !kept.into_iter().any(|id| sections[id].has_content()) {
            let first = all.filter(|&id| sections[id].has_content());
            let first = first.min_by_key(|&id| object.include_depth(id));
            roots.extend(first.map(|id| Definition::Offset(id, 0)));
        }
        self.reach.first = roots.iter().find_map(|root| match *root {
            Definition::Offset(id, _) if sections[id].last_instruction.is_some() => Some(id),
            _ => None,
        });
        self.pending.extend(roots);
        is_presumed
    }

    /// The symbol that the caller has named. `role` says why, for the error.
    fn named(&mut self, name: &str, role: &str) -> Option<Definition> {
        let names = &self.symbols.names;
        let found = [true, false].into_iter().find_map(|exact| names.find(name.as_bytes(), exact));
        let symbol = found.map(|name| self.symbols[name]).filter(|symbol| symbol.is_defined());
        if symbol.is_none() {
            let known = self.symbols.defined_names();
            let fault = Fault::new(None, format!("`{name}` {role}, but is not defined"));
            self.faults.push(fault.with_nearest(name, known.iter().map(|name| &**name)));
        }
        symbol.map(|symbol| symbol.definition)
    }

    fn place_of(&self, definition: Definition) -> Option<SectionOffset> {
        match definition {
            Definition::Offset(section, offset) => Some(SectionOffset { section, offset }),
            Definition::Number(address) => self.object.fixed_place(address),
            _ => None,
        }
    }

    fn definition(&self, node: Node) -> Definition {
        match node {
            Node::Number(value) => Definition::Number(value),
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

    fn follow(&mut self, definition: Definition) {
        let sections = &self.object.sections;
        match definition {
            Definition::Offset(id, _) if !std::mem::replace(&mut self.reach.sections[id], true) => {
                std::mem::take(&mut self.uses[id]).into_iter().for_each(|expr| self.need(expr));
                self.tie(id);
                // A stream is added directly after the section that it packs.
                let stream = sections[id].placement.packed.then_some(SectionId(id.0 + 1));
                let others = [sections[id].packs, stream].into_iter().flatten();
                let others = others.filter(|it| (it.0 as usize) < sections.len());
                self.pending.extend(others.map(|id| Definition::Offset(id, 0)));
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

    /// Notes what must lie behind `id`, and behind any empty sections that it runs through.
    fn tie(&mut self, mut id: SectionId) {
        let Some(ends) = &self.ends else { return };
        let sections = &self.object.sections;
        while self.reach.follower(id).is_none() {
            let sequel = ends.sequel(id, self.is_follower[id]);
            let report = |fault| match ends.final_call(id) {
                Some(call) => self.final_calls.push((call, fault)),
                None => self.faults.push(fault),
            };
            self.reach.sequels[id] = sequel.map_err(report).unwrap_or_default();
            let Some(follower) = self.reach.follower(id) else { return };
            if std::mem::replace(&mut self.is_follower[follower], true) {
                let what = sections[follower].describe(&self.symbols.names);
                let message = format!("{what} would have to follow two sections");
                let fault = Fault::new(sections[follower].span, message);
                self.faults.push(fault.with_note(sections[id].span, "this is one of them"));
                self.reach.sequels[id] = Sequel::Free;
            }
            self.pending.push(Definition::Offset(follower, 0));
            if !sections[follower].bytes.is_empty() {
                return;
            }
            id = follower;
        }
    }
}
