//! `rept`, `for` and `while`.

use super::skimming::Body;
use super::{conditionals, macros};
use crate::dialect::{Directive, Quirk};
use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::pass::evaluator::lexer::Word;
use crate::pass::evaluator::{Evaluator, Purpose};
use crate::source::{Cause, Span};
use crate::symbols::{Definition, Symbol};
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::Template;
use crate::{SymbolKind, limits};

pub(crate) struct Loop {
    variable: Option<Name>,
    rounds: Rounds,
}

enum Rounds {
    /// With the variable that counts them, where that is a symbol.
    Count(i64, Option<(Name, Span)>),
    Values(Vec<Argument<'static>>),
    /// From a string, so that their case is kept.
    Characters(Vec<u8>),
    While(Argument<'static>),
}

pub(crate) struct RunningLoop {
    rounds: Rounds,
    has_variable: bool,
    /// Of its first line.
    span: Span,
    body: Template,
    fresh: Vec<Vec<u8>>,
    /// The number of the next one.
    round: i64,
}

impl Loop {
    pub(crate) fn start(
        self,
        eval: &mut Evaluator,
        span: Span,
        body: Body,
    ) -> Outcome<RunningLoop> {
        let Self { variable, rounds } = self;
        let counts = matches!(rounds, Rounds::Count(..));
        let template = macros::template(eval, &body, variable.as_slice(), counts)?;
        let has_variable = variable.is_some();
        Ok(RunningLoop { rounds, has_variable, span, body: template, fresh: body.fresh, round: 0 })
    }
}

impl RunningLoop {
    /// The text of the next round and its position, if there is one.
    pub(crate) fn next_round(&mut self, eval: &mut Evaluator) -> Outcome<Option<(Vec<u8>, u32)>> {
        let (round, mut values) = (self.round, Vec::new());
        self.round += 1;
        let goes_on = match &self.rounds {
            Rounds::Count(count, counter) => {
                if let Some((name, span)) = counter.filter(|_| round < *count) {
                    let value = Definition::Number(round);
                    eval.resolver().define(name, Symbol::new(SymbolKind::Variable, value, span));
                }
                values.extend(self.has_variable.then(|| Argument::made(round.to_string())));
                round < *count
            }
            Rounds::Values(list) => {
                values.extend(list.get(round as usize).cloned());
                macros::capitalise(&eval.language, &self.body, &mut values);
                !values.is_empty()
            }
            Rounds::Characters(text) => {
                values.extend(text.get(round as usize).map(|&byte| Argument::made([byte])));
                !values.is_empty()
            }
            Rounds::While(_) if round == limits::REPEATS => {
                let message = format!("this loop has not ended after {round} rounds");
                return Err(Fault::at(self.span, message).fatal());
            }
            Rounds::While(condition) => holds(eval, condition, self.span)?,
        };
        if !goes_on {
            return Ok(None);
        }
        eval.resolver().add_fresh_names(&self.fresh, &mut values);
        eval.emitter.expand(&self.body, None, &values, (self.span, Cause::Loop)).map(Some)
    }
}

pub(crate) fn header(
    eval: &mut Evaluator,
    directive: Directive,
    cursor: &mut Cursor,
) -> Outcome<Loop> {
    match directive {
        Directive::Repeat => {
            let lowest =
                if eval.language.has(Quirk::NegativeRepeats) { -limits::REPEATS } else { 0 };
            let (count, _) = eval.expression_for(Purpose::Count, cursor)?;
            let count = eval.need_in(lowest..=limits::REPEATS, "a repeat count", count)?;
            let word = cursor
                .eat(b',')
                .then(|| eval.lexer().expect_word(cursor, "a name for the counter"));
            Ok(match word.transpose()? {
                Some(word) if eval.language.has(Quirk::CounterIsVariable) => {
                    let counter = (eval.resolver().defined_name(word, false), word.span);
                    Loop { variable: None, rounds: Rounds::Count(count, Some(counter)) }
                }
                word => Loop {
                    variable: word.map(|it| eval.lexer().name(it)),
                    rounds: Rounds::Count(count, None),
                },
            })
        }
        Directive::While => {
            let position = Some(cursor.position());
            let text = arguments::rest_of_statement(cursor, &eval.language).to_vec().into();
            Ok(Loop { variable: None, rounds: Rounds::While(Argument { text, position }) })
        }
        _ => {
            let variable = Some(eval.lexer().expect_name(cursor, "a name for the variable")?);
            if !eval.language.at_end(cursor) {
                cursor.expect(b',')?;
            }
            Ok(Loop {
                variable,
                rounds: loop_values(eval, directive == Directive::ForCharacters, cursor)?,
            })
        }
    }
}

fn loop_values(eval: &mut Evaluator, by_character: bool, cursor: &mut Cursor) -> Outcome<Rounds> {
    let (start, rules) = (cursor.position(), eval.language.rules);
    if rules.macros.escape_in_angles.is_none() {
        return Ok(match by_character {
            true => Rounds::Characters(eval.expect_text(0, cursor)?),
            false => Rounds::Values(
                macros::call_arguments(eval, cursor)?.iter().map(Argument::owned).collect(),
            ),
        });
    }
    let list = arguments::argument(cursor, &eval.language)?;
    eval.emitter.spend(list.text.len() * limits::RECORD_WORK, cursor.since(start))?;
    let mut values: Vec<_> = if by_character {
        list.text.iter().map(|&byte| Argument::made([byte])).collect()
    } else {
        let mut inside = Cursor::new(&list.text, list.position.unwrap_or(start), false);
        macros::call_arguments(eval, &mut inside)?.iter().map(Argument::owned).collect()
    };
    // The assemblers of CP/M go through an empty list once.
    if values.is_empty() && (!by_character || rules.has(Quirk::EmptyCharactersRunOnce)) {
        values.push(Argument::default());
    }
    Ok(Rounds::Values(values))
}

fn holds(eval: &mut Evaluator, condition: &Argument, span: Span) -> Outcome<bool> {
    eval.emitter.spend(condition.text.len(), span)?;
    let mut cursor = Cursor::new(&condition.text, condition.position.unwrap_or(span.start), false);
    let holds = conditionals::condition(eval, &mut cursor)?;
    if cursor.rest().is_empty() { Ok(holds) } else { Err(cursor.expected("an operator")) }
}

/// `.4 nop` and `.(2 * 2) nop`
pub(crate) fn repeated_statement<'t>(
    eval: &mut Evaluator,
    word: Word,
    cursor: &mut Cursor<'t>,
) -> Outcome<(Loop, Body<'t>)> {
    let count = if word.text == b"." {
        cursor.expect(b'(')?;
        let count = eval.constant(cursor)?.0;
        cursor.expect(b')').map(|()| Some(count))?
    } else {
        eval.language.mode.numbers.value(&word.text[1..])
    };
    let count = count.filter(|it| (0..=limits::REPEATS).contains(it)).ok_or_else(|| {
        Fault::at(word.span, format!("a repeat count is a number up to {}", limits::REPEATS))
    })?;
    let start = cursor.position();
    let body = Body {
        text: arguments::rest_of_statement(cursor, &eval.language),
        start,
        fresh: Vec::new(),
    };
    Ok((Loop { variable: None, rounds: Rounds::Count(count, None) }, body))
}
