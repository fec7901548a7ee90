//! Finding the symbol behind each name that the pass left open.

use std::collections::BTreeMap;

use super::reach::Reach;
use crate::expression::{Expr, Node};
use crate::fault::Fault;
use crate::names::Name;
use crate::object::{Object, Part};
use crate::source::Span;
use crate::symbols::{Definition, GENERATED, Recipe, ScopeId, Symbols, shown};
use crate::{Severity, limits};

/// How many further uses of an undefined name are shown.
const FURTHER_USES: usize = 3;
/// Among how many symbols a similar name is looked for, over all errors.
const SUGGESTION_BUDGET: usize = 500_000;

/// Gives every name in a scope its full form.
pub(super) fn bind(object: &mut Object, symbols: &mut Symbols) {
    let mut subjects = Vec::new();
    for formula in &object.formulas {
        if let Recipe::Used(subject) | Recipe::Exists(subject) | Recipe::Linked(subject) =
            formula.recipe
        {
            subjects.push(subject.first as usize);
        }
    }
    for (index, node) in object.nodes.iter_mut().enumerate() {
        if let Node::Symbol { name, scope, .. } = node
            && *scope != ScopeId::GLOBAL
        {
            (*name, *scope) = (symbols.look_up(*name, *scope), ScopeId::GLOBAL);
            symbols[*name].used |= subjects.binary_search(&index).is_err();
        }
    }
}

/// The symbols that `expr` mentions, each with its place.
pub(super) fn mentions(object: &Object, expr: Expr) -> impl Iterator<Item = (Name, Span)> {
    object.nodes[expr.nodes()].iter().filter_map(|node| match *node {
        Node::Symbol { name, at, length, .. } => {
            Some((name, Span { start: at, end: at + u32::from(length) }))
        }
        _ => None,
    })
}

/// The indices of the formulas, each after those that it needs. Those in a cycle get no value.
pub(super) fn order_formulas(
    object: &Object,
    symbols: &Symbols,
    faults: &mut Vec<Fault>,
) -> Vec<u32> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        Open,
        Done,
    }
    let mut states = vec![State::New; object.formulas.len()];
    let mut order = Vec::with_capacity(states.len());
    // A chain of definitions may be too long for recursion. An open formula waits here for its parts.
    let mut stack: Vec<(u32, bool)> =
        (0..states.len() as u32).rev().map(|index| (index, false)).collect();
    while let Some((index, is_ready)) = stack.pop() {
        let state = &mut states[index as usize];
        if is_ready {
            *state = State::Done;
            order.push(index);
        } else if *state == State::New {
            *state = State::Open;
            stack.push((index, true));
            let Recipe::Expression(expr) = object.formulas[index as usize].recipe else { continue };
            for (name, span) in mentions(object, expr) {
                match symbols[name].definition {
                    Definition::Formula(part) if states[part as usize] != State::Open => {
                        stack.push((part, false))
                    }
                    Definition::Formula(_) if faults.len() < limits::MESSAGES => {
                        let message = format!(
                            "`{}` is defined in terms of itself",
                            shown(&symbols.names, name)
                        );
                        faults.push(
                            Fault::at(span, message)
                                .with_note(symbols[name].span(), "its definition starts here"),
                        );
                    }
                    _ => {}
                }
            }
        }
    }
    order
}

/// Reports each name that live code needs and nothing defines, once.
pub(super) fn report_undefined(
    object: &Object,
    symbols: &Symbols,
    reach: &Reach,
    faults: &mut Vec<Fault>,
) {
    let formulas = object.formulas.iter().zip(&reach.formulas).filter_map(
        |(formula, &is_needed)| match formula.recipe {
            Recipe::Expression(expr) | Recipe::Clocks(expr) => Some((expr, is_needed)),
            _ => None,
        },
    );
    let messages = object.messages.iter().flat_map(|message| {
        let values = message
            .parts
            .iter()
            .filter_map(|part| if let Part::Value(expr) = part { Some(*expr) } else { None });
        message.unless.into_iter().chain(values)
    });
    let guesses = object.guesses.iter().map(|guess| (guess.expr, true));
    let others =
        object.patches.iter().map(|patch| patch.expr).chain(messages).map(|expr| (expr, false));
    let mut uses: BTreeMap<Name, Vec<(bool, Span)>> = BTreeMap::new();
    for (expr, is_needed) in
        formulas.chain(guesses).chain(others).chain(object.entry.map(|expr| (expr, true)))
    {
        let is_dropped = !is_needed && !reach.sections[expr.section];
        if !is_dropped || object.checks_dropped {
            let is_missing = |&(name, _): &(Name, Span)| {
                matches!(symbols[name].definition, Definition::None | Definition::Text(_, None))
            };
            mentions(object, expr)
                .filter(is_missing)
                .for_each(|(name, span)| uses.entry(name).or_default().push((is_dropped, span)));
        }
    }
    if uses.is_empty() {
        return;
    }
    let known = symbols.defined_names();
    let mut budget = SUGGESTION_BUDGET;
    for (name, mut spans) in uses.into_iter().take(limits::MESSAGES) {
        spans.sort_by_key(|&(is_dropped, span)| (is_dropped, span.start));
        let (is_dropped, first) = spans[0];
        let candidates = known.iter().take(budget).map(|name| &**name);
        budget = budget.saturating_sub(known.len());

        let mut fault = undefined(symbols, name, first, candidates);
        for span in spans[1..].iter().take(FURTHER_USES).map(|it| object.sources.as_written(it.1)) {
            if span != object.sources.as_written(first) {
                fault = fault.with_note(span, "it is also used here");
            }
        }
        faults.push(if is_dropped { fault.with_severity(Severity::Warning) } else { fault });
    }
}

fn undefined<'a>(
    symbols: &Symbols,
    name: Name,
    span: Span,
    known: impl Iterator<Item = &'a str>,
) -> Fault {
    let (full, shown) = (symbols.names.text(name), shown(&symbols.names, name));
    let mark = char::from(GENERATED);
    match full.split_once(mark) {
        _ if symbols[name].is_defined() => {
            Fault::at(span, format!("the string `{shown}` is used before it is defined"))
        }
        Some((_, "size" | "start")) => {
            let sections = known.filter_map(|name| name.strip_suffix("size")?.strip_suffix(mark));
            Fault::at(span, format!("there is no section `{shown}`")).with_nearest(&shown, sections)
        }
        Some(_) if !shown.contains(char::is_alphabetic) => {
            Fault::at(span, "there is no such anonymous label")
        }
        _ => Fault::at(span, format!("`{shown}` is not defined"))
            .with_nearest(&shown, known.filter(|name| !name.contains(mark))),
    }
}
