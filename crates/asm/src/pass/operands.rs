//! What becomes of an expression: a value now, a guess, or work for the linker.

use std::ops::RangeInclusive;

use super::Pass;
use crate::expression::{Expr, Node, evaluate};
use crate::fault::{Fault, Outcome, number};
use crate::names::Name;
use crate::object::Guess;
use crate::source::Span;
use crate::symbols::Definition;
use crate::syntax::Cursor;

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Known(i64, Span),
    Pending(Expr),
}

impl Operand {
    pub(super) fn span(self) -> Span {
        match self {
            Self::Known(_, span) | Self::Pending(Expr { span, .. }) => span,
        }
    }
}

impl Pass<'_> {
    /// An expression whose value is needed at once.
    pub(super) fn constant(&mut self, cursor: &mut Cursor) -> Outcome<(i64, Span)> {
        let operand = self.expression(cursor)?;
        Ok((self.need(operand), operand.span()))
    }

    pub(super) fn constant_in(
        &mut self,
        range: RangeInclusive<i64>,
        what: &str,
        cursor: &mut Cursor,
    ) -> Outcome<i64> {
        let operand = self.expression(cursor)?;
        self.need_in(range, what, operand)
    }

    pub(super) fn need_in(
        &mut self,
        range: RangeInclusive<i64>,
        what: &str,
        operand: Operand,
    ) -> Outcome<i64> {
        let (value, span) = (self.need(operand), operand.span());
        if range.contains(&value) {
            return Ok(value);
        }
        let (lowest, highest) = range.into_inner();
        Err(Fault::at(
            span,
            format!(
                "{what} of {} is not in the range {lowest} to {}",
                number(value),
                number(highest)
            ),
        ))
    }

    /// The value of `operand`, if need be as a guess for the linker to check.
    pub(super) fn need(&mut self, operand: Operand) -> i64 {
        match operand {
            Operand::Known(value, _) => value,
            Operand::Pending(expr) => {
                let value = self.estimate(expr);
                self.object.guesses.push(Guess { expr, value, faults: self.object.faults.len() });
                value
            }
        }
    }

    /// Leaves even a known value to the linker.
    pub(super) fn pin(&mut self, operand: Operand) -> Expr {
        match operand {
            Operand::Pending(expr) => expr,
            Operand::Known(value, span) => self.store(&[Node::Number(value)], span),
        }
    }

    pub(super) fn store(&mut self, nodes: &[Node], span: Span) -> Expr {
        let first = self.object.nodes.len();
        self.object.nodes.extend_from_slice(nodes);
        self.stored_since(first, span)
    }

    #[inline]
    pub(super) fn stored_since(&self, first: usize, span: Span) -> Expr {
        Expr {
            first: first as u32,
            end: self.object.nodes.len() as u32,
            span,
            section: self.section_id(),
        }
    }

    /// The value that `expr` has if nothing has moved since the last pass.
    pub(super) fn estimate(&mut self, expr: Expr) -> i64 {
        let mut stack = std::mem::take(&mut self.stack);
        let symbols = &self.session.symbols;
        let leaf = |node| match node {
            Node::Offset(section, offset) => self.estimate_of(Definition::Offset(section, offset)),
            Node::Symbol { name, scope, .. } => {
                let is_known = |it: Name| symbols[it].is_defined() || symbols.earlier(it).is_some();
                let name = symbols.innermost(name, scope, is_known);
                let earlier = symbols.earlier(name).filter(|_| !symbols[name].is_defined());
                earlier.or(self.estimate_of(symbols[name].definition))
            }
            _ => None,
        };
        let value = evaluate(&self.object.nodes[expr.nodes()], &mut stack, leaf).unwrap_or(0);
        self.stack = stack;
        value
    }

    pub(super) fn estimate_of(&self, definition: Definition) -> Option<i64> {
        match definition {
            Definition::Number(value) | Definition::Fallback(value) => Some(value),
            Definition::Offset(section, offset) => {
                Some(self.position.earlier_addresses[section] + i64::from(offset))
            }
            Definition::Formula(index) => Some(self.object.formulas[index as usize].estimate),
            Definition::Text(_, code) => code.map(i64::from),
            Definition::None | Definition::Failed => None,
        }
    }
}
