//! With every address known: the values of symbols, patches, guesses and assertions.

use isa::{Flow, OPCODES};

use super::names::mentions;
use super::place::SectionLayout;
use super::reach::Reach;
use crate::diagnostic::printable;
use crate::expression::{Binary, Expr, Node, Unknown, evaluate};
use crate::fault::{Fault, number};
use crate::object::{Message, Object, Part};
use crate::source::Span;
use crate::symbols::{Recipe, Symbols, shown};
use crate::{Severity, limits};

pub(super) struct Values<'a> {
    symbols: &'a Symbols,
    layout: &'a SectionLayout,
    stack: Vec<i64>,
}

/// Works out the formulas, in `order`.
pub(super) fn settle(
    object: &Object,
    symbols: &Symbols,
    layout: &mut SectionLayout,
    reach: &Reach,
    order: &[u32],
    faults: &mut Vec<Fault>,
) {
    layout.formulas = vec![None; object.formulas.len()];
    for &index in order {
        let formula = object.formulas[index as usize];
        let mut values = Values::new(symbols, layout);
        let subject = |expr| mentions(object, expr).next().map(|(name, _)| symbols[name]);
        layout.formulas[index as usize] = match formula.recipe {
            Recipe::Expression(expr)
                if reach.formulas[index as usize] || reach.sections[expr.section] =>
            {
                values.of(object, expr, faults)
            }
            Recipe::Expression(expr) => values.of(object, expr, &mut Vec::new()),
            Recipe::Size(section) => Some(object.sections[section].bytes.len() as i64),
            Recipe::Clocks(labels) => {
                values.clocks(object, labels).map_err(|fault| faults.push(fault)).ok().flatten()
            }
            Recipe::Used(expr) => subject(expr).map(|symbol| -i64::from(symbol.used)),
            Recipe::Exists(expr) => subject(expr).map(|symbol| -i64::from(symbol.is_defined())),
            Recipe::Linked(expr) => subject(expr).map(|symbol| {
                symbol.place().is_some_and(|place| reach.sections[place.section]).into()
            }),
            Recipe::Quoted(first, last) => {
                Some(object.quoted.has(first..=last, |section| reach.sections[section]).into())
            }
        };
    }
}

impl<'a> Values<'a> {
    pub(super) fn new(symbols: &'a Symbols, layout: &'a SectionLayout) -> Self {
        Self { symbols, layout, stack: Vec::new() }
    }

    /// `None` if it needs a dropped section, or a symbol whose trouble is reported elsewhere.
    #[inline]
    pub(super) fn of(
        &mut self,
        object: &Object,
        expr: Expr,
        faults: &mut Vec<Fault>,
    ) -> Option<i64> {
        let leaf = |node| match node {
            Node::Offset(section, offset) => self.layout.address(section, offset),
            Node::Symbol { name, .. } => self.layout.value(self.symbols[name].definition),
            _ => None,
        };
        match evaluate(&object.nodes[expr.nodes()], &mut self.stack, leaf) {
            Ok(value) => return Some(value),
            Err(Unknown::Trouble(trouble)) if faults.len() < limits::MESSAGES * 10 => {
                faults.push(trouble.at(expr.span))
            }
            Err(_) => {}
        }
        None
    }

    /// The clocks of the code between two labels, with no condition met and no callee counted.
    fn clocks(&self, object: &Object, labels: Expr) -> Result<Option<i64>, Fault> {
        let mut places = Vec::new();
        for (name, span) in mentions(object, labels) {
            match self.symbols[name] {
                symbol if !symbol.is_defined() => return Ok(None),
                symbol => places.push(symbol.place().ok_or_else(|| {
                    Fault::at(
                        span,
                        format!("`{}` is not a label", shown(&self.symbols.names, name)),
                    )
                })?),
            }
        }
        let (from, to) = (places[0], places[1]);
        if from.section != to.section || from.offset > to.offset {
            return Err(Fault::at(
                labels.span,
                "the second label must follow the first in one section",
            ));
        }
        if (to.offset - from.offset) as usize > hardware::MEMORY_SIZE {
            // That the section is too large is reported elsewhere.
            return Ok(None);
        }
        let (mut code, mut clocks) =
            (&object.sections[from.section].bytes[from.offset as usize..to.offset as usize], 0);
        while let Some(opcode) = code.first().map(|&byte| &OPCODES[usize::from(byte)]) {
            let rest = code
                .get(opcode.size.into()..)
                .filter(|rest| rest.is_empty() || opcode.flow != Flow::Leave);
            let help = "it must be whole instructions, of which only the last may be `jmp`, `ret` or `pchl`";
            code = rest.ok_or_else(|| {
                Fault::at(labels.span, "this is not straight code").with_help(help)
            })?;
            clocks += i64::from(opcode.pmd85.plain);
        }
        Ok(Some(clocks))
    }

