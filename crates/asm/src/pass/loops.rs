//! `rept`, `for` and `while`.

use std::borrow::Cow;

use super::blocks::Body;
use super::{Exit, Next, Pass, Word};
use crate::dialect::Directive;
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::source::{Cause, Span};
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};

pub(super) struct Loop {
    variables: Vec<Name>,
    rounds: Rounds,
}

enum Rounds {
    Count(i64),
    /// One value for each variable in each round.
    Values(Vec<Argument<'static>>),
    While(Argument<'static>),
}

fn owned(argument: Argument) -> Argument<'static> {
    Argument { text: Cow::Owned(argument.text.into_owned()), position: argument.position }
}

impl Pass<'_> {
    pub(super) fn loop_header(
        &mut self,
        directive: Directive,
        cursor: &mut Cursor,
    ) -> Outcome<Loop> {
        let mut variables = Vec::new();
        let rounds = match directive {
            Directive::Repeat => {
                // AS takes a negative count for none.
                let lowest = if self.language.rules.dialect == crate::Dialect::As {
                    -limits::REPEATS
                } else {
                    0
                };
                let count = self.constant_in(lowest..=limits::REPEATS, "a repeat count", cursor)?;
                if cursor.eat(b',') {
                    variables.push(self.expect_name(cursor, "a name for the counter")?);
                }
                Rounds::Count(count)
            }
            Directive::While => Rounds::While(owned(arguments::argument(cursor, &self.language)?)),
            _ => {
                let mut count = 1;
                if directive == Directive::ForGroups {
                    count =
                        self.constant_in(1..=limits::PARAMETERS as i64, "a group size", cursor)?;
                    cursor.expect(b',')?;
                }
                for _ in 0..count {
                    variables.push(self.expect_name(cursor, "a name for the variable")?);
                    if !self.language.at_end(cursor) {
                        cursor.expect(b',')?;
                    }
                }
                Rounds::Values(self.loop_values(directive == Directive::ForCharacters, cursor)?)
            }
        };
        Ok(Loop { variables, rounds })
    }

    fn loop_values(
        &mut self,
        by_character: bool,
        cursor: &mut Cursor,
    ) -> Outcome<Vec<Argument<'static>>> {
        let rules = self.language.rules;
        let mut values: Vec<_> = if by_character {
            let text = match rules.expressions.string_values {
                true => self.expect_text(0, cursor)?,
                false => arguments::argument(cursor, &self.language)?.text.into_owned(),
            };
            self.spend(text.len() * limits::RECORD_WORK, cursor.since(cursor.position()))?;
            text.into_iter().map(|byte| Argument::made([byte])).collect()
        } else if rules.macros.escape_in_angles.is_some() {
            let start = cursor.position();
            let list = arguments::argument(cursor, &self.language)?;
            let mut inside = Cursor::new(&list.text, list.position.unwrap_or(start), false);
            self.call_arguments(&mut inside)?.into_iter().map(owned).collect()
        } else {
            self.call_arguments(cursor)?.into_iter().map(owned).collect()
        };
        // The assemblers of CP/M go through an empty list once.
        if values.is_empty()
            && rules.numeric_keywords
            && !(by_character && rules.dialect == crate::Dialect::M80)
        {
            values.push(Argument::default());
        }
        Ok(values)
    }

    pub(super) fn run_loop(
        &mut self,
        Loop { variables, rounds }: Loop,
        span: Span,
        body: Body,
    ) -> Outcome {
        let template = self.template(&body, &variables, matches!(rounds, Rounds::Count(_)))?;
        let mut values = Vec::new();
        for round in 0.. {
            values.clear();
            let goes_on = match &rounds {
                Rounds::Count(count) => {
                    values.extend(variables.iter().map(|_| Argument::made(round.to_string())));
                    round < *count
                }
                Rounds::Values(list) => {
                    let rest = list.get(round as usize * variables.len()..).unwrap_or_default();
                    values.extend(rest.iter().take(variables.len()).cloned());
                    values.resize(variables.len(), Argument::default());
                    !rest.is_empty()
                }
                Rounds::While(_) if round == limits::REPEATS => {
                    return Err(Fault::at(
                        span,
                        format!("this loop has not ended after {round} rounds"),
                    )
                    .fatal());
                }
                Rounds::While(condition) => self.holds(condition, span)?,
            };
            if !goes_on || self.stopped() {
                break;
            }
            self.add_fresh_names(&body.fresh, &mut values);
            let (text, start) = self.expand(&template, None, &values, (span, Cause::Loop))?;
            match self.nested(span, |pass| Ok(pass.read(&mut Cursor::new(&text, start, false))))? {
                Exit::Finished => {}
                Exit::Early => break,
                Exit::Shift(_) => return Err(self.unsupported(span, "`shift` inside a loop")),
            }
        }
        Ok(())
    }

    fn holds(&mut self, condition: &Argument, span: Span) -> Outcome<bool> {
        self.spend(condition.text.len(), span)?;
        let mut cursor =
            Cursor::new(&condition.text, condition.position.unwrap_or(span.start), false);
        let holds = self.condition(&mut cursor)?;
        if cursor.rest().is_empty() { Ok(holds) } else { Err(cursor.expected("an operator")) }
    }

    /// `.4 nop`
    pub(super) fn repeat_statement(&mut self, word: Word, cursor: &mut Cursor) -> Outcome<Next> {
        let count = self
            .language
            .mode
            .numbers
            .value(&word.text[1..])
            .filter(|it| (0..=limits::REPEATS).contains(it));
        let count = count.ok_or_else(|| {
            Fault::at(word.span, format!("a repeat count is a number up to {}", limits::REPEATS))
        })?;
        let start = cursor.position();
        let body = Body {
            text: arguments::rest_of_statement(cursor, &self.language),
            start,
            fresh: Vec::new(),
        };
        self.run_loop(
            Loop { variables: Vec::new(), rounds: Rounds::Count(count) },
            word.span,
            body,
        )?;
        Ok(Next::Continue)
    }
}
