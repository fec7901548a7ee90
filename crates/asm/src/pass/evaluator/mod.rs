//! Expressions and strings, from their text to a value, a guess or work for the linker.

mod brackets;
pub(super) mod charset;
pub(super) mod emitter;
mod expressions;
mod functions;
pub(super) mod lexer;
pub(super) mod resolver;
pub(super) mod scopes;
mod terms;
mod text;

use std::ops::RangeInclusive;
use std::rc::Rc;

use hardware::MEMORY_SIZE;
use rustc_hash::FxHashMap;

use charset::Charsets;
use emitter::{Emitter, Operand};
use functions::UserFunction;
use lexer::Lexer;
use resolver::{Namespace, Resolver};

use crate::dialect::{Language, Quirk};
use crate::expression::{Expr, Node, evaluate};
use crate::fault::{Fault, Outcome, number};
use crate::names::Name;
use crate::object::{Field, Guess};
use crate::source::Span;
use crate::symbols::Definition;
use crate::syntax::Cursor;

pub(crate) use expressions::{Purpose, Top};

/// What an expression can see and do. The parts that read statements get their operands from it.
pub(crate) struct Evaluator {
    pub(crate) language: Language,
    pub(crate) namespace: Namespace,
    pub(crate) emitter: Emitter,
    pub(crate) charsets: Charsets,
    /// It reads for a debugger, whose expressions can look into a running machine.
    pub(crate) has_machine: bool,
    functions: FxHashMap<Name, Rc<UserFunction>>,
    /// The values of the symbols that are strings.
    strings: Vec<Rc<[u8]>>,
    /// The expression that is being read.
    terms: Vec<Node>,
    /// Room for evaluating one.
    stack: Vec<i64>,
}

impl Evaluator {
    pub(crate) fn new(language: Language, namespace: Namespace, emitter: Emitter) -> Self {
        let (charsets, functions, strings, terms, stack) = Default::default();
        Self {
            language,
            namespace,
            emitter,
            charsets,
            has_machine: false,
            functions,
            strings,
            terms,
            stack,
        }
    }

    #[inline(always)]
    pub(crate) fn lexer(&mut self) -> Lexer<'_> {
        Lexer::new(&self.language, &mut self.namespace)
    }

    #[inline(always)]
    pub(crate) fn resolver(&mut self) -> Resolver<'_> {
        let Self { language, namespace, emitter, .. } = self;
        Resolver { language, namespace, emitter }
    }

    /// An expression whose value is needed at once.
    pub(crate) fn constant(&mut self, cursor: &mut Cursor) -> Outcome<(i64, Span)> {
        let operand = self.expression(cursor)?;
        Ok((self.need(operand), operand.span()))
    }

    pub(crate) fn constant_in(
        &mut self,
        range: RangeInclusive<i64>,
        what: &str,
        cursor: &mut Cursor,
    ) -> Outcome<i64> {
        let operand = self.expression(cursor)?;
        self.need_in(range, what, operand)
    }

    pub(crate) fn need_in(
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
    pub(crate) fn need(&mut self, operand: Operand) -> i64 {
        match operand {
            Operand::Known(value, _) => value,
            Operand::Pending(expr) => {
                let value = self.estimate(expr);
                self.emitter.object.guesses.push(Guess {
                    expr,
                    value,
                    faults: self.emitter.object.faults.len(),
                });
                value
            }
        }
    }

    /// The value that `expr` has if nothing has moved since the last pass.
    pub(crate) fn estimate(&mut self, expr: Expr) -> i64 {
        let mut stack = std::mem::take(&mut self.stack);
        let symbols = &self.namespace.symbols;
        let leaf = |node| match node {
            Node::Offset(section, offset) => {
                self.emitter.estimate_of(Definition::Offset(section, offset))
            }
            Node::Symbol { name, scope, .. } => {
                let is_known = |it: Name| symbols[it].is_defined() || symbols.earlier(it).is_some();
                let name = symbols.innermost(name, scope, is_known);
                let earlier = symbols.earlier(name).filter(|_| !symbols[name].is_defined());
                earlier.or(self.emitter.estimate_of(symbols[name].definition))
            }
            _ => None,
        };
        let value =
            evaluate(&self.emitter.object.nodes[expr.nodes()], &mut stack, leaf).unwrap_or(0);
        self.stack = stack;
        value
    }

    pub(crate) fn size(&mut self, cursor: &mut Cursor) -> Outcome<usize> {
        Ok(self.constant_in(0..=MEMORY_SIZE as i64, "a size", cursor)? as usize)
    }

    /// Reads `, byte`, if it is there.
    pub(crate) fn fill(&mut self, cursor: &mut Cursor) -> Outcome<Option<u8>> {
        if !cursor.eat(b',') {
            return Ok(None);
        }
        let (value, span) = self.constant(cursor)?;
        if let Some(fault) = (Field { width: 1, fit: self.language.rules.fit }).check(value, span) {
            self.emitter.report(fault);
        }
        Ok(Some(value as u8))
    }

    pub(crate) fn alignment(&mut self, cursor: &mut Cursor) -> Outcome<u32> {
        if self.language.has(Quirk::DefaultAlignment) && self.language.at_end(cursor) {
            return Ok(4);
        }
        Ok(self.constant_in(1..=0x8000, "an alignment", cursor)? as u32)
    }

    pub(crate) fn expect_address(&mut self, cursor: &mut Cursor) -> Outcome<u16> {
        Ok(self.constant_in(0..=i64::from(u16::MAX), "an address", cursor)? as u16)
    }
}