    pub(super) fn patch(&mut self, object: &mut Object, faults: &mut Vec<Fault>) {
        // Labels past the end of memory would only repeat that error.
        let overflows = object.sections.iter().zip(&self.layout.addresses).any(|(it, at)| {
            at.is_some_and(|at| at + it.bytes.len() > hardware::MEMORY_SIZE && it.has_content())
        });
        for index in 0..object.patches.len() {
            let patch = object.patches[index];
            if self.layout.addresses[patch.expr.section].is_none() {
                continue;
            }
            let Some(value) = self.of(object, patch.expr, faults) else { continue };
            if faults.len() < limits::MESSAGES * 10 {
                faults.extend(
                    patch
                        .field
                        .check(value, patch.expr.span)
                        .filter(|_| !overflows || patch.field.width == 1),
                );
            }
            let bytes = &mut object.sections[patch.expr.section].bytes[patch.offset as usize..];
            bytes
                .iter_mut()
                .zip(value.to_le_bytes())
                .take(patch.field.width.into())
                .for_each(|(byte, new)| *byte = new);
        }
    }

    pub(super) fn entry(&mut self, object: &Object, faults: &mut Vec<Fault>) -> Option<u16> {
        let expr = object.entry?;
        let value = self.of(object, expr, faults)?;
        let outside = || Fault::at(expr.span, format!("{} is not an address", number(value)));
        value.try_into().map_err(|_| faults.push(outside())).ok()
    }

    /// The first wrong guess; and for the first one that has no value, how many faults came before it.
    pub(super) fn check_guesses(
        &mut self,
        object: &Object,
        faults: &mut Vec<Fault>,
    ) -> (Option<Span>, Option<usize>) {
        let (mut wrong, mut trusted) = (None, None);
        for guess in &object.guesses {
            match self.of(object, guess.expr, faults) {
                Some(value) if value != guess.value => wrong = wrong.or(Some(guess.expr.span)),
                None if self.layout.addresses[guess.expr.section].is_some() => {
                    trusted = trusted.or(Some(guess.faults))
                }
                _ => {}
            }
        }
        (wrong, trusted)
    }

    /// Assertions are checked only if the code `is_whole`, as a lost statement moves what follows it.
    pub(super) fn messages(&mut self, object: &Object, is_whole: bool, faults: &mut Vec<Fault>) {
        let is_whole = is_whole && !self.layout.homeless.contains(&true);
        for message in &object.messages {
            let applies = match message.unless {
                Some(condition) => {
                    let is_constant = object.nodes[condition.nodes()]
                        .iter()
                        .all(|it| matches!(it, Node::Number(_) | Node::Binary(..)));
                    (is_whole || is_constant)
                        && self.layout.addresses[condition.section].is_some()
                        && self.of(object, condition, faults) == Some(0)
                }
                None => true,
            };
            if applies && faults.len() < limits::MESSAGES * 10 {
                let fault = self.message(object, message, faults);
                faults.push(fault);
            }
        }
    }

    fn message(&mut self, object: &Object, message: &Message, faults: &mut Vec<Fault>) -> Fault {
        let part = |part: &Part| match part {
            Part::Text(text) => printable(text),
            Part::Value(expr) => self.of(object, *expr, faults).map_or("?".to_owned(), number),
        };
        let mut text = String::new();
        for part in message.parts.iter().map(part) {
            text += &part;
            if text.len() > limits::MESSAGE_SIZE {
                break;
            }
        }
        let text = match (message.unless, message.severity) {
            (Some(_), _) if text.is_empty() => "assertion failed".to_owned(),
            (Some(_), _) => format!("assertion failed: {text}"),
            (None, Severity::Error) if text.is_empty() => "the source reports an error".to_owned(),
            (None, _) => text,
        };
        let fault = Fault::at(message.span, text).with_severity(message.severity);
        match message.unless.and_then(|condition| self.sides(object, condition)) {
            Some((left, right)) => fault.with_help(format!(
                "the left side is {}, the right side {}",
                number(left),
                number(right)
            )),
            None => fault,
        }
    }

    /// The two values that a condition compares.
    fn sides(&mut self, object: &Object, condition: Expr) -> Option<(i64, i64)> {
        let Node::Binary(Binary::Compare(_), _) = object.nodes[condition.end as usize - 1] else {
            return None;
        };
        self.of(object, Expr { end: condition.end - 1, ..condition }, &mut Vec::new())?;
        Some((self.stack[0], self.stack[1]))
    }
}
