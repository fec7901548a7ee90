//! `rept`, `for` and `while`.

use super::blocks::Body;
use super::expressions::Purpose;
use super::{Exit, Next, Pass, Word};
use crate::dialect::{Directive, Quirk};
use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::source::{Cause, Span};
use crate::symbols::{Definition, Symbol};
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::{SymbolKind, limits};

pub(super) struct Loop {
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

impl Pass<'_> {
    pub(super) fn loop_header(
        &mut self,
        directive: Directive,
        cursor: &mut Cursor,
    ) -> Outcome<Loop> {
        match directive {
            Directive::Repeat => {
                let lowest =
                    if self.language.has(Quirk::NegativeRepeats) { -limits::REPEATS } else { 0 };
                let (count, _) = self.expression_for(Purpose::Count, cursor)?;
                let count = self.need_in(lowest..=limits::REPEATS, "a repeat count", count)?;
                let word =
                    cursor.eat(b',').then(|| self.expect_word(cursor, "a name for the counter"));
                Ok(match word.transpose()? {
                    Some(word) if self.language.has(Quirk::CounterIsVariable) => {
                        let counter = (self.defined_name(word, false), word.span);
                        Loop { variable: None, rounds: Rounds::Count(count, Some(counter)) }
                    }
                    word => Loop {
                        variable: word.map(|it| self.name(it)),
                        rounds: Rounds::Count(count, None),
                    },
                })
            }
            Directive::While => {
                let position = Some(cursor.position());
                let text = arguments::rest_of_statement(cursor, &self.language).to_vec().into();
                Ok(Loop { variable: None, rounds: Rounds::While(Argument { text, position }) })
            }
            _ => {
                let variable = Some(self.expect_name(cursor, "a name for the variable")?);
                if !self.language.at_end(cursor) {
                    cursor.expect(b',')?;
                }
                Ok(Loop {
                    variable,
                    rounds: self.loop_values(directive == Directive::ForCharacters, cursor)?,
                })
            }
        }
    }

    fn loop_values(&mut self, by_character: bool, cursor: &mut Cursor) -> Outcome<Rounds> {
        let (start, rules) = (cursor.position(), self.language.rules);
        if rules.macros.escape_in_angles.is_none() {
            return Ok(match by_character {
                true => Rounds::Characters(self.expect_text(0, cursor)?),
                false => Rounds::Values(
                    self.call_arguments(cursor)?.iter().map(Argument::owned).collect(),
                ),
            });
        }
        let list = arguments::argument(cursor, &self.language)?;
        self.spend(list.text.len() * limits::RECORD_WORK, cursor.since(start))?;
        let mut values: Vec<_> = if by_character {
            list.text.iter().map(|&byte| Argument::made([byte])).collect()
        } else {
            let mut inside = Cursor::new(&list.text, list.position.unwrap_or(start), false);
            self.call_arguments(&mut inside)?.iter().map(Argument::owned).collect()
        };
        // The assemblers of CP/M go through an empty list once.
        if values.is_empty() && (!by_character || rules.has(Quirk::EmptyCharactersRunOnce)) {
            values.push(Argument::default());
        }
        Ok(Rounds::Values(values))
    }

    pub(super) fn run_loop(
        &mut self,
        Loop { variable, rounds }: Loop,
        span: Span,
        body: Body,
    ) -> Outcome {
        let template =
            self.template(&body, variable.as_slice(), matches!(rounds, Rounds::Count(..)))?;
        let mut values = Vec::new();
        for round in 0.. {
            values.clear();
            let goes_on = match &rounds {
                Rounds::Count(count, counter) => {
                    if let Some((name, span)) = counter.filter(|_| round < *count) {
                        let value = Definition::Number(round);
                        self.define(name, Symbol::new(SymbolKind::Variable, value, span));
                    }
                    values.extend(variable.map(|_| Argument::made(round.to_string())));
                    round < *count
                }
                Rounds::Values(list) => {
                    values.extend(list.get(round as usize).cloned());
                    self.capitalise(&template, &mut values);
                    !values.is_empty()
                }
                Rounds::Characters(text) => {
                    values.extend(text.get(round as usize).map(|&byte| Argument::made([byte])));
                    !values.is_empty()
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

    /// `.4 nop` and `.(2 * 2) nop`
    pub(super) fn repeat_statement(&mut self, word: Word, cursor: &mut Cursor) -> Outcome<Next> {
        let count = if word.text == b"." {
            cursor.expect(b'(')?;
            let count = self.constant(cursor)?.0;
            cursor.expect(b')').map(|()| Some(count))?
        } else {
            self.language.mode.numbers.value(&word.text[1..])
        };
        let count = count.filter(|it| (0..=limits::REPEATS).contains(it)).ok_or_else(|| {
            Fault::at(word.span, format!("a repeat count is a number up to {}", limits::REPEATS))
        })?;
        let start = cursor.position();
        let body = Body {
            text: arguments::rest_of_statement(cursor, &self.language),
            start,
            fresh: Vec::new(),
        };
        self.run_loop(
            Loop { variable: None, rounds: Rounds::Count(count, None) },
            word.span,
            body,
        )?;
        Ok(Next::Continue)
    }
}
