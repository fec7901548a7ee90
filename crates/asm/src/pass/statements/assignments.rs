//! Constants and variables: `equ`, `set`, `enum`, `pushv` and `popv`.

use rustc_hash::FxHashMap;

use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::object::Pointer;
use crate::pass::evaluator::emitter::Operand;
use crate::pass::evaluator::lexer::Word;
use crate::pass::evaluator::{Evaluator, Purpose};
use crate::symbols::{Definition, Recipe, Symbol};
use crate::syntax::Cursor;
use crate::{SymbolKind, limits};

#[derive(Default)]
pub(crate) struct Assignments {
    next_in_enum: i64,
    variable_stacks: FxHashMap<Option<Name>, Vec<Definition>>,
}

impl Assignments {
    pub(crate) fn enumerate(
        &mut self,
        eval: &mut Evaluator,
        from_zero: bool,
        cursor: &mut Cursor,
    ) -> Outcome {
        if from_zero {
            self.next_in_enum = 0;
        }
        loop {
            let word = eval.lexer().expect_word(cursor, "a name")?;
            let value = if cursor.eat(b'=') { eval.constant(cursor)?.0 } else { self.next_in_enum };
            let name = eval.resolver().defined_name(word, false);
            eval.resolver().define_constant(name, Definition::Number(value), word.span);
            self.next_in_enum = value.wrapping_add(1);
            if !cursor.eat(b',') {
                return Ok(());
            }
        }
    }

    /// `pushv` and `popv`.
    pub(crate) fn stack_variables(
        &mut self,
        eval: &mut Evaluator,
        push: bool,
        cursor: &mut Cursor,
    ) -> Outcome {
        let stack = eval.lexer().word(cursor).map(|word| word.folded);
        while cursor.eat(b',') {
            let word = eval.lexer().expect_word(cursor, "a variable")?;
            let (name, scope) = eval.resolver().mentioned_name(word);
            let name = eval.namespace.symbols.look_up(name, scope);
            let symbol = &mut eval.namespace.symbols[name];
            if symbol.kind != SymbolKind::Variable {
                return Err(Fault::at(word.span, format!("`{}` is not a variable", word.shown())));
            }
            let values = self.variable_stacks.entry(stack).or_default();
            if push {
                eval.emitter.work += limits::STATEMENT_WORK;
                values.push(symbol.definition);
            } else {
                symbol.definition =
                    values.pop().ok_or_else(|| Fault::at(word.span, "the stack is empty"))?;
            }
        }
        Ok(())
    }
}

/// `equ` and `set`.
#[inline(always)]
pub(crate) fn assign(
    eval: &mut Evaluator,
    word: Word,
    is_variable: bool,
    cursor: &mut Cursor,
) -> Outcome {
    let name = eval.resolver().defined_name(word, false);
    let start = cursor.position();
    let mut ahead = *cursor;
    let is_dollar = !is_variable && ahead.eat(b'$');
    let result = assigned_value(eval, is_variable, cursor);
    if is_dollar {
        let is_exact = cursor.since(start).end == start + 1;
        if is_exact || ahead.eat(b'+') {
            eval.emitter.object.here.push((name, Pointer { base: eval.emitter.place(), is_exact }));
        }
    }
    if eval.language.rules.names.constants_own_locals {
        eval.resolver().defined_name(word, true);
    }
    let kind = if is_variable { SymbolKind::Variable } else { SymbolKind::Constant };
    match result {
        Ok(definition) => eval.resolver().define(name, Symbol::new(kind, definition, word.span)),
        Err(fault) => {
            eval.resolver().define(name, Symbol::new(kind, Definition::Failed, word.span));
            return Err(fault);
        }
    }
    if is_variable { eval.resolver().refuse_twin(name, word.span) } else { Ok(()) }
}

#[inline(always)]
fn assigned_value(
    eval: &mut Evaluator,
    is_variable: bool,
    cursor: &mut Cursor,
) -> Outcome<Definition> {
    if eval.language.rules.expressions.string_values
        && let Some(text) = eval.whole_text(cursor)?
    {
        return Ok(eval.string_constant(&text));
    }
    let (operand, top) = eval.expression_for(Purpose::Value, cursor)?;
    if let Some(text) = eval.sum_as_text(operand, top).filter(|text| !text.is_empty()) {
        return Ok(eval.string_constant(&text));
    }
    Ok(match operand {
        Operand::Pending(expr) if !is_variable => {
            let estimate = eval.estimate(expr);
            eval.emitter.formula(Recipe::Expression(expr), estimate)
        }
        Operand::Known(value, _) => Definition::Number(value),
        Operand::Pending(expr) => {
            eval.emitter.object.assignments.push(expr);
            Definition::Number(eval.need(Operand::Pending(expr)))
        }
    })
}
